"""What the sieve knows of an entry, as numbers. Two facts may share one, which only costs time.

These numbers are stored: a change to them, or to ``fold_name``, needs a migration that empties
the sieve.
"""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, product
from zlib import crc32

from attrs import frozen

from mushbot.engine.text.parsing import fold_name
from mushbot.store.mentions import texts_of

# Any three letters; and longer runs over a space, so that a phrase is rarer than its words.
_RUNS = [re.compile(f"(?=({run}))") for run in ("...", ".. .", ". ..", ".. ..")]
_FIRST_HOUR, _LAST_HOUR = 2**32, 2**33  # above every CRC
_ROLLER = re.compile(r'(?="who":("(?:[^"\\]|\\.)*"))')


@frozen
class Facts:
    """The ids of the sheets that an entry changed, and its columns."""

    sheets: list[str]
    at: float
    actor_id: str
    actor_name: str
    room: str
    fight: str
    kind: str
    command: str
    details: str


def of_entries(entries: Iterable[Facts]) -> set[int]:
    """Raises one of ``mentions.UNREADABLE`` if an entry is not as mushbot writes them."""
    terms, texts = set[int](), set[str]()
    deeds = set[tuple[str | None, str | None, str | None]]()
    for entry in entries:
        terms |= {hour(entry.at), fight(entry.fight)}
        texts.update(texts_of(entry.command, entry.details))
        rooms = _beginnings(entry.room, ":")
        deeds.update(product([None, *_people(entry)], [None, *rooms], [None, *_kinds(entry)]))
    runs = _runs(" ".join(map(fold_name, sorted(texts))) + "  ")
    pieces = runs | {run[:length] for run in runs for length in (1, 2)}
    return terms | {deed(*parts) for parts in deeds} | set(map(_hashed, pieces))


def deed(who: str | None, room: str | None, kind: str | None) -> int:
    """All in one entry, since a busy player and a busy room may never meet. None is any."""
    return _hashed(ascii((who and who.casefold(), room, kind)))


def fight(id: str) -> int:
    return _hashed(f"fight {id}")


def hour(at: float) -> int:
    """A later time never has a lower term."""
    return int(min(max(_FIRST_HOUR + at / 3600, _FIRST_HOUR), _LAST_HOUR))


def words(wanted: str) -> list[int]:
    """An entry that mentions them has all of these."""
    folded = fold_name(wanted)
    return [_hashed(run) for run in sorted(_runs(folded) or {folded}) if run]


def owner(sheet: str) -> str:
    return sheet.partition("/")[2]


def _people(entry: Facts) -> Iterator[str]:
    yield from (entry.actor_id, entry.actor_name, *map(owner, entry.sheets))
    if entry.fight:
        yield from map(json.loads, set(_ROLLER.findall(entry.details)))


def _kinds(entry: Facts) -> Iterator[str]:
    yield from (*_beginnings(entry.kind, "/"), entry.kind.removeprefix("combat/"))
    if '"kind":"attack"' in entry.details:
        yield "attack"


def _beginnings(value: str, mark: str) -> Iterator[str]:
    return accumulate(value.split(mark), lambda start, part: start + mark + part)


def _runs(text: str) -> set[str]:
    return set[str]().union(*(run.findall(text) for run in _RUNS))


def _hashed(text: str) -> int:
    return crc32(text.encode(errors="surrogatepass"))
