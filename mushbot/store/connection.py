"""SQLite connections that keep SQLAlchemy's promises."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from mushbot.store.mentions import mentions
from mushbot.store.records import StoreError

ONLY_READS = "only_reads"
"""While this is true in a connection's ``info``, its transactions take no write lock."""

# Every other command waits too, while one waits for another program's lock.
_LOCK_SECONDS = 2
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def open_sqlite(path: Path | None, mode: str = "rwc") -> sqlite3.Connection:
    """A connection that one thread at a time may use, and that begins nothing by itself."""
    uri = f"{path.absolute().as_uri()}?mode={mode}" if path else ":memory:"
    sqlite = sqlite3.connect(
        uri, timeout=_LOCK_SECONDS, uri=True, isolation_level=None, check_same_thread=False
    )
    sqlite.create_function("mentions", 3, mentions, deterministic=True)
    return sqlite


def sqlite_of(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def for_writing(sqlite: sqlite3.Connection) -> Connection:
    """Wrap ``sqlite`` so that each transaction holds the write lock and is synced to disk."""
    sqlite.execute("PRAGMA journal_mode = WAL")
    sqlite.execute("PRAGMA synchronous = FULL")
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite, poolclass=NullPool, hide_parameters=True
    )

    # Left to itself the driver begins late, and lets DDL escape a rollback.
    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        sqlite.execute("BEGIN" if connection.info.get(ONLY_READS) else "BEGIN IMMEDIATE")

    return engine.connect()


def damaged(path: Path | None, symptom: str) -> StoreError:
    return StoreError(f"{path} is damaged ({symptom}). Restore it from a backup.")


@contextmanager
def explaining_failures(path: Path | None) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the file."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        if getattr(cause, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise damaged(path, str(cause)) from error
        raise StoreError(f"Cannot use {path or 'the database'}: {cause}.") from error
