"""The audit log: numbered entries, each chained to the one before by a hash."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select

from mushbot.store.prepared import Prepared
from mushbot.store.records import Change, Entry, LoggedEntry, Row
from mushbot.store.schema import entries, images

BEFORE_THE_FIRST = (0, "0" * 64)
_to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode

_HEAD = Prepared(
    select(entries.c.number, entries.c.hash).order_by(entries.c.number.desc()).limit(1)
)
_IMAGES_OF = select(images).where(images.c.entry == bindparam("entry")).order_by(images.c.position)
_ADD_ENTRY = Prepared(insert(entries))
_ADD_IMAGE = Prepared(insert(images))


def head(connection: Connection) -> tuple[int, str]:
    """The newest entry's number and hash."""
    return _HEAD.run(connection).fetchone() or BEFORE_THE_FIRST


def append(connection: Connection, entry: Entry, changes: Sequence[Change]) -> int:
    last_number, last_hash = head(connection)
    number = last_number + 1
    # Both kinds of row list their columns in table order, which the hash relies on.
    entry_row: dict[str, object] = {
        "number": number,
        "at": float(entry.at),
        "actor_id": entry.actor_id,
        "actor_name": entry.actor_name,
        "room": entry.room,
        "fight": entry.fight,
        "kind": entry.kind,
        "command": entry.command,
        "details": _to_json(dict(entry.details)),
    }
    image_rows: list[dict[str, object]] = [
        {
            "entry": number,
            "position": position,
            "kind": change.kind,
            "id": change.id,
            "before": _to_image(change.before),
            "after": _to_image(change.after),
        }
        for position, change in enumerate(changes)
    ]
    entry_hash = chained(last_hash, [list(row.values()) for row in (entry_row, *image_rows)])
    _ADD_ENTRY.run(connection, {**entry_row, "hash": entry_hash})
    for image_row in image_rows:
        _ADD_IMAGE.run(connection, image_row)
    return number


def chained(last_hash: str, rows: Sequence[Sequence[object]]) -> str:
    """The hash of an entry's other columns, then its images' columns."""
    return hashlib.sha256(_to_json([last_hash, *rows]).encode()).hexdigest()


def read(connection: Connection) -> Iterator[LoggedEntry]:
    for row in connection.execute(select(entries).order_by(entries.c.number)):
        yield LoggedEntry(row.number, entry_of(row), changes_in(connection, row.number), row.hash)


def find(connection: Connection, number: int) -> Entry | None:
    row = connection.execute(select(entries).where(entries.c.number == number)).first()
    return entry_of(row) if row else None


def latest_in(connection: Connection, room: str, most: int) -> Iterator[tuple[int, Entry]]:
    in_room = select(entries).where(entries.c.room == room)
    for row in connection.execute(in_room.order_by(entries.c.number.desc()).limit(most)).all():
        yield row.number, entry_of(row)


def changes_in(connection: Connection, number: int) -> tuple[Change, ...]:
    return tuple(map(change_of, images_in(connection, number)))


def images_in(connection: Connection, number: int) -> Sequence[Any]:
    return connection.execute(_IMAGES_OF, {"entry": number}).all()


def change_of(image: Any) -> Change:
    _, _, kind, id, before, after = image
    return Change(kind, id, _from_image(kind, id, before), _from_image(kind, id, after))


def entry_of(row: Any) -> Entry:
    return Entry(
        at=row.at,
        actor_id=row.actor_id,
        actor_name=row.actor_name,
        room=row.room,
        fight=row.fight,
        kind=row.kind,
        command=row.command,
        details=json.loads(row.details),
    )


def _to_image(row: Row | None) -> str | None:
    # The body stays text, so that an image gives back the document's exact bytes.
    if row is None:
        return None
    return _to_json(
        {"format": row.format, "name_key": row.name_key, "due": row.due, "body": row.body}
    )


def _from_image(kind: str, id: str, image: str | None) -> Row | None:
    return None if image is None else Row(kind, id, **json.loads(image))
