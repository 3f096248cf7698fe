"""The bot's words arrive literally and whole."""

import re

from tests.conformance.texts import random_texts, said
from tests.wire.rig import heard, order

COLOUR = re.compile(r"\x1b\[[\d;]*m")


def test_random_text_comes_back_literally(rig, bot, alice):
    for text in random_texts(rig, seed=20, count=150):
        typed = rig.as_typed(f"+roll {text}")
        assert heard(bot, alice, f"+roll {text}").text == typed
        assert alice.read_line() == f"<{typed.partition(' ')[2]}>"


def test_random_text_that_nobody_could_type_is_shown_literally(rig, bot, alice):
    room, texts = heard(bot, alice, "+sheet").room, list(random_texts(rig, seed=21, count=150))
    for start in range(0, len(texts), 10):
        lines = [f"<{text}>" for text in texts[start : start + 10]]
        alice.send(order(room, lines=said(*lines)))
        assert [alice.read_line() for _ in lines] == lines


def test_the_whole_alphabet_survives_both_ways(rig, bot, alice):
    assert "é" in rig.alphabet
    assert heard(bot, alice, f"+roll a{rig.alphabet}z").text == f"+roll a{rig.alphabet}z"
    assert alice.read_line() == f"<a{rig.alphabet}z>"


def test_spaces_and_blank_lines_are_kept(bot, alice):
    lines = ["   indented", "", "a  b   c", " ", "end  "]
    alice.send(order(heard(bot, alice, "+sheet").room, lines=said(*lines)))
    assert [alice.read_line() for _ in lines] == lines


def test_colour_is_only_for_those_who_want_it(rig, bot, alice, mal):
    rig.show_colour(alice)
    mal.run()
    line = [("<dice> ", "tag"), ("3", "good"), (" and ", "plain"), ("botch", "bad")]
    alice.send(order(heard(bot, alice, "+sheet").room, lines=[line]))
    coloured = alice.read_until("botch")[-1]
    assert re.search(r"\x1b\[(\d+;)*31[;m]", coloured)
    assert COLOUR.sub("", coloured) == mal.read_line() == "<dice> 3 and botch"


def test_long_output_is_split_and_never_cut(rig, bot, alice):
    piece = f"({max(rig.alphabet)}), "
    line = [(piece * 2, style) for style in ("good", "plain", "bad", "tag")]
    rig.show_colour(alice)
    alice.run()
    alice.send(order(heard(bot, alice, "+sheet").room, lines=[line], times=400), "+roll done")
    assert [COLOUR.sub("", row) for row in alice.read_until("<done>")[:-1]] == [piece * 8] * 400


def test_a_line_longer_than_the_servers_buffer_may_be_broken_but_is_complete(bot, alice):
    text = "<" + "%, " * 6000 + ">"
    alice.send(order(heard(bot, alice, "+sheet").room, lines=said(text)), "+roll done")
    assert "".join(alice.read_until("<done>")[:-1]) == text


def test_many_small_messages_all_arrive(bot, alice):
    sender = heard(bot, alice, "+sheet").sender
    alice.send(order(to=[sender.id] * 130, lines=said("x")), "+roll done")
    assert alice.read_until("<done>")[:-1] == ["x"] * 130
