"""Reading a database that a bot may be writing. It takes no lock and changes nothing.

Only SQLite may open the file here. Closing any other handle on it would drop every lock that
this process has on it, and the bot may be in this process.
"""

import os
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection

from mushbot.store import admission, migrations
from mushbot.store.connection import explaining_failures, open_sqlite, wrapped
from mushbot.store.records import StoreError

Check = Callable[[Path, sqlite3.Connection], None]


@contextmanager
def snapshot(
    path: Path, check: Check | None = None, *, or_older: bool = False
) -> Iterator[Connection]:
    """Everything read inside is as of one moment."""
    with explaining_failures(path):
        sqlite = open_sqlite(path, _mode(path))
        sqlite.text_factory = _text
        with wrapped(sqlite) as connection:
            sqlite.execute("PRAGMA query_only = ON")
            sqlite.execute("BEGIN")
            known = migrations.revisions()
            if admission.revision_for_reader(path, sqlite, known) != known[0] and not or_older:
                raise StoreError(
                    f"{path} is from an older mushbot. Run the bot once to upgrade it."
                )
            if check:
                check(path, sqlite)
            yield connection


def _mode(path: Path) -> str:
    try:
        is_file = stat.S_ISREG(path.stat().st_mode)
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.") from None
    if not is_file:
        raise StoreError(f"{path} is not a file. Name the database itself.")
    if not os.access(path, os.R_OK):
        raise StoreError(f"{path} is not readable by this user.")
    real = path.resolve()
    if Path(f"{real}-wal").exists():
        return "ro"  # closing a writer would fold a leftover WAL into the file
    # A reader would leave new WAL files behind, or be unable to make them.
    return (
        "rw" if os.access(real, os.W_OK) and os.access(real.parent, os.W_OK) else "ro&immutable=1"
    )


def _text(stored: bytes) -> str:
    """So that one row of false UTF-8 can be named, and does not stop the query."""
    return stored.decode(errors="surrogateescape")
