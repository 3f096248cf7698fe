"""Rows exactly as they are stored, for a check that trusts none of them."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, select

from mushbot.store import admission, log
from mushbot.store.connection import sqlite_of
from mushbot.store.records import Row
from mushbot.store.schema import documents, entries, seeds
from mushbot.store.seeds import Seed

_GUARDS = {f"{table}_no_{verb}" for table in ("entries", "images") for verb in ("update", "delete")}

_IMAGE_BEFORE = """
    SELECT entry, after FROM images
    WHERE kind = ? AND id = ? AND entry BETWEEN 1 AND ? AND typeof(entry) = 'integer'
        AND (entry < ? OR position < ?)
    ORDER BY entry DESC, position DESC LIMIT 1
"""
_STRAY_IMAGE = "SELECT min(entry) FROM images WHERE entry NOT IN (SELECT number FROM entries)"
_LAST_CHANGES = "SELECT max(entry), kind, id FROM images GROUP BY kind, id"
_NEVER_LOGGED = """
    SELECT 0, kind, id FROM documents
    WHERE NOT EXISTS (SELECT 1 FROM images WHERE kind = documents.kind AND id = documents.id)
"""


def stored_entries(connection: Connection) -> Iterator[tuple[Any, Sequence[Any]]]:
    """Each row of ``entries`` with its rows of ``images``, oldest first."""
    for row in connection.execute(select(entries).order_by(entries.c.number)):
        yield row, log.images_in(connection, row.number)


def image_before(connection: Connection, image: Any) -> tuple[int, str | None]:
    """The entry that last changed the same document, or 0, and what it left."""
    place = image.kind, image.id, image.entry, image.entry, image.position
    return sqlite_of(connection).execute(_IMAGE_BEFORE, place).fetchone() or (0, None)


def first_stray_image(connection: Connection) -> object:
    """What it has in place of an entry's number, or None if every image has its entry."""
    return connection.exec_driver_sql(_STRAY_IMAGE).scalar()


def documents_unlike_the_log(connection: Connection) -> Iterator[tuple[int, str, str]]:
    """The entry that last changed each, or 0, and its kind and id. The log must be sound."""
    for number, kind, key in connection.exec_driver_sql(_LAST_CHANGES):
        changes = log.changes_in(connection, number)
        logged = [change.after for change in changes if (change.kind, change.id) == (kind, key)]
        query = select(documents).where(documents.c.kind == kind, documents.c.id == key)
        stored = connection.execute(query).first()
        if (Row(*stored) if stored else None) != logged[-1]:
            yield number, kind, key
    yield from map(tuple, connection.exec_driver_sql(_NEVER_LOGGED))


def every_seed(connection: Connection) -> Iterator[Seed]:
    return (Seed(*row) for row in connection.execute(select(seeds).order_by(seeds.c.number)))


def is_rehearsal(connection: Connection) -> bool:
    return admission.serves_live_game(sqlite_of(connection)) is False


def is_append_only(connection: Connection) -> bool:
    triggers = connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'trigger'")
    return set(triggers.scalars()) >= _GUARDS
