"""Whatever a game sends, the telnet and frame readers go on reading."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from mushbot.net.events import Typed
from mushbot.net.frames import VERSION, FrameReader
from tests.fuzz.effort import NUMBERS, ODD, examples, joined, mangled
from tests.net.test_telnet import Collector

KEY = "k3y"
TYPED = ("from|command|#5:1|#7:2 0 Ann", "text|+roll 5", "here|#8:3 1 Bob", "end|2")
FRAMES = (*TYPED, "hello|100|1|hooks lost", "done|12", "sheet|t0|#7:2|whole|STR 3t0 DEX 2t0")
FIELDS = ("|", KEY, VERSION, "#7:2", " 1 ", ".", "pose", "say", "long", "gone", "end", "9" * 5000)
TELNET = (
    *(b"\xff", b"\xff\xff", b"\xff\xfa", b"\xff\xf0", b"\xff\xfb", b"\xff\xfc", b"\xff\xfd"),
    *(b"\xff\xfe", b"\xff\xf9", b"\x2a", b"\x01;UTF-8", b"\r", b"\n", b"\r\n", b"\0", b"\x1b[1m"),
    *(b"text", b"\xc3", b"\xa9"),
)


def framed(body):
    return f"{KEY}|{VERSION}|{body}|{KEY}"


def heard(reader, lines):
    return [event for line in lines for event in reader.read(line)]


splices = joined(FIELDS, NUMBERS, ODD, most=3)
bodies = mangled(st.sampled_from(FRAMES), splices)
noise = st.lists(bodies.map(framed) | mangled(bodies.map(framed), splices), max_size=10)


@examples(100)
@given(noise)
def test_a_whole_frame_is_read_after_any_broken_ones(lines):
    reader = FrameReader(KEY)
    heard(reader, lines)
    typed = heard(reader, map(framed, TYPED))[-1]
    assert isinstance(typed, Typed)
    assert (typed.sender.name, typed.sender.staff, typed.text) == ("Ann", False, "+roll 5")
    assert {person.name for person in typed.present} == {"Ann", "Bob"}


@examples(100)
@given(noise, st.integers(0, len(TYPED)))
def test_frames_under_another_key_neither_count_nor_disturb(lines, at):
    whole, forged = list(map(framed, TYPED)), [f"x{line}" for line in lines]
    mixed = [*whole[:at], *forged, *whole[at:]]
    assert heard(FrameReader(KEY), mixed) == heard(FrameReader(KEY), whole)


@examples(200)
@given(
    st.lists(st.sampled_from(TELNET) | st.binary(max_size=2), max_size=20).map(b"".join),
    st.lists(st.integers(0, 60), max_size=4),
)
def test_telnet_recovers_and_reads_alike_however_the_packets_fall(stray, cuts):
    data = stray + b"..\xff\xf0\r\nlast\r\n"  # the first half closes any open negotiation
    packets = [data[start:end] for start, end in pairwise([0, *sorted(cuts), len(data)])]
    lines = Collector(data).lines
    assert lines[-1] == "last"
    assert Collector(*packets).lines == lines
