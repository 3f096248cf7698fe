"""Load, decide, render, commit. A reply exists only once its transaction is on disk."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import frozen

from mushbot.app import entries
from mushbot.app.messages import Message, Reply, Request
from mushbot.app.saved import SavedState
from mushbot.commands import parser, poses
from mushbot.commands.catalog import verbs
from mushbot.dice.source import Dice
from mushbot.engine import exchanges
from mushbot.engine.character import Character
from mushbot.engine.events import Rolled
from mushbot.engine.flows.choice import settle
from mushbot.engine.people import Person
from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import CLOCK, Scene
from mushbot.render.output import refusal, render
from mushbot.rulesets.catalog import make_game
from mushbot.store.database import Database, Transaction
from mushbot.store.records import Entry

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 30
_APOLOGY = "Sorry, that failed inside the bot, and nothing changed. Tell an admin."


@frozen(kw_only=True)
class _Job:
    """``decide`` changes the scene and returns what kind of entry that makes."""

    room: str
    now: float
    decide: Callable[[Scene], str]
    command: str = ""
    actor: Person = CLOCK
    present: Sequence[Person] = ()


class Dispatcher:
    """For one thread at a time. With ``apologise`` off, a fault is raised to the caller."""

    def __init__(
        self,
        database: Database,
        *,
        ruleset: str,
        house_rules: Mapping[str, object],
        dice: Dice,
        apologise: bool = True,
    ) -> None:
        self._database = database
        self._game = make_game(ruleset, house_rules)
        self._dice = dice
        self._faults: tuple[type[Exception], ...] = (Exception,) if apologise else ()
        self._retry_at = 0.0

    def handle(self, request: Request, now: float) -> Reply:
        """Run each command in a player's line, in a transaction of its own."""
        is_typed = request.text.startswith("+")
        try:
            found = [request.text] if is_typed else poses.commands_in(request.text, verbs())
        except Refusal as refused:
            return _refuse(request, str(refused))
        return sum((self._command(request, text, now) for text in found), Reply())

    def next_deadline(self) -> float | None:
        try:
            with self._database.transaction() as transaction:
                due = transaction.next_due()
        except self._faults:
            logger.exception("Could not read the deadlines.")
            return None
        return None if due is None else max(due, self._retry_at)

    def expire(self, now: float) -> Reply:
        """Answer the attacks whose time has run out."""
        return self._for_waiting_fights(now, exchanges.expire, "timeout", due_by=now)

    def resume(self, now: float) -> Reply:
        """Ask again after an outage, with time to answer."""
        return self._for_waiting_fights(now, exchanges.ask_again, "resume", due_by=float("inf"))

    @contextmanager
    def view(self, room: str, present: Sequence[Person], now: float) -> Iterator[Scene]:
        """A scene to read from. Nothing is saved."""
        with self._database.transaction() as transaction:
            yield self._scene(SavedState(transaction), room, now, CLOCK, present)

    def _command(self, request: Request, text: str, now: float) -> Reply:
        def decide(scene: Scene) -> str:
            command, call = parser.parse(scene, text)
            command.run(scene, call)
            return command.name

        try:
            text = parser.tidy(text)
            return self._commit(
                _Job(
                    room=request.room,
                    now=now,
                    decide=decide,
                    command=text,
                    actor=request.sender,
                    present=request.present,
                )
            )
        except Refusal as refused:
            return _refuse(request, str(refused))
        except self._faults:
            logger.exception("%r from %s failed, and was rolled back.", text, request.sender.id)
            return _refuse(request, _APOLOGY)

    def _for_waiting_fights(
        self, now: float, act: Callable[[Scene], None], kind: str, due_by: float
    ) -> Reply:
        def decide(scene: Scene) -> str:
            act(scene)
            return f"combat/{kind}"

        reply = Reply()
        with self._retrying_later(now, kind):
            with self._database.transaction() as transaction:
                rooms = [row.id for row in transaction.waiting() if (row.due or 0) <= due_by]
            for room in rooms:
                with self._retrying_later(now, kind):
                    reply += self._commit(_Job(room=room, now=now, decide=decide))
        return reply

    @contextmanager
    def _retrying_later(self, now: float, kind: str) -> Iterator[None]:
        try:
            yield
        except self._faults:
            logger.exception("A %s failed, and was rolled back.", kind)
            self._retry_at = now + _RETRY_SECONDS

    def _commit(self, job: _Job) -> Reply:
        with self._database.transaction() as transaction:
            reply, other_rooms = self._run(transaction, job)
            # A wound marked from afar can end a turn in the fight where its bearer stands.
            for room in other_rooms:
                follow_up = _Job(room=room, now=job.now, decide=lambda scene: "combat/turn")
                reply += self._run(transaction, follow_up)[0]
        return reply

    def _run(self, transaction: Transaction, job: _Job) -> tuple[Reply, list[str]]:
        saved = SavedState(transaction)
        scene = self._scene(saved, job.room, job.now, job.actor, job.present)
        rules, fight = scene.rules, scene.encounter
        kind = job.decide(scene)
        settle(scene)
        reply = _reply(kind.partition("/")[0], scene)
        if not reply.rolls and not scene.has_changes:
            return reply, []
        if scene.encounter:
            rules, fight = scene.rules, scene.encounter
        if job.actor is not CLOCK:
            scene.save(scene.character(job.actor.id))  # keeps the name that others know them by
        revisions = list(scene.revisions())
        entry = Entry(
            at=job.now,
            actor_id=job.actor.id or None,
            actor_name=job.actor.name,
            room=job.room,
            fight=fight.id if fight else None,
            kind=kind,
            command=job.command,
            details=entries.details(rules, reply),
        )
        transaction.record(entry, saved.changes(revisions))
        changed = (r.after for r in revisions if isinstance(r.after, Character))
        return reply, sorted({room for found in changed for room in found.fights} - {job.room})

    def _scene(
        self, saved: SavedState, room: str, now: float, actor: Person, present: Sequence[Person]
    ) -> Scene:
        return Scene(
            game=self._game,
            records=saved,
            dice=self._dice,
            now=now,
            room=room,
            actor=actor,
            present=present,
        )


def _reply(tag: str, scene: Scene) -> Reply:
    messages = tuple(Message(scene.room, to, lines) for to, lines in render(tag, scene.events))
    shown = (event.content for event in scene.events)
    return Reply(True, messages, tuple(found.roll for found in shown if isinstance(found, Rolled)))


def _refuse(request: Request, text: str) -> Reply:
    return Reply(False, (Message(request.room, (request.sender,), refusal(text)),))
