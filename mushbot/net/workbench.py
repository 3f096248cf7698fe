"""The dispatcher's thread, which does one piece of work at a time."""

from collections import deque
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

from twisted.internet.base import ReactorBase
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

T = TypeVar("T")

WAIT_SECONDS = 0.01

_failures = Logger().failureHandler("A call that the work had asked for failed")

_Job = tuple[Callable[[], object], Callable[[object], object]]
"""The work, and what to do with its result."""


class Wait:
    """The reactor's one short wait for a piece of work, which may make use of it."""

    def __init__(self, reactor: ReactorBase, finish: Callable[[Any], object]) -> None:
        self._reactor, self._finish = reactor, finish
        # Not a SimpleQueue, which waits for ever if a signal comes as its timeout runs out.
        self._calls: deque[Callable[[], object]] = deque()
        self._bell = Lock()  # released to wake the reactor
        self._baton = Lock()  # whoever holds it may touch what is the reactor's
        self._is_waiting = self._is_over = False

    def meanwhile(self, call: Callable[[], object]) -> None:
        """For the work. The reactor makes the call, unless it has stopped waiting."""
        self._calls.append(call)
        if self._bell.locked():
            self._bell.release()

    def in_its_stead(self, call: Callable[[], object]) -> None:
        """For the work, which makes the call itself, but only if the reactor is waiting."""
        with self._baton:
            if self._is_waiting:
                call()

    def end(self, result: object) -> None:
        with self._baton:
            if self._is_over:
                self._reactor.callFromThread(self._finish, result)
            else:
                self.meanwhile(partial(self._take, result))

    def begin(self) -> None:
        self._is_waiting = True
        while self._is_waiting:
            has_rung = self._calls or self._bell.acquire(timeout=WAIT_SECONDS)
            with self._baton, _failures:
                if self._calls:
                    self._calls.popleft()()
                elif not has_rung:
                    self._is_waiting, self._is_over = False, True

    def _take(self, result: object) -> None:
        self._is_waiting = False
        self._finish(result)


class Workbench:
    """For the reactor's thread. Twisted's own pool would add a tenth to a roll's time."""

    def __init__(self, reactor: ReactorBase) -> None:
        self._reactor = reactor
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, name="dispatcher")

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._jobs.put(None)
        self._thread.join()

    def hand_over(self, work: Callable[[], T]) -> Deferred[T]:
        """The reactor goes on reading from the game meanwhile."""
        done: Deferred[T] = Deferred()
        self._jobs.put((work, partial(self._reactor.callFromThread, done.callback)))
        return done

    def wait_for(self, work: Callable[[Wait], T]) -> Deferred[T]:
        """The reactor waits a moment for the result, which is quicker than being woken with it."""
        done: Deferred[T] = Deferred()
        wait = Wait(self._reactor, done.callback)
        self._jobs.put((partial(work, wait), wait.end))
        self._reactor.callLater(0, wait.begin)  # once the lines in hand are read
        return done

    def _serve(self) -> None:
        for work, report in iter(self._jobs.get, None):
            try:
                result = work()
            except BaseException:
                result = Failure()
            report(result)
