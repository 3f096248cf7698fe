"""Work that waits for the dispatcher, in arrival order."""

from collections import Counter, deque
from collections.abc import Iterator
from enum import Enum, auto

from mushbot.app.messages import Request

MAX_PER_SENDER = 100
MAX_IN_ALL = 2000


class Chore(Enum):
    """Work that no player asked for."""

    RESUME = auto()
    EXPIRE = auto()
    DROP_SHOWN = auto()


class Inbox:
    def __init__(self) -> None:
        self._jobs: deque[Request | Chore] = deque()
        self._waiting: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._jobs)

    def __iter__(self) -> Iterator[Request | Chore]:
        return iter(self._jobs)

    def offer(self, request: Request) -> bool:
        """Queue the request, unless too many are waiting."""
        if self._waiting[request.sender.id] >= MAX_PER_SENDER or len(self) >= MAX_IN_ALL:
            return False
        self._waiting[request.sender.id] += 1
        self._jobs.append(request)
        return True

    def schedule(self, chore: Chore) -> None:
        if chore not in self._jobs:
            self._jobs.append(chore)

    def take(self) -> Request | Chore:
        job = self._jobs.popleft()
        if isinstance(job, Request):
            self._waiting[job.sender.id] -= 1
            if not self._waiting[job.sender.id]:
                del self._waiting[job.sender.id]
        return job

    def abandon(self) -> list[Request]:
        """Empty the queue, and return the requests that were in it."""
        jobs = [self.take() for _ in range(len(self))]
        return [job for job in jobs if isinstance(job, Request)]
