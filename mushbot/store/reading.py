"""Reading a database that a bot may be writing. It takes no lock and changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine

from mushbot.store import admission, migrations
from mushbot.store.connection import explaining_failures, open_sqlite


@contextmanager
def snapshot(path: Path) -> Iterator[Connection]:
    """Everything read inside is as of one moment."""
    with explaining_failures(path):
        admission.require_readable(path)
        sqlite = open_sqlite(path, "ro")
        engine = create_engine("sqlite://", creator=lambda: sqlite, poolclass=NullPool)
        with engine.connect() as connection:
            sqlite.execute("BEGIN")
            admission.require_current(path, sqlite, migrations.revisions())
            yield connection
