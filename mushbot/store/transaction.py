"""What a command may read and write."""

import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from itertools import starmap

from attrs import evolve
from msgspec import structs
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from mushbot.engine.state.people import Person
from mushbot.engine.state.records import Bout
from mushbot.store import codec, images, log, people, search, seeds, sieve, usage
from mushbot.store.exchanges import Exchanges
from mushbot.store.known_rows import KnownRows
from mushbot.store.prepared import Prepared
from mushbot.store.records import Change, Entry, LoggedEntry, Row
from mushbot.store.schema import documents, marks, unsent
from mushbot.store.search import Search
from mushbot.store.seeds import Seed

_FEWEST_INDEXED, _MOST_INDEXED = 32, 256

_OF_KIND = documents.c.kind == bindparam("kind")
_WITH_ID = documents.c.id == bindparam("id")
_WITH_NAME = documents.c.name_key == bindparam("name_key")
_HAS_DUE = documents.c.due.is_not(None)
_OF_A_KIND = select(documents).where(_OF_KIND).order_by(documents.c.id)

_GET = Prepared(select(documents).where(_OF_KIND, _WITH_ID))
_NAMED = Prepared(_OF_A_KIND.where(_WITH_NAME))
_HOLDING = Prepared(_OF_A_KIND.where(func.instr(documents.c.body, bindparam("text")) > 0))
_IDS_HOLDING = Prepared(
    select(documents.c.id).where(_OF_KIND, func.instr(documents.c.id, bindparam("text")) > 0)
)
_FAMILY = func.substr(documents.c.id, 1, func.instr(documents.c.id, "/") - 1)
_FAMILIES = Prepared(select(_FAMILY).distinct().where(documents.c.kind == "character"))
_WAITING = Prepared(
    select(documents)
    .where(documents.c.due <= bindparam("by"))
    .order_by(documents.c.due, documents.c.kind, documents.c.id)
)
_NEXT_DUE = Prepared(select(func.min(documents.c.due)).where(_HAS_DUE))
_PUT = Prepared(insert(documents).prefix_with("OR REPLACE"))
# Unlike a replacement, it writes no page of the indexes by id and by name.
_UPDATE = Prepared(
    update(documents)
    .where(_OF_KIND, _WITH_ID, documents.c.name_key.is_not_distinct_from(bindparam("name_key")))
    .values(format=bindparam("format"), body=bindparam("body"), due=bindparam("due"))
)
_DELETE = Prepared(delete(documents).where(_OF_KIND, _WITH_ID))
_HOLD = Prepared(insert(unsent))
_RELEASE = Prepared(delete(unsent).where(unsent.c.entry <= bindparam("shown")))
_HELD = Prepared(select(unsent).order_by(unsent.c.entry))
_MARK = Prepared(select(marks.c.value).where(marks.c.name == bindparam("name")))
_SET_MARK = Prepared(insert(marks).prefix_with("OR REPLACE"))


