"""Which blocks of the log a search need not read.

A block is a run of entries, and a shelf a run of blocks. For each term on a shelf, one row has a
bit for each block that holds it. Blocks are added in order and only when full, so the newest
entries are not in the sieve: those are always read.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import count, islice
from operator import or_

from sqlalchemy import Connection

from mushbot.store import log, terms
from mushbot.store.connection import sqlite_of
from mushbot.store.mentions import UNREADABLE

BLOCK = 128
SHELF = 63
"""The bits in one of SQLite's integers, less its sign."""
LOWEST, HIGHEST = -(2**63), 2**63 - 1

_ADDED, _ALWAYS_READ = -1, -2
"""Every block has the first term. One with an entry too damaged to read has the second."""

_ENTRIES = """
    SELECT number, at, CAST(actor_id AS BLOB), CAST(actor_name AS BLOB), CAST(room AS BLOB),
        CAST(fight AS BLOB), CAST(kind AS BLOB), CAST(command AS BLOB), CAST(details AS BLOB)
    FROM entries WHERE number BETWEEN ? AND ?
"""
_SHEETS = """
    SELECT entry, CAST(id AS BLOB) FROM images WHERE entry BETWEEN ? AND ? AND +kind = 'character'
"""
_IS_FULL = "SELECT count(*) = :last - :first + 1 FROM entries WHERE number BETWEEN :first AND :last"
_ADD = """
    INSERT INTO sieve SELECT :shelf, value, :bit FROM json_each(:terms) WHERE true
    ON CONFLICT (shelf, term) DO UPDATE SET blocks = blocks | :bit
"""
_LACKS = """
    SELECT 1 FROM json_each(:terms) WHERE NOT EXISTS
        (SELECT 1 FROM sieve WHERE shelf = :shelf AND term = value AND blocks & :bit)
"""
_HOLDING = "SELECT blocks | 0 FROM sieve WHERE shelf = ? AND term BETWEEN ? AND ?"
_UNREADABLE = f"SELECT shelf, blocks | 0 FROM sieve WHERE term = {_ALWAYS_READ}"
_LAST_SHELF = "SELECT coalesce(max(shelf), 0) | 0 FROM sieve"

Lookup = Callable[[int, int], int]
"""The blocks of one shelf that hold a term from the first to the second."""
Need = Callable[[Lookup], int]
"""The blocks of one shelf that may hold a match."""


def between(lowest: int, highest: int) -> Need:
    return lambda lookup: lookup(lowest, highest)


def term(wanted: int) -> Need:
    return between(wanted, wanted)


def any_of(*needs: Need) -> Need:
    return lambda lookup: reduce(or_, (need(lookup) for need in needs), 0)


def all_of(*needs: Need) -> Need:
    in_order = list(needs)

    def blocks(lookup: Lookup) -> int:
        left = HIGHEST
        for place, need in enumerate(in_order):
            if not (left := left & need(lookup)):
                in_order.insert(0, in_order.pop(place))  # it may well rule out the next shelf too
                break
        return left

    return blocks


def spans(
    connection: Connection, need: Need, first: int, last: int, *, newest_first: bool
) -> Iterator[tuple[int, int]]:
    """The first and last numbers of each stretch that may hold a match."""
    step = -1 if newest_first else 1
    added = min(_blocks_added(connection), max(log.head(connection)[0], 0) // BLOCK)
    blocks = range(max(first - 1, 0) // BLOCK, min(added, (last - 1) // BLOCK + 1))
    sifted = _sifted(connection, need, blocks, step)
    # Only tampering puts an entry before the first, and that must not hide it.
    for part in ([(LOWEST, 0)], sifted, [(added * BLOCK + 1, HIGHEST)])[::step]:
        for start, end in part:
            if (start := max(start, first)) <= (end := min(end, last)):
                yield start, end


def extend(connection: Connection, most_blocks: int | None = None) -> None:
    """Add the blocks that have filled since it was last extended."""
    sqlite = sqlite_of(connection)
    for block in islice(count(_blocks_added(connection)), most_blocks):
        first, last = _numbers(block)
        if last > log.head(connection)[0]:
            return
        if not sqlite.execute(_IS_FULL, {"first": first, "last": last}).fetchone()[0]:
            return
        sqlite.execute(_ADD, _row_values(connection, block))


def first_hidden(connection: Connection) -> tuple[int, int] | None:
    """The first and last numbers of a block in which a search could miss an entry."""
    sqlite, (head, _) = sqlite_of(connection), log.head(connection)
    for block in range(_blocks_added(connection)):
        first, last = _numbers(block)
        if last > head or sqlite.execute(_LACKS, _row_values(connection, block)).fetchone():
            return first, last
    return None


def _sifted(
    connection: Connection, need: Need, blocks: range, step: int
) -> Iterator[tuple[int, int]]:
    unreadable = dict(sqlite_of(connection).execute(_UNREADABLE).fetchall())
    for shelf in range(blocks.start // SHELF, (blocks.stop - 1) // SHELF + 1)[::step]:
        bits = need(partial(_holding, connection, shelf)) | unreadable.get(shelf, 0)
        for run in list(re.finditer("1+", f"{bits & HIGHEST:b}"[::-1]))[::step]:
            start, stop = (min(shelf * SHELF + place, blocks.stop) for place in run.span())
            yield start * BLOCK + 1, stop * BLOCK


def _holding(connection: Connection, shelf: int, lowest: int, highest: int) -> int:
    rows = sqlite_of(connection).execute(_HOLDING, (shelf, lowest, highest))
    return reduce(or_, (blocks for (blocks,) in rows), 0)


def _blocks_added(connection: Connection) -> int:
    shelf: int = sqlite_of(connection).execute(_LAST_SHELF).fetchone()[0]
    return max(shelf * SHELF + _holding(connection, shelf, _ADDED, _ADDED).bit_length(), 0)


def _numbers(block: int) -> tuple[int, int]:
    return block * BLOCK + 1, (block + 1) * BLOCK


def _row_values(connection: Connection, block: int) -> dict[str, object]:
    try:
        found = terms.of_entries(_facts(connection, block))
    except UNREADABLE:
        found = {_ALWAYS_READ}
    shelf, place = divmod(block, SHELF)
    return {"shelf": shelf, "bit": 1 << place, "terms": json.dumps([_ADDED, *sorted(found)])}


def _facts(connection: Connection, block: int) -> Iterator[terms.Facts]:
    sqlite, sheets = sqlite_of(connection), defaultdict[int, list[str]](list)
    for number, sheet in sqlite.execute(_SHEETS, _numbers(block)):
        sheets[number].append(sheet.decode())
    for number, at, *columns in sqlite.execute(_ENTRIES, _numbers(block)):
        yield terms.Facts(sheets[number], at, *((column or b"").decode() for column in columns))
