"""Moving the oldest entries to a file of their own, which is a database like the live one.

In the live log one sealed entry takes their place. It has the last one's number and hash, and
holds every document as that entry left it.
"""

import json
from collections.abc import Mapping
from pathlib import Path

from attrs import asdict, frozen
from msgspec import structs
from sqlalchemy import Connection

from mushbot.engine.state.records import REWRITTEN
from mushbot.store import admission, backup, images, log, rewriting, seals
from mushbot.store.connection import sqlite_of
from mushbot.store.records import ARCHIVE, ARCHIVE_END, ARCHIVE_START, Change, Row, to_json

ROLLS_MADE = "rolls_made"
"""In that entry's details: how many rolls each of the latest seeds had made."""

_FILES = "archives"
_FIRST = "SELECT number, kind, details FROM entries ORDER BY number LIMIT 1"
_FIRST_SINCE = "SELECT min(number) FROM entries WHERE at >= ? AND kind <> ?"
_OLDEST_UNDER_WAY = """
    SELECT min(CAST(json_extract(body, '$.id') AS INTEGER)) FROM documents
    WHERE kind IN ('encounter', 'story')
"""
_UNUSED_SHARED = """
    DELETE FROM shared WHERE hash NOT IN (
        SELECT value FROM entries, json_each(details) WHERE type = 'text' AND length(value) = 64)
"""


@frozen
class Archive:
    """``head`` is the hash of the entry that closes the file."""

    name: str
    first: int
    last: int
    head: str

    @property
    def span(self) -> str:
        return f"{self.first} to {self.last}"


def listed(connection: Connection) -> list[Archive]:
    """Those that hold this log's earlier entries, oldest first."""
    _, kind, details = sqlite_of(connection).execute(_FIRST).fetchone() or (0, "", "")
    return [Archive(**one) for one in json.loads(details)[_FILES]] if kind == ARCHIVE_START else []


def whereabouts(connection: Connection, number: int) -> str:
    """A sentence, if that entry is in an archive."""
    found = (one.name for one in listed(connection) if one.first <= number <= one.last)
    return next((f"Entry {number} was moved to the archive {name}." for name in found), "")


def movable(connection: Connection, before: float) -> range:
    """The entries before that time, short of any fight or story that is still under way."""
    sqlite, earlier = sqlite_of(connection), listed(connection)
    stops = (
        sqlite.execute(_FIRST_SINCE, (before, ARCHIVE_START)).fetchone()[0],
        sqlite.execute(_OLDEST_UNDER_WAY).fetchone()[0],
        log.head(connection)[0] + 1,
    )
    return range(earlier[-1].last + 1 if earlier else 1, min(filter(None, stops)))


def write(connection: Connection, path: Path, target: Path, moved: range, now: float) -> None:
    """Make the archive. ``connection`` is open on ``path``, which does not change."""

    def cut_short(copy: Connection) -> None:
        sqlite = sqlite_of(copy)
        with rewriting.unguarded(copy):
            documents = _documents_as_of(copy, moved[-1])
            _delete(copy, "> ?", moved[-1])
            sqlite.execute("DELETE FROM documents")
            rows = (structs.astuple(row) for row in documents)
            sqlite.executemany("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?)", rows)
            sqlite.execute("DELETE FROM unsent")
            sqlite.execute("INSERT INTO marks VALUES (?, '')", (admission.IS_ARCHIVE,))
            seals.vouch(copy, now, ARCHIVE_END, f"This archive ends with entry {moved[-1]}.")
        rewriting.compact(sqlite)

    backup.copy(sqlite_of(connection), path, target, cut_short)


def take_out(
    connection: Connection, archive: Archive, rolls_made: Mapping[int, int], now: float
) -> None:
    """Inside ``rewriting.unguarded``, once the archive is safe on disk."""
    sqlite, last, files = sqlite_of(connection), archive.last, [*listed(connection), archive]
    query = "SELECT at, hash FROM entries WHERE number = ?"
    at, last_hash = sqlite.execute(query, (last,)).fetchone()
    number = log.head(connection)[0] + 1
    created = [Change(row.kind, row.id, None, row) for row in _documents_as_of(connection, last)]
    _delete(connection, "<= ?", last)
    where = "; ".join(f"{one.span} in {one.name}" for one in files)
    details = {
        _FILES: list(map(asdict, files)),
        ROLLS_MADE: rolls_made,
        REWRITTEN: number,
        "messages": [{"to": ["staff"], "text": f"The entries up to here are archived: {where}."}],
    }
    sqlite.execute(
        "INSERT INTO entries VALUES (?, ?, NULL, ?, '', NULL, ?, '', ?, ?)",
        (last, at, seals.ADMIN, ARCHIVE_START, to_json(details), last_hash),
    )
    whole = list(images.made_of(connection, last, created, {}))
    sqlite.executemany("INSERT INTO images VALUES (?, ?, ?, ?, ?, ?)", whole)
    seals.seal(connection, log.BEFORE_THE_FIRST[1], last)
    text = f"Entries {archive.span} were moved to the archive {archive.name}."
    seals.vouch(connection, now, ARCHIVE, text)


def _documents_as_of(connection: Connection, number: int) -> list[Row]:
    query = "SELECT DISTINCT kind, id FROM images WHERE entry <= ?"
    known = sqlite_of(connection).execute(query, (number,)).fetchall()
    changes = (images.last_change(connection, kind, key, number) for kind, key in known)
    return [change.after for change in changes if change and change.after]


def _delete(connection: Connection, test: str, number: int) -> None:
    sqlite = sqlite_of(connection)
    for table, column in (("images", "entry"), ("seals", "entry"), ("entries", "number")):
        sqlite.execute(f"DELETE FROM {table} WHERE {column} {test}", (number,))
    sqlite.execute(_UNUSED_SHARED)
