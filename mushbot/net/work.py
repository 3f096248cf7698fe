"""One job for the dispatcher, on the worker's thread."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Protocol

from mushbot.app.messages import Foresee, Reply, Request
from mushbot.engine.values import Record
from mushbot.net.head_start import HeadStart
from mushbot.net.inbox import Chore
from mushbot.net.workbench import Wait

log = logging.getLogger(__name__)

RETRY_SECONDS = 5.0


class Dispatcher(Protocol):
    def handle(self, request: Request, now: float, foresee: Foresee = ...) -> Reply: ...
    def next_deadline(self) -> float | None: ...
    def expire(self, now: float, by: float) -> Reply: ...
    def note_uptime(self, now: float) -> Reply: ...
    def resume(self, now: float) -> Reply: ...
    def mark_shown(self, entry: int) -> None: ...
    def drop_shown(self, now: float) -> Reply: ...


class Outcome(Record):
    """The reply is None if the dispatcher raised."""

    reply: Reply | None
    deadline: float | None
    seconds: float
    """Of the processor's time."""


def perform(dispatcher: Dispatcher, job: Request | Chore, now: float, due: float | None) -> Outcome:
    """``due`` is the next deadline, if it may take effect."""
    return _outcome(dispatcher, partial(_dispatch, dispatcher, job, now, due), now)


def perform_ahead(
    dispatcher: Dispatcher, request: Request, now: float, start: HeadStart, wait: Wait
) -> Outcome:
    handle = partial(dispatcher.handle, request, now)
    return _outcome(dispatcher, partial(start.run, handle, wait), now)


def _outcome(dispatcher: Dispatcher, work: Callable[[], Reply], now: float) -> Outcome:
    reply, began = None, time.thread_time()
    try:
        reply = work()
        deadline = dispatcher.next_deadline()
    except Exception:
        log.exception("The dispatcher failed")
        deadline = now + RETRY_SECONDS
    return Outcome(reply, deadline, time.thread_time() - began)


def _dispatch(dispatcher: Dispatcher, job: Request | Chore, now: float, due: float | None) -> Reply:
    match job:
        case Request():
            return dispatcher.handle(job, now)
        case Chore.RESUME:
            return dispatcher.resume(now)
        case Chore.EXPIRE if due is not None:
            # Only the earliest, so that players get their turns between deadlines.
            return dispatcher.expire(now, due)
        case Chore.NOTE_UPTIME:
            return dispatcher.note_uptime(now)
        case Chore.DROP_SHOWN:
            return dispatcher.drop_shown(now)
    return Reply()
