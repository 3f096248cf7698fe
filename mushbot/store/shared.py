"""The long parts of an entry's details that seldom differ from one entry to the next.

Each is stored once under its hash, which stands for it in the details. So the entry's own hash
vouches for it.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select

from mushbot.store.prepared import Prepared
from mushbot.store.records import to_json
from mushbot.store.schema import shared

_FIELDS = ("house_rules", "witnesses")
"""None of these is ever a string, so one in its place is a hash."""
_HASH_LENGTH = 64

_ADD = Prepared(insert(shared).prefix_with("OR IGNORE"))
_VALUE = Prepared(select(shared.c.value).where(shared.c.hash == bindparam("hash")))


def stored(
    connection: Connection, number: int, details: Mapping[str, object], known: set[str]
) -> str:
    """Store what a new entry shares, unless its hash is ``known``, and give its details as text."""
    slim = dict(details)
    for field in _FIELDS:
        if field in slim and len(value := to_json(slim[field])) > _HASH_LENGTH:
            slim[field] = key = _hash(value)
            if key not in known:
                _ADD.run(connection, {"hash": key, "first_entry": number, "value": value})
                known.add(key)
    return to_json(slim)


def details_from(connection: Connection, text: str) -> dict[str, Any]:
    """The details as they were given."""
    details: dict[str, Any] = json.loads(text)
    for field, value in _values(connection, details):
        details[field] = json.loads(value)
    return details


def altered(connection: Connection, stored_details: Mapping[str, Any]) -> Iterator[str]:
    """The fields whose values do not match their hashes."""
    found = _values(connection, stored_details)
    return (field for field, value in found if _hash(value) != stored_details[field])


def hashes_in(text: str) -> set[str]:
    """Those that stand in an entry's stored details."""
    details = json.loads(text)
    return {details[field] for field in _FIELDS if isinstance(details.get(field), str)}


def _values(connection: Connection, details: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for field in _FIELDS:
        if isinstance(details.get(field), str):
            (value,) = _VALUE.run(connection, {"hash": details[field]}).fetchone()
            yield field, value


def _hash(value: str) -> str:
    return hashlib.sha256(value.encode()).hexdigest()
