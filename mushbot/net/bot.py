"""Carry players' lines to the dispatcher, one at a time, and its replies back."""

import logging
import time
from collections.abc import Callable, Collection
from functools import partial
from typing import Protocol

from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.interfaces import IReactorTime

from mushbot.app.messages import Reply, Request
from mushbot.config import FloodConfig
from mushbot.engine.state.people import Person
from mushbot.net.alarm import Alarm
from mushbot.net.allowance import Cost
from mushbot.net.asides import Answered, Asides, SideWorker
from mushbot.net.deadlines import Deadlines
from mushbot.net.events import Attributes, Changed, Cut
from mushbot.net.game_code import with_deadline
from mushbot.net.head_start import HeadStart, Send
from mushbot.net.inbox import Chore, Inbox, Ticket, Warn
from mushbot.net.linking import LinkedSheets, Links, Worker
from mushbot.net.outbox import BEHIND_BYTES, Draft, Outbox
from mushbot.net.work import RETRY_SECONDS, Dispatcher, Outcome, perform, perform_ahead
from mushbot.net.workbench import Wait

log = logging.getLogger(__name__)

# While a room has more commands waiting, replies gather for this long and share one line of quota.
GATHER_SECONDS = 0.05
MOST_UNSETTLED = 100
# A crash this soon after a result was shown has it shown again.
DROP_SHOWN_SECONDS = 0.5

CUT_NOTICE = "That was too long to reach the dice bot whole. Your command was not run."
BUSY_NOTICE = "The dice bot has too many commands waiting. Your latest were not run."
OFFLINE_NOTICE = "The dice bot went offline. Your latest commands were not run."
UNSETTLED_NOTICE = "The dice bot was cut off. Any command that it has not answered was not run."
SLOWED_NOTICE = "You are sending commands very fast, so the dice bot is slowing them down."
FAULT_NOTICE = "The dice bot met a fault with that command. Please tell the staff."

_WARNINGS = {Warn.SLOWED: SLOWED_NOTICE, Warn.REFUSED: BUSY_NOTICE}

PromptWorker = Callable[[Callable[[Wait], Outcome]], Deferred[Outcome]]
Watcher = Callable[[bool], None]
"""Told whether the bot is in the game, whenever that may have changed."""


class Link(Protocol):
    def flush(self) -> None: ...
    def ready(self, draft: Draft) -> Send | None: ...
    def leave(self) -> None: ...
    def say_hello(self) -> None: ...


