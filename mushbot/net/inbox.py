"""Work that waits for the dispatcher: in arrival order, except that a flood waits its turn."""

from collections import deque
from collections.abc import Iterator
from enum import Enum, auto

from attrs import define, field, frozen

from mushbot.app.messages import Request
from mushbot.config import FloodConfig

MAX_PER_SENDER = 100
MAX_IN_ALL = 2000
# Whoever has more than this waiting goes behind everyone who has not.
CROWD = 5


class Chore(Enum):
    """Work that no player asked for."""

    RESUME = auto()
    EXPIRE = auto()
    DROP_SHOWN = auto()


class Warn(Enum):
    SLOWED = auto()
    REFUSED = auto()


@frozen
class Ticket:
    serial: int
    job: Request | Chore
    ready_at: float = 0.0


@define
class _Pace:
    rested_at: float = 0.0
    """When this sender will have their whole burst again."""
    warned: set[Warn] = field(factory=set)


class Inbox:
    def __init__(self, flood: FloodConfig | None = None) -> None:
        self._interval = 1 / flood.per_second if flood else 0.0
        self._head_start = (flood.burst - 1) * self._interval if flood else 0.0
        self._queues: dict[str | Chore, deque[Ticket]] = {}
        self._paces: dict[str, _Pace] = {}
        self._size = 0
        self.last_serial = 0

    def __len__(self) -> int:
        return self._size

    def requests(self) -> Iterator[Request]:
        jobs = (ticket.job for queue in self._queues.values() for ticket in queue)
        return (job for job in jobs if isinstance(job, Request))

    def offer(self, request: Request, now: float) -> Warn | None:
        """Queue it, unless too many wait. Each warning is returned once in a flood."""
        sender = request.sender.id
        pace = self._pace(sender, now)
        if len(self._queues.get(sender, ())) >= MAX_PER_SENDER or self._size >= MAX_IN_ALL:
            return self._once(pace, Warn.REFUSED)
        pace.rested_at = max(pace.rested_at, now)
        ready_at = pace.rested_at - self._head_start
        pace.rested_at += self._interval
        is_slowed = round(ready_at - now, 3) > 0
        self._add(sender, request, ready_at if is_slowed else 0.0)
        return self._once(pace, Warn.SLOWED) if is_slowed else None

    def schedule(self, chore: Chore) -> None:
        if chore not in self._queues:
            self._add(chore, chore, 0.0)

    def next(self, now: float) -> Ticket | None:
        """It stays in the box until it is taken."""
        ready = [queue for queue in self._queues.values() if queue[0].ready_at <= now]
        first = min(ready, key=lambda queue: (len(queue) > CROWD, queue[0].serial), default=None)
        return first[0] if first else None

    def next_ready_at(self) -> float | None:
        return min((queue[0].ready_at for queue in self._queues.values()), default=None)

    def take(self, ticket: Ticket) -> None:
        owner = ticket.job.sender.id if isinstance(ticket.job, Request) else ticket.job
        self._queues[owner].popleft()
        self._size -= 1
        if not self._queues[owner]:
            del self._queues[owner]

    def abandon(self) -> list[Request]:
        """Empty the box, and return the requests that were in it."""
        requests = list(self.requests())
        self._queues, self._paces, self._size = {}, {}, 0
        return requests

    def _add(self, owner: str | Chore, job: Request | Chore, ready_at: float) -> None:
        self.last_serial += 1
        self._size += 1
        self._queues.setdefault(owner, deque()).append(Ticket(self.last_serial, job, ready_at))

    def _pace(self, sender: str, now: float) -> _Pace:
        if len(self._paces) > 2 * MAX_IN_ALL:
            self._paces = {who: pace for who, pace in self._paces.items() if pace.rested_at > now}
        pace = self._paces.setdefault(sender, _Pace())
        if pace.rested_at <= now and sender not in self._queues:
            pace.warned.clear()
        return pace

    @staticmethod
    def _once(pace: _Pace, warning: Warn) -> Warn | None:
        is_new = warning not in pace.warned
        pace.warned.add(warning)
        return warning if is_new else None
