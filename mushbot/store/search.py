"""Finding entries in the log."""

import json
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

from mushbot.engine.lookup import name_key
from mushbot.engine.records import Search as Search
from mushbot.store import log
from mushbot.store.records import Entry
from mushbot.store.schema import documents, entries, images


def find(
    connection: Connection, search: Search, *, most: int | None = None, newest_first: bool = True
) -> Iterator[tuple[int, Entry, str]]:
    """Each with its number and hash. Rows are read as they are wanted."""
    order = entries.c.number.desc() if newest_first else entries.c.number
    wanted = query(connection, search)
    if most is not None:  # an index can then choose the page, without reading every match
        numbers = wanted.with_only_columns(entries.c.number).order_by(order).limit(most)
        wanted = select(entries).where(entries.c.number.in_(numbers))
    for row in connection.execute(wanted.order_by(order)):
        yield row.number, log.entry_of(row), row.hash


def query(connection: Connection, search: Search) -> Select[*tuple[Any, ...]]:
    return select(entries).where(*_conditions(connection, search))


def _conditions(connection: Connection, search: Search) -> Iterator[ColumnElement[bool]]:
    column = entries.c
    if search.character:
        yield _involving(connection, search.character)
    if search.room:
        yield _is_or_begins(column.room, search.room, ":")
    if search.fight:
        yield column.fight == search.fight.removeprefix("#")
    if search.kind:
        yield _of_kind(search.kind.lower().lstrip("+"))
    if search.text:
        yield _mentioning(search.text)
    if search.since is not None:
        yield column.at >= search.since
    if search.until is not None:
        yield column.at < search.until
    if search.before is not None:
        yield column.number < search.before


def _of_kind(kind: str) -> ColumnElement[bool]:
    """A fight's commands go by their switches too, as ``undo`` for ``combat/undo``."""
    column = entries.c.kind
    named = or_(_is_or_begins(column, kind, "/"), column == f"combat/{kind}")
    if kind == "attack":  # which /as, /ai, a declared round and the clock also roll
        return or_(named, _holding("kind", kind))
    return named


def _holding(key: str, value: str) -> ColumnElement[bool]:
    """Players' text cannot pass for this, since its quotes are stored escaped."""
    return func.instr(entries.c.details, f'"{key}":{json.dumps(value, ensure_ascii=False)}') > 0


def _is_or_begins(column: ColumnElement[str], value: str, mark: str) -> ColumnElement[bool]:
    """A range, not LIKE, so that the index serves."""
    return or_(column == value, (column > value + mark) & (column < value + chr(ord(mark) + 1)))


def _mentioning(text: str) -> ColumnElement[bool]:
    """LIKE is quick but crude, so it only spares the exact test most of the rows."""
    columns = entries.c.command, entries.c.details
    longest = sorted(re.findall("[A-Za-z0-9]+", text), key=len)[-2:]
    likely = (or_(*(column.like(f"%{word}%") for column in columns)) for word in longest)
    return and_(*likely, func.mentions(*(cast(c, LargeBinary) for c in columns), text) == 1)


def _involving(connection: Connection, name: str) -> ColumnElement[bool]:
    named = documents.c.kind == "character", documents.c.name_key == name_key(name)
    called = func.json_extract(documents.c.body, "$.name")
    sheets = dict(connection.execute(select(documents.c.id, called).where(*named)).all())
    if not sheets:  # an NPC that has gone, or a name that someone used to have
        return or_(func.lower(entries.c.actor_name) == func.lower(name), _mentioning(name))
    people = {sheet.partition("/")[2] for sheet in sheets}
    typed = select(entries.c.number).where(entries.c.actor_id.in_(people))
    changed = select(images.c.entry).where(images.c.kind == "character", images.c.id.in_(sheets))
    rolled = (rolled_for(spelt, changed) for spelt in set(sheets.values()))
    return entries.c.number.in_(union(typed, changed, *rolled))


def rolled_for(name: str, changed: Select[int]) -> Select[int]:
    """Whoever set them off. Only the fights that ``changed`` the sheet are searched."""
    fights = select(entries.c.fight).where(entries.c.number.in_(changed))
    return select(entries.c.number).where(entries.c.fight.in_(fights), _holding("who", name))