class Transaction:
    """Documents change only through ``record``, so the log accounts for every change."""

    def __init__(
        self,
        connection: Connection,
        dormant_families: Iterable[str] = (),
        known: KnownRows | None = None,
    ) -> None:
        """Characters of a dormant family are left out of lists, and never fall due."""
        self._connection, self._known = connection, known or KnownRows()
        self._dormant = tuple(codec.character_id(family, "") for family in dormant_families)

    def get(self, kind: str, id: str) -> Row | None:
        known = self._known.by_id
        if (kind, id) not in known:
            found = _GET.run(self._connection, {"kind": kind, "id": id}).fetchone()
            known[kind, id] = Row(*found) if found else None
        return known[kind, id]

    def few(self, kind: str) -> list[Row]:
        """As ``every``, for a kind that has few enough to keep in memory."""
        if kind not in self._known.by_kind:
            self._known.by_kind[kind] = self.every(kind)
        return self._known.by_kind[kind]

    def named(self, kind: str, name_key: str) -> list[Row]:
        return self._rows(_NAMED, kind=kind, name_key=name_key)

    def every(self, kind: str, *, with_field: str = "") -> list[Row]:
        """``with_field`` leaves out those whose JSON has no such key, at any depth."""
        rows = self._rows(_HOLDING, kind=kind, text=with_field and f'"{with_field}":')
        return list(filter(self._is_awake, rows))

    def families(self) -> list[str]:
        """Of all the characters, dormant or not."""
        return [family for (family,) in _FAMILIES.run(self._connection)]

    def ids_with(self, kind: str, text: str) -> list[str]:
        return [id for (id,) in _IDS_HOLDING.run(self._connection, {"kind": kind, "text": text})]

    def waiting(self, kind: str | None = None, by: float = math.inf) -> list[Row]:
        """The documents that fall due by then, earliest first."""
        rows = filter(self._is_awake, self._rows(_WAITING, by=by))
        return [row for row in rows if kind in (None, row.kind)]

    def next_due(self) -> float | None:
        if self._dormant:
            with closing(_WAITING.run(self._connection, {"by": math.inf})) as found:
                return next((row.due for row in starmap(Row, found) if self._is_awake(row)), None)
        due: float | None = _NEXT_DUE.run(self._connection).fetchone()[0]
        return due

    def record(self, entry: Entry, changes: Sequence[Change]) -> int:
        """Apply the changes and log them under one entry. Returns its number."""
        self._known.note(changes)
        for change in changes:
            if change.after is None:
                _DELETE.run(self._connection, {"kind": change.kind, "id": change.id})
                continue
            values = structs.asdict(change.after)
            if not _UPDATE.run(self._connection, values).rowcount:
                _PUT.run(self._connection, values)
        return log.append(self._connection, entry, changes, self._known)

    def next_number(self) -> int:
        """The number that the next entry will get."""
        self._known.head = self._known.head or log.head(self._connection)
        return self._known.head[0] + 1

    def entries(self) -> Iterator[LoggedEntry]:
        """The whole log, oldest first. Read it before the transaction ends."""
        return log.read(self._connection)

    def entry(self, number: int) -> Entry | None:
        return log.find(self._connection, number)

    def latest_in(self, room: str, most: int) -> Iterator[tuple[int, Entry]]:
        """With their numbers, newest first, and without denials."""
        return log.latest_in(self._connection, room, most)

    def changes_in(self, number: int, id: str = "") -> tuple[Change, ...]:
        return log.changes_in(self._connection, number, id)

    def last_typed_before(self, time: float) -> int:
        return usage.last_typed_before(self._connection, time)

    def written_after(self, number: int) -> Iterator[usage.Written]:
        return usage.written_after(self._connection, number)

    def find(self, wanted: Search, most: int) -> list[tuple[int, Entry]]:
        """Newest first."""
        return search.find(self._connection, wanted, most)

    def page(self, wanted: Search, most: int) -> tuple[int, list[tuple[int, Entry]]]:
        """As ``find``, with the count of all that match, on any page."""
        found = search.Matches(self._connection, evolve(wanted, before=None))
        page = found.page(wanted.before, most)
        return page.total, [(row.number, log.entry_of(self._connection, row)) for row in page.rows]

    def undoing_of(self, number: int) -> tuple[int, Entry] | None:
        return self._undoings.of(number)

    def exchanges_of(self, number: int) -> list[Bout]:
        return self._exchanges.of(number)

    def harm_in(self, number: int) -> Iterator[Change]:
        """The changes to sheets whose wounds or life changed."""
        found = (one for one in images.of_entry(self._connection, number) if one[2] == "character")
        changes = (images.change_of(self._connection, image) for image in found)
        return (one for one in changes if _harm(one.before) != _harm(one.after))

    def last_changes_to(self, kind: str, id: str, after: int) -> list[int]:
        """The numbers of the entries since then that changed a document, newest first."""
        return images.entries_changing(self._connection, kind, id, after)

    def people_called(self, name: str) -> list[Person]:
        found = people.called(self._connection, name)
        return [people.known_as(self._connection, who) for who in found]

    def person(self, who: str, up_to: int | None = None) -> Person:
        return people.known_as(self._connection, who, up_to or sieve.HIGHEST)

    def extend_sieve(self) -> None:
        """By so little that a command typed meanwhile hardly waits."""
        if self.next_number() - sieve.reach(self._connection) > _FEWEST_INDEXED:
            sieve.extend(self._connection, _MOST_INDEXED)

    def hold(self, entry: int, messages: str) -> None:
        _HOLD.run(self._connection, {"entry": entry, "messages": messages})

    def release(self, shown: int) -> None:
        """Drop what is held for this entry, and for all before it."""
        _RELEASE.run(self._connection, {"shown": shown})

    def held(self) -> list[tuple[int, str]]:
        return _HELD.run(self._connection).fetchall()

    def mark(self, name: str) -> str | None:
        found = _MARK.run(self._connection, {"name": name}).fetchone()
        return found[0] if found else None

    def set_mark(self, name: str, value: str) -> None:
        _SET_MARK.run(self._connection, {"name": name, "value": value})

    def renew_seeds(self, new_seed: Callable[[int], bytes], now: float) -> tuple[Seed, Seed]:
        """Retire those in use, and begin a public and a secret one."""
        first = seeds.retire_all(self._connection, now) + 1
        public = seeds.begin(self._connection, new_seed(first), now, secret=False)
        return public, seeds.begin(self._connection, new_seed(first + 1), now, secret=True)

    def seed(self, number: int) -> Seed | None:
        return seeds.find(self._connection, number)

    def public_seeds(self, most: int) -> list[Seed]:
        return seeds.latest_public(self._connection, most)

    @cached_property
    def _undoings(self) -> search.Undoings:
        return search.Undoings(self._connection)

    @cached_property
    def _exchanges(self) -> Exchanges:
        return Exchanges(self._connection)

    def _is_awake(self, row: Row) -> bool:
        return not (row.id.startswith(self._dormant) and row.kind == "character")

    def _rows(self, query: Prepared, **values: object) -> list[Row]:
        return [Row(*columns) for columns in query.run(self._connection, values)]


def _harm(row: Row | None) -> list[object]:
    body = json.loads(row.body) if row else {}
    return [body.get(field) for field in ("wounds", "dead", "at_deaths_door")]
