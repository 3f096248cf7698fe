"""Carry players' lines to the dispatcher, one at a time, and its replies back."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Protocol

from attrs import frozen
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.interfaces import IReactorTime

from mushbot.app.messages import Reply, Request
from mushbot.config import FloodConfig
from mushbot.net.alarm import Alarm
from mushbot.net.asides import Asides, SideWorker
from mushbot.net.events import Attributes, Cut
from mushbot.net.inbox import Chore, Inbox, Warn
from mushbot.net.linking import LinkedSheets, Links, Worker
from mushbot.net.outbox import Outbox

log = logging.getLogger(__name__)

# While more commands wait, replies gather for this long and share one line of quota.
GATHER_SECONDS = 0.05
RETRY_SECONDS = 5.0
# A crash this soon after a result was shown has it shown again.
DROP_SHOWN_SECONDS = 0.5

CUT_NOTICE = "That was too long to reach the dice bot whole. Your command was not run."
BUSY_NOTICE = "The dice bot has too many commands waiting. Your latest were not run."
OFFLINE_NOTICE = "The dice bot went offline. Your latest commands were not run."
SLOWED_NOTICE = "You are sending commands very fast, so the dice bot is slowing them down."
FAULT_NOTICE = "The dice bot met a fault with that command. Please tell the staff."

_WARNINGS = {Warn.SLOWED: SLOWED_NOTICE, Warn.REFUSED: BUSY_NOTICE}

Watcher = Callable[[bool], None]
"""Told whether the bot is in the game, whenever that may have changed."""


class Dispatcher(Protocol):
    def handle(self, request: Request, now: float) -> Reply: ...
    def next_deadline(self) -> float | None: ...
    def expire(self, now: float) -> Reply: ...
    def resume(self, now: float) -> Reply: ...
    def mark_shown(self, entry: int) -> None: ...
    def drop_shown(self, now: float) -> Reply: ...


class Link(Protocol):
    def flush(self) -> None: ...
    def leave(self) -> None: ...
    def say_hello(self) -> None: ...


@frozen
class Outcome:
    """The reply is None if the dispatcher raised."""

    reply: Reply | None
    deadline: float | None


class Bot:
    """Outlives each connection. Only ``_work`` runs on the worker; the rest, on the reactor."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        outbox: Outbox,
        worker: Worker,
        clock: IReactorTime,
        links: Links | None = None,
        side_worker: SideWorker = maybeDeferred,
        flood: FloodConfig | None = None,
        watcher: Watcher | None = None,
    ) -> None:
        self.outbox = outbox
        self.verbs: tuple[str, ...] = ()
        self._dispatcher = dispatcher
        self._worker = worker
        self._clock = clock
        self._inbox = Inbox(flood)
        self._watcher = watcher or (lambda is_online: None)
        self._asides = Asides(side_worker, self._answer_aside)
        self._sheets = LinkedSheets(links, outbox, worker, clock)
        self._link: Link | None = None
        self._is_working = False
        self._stopped: Deferred[None] | None = None
        self._deadline_alarm = Alarm(clock, partial(self._do, Chore.EXPIRE))
        self._drop_alarm = Alarm(clock, partial(self._do, Chore.DROP_SHOWN))
        self._gather_alarm = Alarm(clock, self._flush)
        self._pace_alarm = Alarm(clock, self._advance)

    @property
    def is_stopping(self) -> bool:
        return self._stopped is not None

    def online(self, session: Link) -> None:
        self._link = session
        self._watcher(True)
        self._inbox.schedule(Chore.RESUME)
        self._advance()
        self._flush()

    def offline(self) -> None:
        self._link = None
        self._watcher(False)
        self.outbox.rewind()
        self._abandon_waiting()
        self._wind_down()

    def heard(self, line: Request | Cut) -> None:
        if isinstance(line, Cut):
            self.outbox.notify(line.sender, line.room, CUT_NOTICE)
        elif self._link is None or self.is_stopping:
            self.outbox.notify(line.sender, line.room, OFFLINE_NOTICE)
        else:
            warning = self._inbox.offer(line, self._clock.seconds())
            self._advance()
            if warning is None:
                return
            log.warning("%r is flooding: %s", line.sender.name, warning.name.lower())
            self.outbox.notify(line.sender, line.room, _WARNINGS[warning])
        self._gather()

    def heard_attributes(self, answer: Attributes) -> None:
        self._sheets.heard(answer)

    def sent(self) -> None:
        self._advance()

    def shown(self, serial: int) -> None:
        if entry := self.outbox.confirm(serial):
            self._dispatcher.mark_shown(entry)
            self._drop_alarm.set(DROP_SHOWN_SECONDS)

    def stop(self) -> Deferred[None]:
        """Finish the command in hand, say what is unsaid, and log out."""
        stopped = self._stopped = Deferred()
        self._abandon_waiting()
        self._flush()
        self._wind_down()
        return stopped

    def _wind_down(self) -> None:
        if self._stopped is None or self._stopped.called or self._is_working:
            return
        if self._link is None:
            self._stopped.callback(None)
        else:
            self._link.leave()

    def _abandon_waiting(self) -> None:
        """A command run long after it was typed would surprise everyone."""
        for alarm in (self._deadline_alarm, self._pace_alarm, self._drop_alarm):
            alarm.cancel()
        set_aside = [aside.request for aside in self._asides.abandon()]
        for request in (*self._inbox.abandon(), *set_aside):
            self.outbox.notify(request.sender, request.room, OFFLINE_NOTICE)
        self._sheets.abandon()

    def _do(self, chore: Chore) -> None:
        self._inbox.schedule(chore)
        self._advance()

    def _advance(self) -> None:
        if self._is_working or self.is_stopping or self._link is None:
            return
        if not self._inbox or self.outbox.is_full:
            return
        now = self._clock.seconds()
        ticket = self._inbox.next(now)
        if ticket is None:
            self._pace_alarm.set((self._inbox.next_ready_at() or now) - now)
            return
        self._is_working = True
        if ticket.job is not Chore.DROP_SHOWN and self._sheets.must_read_before(ticket.serial):
            reading = self._sheets.read(self._inbox, self._flush)
            Deferred.fromCoroutine(reading).addCallback(self._sheets_were_read)
        else:
            self._inbox.take(ticket)
            work = partial(self._work, ticket.job, now)
            self._worker(work).addCallback(self._finished, ticket.job)

    def _work(self, job: Request | Chore, now: float) -> Outcome:
        reply = None
        try:
            if isinstance(job, Request):
                reply = self._dispatcher.handle(job, now)
            elif job is Chore.RESUME:
                reply = self._dispatcher.resume(now)
            elif job is Chore.DROP_SHOWN:
                reply = self._dispatcher.drop_shown(now)
            else:
                reply = self._dispatcher.expire(now)
            return Outcome(reply, self._dispatcher.next_deadline())
        except Exception:
            log.exception("The dispatcher failed")
            return Outcome(reply, now + RETRY_SECONDS)

    def _finished(self, outcome: Outcome, job: Request | Chore) -> None:
        self._is_working = False
        if outcome.reply is not None:
            self._pass_on(outcome.reply)
        elif isinstance(job, Request):
            self.outbox.notify(job.sender, job.room, FAULT_NOTICE)
        self._await_deadline(outcome, job)
        if self._inbox.next(self._clock.seconds()):
            self._gather()
        else:
            self._flush()
        self._advance()
        self._wind_down()

    def _sheets_were_read(self, reply: Reply) -> None:
        self._is_working = False
        self._pass_on(reply)
        self._gather()
        self._advance()
        self._wind_down()

    def _pass_on(self, reply: Reply) -> None:
        self._listen_for(reply.verbs)
        self._sheets.write(reply.standings)
        self.outbox.add_all(reply)
        for aside in reply.asides:
            if not self._asides.offer(aside):
                self.outbox.notify(aside.request.sender, aside.request.room, BUSY_NOTICE)
        if self._sheets.has_unread and self._link is not None:
            self._inbox.schedule(Chore.EXPIRE)  # any job will do: a reading comes first

    def _answer_aside(self, reply: Reply) -> None:
        self.outbox.add_all(reply)
        self._flush()

    def _listen_for(self, verbs: tuple[str, ...]) -> None:
        """Every hello carries them, so a fresh paste of the relay does not undo a renaming."""
        if verbs and verbs != self.verbs:
            self.verbs = verbs
            if self._link is not None:
                self._link.say_hello()

    def _await_deadline(self, outcome: Outcome, job: Request | Chore) -> None:
        if outcome.deadline is None or self._link is None or self.is_stopping:
            self._deadline_alarm.cancel()
            return
        wait = outcome.deadline - self._clock.seconds()
        # A deadline that expiry failed to clear must not spin the worker.
        is_stuck = job is Chore.EXPIRE and wait <= 0
        self._deadline_alarm.set(RETRY_SECONDS if is_stuck else wait)

    def _gather(self) -> None:
        if not self._gather_alarm.is_set:
            self._gather_alarm.set(GATHER_SECONDS)

    def _flush(self) -> None:
        self._gather_alarm.cancel()
        if self._link is not None:
            self._link.flush()