class Bot:
    """Outlives each connection. For the reactor's thread.

    ``clock`` paces the bot, and must never step. The dispatcher is given ``time_of_day``.
    ``prompt_worker`` stands in for ``worker`` when one command is all that there is to do.
    """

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
        time_of_day: Callable[[], float] = time.time,
        prompt_worker: PromptWorker | None = None,
    ) -> None:
        self.outbox = outbox
        self.verbs: tuple[str, ...] = ()
        self._dispatcher = dispatcher
        self._worker, self._prompt_worker = worker, prompt_worker
        self._clock = clock
        self._time_of_day = time_of_day
        self._inbox = Inbox(flood)
        self._watcher = watcher or (lambda is_online: None)
        self._asides = Asides(side_worker, self._answer_aside)
        self._sheets = LinkedSheets(links, outbox, worker, clock, time_of_day)
        self._link: Link | None = None
        self._is_working = False
        self._in_hand: set[str] = set()
        """Whose command is being run, if anyone's."""
        self._lines_heard = 0
        """By the relay's count. An older relay keeps none."""
        self._unsettled: set[str] = set()
        """Those who may have lost a line to the last outage, and are yet to be told."""
        self._stopped: Deferred[None] | None = None
        self._deadlines = Deadlines(clock, time_of_day, self._deadline_came)
        self._drop_alarm = Alarm(clock, partial(self._do, Chore.DROP_SHOWN))
        self._gather_alarm = Alarm(clock, self._flush)
        self._pace_alarm = Alarm(clock, self._advance)

    @property
    def is_stopping(self) -> bool:
        return self._stopped is not None

    def online(self, session: Link, unsettled: Collection[str] = ()) -> None:
        self._unsettled.update(unsettled)
        self._link = session
        self._watcher(True)
        self._deadlines.start()
        self._inbox.schedule(Chore.RESUME)
        self._advance()
        self._flush()

    def offline(self) -> None:
        self._link, self._lines_heard = None, 0
        self._watcher(False)
        self.outbox.rewind()
        self._abandon_waiting()
        self._wind_down()

    def heard(self, line: Request | Cut, number: int = 0) -> None:
        self._lines_heard = number or self._lines_heard
        if isinstance(line, Cut):
            self.outbox.notify(line.sender, line.room, CUT_NOTICE)
        elif self._link is None or self.is_stopping:
            self.outbox.notify(line.sender, line.room, OFFLINE_NOTICE)
        else:
            self._check_clock()
            line = with_deadline(line, self._time_of_day())
            if not self._inbox.offer(line, self._clock.seconds()):
                self._warn(line, Warn.REFUSED)
            self._advance()
            return
        self._gather()

    def answered(self, took: float) -> None:
        """The game has answered a hello, after so many seconds."""
        if not self._deadlines.answered(took):
            self._inbox.schedule(Chore.RESUME)
        elif not self._check_clock() and self._deadlines.due is not None:
            self._inbox.schedule(Chore.NOTE_UPTIME)
        self._advance()

    def take_command(self) -> str:
        return self.outbox.take_command(partial(self._settlement, self._in_hand))

    def heard_attributes(self, answer: Attributes | Changed) -> None:
        if isinstance(answer, Attributes):
            self._sheets.heard(answer)
        elif self._sheets.mark_unread(answer.who):
            self._do(Chore.READ_SHEETS)

    def errand_done(self, reply: Reply) -> None:
        self._pass_on(reply)
        self._do(Chore.DROP_SHOWN)  # any job ends by flushing, and by finding the next deadline

    def sent(self) -> None:
        self._advance()

    def shown(self, serial: int, missed: Collection[int] = ()) -> None:
        if entry := self.outbox.confirm(serial, missed):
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
        self._deadlines.expect(None)
        for alarm in (self._pace_alarm, self._drop_alarm):
            alarm.cancel()
        set_aside = [aside.request for aside in self._asides.abandon()]
        for request in (*self._inbox.abandon(), *set_aside):
            self.outbox.notify(request.sender, request.room, OFFLINE_NOTICE)
        self._sheets.abandon()

    def _do(self, chore: Chore) -> None:
        self._inbox.schedule(chore)
        self._advance()

    def _warn(self, request: Request, warning: Warn) -> None:
        if self._inbox.is_first_warning(request.sender.id, warning):
            log.warning("%r is flooding: %s", request.sender.name, warning.name.lower())
            self.outbox.notify(request.sender, request.room, _WARNINGS[warning])
            self._gather()

    def _settlement(self, in_hand: set[str]) -> list[str]:
        """The call that tells the relay whom it need not warn if the bot is cut off."""
        if not (self._lines_heard and self.outbox.relay):
            return []
        waiting = self._inbox.senders() | self._asides.senders() | in_hand
        return [self.outbox.relay.settle(self._lines_heard, sorted(waiting)[:MOST_UNSETTLED])]

    def _check_clock(self) -> bool:
        """A step either way is taken as an outage, which gives every defender fresh time."""
        has_stepped = self._deadlines.has_clock_stepped()
        if has_stepped:
            self._inbox.schedule(Chore.RESUME)
        return has_stepped

    def _deadline_came(self) -> None:
        if self._check_clock():
            self._advance()
        elif self._deadlines.proved_due is not None:
            self._do(Chore.EXPIRE)
        elif self._link is not None:
            self._deadlines.asked()
            self._link.say_hello()

    def _is_held(self, ticket: Ticket) -> bool:
        """Whoever has output waiting adds little to it, and spends no quota on a reading."""
        if not ticket.is_paced:
            return False
        backlog = self.outbox.backlog(ticket.payer)
        return backlog >= BEHIND_BYTES or (backlog > 0 and self._needs_reading(ticket))

    def _needs_reading(self, ticket: Ticket) -> bool:
        is_tidying = ticket.job in (Chore.DROP_SHOWN, Chore.NOTE_UPTIME)
        return not is_tidying and self._sheets.must_read_before(ticket.serial)

    def _advance(self) -> None:
        if self._is_working or self.is_stopping or self._link is None:
            return
        if not self._inbox or self.outbox.is_full:
            return
        now = self._clock.seconds()
        ticket = self._inbox.next(now, self._is_held)
        if ticket is None or len(self._inbox) > 1:
            for request in self._inbox.slowed(now):
                self._warn(request, Warn.SLOWED)
        if ticket is None:
            if delay := self._inbox.delay(now):
                self._pace_alarm.set(delay)
            return
        self._is_working = True
        if self._needs_reading(ticket):
            reading = self._sheets.read(self._inbox, self._flush)
            Deferred.fromCoroutine(reading).addCallback(self._sheets_were_read)
        else:
            self._inbox.take(ticket)
            self._begin(ticket)

    def _begin(self, ticket: Ticket) -> None:
        job, now = ticket.job, self._time_of_day()
        self._in_hand = {ticket.payer} if isinstance(job, Request) else set()
        if isinstance(job, Request) and self._prompt_worker and not self._inbox:
            start = HeadStart(partial(self._ready, job))
            work = partial(perform_ahead, self._dispatcher, job, now, start)
            self._prompt_worker(work).addCallback(self._finished, ticket, start)
        else:
            usual = partial(perform, self._dispatcher, job, now, self._deadlines.proved_due)
            self._worker(usual).addCallback(self._finished, ticket)

    def _ready(self, request: Request, reply: Reply) -> Send | None:
        if self._inbox or self._link is None:  # more lines came with it, so the replies gather
            return None
        draft = self.outbox.draft(reply, request, self._settlement(set()))
        return self._link.ready(draft) if draft else None

    def _finished(self, outcome: Outcome, ticket: Ticket, start: HeadStart | None = None) -> None:
        self._is_working, self._in_hand = False, set()
        request = ticket.job if isinstance(ticket.job, Request) else None
        size = start.size if start else 0
        if outcome.reply is not None:
            if outcome.reply.rest:
                self._go_on_with(Ticket(ticket.serial, outcome.reply.rest))
            size += self._pass_on(outcome.reply, request, is_sent=bool(size))
        elif request:
            self.outbox.notify(request.sender, request.room, FAULT_NOTICE)
        while ticket.job is Chore.RESUME and self._unsettled:
            self.outbox.notify_last(Person(self._unsettled.pop(), ""), UNSETTLED_NOTICE)
        now = self._clock.seconds()
        self._inbox.served(ticket, Cost(1 if request else 0, outcome.seconds, size), now)
        self._await_deadline(outcome, ticket.job)
        following = self._inbox.next(now, self._is_held)
        if following and following.room == ticket.room:
            self._gather()
        else:
            self._flush()
        self._advance()
        self._wind_down()

    def _go_on_with(self, pose: Ticket) -> None:
        self._inbox.put_back(pose)
        if self._link is None or self.is_stopping:
            self._abandon_waiting()

    def _sheets_were_read(self, reply: Reply) -> None:
        self._is_working = False
        self._pass_on(reply)
        self._gather()
        self._advance()
        self._wind_down()

    def _pass_on(
        self, reply: Reply, request: Request | None = None, *, is_sent: bool = False
    ) -> int:
        """Returns the size of the output that it adds."""
        self._listen_for(reply.verbs)
        self._sheets.note(reply.standings)
        size = 0 if is_sent else self.outbox.add_all(reply, request)
        for aside in reply.asides:
            if not self._asides.offer(aside):
                self.outbox.notify(aside.request.sender, aside.request.room, BUSY_NOTICE)
        if self._sheets.has_unread and self._link is not None:
            self._inbox.schedule(Chore.READ_SHEETS)
        return size

    def _answer_aside(self, answered: Answered) -> None:
        cost = Cost(0, answered.seconds, self.outbox.add_all(answered.reply, answered.request))
        self._inbox.allowances.charge(answered.request.sender.id, cost, self._clock.seconds())
        self._flush()

    def _listen_for(self, verbs: tuple[str, ...]) -> None:
        """Every hello carries them, so a fresh paste of the relay does not undo a renaming."""
        if verbs and verbs != self.verbs:
            self.verbs = verbs
            if self._link is not None:
                self._link.say_hello()

    def _await_deadline(self, outcome: Outcome, job: Request | Chore) -> None:
        if outcome.deadline is None or self._link is None or self.is_stopping:
            self._deadlines.expect(None)
            return
        # A deadline that expiry failed to clear must not spin the worker.
        is_stuck = job is Chore.EXPIRE and outcome.deadline == self._deadlines.proved_due
        self._deadlines.expect(outcome.deadline, RETRY_SECONDS if is_stuck else 0.0)

    def _gather(self) -> None:
        if not self._gather_alarm.is_set:
            self._gather_alarm.set(GATHER_SECONDS)

    def _flush(self) -> None:
        self._gather_alarm.cancel()
        if self._link is not None:
            self._link.flush()
