"""One transaction: load, decide, render, commit."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from attrs import define, field

from mushbot.app import client_features, entries, game_code, npc_notes, realms, sight, standings
from mushbot.app.allowances import Allowances, other_storyteller
from mushbot.app.delivery import deliver
from mushbot.app.messages import Ask, Foresee, Message, Notice, Reply, Sight
from mushbot.app.saved import SavedState
from mushbot.app.seeds import RecordedDice, SeedKeeper
from mushbot.app.standings import Standing
from mushbot.app.unsent import Unsent
from mushbot.dice.source import Dice, SeededDice
from mushbot.engine import oversight, roll_log
from mushbot.engine.combat import idle_fights, undo
from mushbot.engine.combat.flows.flow import advance_fight
from mushbot.engine.events import Odds
from mushbot.engine.play_budget import PlayBudget
from mushbot.engine.rules.ruleset import Game
from mushbot.engine.scene import CLOCK, Scene
from mushbot.engine.sheets import own_rules, recovery
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.people import Person
from mushbot.engine.state.records import ASKED_BY, DENIED, RESEED, TELLS, Revision
from mushbot.engine.state.story import STORY
from mushbot.engine.stories import lifetime
from mushbot.engine.values import transient
from mushbot.store.database import Database, Transaction
from mushbot.store.records import Entry
from mushbot.store.usage import STORYTELLER


@transient(kw_only=True)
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
    from_afar: bool = False
    """The actor is in another room."""
    ask: Ask | None = None
    unheard: tuple[str, ...] | None = None
    unseen: tuple[str, ...] = ()
    sight: Sight = ()


@define
class Runner:
    database: Database
    game: Game
    seeds: SeedKeeper
    unsent: Unsent | None = None
    is_unverified: bool = False
    """The game cannot vouch for who acts."""
    allowances: Allowances = field(factory=Allowances)
    connected: Collection[str] = ()
    """Those who are sure to hear what the clock says. Only a script knows of any."""

    def commit(self, job: Job, foresee: Foresee = None) -> Reply:
        """It returns only once its transaction is on disk."""
        self.seeds.ensure(self.database, job.now)
        dice = self.seeds.dice()
        budget = PlayBudget()  # shared, or each room that a command reaches would add its own
        with self.database.transaction() as transaction:
            reply, other_rooms = self._run(transaction, job, dice, budget)
            # A wound marked from afar can end a turn in the fight where its bearer stands.
            for room, people in other_rooms.items():
                follow_up = Job(room=room, now=job.now, decide=partial(_follow_up, people))
                reply += self._run(transaction, follow_up, dice, budget.for_next_scene())[0]
            if self.unsent and reply.held:
                self.unsent.hold(transaction, reply)
            if foresee and reply.held:
                foresee(reply)
        self.seeds.keep(dice, job.now)
        return reply

    def consult(self, job: Job) -> Reply:
        """Answer from a snapshot, saving nothing. It may run beside ``commit``."""
        with self.database.reader() as transaction:
            scene = self._scene_to_read(transaction, job)
            kind = job.decide(scene)
            return _reply(deliver(kind.partition("/")[0], scene).messages, scene)

    def record_denial(self, job: Job, reply: Reply) -> None:
        with self.database.transaction() as transaction:
            scene = self._scene_to_read(transaction, job)
            if self.allowances.logs_denial(transaction, scene):
                details = entries.denial(scene.rules, reply.messages)
                details |= entries.people(scene, job.command, reply.messages)
                details |= {ASKED_BY: job.ask.by} if job.ask else {}
                transaction.record(self._entry(job, DENIED, scene.encounter, details), [])

    @contextmanager
    def view(self, room: str, present: Sequence[Person], now: float) -> Iterator[Scene]:
        """A scene to read from. Nothing is saved."""
        job = Job(room=room, now=now, present=present, decide=lambda scene: "")
        with self.database.transaction(writes=False) as transaction:
            yield self._scene_to_read(transaction, job)

    def _run(
        self, transaction: Transaction, job: Job, dice: RecordedDice, budget: PlayBudget
    ) -> tuple[Reply, dict[str, set[str]]]:
        saved = SavedState(transaction)
        scene = self._scene(saved, job, dice)
        scene.budget = budget
        rules, fight = scene.rules, scene.encounter
        kind = job.decide(scene)
        if job.ask:  # so that even a command which only reads is logged
            scene.for_the_log[ASKED_BY] = job.ask.by
        if _is_logged(scene, dice):
            self.allowances.require_room(transaction, scene, kind, fight)
        advance_fight(scene)
        npc_notes.drop_with_their_owners(scene, saved)
        oversight.conclude(scene, kind)
        recovery.update_timers(scene)
        is_logged = _is_logged(scene, dice)
        number = transaction.next_number() if is_logged else None
        tag, hearing = kind.partition("/")[0], _hearing(job, scene, fight)
        said = hearing.deliver(tag, number) if hearing else deliver(tag, scene, number)
        notices = client_features.notices(scene)
        if not is_logged:
            return _reply(said.messages, scene, notices), {}
        if scene.encounter:
            rules, fight = scene.rules, scene.encounter
        _note_story(scene, fight)
        if job.actor.id:
            lifetime.touch(scene)
            if scene.encounter:
                idle_fights.touch(scene)
            scene.save(scene.character(job.actor.id))  # keeps the name that others know them by
        revisions = list(scene.revisions())
        details = entries.details(rules, scene.rolls, said, job.room) | roll_log.record(scene)
        details |= scene.for_the_log | dice.take_record()
        details |= entries.people(scene, job.command, said.in_full)
        seen = entries.witnesses(scene, fight)
        details |= hearing.audience(seen) if hearing else {"witnesses": seen}
        entry = self._entry(job, kind, fight, details)
        number = transaction.record(entry, saved.changes(revisions))
        notices += game_code.notices(scene, job.ask, said.in_full, number, said.spared)
        held = number if self.unsent and (said.messages or notices) else 0
        if RESEED in details:
            self.seeds.due = job.now
        reply = _reply(said.messages, scene, notices, standings.changed_in(scene, revisions), held)
        changed = [
            r.after
            for r in revisions
            if isinstance(r.after, Character) and set(r.after.fights) - {job.room} and _is_felt(r)
        ]
        rooms = sorted({room for found in changed for room in found.fights} - {job.room})
        return reply, {room: {one.id for one in changed if room in one.fights} for room in rooms}

    def _scene_to_read(self, transaction: Transaction, job: Job) -> Scene:
        return self._scene(SavedState(transaction), job, SeededDice(b"never shown"))

    def _scene(self, saved: SavedState, job: Job, dice: Dice) -> Scene:
        scene = Scene(
            game=self.game,
            records=saved,
            dice=dice,
            now=job.now,
            room=job.room,
            actor=job.actor,
            present=job.present,
            ruleset=job.ruleset,
            from_afar=job.from_afar,
            connected=() if job.present else self.connected,
        )
        if job.unheard is not None:
            scene.unseen = sight.hidden_from_typist(scene, _sight(job, scene))
        return scene

    def _entry(
        self, job: Job, kind: str, fight: Encounter | None, details: dict[str, object]
    ) -> Entry:
        if job.actor.id and (storyteller := other_storyteller(job.actor, fight)):
            details = details | {STORYTELLER: storyteller}
        return Entry(
            at=job.now,
            actor_id=job.actor.id or None,
            actor_name=job.actor.name,
            room=job.room,
            fight=fight.id if fight else None,
            kind=kind,
            command=job.command,
            details=details | {"unverified": True} if self.is_unverified else details,
        )


def _note_story(scene: Scene, fight: Encounter | None) -> None:
    if story := lifetime.of_entry(scene):
        scene.for_the_log[STORY] = story.id
        if story.runs(fight) and story.is_told_by(scene.actor.id):
            scene.for_the_log[TELLS] = True


def _hearing(job: Job, scene: Scene, fight: Encounter | None) -> realms.Hearing | None:
    if job.unheard is not None:
        return realms.of_typist(scene, job.unheard, _sight(job, scene))
    # Even a silent entry of the clock's must pass on who is hidden.
    is_clock = not job.actor.id and (scene.events or (fight and scene.has_changes))
    return realms.of_clock(scene, fight) if is_clock else None


def _sight(job: Job, scene: Scene) -> Sight:
    return sight.of_typist(scene, job.unheard or (), job.unseen, job.sight)


def _is_logged(scene: Scene, dice: RecordedDice) -> bool:
    return bool(dice.throws or scene.for_the_log or scene.rolls) or scene.has_changes


def _is_felt(revision: Revision) -> bool:
    """Whether a fight elsewhere might be affected, as it is not by a reading that found no news."""
    return undo.comparable(revision.before) != undo.comparable(revision.after)


def _follow_up(changed: set[str], scene: Scene) -> str:
    own_rules.note_changes_elsewhere(scene, changed)
    return "combat/turn"


def _reply(
    messages: tuple[Message, ...],
    scene: Scene,
    notices: tuple[Notice, ...] = (),
    changed: tuple[Standing, ...] = (),
    held: int = 0,
) -> Reply:
    odds = next((e.content.figures for e in scene.events if isinstance(e.content, Odds)), None)
    return Reply(
        not scene.is_withheld,
        messages,
        tuple(scene.rolls),
        odds,
        standings=changed,
        held=held,
        notices=notices,
    )
