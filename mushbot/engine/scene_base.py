"""What every rule is handed: one command's documents, actor, time, dice and output."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NoReturn, Self, Unpack

from attrs import frozen

from mushbot.dice.source import Dice
from mushbot.engine.events import (
    Alike,
    Audience,
    Content,
    Covered,
    Event,
    Rolled,
    Said,
    Tone,
    Track,
)
from mushbot.engine.game import GameOf
from mushbot.engine.play_budget import PlayBudget
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import INITIATIVE_KINDS, Roll
from mushbot.engine.rules.data import Rules
from mushbot.engine.state.changes import FightChanges, FighterChanges
from mushbot.engine.state.encounter import Encounter, Fighter
from mushbot.engine.state.people import Person, each_once
from mushbot.engine.state.records import Records
from mushbot.engine.terms import Term, secret_among
from mushbot.engine.values import copy_with
from mushbot.engine.working_copy import WorkingCopy

CLOCK = Person("", "the clock")
"""The actor when a deadline passes or the bot comes back."""


@frozen
class _NoDice:
    reason: str

    def throw(self, kind: str, sides: int) -> NoReturn:
        raise Refusal(self.reason)

    def secretly(self) -> Self:
        return self


class SceneOf(WorkingCopy[Rules]):
    """All of ``Scene``, written without naming the ruleset whose parts name it."""

    def __init__(
        self,
        *,
        game: GameOf[Rules],
        records: Records,
        dice: Dice,
        now: float,
        room: str,
        actor: Person = CLOCK,
        present: Sequence[Person] = (),
        ruleset: str | None = None,
        from_afar: bool = False,
        connected: Collection[str] = (),
    ) -> None:
        """The clock, and an actor who is in another room, do not know who is ``present``."""
        here = present if actor is CLOCK or from_afar else (*present, actor)
        super().__init__(game, records, room, here, ruleset or game.ruleset)
        self.dice = dice
        self.now = now
        self.actor = self.typist = actor
        self.give_way: Callable[[], None] = lambda: None
        """A long calculation calls it between steps, so that other commands can go first."""
        self.connected = connected
        """Those who are known to be here, if the clock has been told."""
        self.unseen: Collection[str] = ()
        """Those of the fight who are in the room, and whom the game hides from the actor."""
        self.command = ""
        self.granted: set[str] = set()
        """Those whom the table of rights lets this command change."""
        self.agreed: frozenset[str] = frozenset()
        self.awaited: dict[str, bool] = {}
        """Who has agreed to this command, and who must: True if by a vote, and not to a ruling."""
        self.meaning = self.cause = ""
        """What the command would do, as it is put to them, and why it must be."""
        self.is_withheld = False
        """It was refused for want of consent, and has been put to those who can give it."""
        self.events: list[Event] = []
        self.rolls: list[Roll] = []
        """Each roll that has been made, whole, whoever was shown it."""
        self.action = 0
        self.parties: tuple[str, ...] = ()
        self.in_round = False
        """These three mark each event as it is emitted."""
        self.budget = PlayBudget()
        self.page = 1
        """Which part to show of an answer that is too long."""
        self.is_hushed = False
        """The command has named a hidden NPC, so what it says aloud goes to its typist."""
        self.is_one_declaration = False
        """Each action that the command gives follows the last, and does not replace it."""
        self.earned = False
        self.for_the_log: dict[str, object] = {}
        self._is_out_of_sight = False
        self._routes: tuple[Callable[[Event], Event | None], ...] = ()
        self._places: dict[str, int] = {}

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A refusal inside drops only what was done inside, and goes on up."""
        kept = self.encounter, dict(self._edited), dict(self.other_revisions)
        said, rolled = len(self.events), len(self.rolls)
        try:
            yield
        except Refusal:
            self.encounter, self._edited, self.other_revisions = kept
            self._current, self._revised, self._done = {}, None, None
            del self.events[said:], self.rolls[rolled:]
            raise

    def earn(self) -> None:
        """What this command gives back is due by the rules, so a locked sheet takes it too."""
        self.earned = True

    @property
    def has_played(self) -> bool:
        """Whether dice have been rolled or the fight has moved on, as against a change by hand."""
        return bool(self.rolls) or self.fight_has_changed

    # The fight

    @property
    def fight(self) -> Encounter:
        if self.encounter is None:
            raise Refusal("There is no fight here. +combat/start begins one.")
        return self.encounter

    def require_combat(self) -> None:
        if not self.fight.combat:
            raise Refusal("There is only a turn order here. +combat/start begins a fight.")

    def update_fight(self, **changes: Unpack[FightChanges]) -> None:
        self.encounter = copy_with(self.fight, **changes)

    def next_serial(self) -> int:
        self.update_fight(serial=self.fight.serial + 1)
        return self.fight.serial

    def is_fighting(self, who: str) -> bool:
        return bool(self.encounter and self.encounter.combat and self.find_fighter(who))

    def find_fighter(self, who: str) -> Fighter | None:
        """Places seldom change, and remembering them keeps a great round from being quadratic."""
        if self.encounter is None:
            return None
        fighters, place = self.encounter.fighters, self._places.get(who)
        if place is not None and place < len(fighters) and fighters[place].id == who:
            return fighters[place]
        self._places = {fighter.id: place for place, fighter in enumerate(fighters)}
        return fighters[self._places[who]] if who in self._places else None

    def fighter(self, who: str) -> Fighter:
        found = self.find_fighter(who)
        if found is None:
            if self.fight.find_hidden(who):
                raise Refusal(f"{self.name(who)} is hidden. First +combat/reveal them.")
            subject = "You are" if who == self.actor.id else f"{self.name(who)} is"
            if self.fight.is_duel and not any(one.id == who for one in self.fight.departed):
                state = "has not been accepted" if self.fight.challenge else "takes no third"
                raise Refusal(f"The duel here {state}. +combat shows it.")
            if self.fight.combat:
                raise Refusal(f"{subject} not in this fight. +combat/join is the way in.")
            raise Refusal(f"{subject} not in the order. +init/roll is the way in.")
        return found

    def place_in_order(self, who: str) -> int:
        return self._places[self.fighter(who).id]

    def require_fighting(self) -> str:
        """Gives the actor's id, if they are in a fight here."""
        self.require_combat()
        return self.fighter(self.actor.id).id

    def update_fighter(self, who: str, **changes: Unpack[FighterChanges]) -> None:
        changed = copy_with(self.fighter(who), **changes)
        fighters = list(self.fight.fighters)
        fighters[self._places[who]] = changed
        self._under_the_same_rules(copy_with(self.fight, fighters=tuple(fighters)))

    def modifier(self, who: str) -> Term:
        """What the storyteller has put on all their rolls."""
        fighter = self.find_fighter(who)
        return Term(fighter.modifier if fighter else 0, "by the storyteller")

    @contextmanager
    def acting_as(self, person: Person) -> Iterator[None]:
        """The typist stays who they are."""
        before, self.actor = self.actor, person
        try:
            yield
        finally:
            self.actor = before

    @contextmanager
    def typed_by(self, person: Person) -> Iterator[None]:
        """For a command that they typed earlier, and that is carried out only now."""
        before, self.typist = self.typist, person
        try:
            with self.acting_as(person):
                yield
        finally:
            self.typist = before

    # Dice

    def dice_for(self, who: str, terms: Iterable[Term] = (), *, hidden: bool = False) -> Dice:
        """A roll whose faces the room does not see must not come from the seed that is revealed.

        ``terms`` are all those of the roll: its dice, its difficulty and what is added to it.
        """
        is_hidden = hidden or self._is_out_of_sight or not self.room or secret_among(terms)
        is_npc = who not in self.present and self.character(who).npc
        return self.dice.secretly() if is_hidden or is_npc or self.is_hushed else self.dice

    def seen_only_by(self, audience: Audience) -> AbstractContextManager[None]:
        """Wraps the throwing of dice that will be shown to that audience."""
        return nullcontext() if audience is None else self._out_of_sight()

    @contextmanager
    def _out_of_sight(self) -> Iterator[None]:
        before, self._is_out_of_sight = self._is_out_of_sight, True
        try:
            yield
        finally:
            self._is_out_of_sight = before

    @contextmanager
    def without_dice(self, reason: str) -> Iterator[None]:
        """A throw inside is refused with those words."""
        before, self.dice = self.dice, _NoDice(reason)
        try:
            yield
        finally:
            self.dice = before

    # Output

    def emit(self, content: Content, to: Audience = None, without: tuple[Person, ...] = ()) -> None:
        """An event is final once it is emitted, so this settles who gets it and in what form."""
        event = Event(content, to, None, self.action, self.parties, self.in_round, without)
        for route in self._routes:
            if (routed := route(event)) is None:
                return
            event = routed
        if event.to is None and isinstance(content, Track) and content.secret:
            event = copy_with(event, content=Said(f"{content.lead}: {content.looks}.", Tone.BAD))
        if self.is_hushed and not (event.to or event.room):
            event = copy_with(event, to=(self.typist,))
        self.events.append(event)

    def say(self, text: str, tone: Tone = Tone.PLAIN, to: Audience = None) -> None:
        self.emit(Said(text, tone), to)

    def say_of(self, name: str, of_one: str, of_many: str, to: Audience = None) -> None:
        """Each sentence has {} for the name. The second is for when it is true of several."""
        self.emit(Alike(of_one.replace("{}", name, 1), names=(name,), of_many=of_many), to)

    def tell(self, content: str | Content) -> None:
        """To the actor alone."""
        self.emit(Said(content) if isinstance(content, str) else content, (self.actor,))

    def announce_elsewhere(self, room: str, text: str) -> None:
        self.events.append(Event(Said(text), None, room))

    def show(self, roll: Roll, to: Audience = None, comment: str = "") -> Roll:
        """Record a roll and show it. The room never sees a secret term, nor an NPC's numbers."""
        is_initiative, is_npc = roll.kind in INITIATIVE_KINDS, self.character(roll.roller).npc
        if self.encounter and self.encounter.mock and not (self.action or is_initiative or is_npc):
            # What was spent on it comes back, so it must not pass for a real roll.
            roll = copy_with(roll, mock=self.is_fighting(roll.roller))
        self.rolls.append(roll)
        is_secret = roll.unseen or roll.secrets
        if to or not (is_secret or is_npc):
            self.emit(Rolled(roll, comment), to)
            return roll
        if readers := self.may_see(roll) if is_secret else ():
            self.emit(Rolled(roll, comment), readers)
        if not (roll.unseen or (is_npc and is_initiative)):  # the order shows an NPC's initiative
            cover = Rolled(roll.bare(), comment) if is_npc else Covered.of(roll, comment)
            self.emit(cover, without=readers)
        return roll

    def withdraw_prompt(self) -> None:
        """Take back a prompt that has just been said, because nobody has to answer it."""
        last = self.events[-1].content if self.events else None
        if isinstance(last, Said) and last.tone is Tone.PROMPT:
            self.events.pop()

    @contextmanager
    def routing(self, route: Callable[[Event], Event | None]) -> Iterator[None]:
        """Each event inside passes through ``route`` as it is emitted. None drops it."""
        outer = self._routes
        self._routes = (route, *outer)
        try:
            yield
        finally:
            self._routes = outer

    def heard_in(self, room: str) -> AbstractContextManager[None]:
        """What is said aloud inside goes to that room."""
        return self.routing(lambda e: e if e.to or room == self.room else copy_with(e, room=room))

    def heard_only_by(self, to: Audience) -> AbstractContextManager[None]:
        """What is said aloud inside, in the scene's own room, goes to those people instead."""
        return self.routing(lambda e: e if e.to or e.room else copy_with(e, to=to))

    def muted(self) -> AbstractContextManager[None]:
        return self.routing(lambda event: None)

    # Audiences

    def player_of(self, who: str) -> Person:
        """An NPC's player is the storyteller."""
        character = self.character(who)
        return self.fight.storyteller if character.npc else Person(who, character.name)

    def player_and_actor(self, who: str) -> tuple[Person, ...]:
        """Who is told of a change that the actor has made to a sheet."""
        return each_once(one for one in (self.player_of(who), self.actor) if one is not CLOCK)

    def owners(self, who: str, *, and_actor: bool = False) -> tuple[Person, ...]:
        """Who may hear a character's secrets: the player, and whoever rules on them here."""
        actor = self.player_and_actor(who) if and_actor else ()
        return each_once((self.player_of(who), *self.referees_of(who), *actor))

    def referees_of(self, who: str) -> tuple[Person, ...]:
        """Those of their fight or, outside one, of their story."""
        if self.is_fighting(who):
            return self.referees
        return self.story_referees if self.is_in_story(who) else ()

    def may_see(self, roll: Roll) -> tuple[Person, ...]:
        """Those who may hear every secret in a roll, some of which may be its target's."""
        whose = {term.owner or roll.roller for term in roll.secrets}
        if roll.unseen or not whose or self.character(roll.roller).npc:
            whose.add(roll.roller)
        return self.owners_of_all(whose)

    def owners_of_all(self, whose: Iterable[str]) -> tuple[Person, ...]:
        first, *others = map(self.owners, whose)
        return tuple(one for one in first if all(one.id in {p.id for p in o} for o in others))

    def by_actor(self, who: str) -> str:
        """Names the actor in a report of what was done to someone else."""
        return "" if who == self.actor.id else f" (by {self.actor.name})"
