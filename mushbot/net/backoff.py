"""How long to wait before connecting again."""

from enum import Enum


class Ending(Enum):
    """How a connection ended, with the first and the longest wait that follow, in seconds."""

    DROPPED = (1.0, 60.0)
    REFUSED = (60.0, 900.0)


class Backoff:
    """Doubles the wait until a session lasts.

    ClientService's own count starts again at every TCP connection, even one whose login
    was refused, so this keeps a count of its own.
    """

    def __init__(self) -> None:
        self._ending = Ending.DROPPED
        self._wait = 0.0

    def ended(self, ending: Ending, *, lasted: bool = False) -> None:
        if lasted or ending is not self._ending:
            self._wait = 0.0
        self._ending = ending

    def next_wait(self) -> float:
        first, longest = self._ending.value
        self._wait = min(longest, max(first, self._wait * 2))
        return self._wait
