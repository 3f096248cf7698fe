"""Looks for input whose cost to a parser grows faster than its length."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import product
from pathlib import Path

from twisted.internet.testing import StringTransport

from benchmarks.figures import Figure
from mushbot.commands.catalog import commands_of, verbs
from mushbot.commands.parsing.parser import LONGEST_COMMAND
from mushbot.commands.parsing.poses import commands_in
from mushbot.commands.parsing.respelling import LONGEST
from mushbot.engine.refusal import Refusal
from mushbot.net.frames import VERSION, FrameReader
from mushbot.net.telnet import TelnetLines
from mushbot.play.rehearsal import Rehearsal
from mushbot.play.script import ScriptError, read_line
from mushbot.rulesets.catalog import BOOKS
from mushbot.sheetfiles import reading
from mushbot.sheetfiles.filed import FileError

Read = Callable[[str], object]
Case = tuple[Read, str, str, int]
"""A shape has ~ where a unit is repeated up to a size. A unit may have @ for a running number."""

_NOTICEABLE_SECONDS = 0.05
_UNITS = (*' a1,;.=/(")+-:#|_\n', " a", " 1", ",a", "a.", "+1", "/a", " vs", ", ", "(a", "a(b),")
_POSES = (":~", ":~ +roll 5", ":(+roll 5~", ":+roll 5~x", '"~')
_POSE_UNITS = (
    *("<<", ">>", "%r", "%%", "%xr", "%c<#f00>", "\\", " '", " 'a", " \u2018a", "(+roll)"),
    *(*"'\u201c\u201d\u201e\xab\xbb\u2018\u2019", " +roll 5", "+other", "it's", *_UNITS),
)
_FRAMES = (
    *("from|command|#5:1|#7:2 0 Ann", "text|+roll 5", "here|#8:3 1 Bob", "end|2", "done|12"),
    *("hello|100|1|hooks lost", "sheet|t0|#7:2|whole|STR 3t0 DEX 2t0"),
)
_TELNET = ("~", "\xff\xfa~", "\x1b[~\n")
_TELNET_UNITS = (
    *(f"\xff{code}" for code in "\xff\xfa\xf0\xfb\xfc\xfd\xfe\xf9"),
    *(*"\r\n\0\xc3", "\r\n", "\x1b[1m", "text", "long text\xff\xf1"),
)
_SCRIPTS = ("~", "A> ~x", '! players ~"', "! dice roll~x", "! dice ~", "! wait 1~x", "! ~")
_FIGHT = (
    "! staff Sam",
    "! players Alice Bob",
    "Sam> +combat/start",
    "Sam> +combat/join Alice, Bob",
)
_FILES = (
    *("~", "a~x", "name,str\n~x,1", 'name,str,specs\nA,1,"~x"', 'name,str\nA,"1~x"'),
    *("a(#~", "a[#~", "&STR ~", "str: 1\n~"),
)
_MANY_SHEETS = (
    ("~", '{"name": "A@", "str": 1}' + " " * 400 + "\n"),
    ("~", "&STRENGTH A@=1\n"),
    ("name: A\n~", "brawl.a@: 1\n"),
    ("name,str\n~", "A@,1\n"),
    ("name,trait,value\n~", "A@,str,1\n"),
    ("name,~\nstr,1\ndex,1\n~", "\n1,@"),
)


def growth(folder: Path, quick: bool) -> Iterator[Figure]:
    chance, tried, found = random.Random(1), 0, list[str]()
    for cases in _cases_by_parser():
        sample = chance.sample(cases, min(len(cases), 1 if quick else 200))
        tried += len(sample)
        found += (f"{case[1]!r} with {case[2]!r}" for case in sample if _is_worse_than_linear(case))
    what = "Long inputs that cost a parser more than their length"
    yield Figure(what, f"{len(found)} of {tried:,}", "; ".join(found), None, "none", not found)


def _cases_by_parser() -> Iterator[list[Case]]:
    frames, sheets = FrameReader("key"), partial(reading.read, BOOKS["revised"])
    bodies = [f"{body[:at]}~{body[at:]}" for body in _FRAMES for at in range(4, len(body))]
    yield _cases(lambda body: frames.read(f"key|{VERSION}|{body}|key"), bodies, _UNITS, 16000)
    yield _cases(partial(commands_in, verbs=verbs()), _POSES, _POSE_UNITS, 16000)
    yield _cases(_receive, _TELNET, _TELNET_UNITS, 60000)
    yield _cases(read_line, _SCRIPTS, _UNITS, 16000)
    yield _cases(sheets, _FILES, (*_UNITS, "0", "[#1", "(#1", "brawl.a@;"), 8000)
    yield [(sheets, shape, unit, 4000 * len(unit)) for shape, unit in _MANY_SHEETS]
    for name, book in BOOKS.items():
        examples = [example for command in commands_of(book) for example in command.examples]
        shapes = [
            f"Sam> {text[:at]}~{text[at:]}{end}"
            for text, end in product(examples, ("", "x!"))
            for at in (at for at, letter in enumerate(f"{text} ") if letter in " =")
        ]
        with closing(Rehearsal(ruleset=name, seed=1, now=0)) as game:
            for line in _FIGHT:
                _play(game, line)
            # The shorter size is within reach of the patterns for other games' spellings.
            for size in (LONGEST - 20, LONGEST_COMMAND - 60):
                yield _cases(partial(_play, game), shapes, _UNITS, size)


def _cases(read: Read, shapes: Sequence[str], units: Sequence[str], size: int) -> list[Case]:
    return [(read, shape, unit, size) for shape, unit in product(shapes, units)]


def _is_worse_than_linear(case: Case) -> bool:
    read, shape, unit, size = case

    def cost(length: int) -> float:
        repeats = (unit.replace("@", str(n)) for n in range(length // len(unit)))
        text, began = shape.replace("~", "".join(repeats)), time.process_time()
        with suppress(Refusal, ScriptError, FileError):
            read(text)
        return time.process_time() - began

    if (first := cost(size)) < _NOTICEABLE_SECONDS:
        return False
    # Four times the length costs 4 times as much if it is linear, and 16 if it is square.
    return min(first, cost(size)) > max(_NOTICEABLE_SECONDS, 9 * cost(size // 4))


def _play(game: Rehearsal, line: str) -> None:
    if instruction := read_line(line):
        game.run(instruction)


class _Deaf(TelnetLines):
    def line_received(self, line: str) -> None:
        """Only the reading is timed."""


def _receive(text: str) -> None:
    telnet = _Deaf()
    telnet.makeConnection(StringTransport())
    telnet.dataReceived(text.encode("latin-1"))
