import textwrap

from hypothesis import given, settings
from hypothesis import strategies as st

from mushbot.engine.events import Event, Said
from mushbot.render.output import passages
from mushbot.render.text import SPACE, Span, Style, compact, plain
from mushbot.render.wrap import WIDTH, fill, width

TEXT = st.lists(
    st.sampled_from(["a", " ", "  ", "word", "x" * 90, "\u6f22\u5b57", "\u00e9", "<roll> "]),
    max_size=60,
).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(TEXT, min_size=1, max_size=3))
def test_text_fits_loses_nothing_and_cannot_start_a_line_of_its_own(texts):
    (passage,) = passages("roll", [Event(Said(text), None) for text in texts])
    first, *rest = map(plain, passage.lines())
    assert all(width(line) <= WIDTH for line in (first, *rest))
    assert all(line.startswith(" ") for line in rest)
    assert "".join([first, *rest]).replace(" ", "") == "".join(["<roll>", *texts]).replace(" ", "")


def test_wide_letters_take_two_columns():
    assert width("\u6f22a") == 3


def test_compacting_joins_what_looks_alike_and_keeps_every_letters_colour():
    good, bad = Style.GOOD, Style.BAD
    words = [Span("4"), Span("2"), Span("[7]", good), Span("[8]", good), Span("1", bad), Span("=")]
    line = tuple(span for word in words for span in (word, SPACE))
    assert compact(line) == (Span("4 2"), Span(" [7] [8]", good), Span(" 1 ", bad), Span("= "))
    assert compact((SPACE,)) == (SPACE,)
    assert compact(()) == ()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.integers(1, 20), min_size=1, max_size=30), st.integers(0, 30))
def test_a_long_sentence_breaks_as_any_greedy_wrapper_would(lengths, lead):
    text = " ".join("x" * length for length in lengths)
    expected = textwrap.wrap(text, WIDTH, initial_indent="." * lead, subsequent_indent="    ")
    assert list(map(plain, fill([[Span(text)]], [Span("." * lead)], 4))) == expected
