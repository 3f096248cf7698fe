"""The seeds that dice are drawn from. A public one is shown once it is retired."""

import hashlib

from attrs import field, frozen
from sqlalchemy import Connection, bindparam, func, insert, select, update

from mushbot.store.schema import seeds

_NUMBERED = select(seeds).where(seeds.c.number == bindparam("number"))


@frozen
class Seed:
    """``seed`` is in hex, and ``hash`` is the SHA-256 of its bytes."""

    number: int
    secret: bool
    seed: str = field(repr=False)
    hash: str
    started_at: float
    retired_at: float | None = None

    @property
    def revealed(self) -> str | None:
        return self.seed if self.retired_at is not None and not self.secret else None


def begin(connection: Connection, seed: bytes, now: float, *, secret: bool) -> Seed:
    row = {"secret": secret, "seed": seed.hex(), "hash": commitment(seed), "started_at": now}
    return Seed(*connection.execute(insert(seeds).values(row).returning(seeds)).one())


def retire_all(connection: Connection, now: float) -> int:
    """Returns the last one's number."""
    connection.execute(update(seeds).where(seeds.c.retired_at.is_(None)).values(retired_at=now))
    return connection.scalar(select(func.max(seeds.c.number))) or 0


def find(connection: Connection, number: int) -> Seed | None:
    row = connection.execute(_NUMBERED, {"number": number}).first()
    return Seed(*row) if row else None


def latest_public(connection: Connection, most: int) -> list[Seed]:
    query = select(seeds).where(seeds.c.secret.is_(False)).order_by(seeds.c.number.desc())
    return [Seed(*row) for row in connection.execute(query.limit(most))]


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()
