"""Finding entries in the log."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    LargeBinary,
    Select,
    and_,
    cast,
    func,
    or_,
    select,
    union,
)

from mushbot.engine.state.records import Search as Search
from mushbot.engine.text.parsing import name_key
from mushbot.store import log
from mushbot.store.records import Entry
from mushbot.store.schema import documents, entries, images

_FEW = 1000
"""Entries that can be sorted in no time."""


def find(
    connection: Connection, search: Search, *, most: int | None = None, newest_first: bool = True
) -> Iterator[tuple[int, Entry, str]]:
    """Each with its number and hash. Rows are read as they are wanted."""
    order = entries.c.number.desc() if newest_first else entries.c.number
    wanted = query(connection, search, latest=most if newest_first else None)
    if most is not None:  # an index can then choose the page, without reading every match
        numbers = wanted.with_only_columns(entries.c.number).order_by(order).limit(most)
        wanted = select(entries).where(entries.c.number.in_(numbers))
    for row in connection.execute(wanted.order_by(order)):
        yield row.number, log.entry_of(row), row.hash


def query(
    connection: Connection, search: Search, latest: int | None = None
) -> Select[*tuple[Any, ...]]:
    """Given ``latest``, it may leave out matches that are older than so many."""
    conditions = list(_conditions(connection, search))
    if search.character:
        conditions.append(_involving(connection, search.character, conditions, latest))
    return select(entries).where(*conditions)


def _conditions(connection: Connection, search: Search) -> Iterator[ColumnElement[bool]]:
    column = entries.c
    if search.room:
        yield column.room.in_(list(_values_from(connection, column.room, search.room, ":")))
    if search.fight:
        yield column.fight == search.fight.removeprefix("#")
    if search.kind:
        yield _of_kind(connection, search.kind.lower().lstrip("+"))
    if search.text:
        yield _mentioning(search.text)
    if search.since is not None or search.until is not None:
        yield _between(connection, search.since, search.until)
    if search.before is not None:
        yield column.number < search.before


def _of_kind(connection: Connection, kind: str) -> ColumnElement[bool]:
    """A fight's commands go by their switches too, as ``undo`` for ``combat/undo``."""
    column = entries.c.kind
    named = column.in_([*_values_from(connection, column, kind, "/"), f"combat/{kind}"])
    if kind == "attack":  # which /as, /ai, a declared round and the clock also roll
        return or_(named, _holding("kind", kind))
    return named


def _values_from(
    connection: Connection, column: ColumnElement[str], value: str, mark: str
) -> Iterator[str]:
    """The value, and those in the log that go on from it with the mark.

    An index holds each value's entries in order, but a range of values would have to be sorted.
    """
    yield value
    least = select(func.min(column)).where(column < value + chr(ord(mark) + 1))
    last: str | None = value + mark
    while last := connection.scalar(least.where(column > last)):
        yield last


def _between(
    connection: Connection, since: float | None, until: float | None
) -> ColumnElement[bool]:
    """A short span is found by its index, and a long one by reading back from its end."""
    at, number = entries.c.at, entries.c.number
    since, until = -math.inf if since is None else since, math.inf if until is None else until
    inside = select(number).where(at >= since, at < until)
    if connection.scalar(inside.offset(_FEW).limit(1)) is None:
        return number.in_(inside)
    is_inside = (at + 0 >= since) & (at + 0 < until)  # a sum keeps SQLite from using the index
    if until == math.inf:
        return is_inside
    last = connection.scalar(inside.with_only_columns(func.max(number + 0)))
    return and_(is_inside, number <= last)


def _holding(key: str, value: str) -> ColumnElement[bool]:
    """Players' text cannot pass for this, since its quotes are stored escaped."""
    return func.instr(entries.c.details, f'"{key}":{json.dumps(value, ensure_ascii=False)}') > 0


def _mentioning(text: str) -> ColumnElement[bool]:
    """LIKE is quick but crude, so it only spares the exact test most of the rows."""
    columns = entries.c.command, entries.c.details
    longest = sorted(re.findall("[A-Za-z0-9]+", text), key=len)[-2:]
    likely = (or_(*(column.like(f"%{word}%") for column in columns)) for word in longest)
    return and_(*likely, func.mentions(*(cast(c, LargeBinary) for c in columns), text) == 1)


def _involving(
    connection: Connection, name: str, others: list[ColumnElement[bool]], latest: int | None
) -> ColumnElement[bool]:
    named = documents.c.kind == "character", documents.c.name_key == name_key(name)
    called = func.json_extract(documents.c.body, "$.name")
    sheets = dict(connection.execute(select(documents.c.id, called).where(*named)).all())
    if not sheets:  # an NPC that has gone, or a name that someone used to have
        return or_(func.lower(entries.c.actor_name) == func.lower(name), _mentioning(name))
    number, people = entries.c.number, {sheet.partition("/")[2] for sheet in sheets}
    typed = select(number).where(entries.c.actor_id.in_(people))
    changed = select(images.c.entry).where(images.c.kind == "character", images.c.id.in_(sheets))
    rolled = [rolled_for(spelt, changed) for spelt in set(sheets.values())]
    # If what they typed fills the page, nothing older than that need be gathered.
    own = typed.where(*others).order_by(number.desc())
    if latest and (oldest := connection.scalar(own.offset(latest - 1).limit(1))):
        typed, *rolled = (branch.where(number >= oldest) for branch in (typed, *rolled))
        changed = changed.where(images.c.entry >= oldest)
    return number.in_(union(typed, changed, *rolled))


def rolled_for(name: str, changed: Select[int]) -> Select[int]:
    """Whoever set them off. Only the fights that ``changed`` the sheet are searched."""
    fights = select(entries.c.fight).where(entries.c.number.in_(changed))
    return select(entries.c.number).where(entries.c.fight.in_(fights), _holding("who", name))
