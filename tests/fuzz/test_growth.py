"""Looks for input whose cost grows faster than its length.

It reads the processor's clock, so it runs only in a campaign, when MUSHBOT_FUZZ is set.
"""

import random
import time
from contextlib import suppress
from itertools import product

import pytest

from mushbot.commands.catalog import commands_of
from mushbot.commands.parsing.parser import LONGEST_COMMAND
from mushbot.commands.parsing.poses import commands_in
from mushbot.engine.refusal import Refusal
from mushbot.net.frames import FrameReader
from mushbot.play.script import ScriptError, read_line
from mushbot.rulesets.catalog import BOOKS
from mushbot.sheetfiles import reading
from mushbot.sheetfiles.filed import FileError
from tests.fuzz.effort import TIMES
from tests.fuzz.test_poses import MARKS, QUOTES, VERBS, WORDS
from tests.fuzz.test_wire import FRAMES, KEY, TELNET, framed
from tests.harness import Table
from tests.net.test_telnet import Collector

pytestmark = pytest.mark.skipif(not TIMES, reason="timed, so only with MUSHBOT_FUZZ set")

UNITS = (*' a1,;.=/(")+-:#|_\n', " a", " 1", ",a", "a.", "+1", "/a", " vs", ", ", "(a", "a(b),")
NOTICEABLE_SECONDS = 0.05


def cost(read, text):
    began = time.process_time()
    with suppress(Refusal, ScriptError, FileError):
        read(text)
    return time.process_time() - began


def require_linear(read, shapes, units, size):
    """Each shape has ~ where a unit is repeated, and a unit may have @ for a running number."""

    def pumped(shape, unit, length):
        repeats = (unit.replace("@", str(n)) for n in range(length // len(unit)))
        return shape.replace("~", "".join(repeats))

    cases, found = list(product(shapes, units)), []
    for shape, unit in random.sample(cases, min(len(cases), 100 * TIMES)):
        long, short = pumped(shape, unit, size), pumped(shape, unit, size // 4)
        if (first := cost(read, long)) > NOTICEABLE_SECONDS:
            least = min(first, cost(read, long))
            if least > max(NOTICEABLE_SECONDS, 9 * cost(read, short)):  # linear is 4, square 16
                found.append(f"{least:.2f} s: {shape!r} with {unit!r}")
    assert not found, "\n".join(found)


def test_poses():
    marks = (*MARKS, *QUOTES, *WORDS, " 'a", " \u2018a", "(+roll)")
    shapes = (":~", ":~ +roll 5", ":(+roll 5~", ":+roll 5~x", '"~')
    require_linear(lambda text: commands_in(text, VERBS), shapes, marks, 16000)


def test_frames():
    shapes = [f"{body[:at]}~{body[at:]}" for body in FRAMES for at in range(4, len(body))]
    reader = FrameReader(KEY)
    require_linear(lambda body: reader.read(framed(body)), shapes, UNITS, 16000)


def test_telnet():
    units = [piece.decode("latin-1") for piece in (*TELNET, b"long text\xff\xf1")]
    shapes = ("~", "\xff\xfa~", "\x1b[~\n")
    require_linear(lambda text: Collector(text.encode("latin-1")), shapes, units, 60000)


def test_scripts():
    shapes = ("~", "A> ~x", '! players ~"', "! dice roll~x", "! dice ~", "! wait 1~x", "! ~")
    require_linear(read_line, shapes, UNITS, 16000)


@pytest.mark.parametrize("size", [280, LONGEST_COMMAND - 60])
@pytest.mark.parametrize("ruleset", BOOKS)
def test_commands(ruleset, size):
    """The shorter size is within reach of the patterns for other games' spellings."""
    table = Table(ruleset).fight("Alice", "Bob")
    samples = [example for found in commands_of(BOOKS[ruleset]) for example in found.examples]
    shapes = [
        f"Sam> {text[:at]}~{text[at:]}{end}"
        for text in samples
        for at in (at for at, letter in enumerate(f"{text} ") if letter in " =")
        for end in ("", "x!")
    ]
    require_linear(table.attempt, shapes, UNITS, size)


def test_imports():
    def read(text):
        return reading.read(BOOKS["revised"], text)

    shapes = ("~", "a~x", "name,str\n~x,1", 'name,str,specs\nA,1,"~x"', 'name,str\nA,"1~x"')
    require_linear(
        read,
        (*shapes, "a(#~", "a[#~", "&STR ~", "str: 1\n~"),
        (*UNITS, "0", "[#1", "(#1", "brawl.a@;"),
        8000,
    )


@pytest.mark.parametrize(
    ("shape", "unit"),
    [
        ("~", '{"name": "A@", "str": 1}' + " " * 400 + "\n"),
        ("~", "&STRENGTH A@=1\n"),
        ("name: A\n~", "brawl.a@: 1\n"),
        ("name,str\n~", "A@,1\n"),
        ("name,trait,value\n~", "A@,str,1\n"),
        ("name,~\nstr,1\ndex,1\n~", "\n1,@"),
    ],
)
def test_imports_of_many_sheets(shape, unit):
    size = 4000 * len(unit)
    require_linear(lambda text: reading.read(BOOKS["revised"], text), [shape], [unit], size)
