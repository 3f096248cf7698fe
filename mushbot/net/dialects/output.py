"""Whom a message is for, and how its text is cut to fit a server's lines."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum

from mushbot.app.messages import MOST_SINGLED_OUT, Among, Message
from mushbot.app.standings import Standing
from mushbot.engine.state.people import STAFF, Person
from mushbot.engine.values import Record
from mushbot.render.text import Line, Span

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_NOT_PLAIN = re.compile(r"[^A-Za-z0-9 :|.-]")
# The most that escaping, or composing, makes of one character.
_BYTES_A_CHARACTER = 13
# Room for a span's colour, in such characters.
_LETTERS_A_COLOUR = 3


class Reach(StrEnum):
    ROOM = "the whole room"
    PLAYER = "the one player listed, anywhere"
    ROOM_LISTED = "those listed who are in the room"
    ROOM_BUT = "the room, but for those listed"
    STAFF_LISTED = "those listed who are connected staff"
    STAFF_BUT = "connected staff, but for those listed"


class Audience(Record):
    reach: Reach
    ids: tuple[str, ...] = ()


def audiences(message: Message) -> list[Audience]:
    """Whom the game is to tell. Staff who are named are told only once."""
    to, left_out = message.to or (), message.without
    if message.among is Among.STAFF:
        return [Audience(Reach.STAFF_LISTED, _ids(to))]
    if message.among is Among.ROOM:
        return [Audience(Reach.ROOM_LISTED, _ids(to))]
    if message.to is None:
        return [Audience(Reach.ROOM_BUT if left_out else Reach.ROOM, _ids(left_out))]
    named = [person for person in to if person.id != STAFF.id]
    staff = [Audience(Reach.STAFF_BUT, _ids([*named, *left_out]))] if len(named) < len(to) else []
    return [Audience(Reach.PLAYER, (person.id,)) for person in named] + staff


def printable(text: str) -> str:
    """Servers drop combining accents, but keep the letters that they compose."""
    if text.isascii() and text.isprintable():
        return text
    return _CONTROL.sub(" ", unicodedata.normalize("NFC", text))


def plain_texts(standing: Standing) -> list[str]:
    """Its health, pools and status, too plain to be code."""
    texts = (standing.health, standing.pools, standing.status)
    return [" ".join(_NOT_PLAIN.sub("", text).split()) for text in texts]


def paragraphs(
    lines: Iterable[Line], written: Callable[[Span], str], most_bytes: int, newline: str = "%r"
) -> Iterator[str]:
    """The lines as ``written`` spells them, in as few texts as will fit. A text may be empty."""
    held: list[str] = []
    size = 0
    for row in (row for line in lines for row in _rows(line, written, most_bytes)):
        if held and size + len(row.encode()) > most_bytes:
            yield newline.join(held)
            held, size = [], 0
        held.append(row)
        size += len(row.encode()) + len(newline)
    if held:
        yield newline.join(held)


def take_fitting(calls: deque[str], most_bytes: int, beside: int = 0) -> list[str]:
    """As many calls from the front as fit, each with so many bytes beside it and one after."""
    taken = []
    while calls and (most_bytes := most_bytes - len(calls[0].encode()) - beside - 1) >= 0:
        taken.append(calls.popleft())
    return taken


def _rows(line: Line, written: Callable[[Span], str], most_bytes: int) -> Iterator[str]:
    """The line, broken only if it is too long to send."""
    row, step = "", most_bytes // _BYTES_A_CHARACTER
    if sum([len(span.text) for span in line]) + len(line) * _LETTERS_A_COLOUR <= step:
        yield "".join([written(span) for span in line if span.text])
        return
    for span in line:
        for start in range(0, len(span.text), step):
            is_whole = len(span.text) <= step
            piece = written(span if is_whole else Span(span.text[start : start + step], span.style))
            if len((row + piece).encode()) > most_bytes:
                yield row
                row = ""
            row += piece
    yield row


def _ids(people: Sequence[Person]) -> tuple[str, ...]:
    return tuple(person.id for person in people[:MOST_SINGLED_OUT])
