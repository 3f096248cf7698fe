"""What the bot does about a player's line, or about the time."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial

from attrs import evolve

from mushbot.app import config_log, timers
from mushbot.app.adoption import adopt_waiting_sheets
from mushbot.app.jobs import Job, Runner
from mushbot.app.linking import Links
from mushbot.app.messages import Aside, Message, Reply, Request
from mushbot.app.saved import SavedState
from mushbot.app.seeds import SeedKeeper
from mushbot.app.unsent import Unsent
from mushbot.commands import parser, poses
from mushbot.commands.catalog import parse, verbs
from mushbot.engine import locks, mocks, readers
from mushbot.engine.character import Character
from mushbot.engine.encounter import Encounter
from mushbot.engine.people import Person
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.verbs import NOTEBOOK, VerbNames
from mushbot.render.output import refusal
from mushbot.rulesets.catalog import make_game
from mushbot.store.codec import KINDS
from mushbot.store.database import Database
from mushbot.store.records import Row, StoreError

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 30
_APOLOGY = "Sorry, that failed inside the bot, and nothing changed. Tell an admin."
_CANNOT_SAVE = "The dice bot cannot save just now, so nothing changed. Try again, or tell an admin."


class _Slow(Exception):
    pass


class Dispatcher:
    """For one thread at a time. With ``apologise`` off, a fault is raised to the caller.

    With ``set_aside``, a slow command comes back undone, among the reply's asides.
    With ``unsent``, results are stored until the game has shown them.
    With ``unverified``, nobody is staff and every entry is marked.
    """

    def __init__(
        self,
        database: Database,
        *,
        ruleset: str,
        house_rules: Mapping[str, object],
        dice: SeedKeeper,
        apologise: bool = True,
        set_aside: bool = False,
        renamed_verbs: Mapping[str, str] | None = None,
        unsent: Unsent | None = None,
        unverified: bool = False,
    ) -> None:
        self._database = database
        game = evolve(make_game(ruleset, house_rules), verbs=VerbNames(renamed_verbs or {}))
        self._runner = Runner(database, game, dice, unsent, unverified)
        self._faults: tuple[type[Exception], ...] = (Exception,) if apologise else ()
        self._retry_at = 0.0
        self._set_aside = set_aside
        self.links = Links(lambda: self._runner)
        self._read_verbs()
        with database.transaction(writes=False) as transaction:
            self._left_over = unsent.recover(transaction) if unsent else Reply()

    def handle(self, request: Request, now: float) -> Reply:
        """Run each command in a player's line, in a transaction of its own."""
        if self._runner.is_unverified:
            request = _without_staff(request)
        found = [request.text]
        if not request.text.startswith("+"):
            try:
                found = poses.commands_in(request.text, self._verbs)
            except Refusal as refused:
                return self._refuse(request, str(refused))
        reply = sum((self._command(request, text, now) for text in found), Reply())
        with self._retrying_later(now):
            self._runner.seeds.renew_if_due(self._database, now)
            if request.sender.staff and self._read_verbs():
                reply += Reply(verbs=self._verbs)
        return reply

    def next_deadline(self) -> float | None:
        with self._database.transaction(writes=False) as transaction:
            times = (transaction.next_due(), self._runner.seeds.due)
        due = min((time for time in times if time is not None), default=None)
        return None if due is None else max(due, self._retry_at)

    def expire(self, now: float) -> Reply:
        """Do what has fallen due."""
        reply = self._catch_up(now)
        with self._retrying_later(now):
            self._runner.seeds.renew_if_due(self._database, now)
        for row in self._due(Encounter, now, now):
            with self._retrying_later(now):
                reply += self._runner.commit(timers.timeout(row, now))
        return reply

    def resume(self, now: float) -> Reply:
        """After an outage: catch up with the clock, and ask again with time to answer."""
        reply, self._left_over = self._left_over, Reply()
        reply += self._catch_up(now) + Reply(verbs=self._verbs)
        with self._retrying_later(now):
            reply += self._runner.commit(timers.review(now))
        for row in self._due(Encounter, float("inf"), now):
            with self._retrying_later(now):
                reply += self._runner.commit(timers.resumption(row, now))
        return reply

    def mark_shown(self, entry: int) -> None:
        """The game has shown this entry and all before it. For any thread."""
        if self._runner.unsent:
            self._runner.unsent.shown = entry

    def drop_shown(self, now: float) -> Reply:
        """Each command does this too, so it is needed only once the game falls quiet."""
        if unsent := self._runner.unsent:
            with self._retrying_later(now), self._database.transaction() as transaction:
                unsent.drop_shown(transaction)
        return Reply()

    def log_config(self, now: float) -> None:
        """Log how the config's house rules differ from the last start's. Nobody is told."""
        evolve(self._runner, unsent=None, is_unverified=False).commit(config_log.comparison(now))

    def view(
        self, room: str, present: Sequence[Person], now: float
    ) -> AbstractContextManager[Scene]:
        """A scene to read from. Nothing is saved."""
        return self._runner.view(room, present, now)

    def _command(self, request: Request, text: str, now: float) -> Reply:
        def decide(scene: Scene) -> str:
            command, call = parse(scene, text)
            if self._set_aside and (command.slow or (command.slow_for_staff and scene.actor.staff)):
                raise _Slow
            adopt_waiting_sheets(scene)
            with locks.guarding(scene), mocks.guarding(scene):
                command.run(scene, call)
            return command.name

        try:
            text = parser.tidy(text)
            job = Job(
                room=request.room,
                now=now,
                decide=decide,
                command=text,
                actor=request.sender,
                present=request.present,
            )
            return self._runner.commit(job)
        except _Slow:
            return Reply(asides=(Aside(request, partial(_consult, self._runner, job)),))
        except Refusal as refused:
            reply = self._refuse(request, str(refused))
            if isinstance(refused, Denied):
                # In a pose, what follows a command that was never read may be prose.
                kept = text if request.text.startswith("+") else text.split()[0]
                with self._retrying_later(now):
                    self._runner.record_denial(evolve(job, command=kept), reply)
            return reply
        except self._faults as fault:
            _log_fault(f"{text!r} from {request.sender.id}", fault)
            return self._refuse(
                request, _CANNOT_SAVE if isinstance(fault, StoreError) else _APOLOGY
            )

    def _catch_up(self, now: float) -> Reply:
        """One deadline of each character at a time, since each may set the next."""
        reply, stuck = Reply(), set[Row]()
        while rows := [row for row in self._due(Character, now, now) if row not in stuck]:
            for row in rows:
                stuck.add(row)  # unless the job changes it
                with self._retrying_later(now):
                    reply += self._runner.commit(timers.lapse(self._runner.game, row))
        return reply

    def _due(self, shape: type, by: float, now: float) -> list[Row]:
        with self._retrying_later(now), self._database.transaction(writes=False) as transaction:
            return transaction.waiting(KINDS[shape].tag, by)
        return []

    @contextmanager
    def _retrying_later(self, now: float) -> Iterator[None]:
        try:
            yield
        except self._faults as fault:
            _log_fault("Something that fell due", fault)
            self._retry_at = now + _RETRY_SECONDS

    @property
    def _verbs(self) -> tuple[str, ...]:
        return self._runner.game.verbs.typed(verbs())

    def _read_verbs(self) -> bool:
        """They are kept in memory, since every pose needs them. True if they have changed."""
        game = self._runner.game
        with self._database.transaction(writes=False) as transaction:
            notebook = SavedState(transaction).notebook(NOTEBOOK)
        names = evolve(game.verbs, by_staff=notebook.notes if notebook else {})
        self._runner = evolve(self._runner, game=evolve(game, verbs=names))
        return names != game.verbs

    def _refuse(self, request: Request, text: str) -> Reply:
        reader = readers.USUAL  # an apology has to go out even if the database is what failed
        with suppress(*self._faults), self.view(request.room, (), now=0) as scene:
            reader = readers.reader(scene, request.sender.id)
        lines = refusal(self._runner.game.verbs.in_text(text), reader)
        return Reply(False, (Message(request.room, (request.sender,), lines),))


def _without_staff(request: Request) -> Request:
    present = tuple(evolve(person, staff=False) for person in request.present)
    return evolve(request, sender=evolve(request.sender, staff=False), present=present)


def _log_fault(what: str, fault: Exception) -> None:
    """A full disk or a lock needs an admin, and no traceback."""
    if isinstance(fault, StoreError):
        logger.error("%s was rolled back. %s", what, fault)
    else:
        logger.exception("%s failed, and was rolled back.", what)


def _consult(runner: Runner, job: Job) -> Reply:
    """On another thread, so it must not touch the dispatcher's own connection."""
    reader = readers.USUAL

    def decide(scene: Scene) -> str:
        nonlocal reader
        reader = readers.reader(scene, job.actor.id)
        command, call = parse(scene, job.command)
        command.run(scene, call)
        return command.name

    try:
        return runner.consult(evolve(job, decide=decide))
    except Refusal as refused:
        text = runner.game.verbs.in_text(str(refused))
    except Exception:
        logger.exception("%r from %s failed.", job.command, job.actor.id)
        text = _APOLOGY
    return Reply(False, (Message(job.room, (job.actor,), refusal(text, reader)),))
