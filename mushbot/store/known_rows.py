"""The documents that earlier transactions read or wrote, since most commands read the same few."""

import sqlite3
from collections.abc import Iterable

from attrs import define, field

from mushbot.store.images import Latest
from mushbot.store.records import Change, Row

_MOST = 1000


@define
class KnownRows:
    """They are those of one connection."""

    by_id: dict[tuple[str, str], Row | None] = field(factory=dict)
    by_kind: dict[str, list[Row]] = field(factory=dict)
    images: Latest = field(factory=dict)
    shared: set[str] = field(factory=set)
    """Hashes that are in the ``shared`` table."""
    head: tuple[int, str] | None = None
    """The newest entry's number and hash."""
    _version: object = None
    _has_written: bool = False

    def begin(self, sqlite: sqlite3.Connection) -> None:
        """Call it inside each transaction. Another program may have written to the file."""
        self._has_written = False
        version = sqlite.execute("PRAGMA data_version").fetchone()
        if version != self._version or len(self.by_id) + len(self.shared) > _MOST:
            self.clear()
            self._version = version

    def note(self, changes: Iterable[Change]) -> None:
        """Call it before an entry is written, even if that changes no document."""
        self._has_written = True
        for change in changes:
            self.by_id[change.kind, change.id] = change.after
            self.by_kind.pop(change.kind, None)

    def roll_back(self) -> None:
        if self._has_written:
            self.clear()

    def clear(self) -> None:
        self.by_id.clear()
        self.by_kind.clear()
        self.images.clear()
        self.shared.clear()
        self.head = None
