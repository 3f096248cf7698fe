"""One transaction: load, decide, render, commit."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from attrs import frozen

from mushbot.app import entries, standings
from mushbot.app.delivery import deliver
from mushbot.app.messages import Message, Reply
from mushbot.app.saved import SavedState
from mushbot.dice.source import Dice
from mushbot.engine import idleness, recovery, roll_log
from mushbot.engine.character import Character
from mushbot.engine.events import Odds, Rolled
from mushbot.engine.flows.choice import settle
from mushbot.engine.houserules import Game
from mushbot.engine.people import Person
from mushbot.engine.scene import CLOCK, Scene
from mushbot.store.database import Database, Transaction
from mushbot.store.records import Entry


@frozen(kw_only=True)
class Job:
    """``decide`` changes the scene, and returns what kind of entry that makes."""

    room: str
    now: float
    decide: Callable[[Scene], str]
    command: str = ""
    actor: Person = CLOCK
    present: Sequence[Person] = ()
    ruleset: str | None = None
    """For a room with no fight, if not the game's."""


@frozen
class Runner:
    database: Database
    game: Game
    dice: Dice

    def commit(self, job: Job) -> Reply:
        """The reply exists only once its transaction is on disk."""
        with self.database.transaction() as transaction:
            reply, other_rooms = self._run(transaction, job)
            # A wound marked from afar can end a turn in the fight where its bearer stands.
            for room in other_rooms:
                follow_up = Job(room=room, now=job.now, decide=lambda scene: "combat/turn")
                reply += self._run(transaction, follow_up)[0]
        return reply

    @contextmanager
    def view(self, room: str, present: Sequence[Person], now: float) -> Iterator[Scene]:
        """A scene to read from. Nothing is saved."""
        job = Job(room=room, now=now, present=present, decide=lambda scene: "")
        with self.database.transaction() as transaction:
            yield self._scene(SavedState(transaction), job)

    def _run(self, transaction: Transaction, job: Job) -> tuple[Reply, list[str]]:
        saved = SavedState(transaction)
        scene = self._scene(saved, job)
        rules, fight = scene.rules, scene.encounter
        kind = job.decide(scene)
        settle(scene)
        recovery.follow(scene)
        said = deliver(kind.partition("/")[0], scene)
        reply = _reply(said.messages, scene)
        if not reply.rolls and not scene.has_changes:
            return reply, []
        if scene.encounter:
            rules, fight = scene.rules, scene.encounter
        if job.actor.id:
            if scene.encounter:
                idleness.touch(scene)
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
            details=entries.details(rules, reply, said)
            | roll_log.record(scene)
            | scene.for_the_log,
        )
        transaction.record(entry, saved.changes(revisions))
        reply += Reply(standings=standings.changed_in(scene, revisions))
        changed = (r.after for r in revisions if isinstance(r.after, Character))
        return reply, sorted({room for found in changed for room in found.fights} - {job.room})

    def _scene(self, saved: SavedState, job: Job) -> Scene:
        return Scene(
            game=self.game,
            records=saved,
            dice=self.dice,
            now=job.now,
            room=job.room,
            actor=job.actor,
            present=job.present,
            ruleset=job.ruleset,
        )


def _reply(messages: tuple[Message, ...], scene: Scene) -> Reply:
    shown = [event.content for event in scene.events]
    rolls = tuple(found.roll for found in shown if isinstance(found, Rolled))
    odds = next((found.figures for found in shown if isinstance(found, Odds)), None)
    return Reply(True, messages, rolls, odds)
