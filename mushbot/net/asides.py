"""Slow questions, such as the odds of an attack, answered on a thread of their own."""

import logging
from collections import deque
from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from mushbot.app.messages import Aside, Reply

log = logging.getLogger(__name__)

MAX_PER_SENDER = 5
MAX_IN_ALL = 50

SideWorker = Callable[[Callable[[], Reply]], Deferred[Reply]]


class Asides:
    """Only one is with the worker at a time, so that stopping never waits for a queue."""

    def __init__(self, worker: SideWorker, answer: Callable[[Reply], None]) -> None:
        self._worker, self._answer = worker, answer
        self._waiting: deque[Aside] = deque()
        self._is_working = False

    def offer(self, aside: Aside) -> bool:
        theirs = sum(other.request.sender.id == aside.request.sender.id for other in self._waiting)
        if theirs >= MAX_PER_SENDER or len(self._waiting) >= MAX_IN_ALL:
            return False
        self._waiting.append(aside)
        self._advance()
        return True

    def abandon(self) -> list[Aside]:
        dropped, self._waiting = list(self._waiting), deque()
        return dropped

    def _advance(self) -> None:
        if self._waiting and not self._is_working:
            self._is_working = True
            self._worker(self._waiting.popleft().work).addBoth(self._finished)

    def _finished(self, result: Reply | Failure) -> None:
        self._is_working = False
        if isinstance(result, Failure):
            log.error("A slow question failed: %s", result.getTraceback())
        else:
            self._answer(result)
        self._advance()
