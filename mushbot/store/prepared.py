"""Statements that every command runs.

SQLAlchemy takes ten times as long to run one as SQLite does, so these are compiled once and go
straight to the driver. Their columns must be of types that need no converting.
"""

import sqlite3
from collections.abc import Mapping

from sqlalchemy import Connection
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql import ClauseElement

from mushbot.store.connection import sqlite_of

_DIALECT = sqlite.dialect(paramstyle="named")


class Prepared:
    def __init__(self, statement: ClauseElement) -> None:
        compiled = statement.compile(dialect=_DIALECT)
        self._sql = str(compiled)
        given = (compiled.params or {}).items()
        self._constants = {name: value for name, value in given if value is not None}

    def run(self, connection: Connection, values: Mapping[str, object] = {}) -> sqlite3.Cursor:
        return sqlite_of(connection).execute(self._sql, {**self._constants, **values})
