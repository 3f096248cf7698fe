"""The dispatcher's thread, which does one piece of work at a time."""

from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import TypeVar

from twisted.internet.base import ReactorBase
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

T = TypeVar("T")

WAIT_SECONDS = 0.01

_failures = Logger().failureHandler("A call that the work had asked for failed")

Meanwhile = Callable[[Callable[[], object]], None]
"""Has the reactor make a call, if it has done nothing but wait since the work began."""
_Job = tuple[Callable[[], object], Callable[[object], object]]
"""The work, and what to do with its result."""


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

    def wait_for(self, work: Callable[[Meanwhile], T]) -> Deferred[T]:
        """The reactor waits a moment for the result, which is quicker than being woken with it."""
        done: Deferred[T] = Deferred()
        self._reactor.callLater(0, self._wait, work, done)  # once the lines in hand are read
        return done

    def _wait(self, work: Callable[[Meanwhile], T], done: Deferred[T]) -> None:
        calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
        first = Lock()  # goes to the work if it ends in time, and else to the reactor

        def report(result: object) -> None:
            if first.acquire(blocking=False):
                calls.put(partial(done.callback, result))
            else:
                self._reactor.callFromThread(done.callback, result)

        self._jobs.put((partial(work, calls.put), report))
        while not done.called:
            try:
                call = calls.get(timeout=WAIT_SECONDS)
            except Empty:
                if first.acquire(blocking=False):
                    return
                continue
            with _failures:
                call()

    def _serve(self) -> None:
        for work, report in iter(self._jobs.get, None):
            try:
                result = work()
            except BaseException:
                result = Failure()
            report(result)
