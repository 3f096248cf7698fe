"""The threads that build pages, apart from the one that rolls dice."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import TypeVar

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import OperationalError
from twisted.internet.base import ReactorBase
from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool

from mushbot.store.connection import open_sqlite
from mushbot.web.visit import Problem

T = TypeVar("T")

THREADS = 2
MOST_IN_HAND = 8
MOST_SECONDS = 5

_STEPS_BETWEEN_CHECKS = 2000
# A roll gives up the interpreter at each SQL call, and waits this long to get it back from a
# busy reader. Python's usual 5 ms would add up.
_SWITCH_SECONDS = 0.0002


class Readers:
    def __init__(self, database: Path, reactor: ReactorBase) -> None:
        self._reactor = reactor
        self._pool = ThreadPool(0, THREADS, "web")
        self._in_hand: set[Event] = set()
        # Not store.reading.snapshot, which peeks at the file: closing it outside SQLite would
        # drop this process's locks, and another program could then delete the bot's WAL.
        self._engine = create_engine(
            "sqlite://",
            creator=lambda: open_sqlite(database, "ro"),
            poolclass=NullPool,
            hide_parameters=True,
        )

    def start(self) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._pool.start()

    def stop(self) -> None:
        for unwanted in self._in_hand:
            unwanted.set()
        self._pool.stop()

    async def run(self, build: Callable[[Connection], T], unwanted: Event) -> T:
        """``build`` sees the database as of one moment. Setting ``unwanted`` stops it."""
        if len(self._in_hand) >= MOST_IN_HAND:
            raise Problem(503, "Too many pages are being made at once. Try again in a moment.")
        self._in_hand.add(unwanted)
        try:
            page: T = await deferToThreadPool(
                self._reactor, self._pool, self._read, build, unwanted
            )
            return page
        finally:
            self._in_hand.remove(unwanted)

    def _read(self, build: Callable[[Connection], T], unwanted: Event) -> T:
        deadline = time.monotonic() + MOST_SECONDS

        def must_stop() -> bool:
            return unwanted.is_set() or time.monotonic() > deadline

        with self._engine.connect() as connection:
            sqlite = connection.connection.driver_connection
            assert sqlite is not None
            sqlite.execute("BEGIN")
            sqlite.set_progress_handler(must_stop, _STEPS_BETWEEN_CHECKS)
            try:
                return build(connection)
            except OperationalError:
                if not must_stop():
                    raise
                advice = "Narrow it by character, kind, fight or date."
                raise Problem(503, f"That search took too long. {advice}") from None
            finally:
                sqlite.set_progress_handler(None, 0)
