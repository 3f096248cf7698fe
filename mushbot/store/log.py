"""The audit log: numbered entries, each chained to the one before by a hash."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Raw, json
from sqlalchemy import Connection, insert, select

from mushbot.engine.state.records import DENIED
from mushbot.store import images, shared
from mushbot.store.connection import sqlite_of
from mushbot.store.known_rows import KnownRows
from mushbot.store.prepared import Prepared
from mushbot.store.records import Change, Entry, LoggedEntry, hashed_json
from mushbot.store.schema import entries

BEFORE_THE_FIRST = (0, "0" * 64)

_HEAD = Prepared(
    select(entries.c.number, entries.c.hash).order_by(entries.c.number.desc()).limit(1)
)
_ADD_ENTRY = Prepared(insert(entries))
_ADD_IMAGE = "INSERT INTO images VALUES (?, ?, ?, ?, ?, ?)"


def head(connection: Connection) -> tuple[int, str]:
    """The newest entry's number and hash."""
    return _HEAD.run(connection).fetchone() or BEFORE_THE_FIRST


def append(
    connection: Connection, entry: Entry, changes: Sequence[Change], known: KnownRows | None = None
) -> int:
    """Returns its number. ``known`` spares some reading, and is kept up to date."""
    known = known or KnownRows()
    last_number, last_hash = known.head or head(connection)
    number = last_number + 1
    # The columns are in table order, which the hash relies on.
    entry_row: dict[str, object] = {
        "number": number,
        "at": float(entry.at),
        "actor_id": entry.actor_id,
        "actor_name": entry.actor_name,
        "room": entry.room,
        "fight": entry.fight,
        "kind": entry.kind,
        "command": entry.command,
        "details": shared.stored(connection, number, entry.details, known.shared),
    }
    image_rows = list(images.made_of(connection, number, changes, known.images))
    # msgspec spells text and integers as ``chained`` does, in a quarter of the time.
    columns = {**entry_row, "at": Raw(repr(float(entry.at)))}.values()
    entry_hash = hashlib.sha256(json.encode([last_hash, list(columns), *image_rows])).hexdigest()
    _ADD_ENTRY.run(connection, {**entry_row, "hash": entry_hash})
    if image_rows:
        sqlite_of(connection).executemany(_ADD_IMAGE, image_rows)
    known.head = number, entry_hash
    return number


def chained(last_hash: str, rows: Sequence[Sequence[object]]) -> str:
    """The hash of an entry's other columns, then its images' columns."""
    return hashlib.sha256(hashed_json([last_hash, *rows]).encode()).hexdigest()


def read(connection: Connection) -> Iterator[LoggedEntry]:
    for row in connection.execute(select(entries).order_by(entries.c.number)):
        yield LoggedEntry(
            row.number, entry_of(connection, row), changes_in(connection, row.number), row.hash
        )


def find(connection: Connection, number: int) -> Entry | None:
    row = connection.execute(select(entries).where(entries.c.number == number)).first()
    return entry_of(connection, row) if row else None


def latest_in(connection: Connection, room: str, most: int) -> Iterator[tuple[int, Entry]]:
    in_room = select(entries).where(entries.c.room == room, entries.c.kind != DENIED)
    for row in connection.execute(in_room.order_by(entries.c.number.desc()).limit(most)).all():
        yield row.number, entry_of(connection, row)


def changes_in(connection: Connection, number: int, id: str = "") -> tuple[Change, ...]:
    """With an ``id``, only that document is rebuilt."""
    found = (one for one in images.of_entry(connection, number) if not id or one[3] == id)
    return tuple(images.change_of(connection, one) for one in found)


def entry_of(connection: Connection, row: Any) -> Entry:
    return Entry(
        at=row.at,
        actor_id=row.actor_id,
        actor_name=row.actor_name,
        room=row.room,
        fight=row.fight,
        kind=row.kind,
        command=row.command,
        details=shared.details_from(connection, row.details),
    )
