"""What the store holds. It knows nothing of what the documents mean."""

import json
from collections.abc import Mapping

import msgspec
from attrs import frozen

from mushbot.engine.state.records import ARCHIVE_START as ARCHIVE_START
from mushbot.engine.values import Record, transient

hashed_json = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, allow_nan=False, separators=(",", ":")
).encode
"""The spelling that the log's hashes are made of, which must never change."""


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


UNREADABLE = (
    *(AttributeError, LookupError, RecursionError, TypeError, ValueError),
    msgspec.DecodeError,  # it is a ValueError only from msgspec 0.21
)
"""What reading a row raises, if mushbot did not write it."""

PEOPLE = "people"
"""In an entry's details: the ids of those whom it names, targets or rolls for, but its actor."""
ERASURE, ARCHIVE, ARCHIVE_END = "erasure", "archive", "archive/end"
"""The kinds of entry that vouch for the rewriting of others."""


class StoreError(Exception):
    """The database cannot be used. The message is worded for an admin."""


class Row(Record):
    """One document. ``body`` is JSON text; ``name_key`` and ``due`` are indexed."""

    kind: str
    id: str
    format: int
    body: str
    name_key: str | None = None
    due: float | None = None


class Change(Record):
    """A document's two images: no ``before`` creates it, and no ``after`` deletes it."""

    kind: str
    id: str
    before: Row | None
    after: Row | None


@transient(kw_only=True)
class Entry:
    """What one command did, for the audit log. ``details`` must be JSON-able."""

    at: float
    actor_id: str | None
    actor_name: str
    room: str
    fight: str | None
    kind: str
    command: str
    details: Mapping[str, object]


@frozen
class LoggedEntry:
    """An entry as read back from the log."""

    number: int
    entry: Entry
    changes: tuple[Change, ...]
    hash: str
