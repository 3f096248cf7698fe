"""How often each face has come up. The log only grows, so each entry is counted once."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from threading import Lock
from typing import Any

from attrs import frozen
from sqlalchemy import Connection, func, select

from mushbot.audit.dice import shows
from mushbot.store.schema import entries

EVERYONE = ""
SECONDS_PER_VISIT = 2

_BATCH = 500


@frozen
class Counts:
    up_to: int
    """The last entry counted."""
    faces: Mapping[tuple[str, int], tuple[int, ...]]
    """By who rolled and the die's sides: how many ones, twos and so on."""


class Tally:
    def __init__(self) -> None:
        self._lock = Lock()
        self._up_to = 0
        self._faces: dict[tuple[str, int], list[int]] = {}

    def catch_up(self, connection: Connection) -> Counts:
        """A long log takes several visits."""
        deadline = time.monotonic() + SECONDS_PER_VISIT
        with self._lock:
            while self._count_batch(connection) and time.monotonic() < deadline:
                pass
            return Counts(self._up_to, {key: tuple(row) for key, row in self._faces.items()})

    def _count_batch(self, connection: Connection) -> bool:
        wanted = func.json_extract(entries.c.details, "$.dice", "$.rolls")
        query = select(entries.c.number, wanted).where(entries.c.number > self._up_to)
        batch = connection.execute(query.order_by(entries.c.number).limit(_BATCH)).all()
        for number, found in batch:
            throws, rolls = json.loads(found)
            for who, throw in throws_by_roller(throws or (), rolls or ()):
                if throw.get("seed") is not None:
                    self._count(who, throw["sides"], throw["faces"])
            self._up_to = number
        return len(batch) == _BATCH

    def _count(self, who: str, sides: int, faces: Sequence[int]) -> None:
        for name in {EVERYONE, who}:
            counts = self._faces.setdefault((name, sides), [0] * sides)
            for face in faces:
                counts[face - 1] += 1


def throws_by_roller(throws: Sequence[Any], rolls: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    """A throw that belongs to no roll, such as a tie-break, is nobody's in particular."""
    unclaimed = list(rolls)
    for throw in throws:
        fell = throw["kind"], throw["faces"]
        if roll := next(
            (one for one in unclaimed if shows(one["kind"], one["faces"], *fell)), None
        ):
            unclaimed.remove(roll)
        yield roll["who"] if roll else EVERYONE, throw
