"""What every rule is handed: one command's documents, actor, time, dice and output."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from attrs import evolve

from mushbot.dice.source import Dice
from mushbot.engine.events import Alike, Audience, Content, Event, Rolled, Said, Tone
from mushbot.engine.game import Game
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rolls import Roll
from mushbot.engine.state.encounter import Encounter, Fighter
from mushbot.engine.state.people import Person, each_once
from mushbot.engine.state.records import Records
from mushbot.engine.terms import Term
from mushbot.engine.working_copy import WorkingCopy

CLOCK = Person("", "the clock")
"""The actor when a deadline passes or the bot comes back."""


class Scene(WorkingCopy):
    def __init__(
        self,
        *,
        game: Game,
        records: Records,
        dice: Dice,
        now: float,
        room: str,
        actor: Person = CLOCK,
        present: Sequence[Person] = (),
        ruleset: str | None = None,
    ) -> None:
        here = present if actor is CLOCK else (*present, actor)
        super().__init__(game, records, room, here, ruleset or game.ruleset)
        self.dice = dice
        self.now = now
        self.actor = actor
        self.events: list[Event] = []
        self.action = 0
        self.in_round = False
        """These two mark each event as it is emitted."""
        self.earned = False
        self.for_the_log: dict[str, object] = {}
        self._is_out_of_sight = False
        self._places: dict[str, int] = {}

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A refusal inside drops only what was done inside, and goes on up."""
        kept = self.encounter, dict(self._edited), dict(self.other_revisions), len(self.events)
        try:
            yield
        except Refusal:
            self.encounter, self._edited, self.other_revisions, said = kept
            del self.events[said:]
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

    def update_fight(self, **changes: Any) -> None:
        self.encounter = evolve(self.fight, **changes)

    def next_serial(self) -> int:
        self.update_fight(serial=self.fight.serial + 1)
        return self.fight.serial

    def is_fighting(self, who: str) -> bool:
        return bool(self.encounter and self.encounter.combat and self.find_fighter(who))

    def find_fighter(self, who: str) -> Fighter | None:
        """Places seldom change, and remembering them keeps a great round from being quadratic."""
        fighters = self.encounter.fighters if self.encounter else ()
        place = self._places.get(who, len(fighters))
        if place < len(fighters) and fighters[place].id == who:
            return fighters[place]
        self._places = {fighter.id: place for place, fighter in enumerate(fighters)}
        return fighters[self._places[who]] if who in self._places else None

    def fighter(self, who: str) -> Fighter:
        found = self.find_fighter(who)
        if found is None:
            subject = "You are" if who == self.actor.id else f"{self.name(who)} is"
            if self.fight.combat:
                raise Refusal(f"{subject} not in this fight. +combat/join is the way in.")
            raise Refusal(f"{subject} not in the order. +init/roll is the way in.")
        return found

    def require_fighting(self) -> str:
        """Gives the actor's id, if they are in a fight here."""
        self.require_combat()
        return self.fighter(self.actor.id).id

    def update_fighter(self, who: str, **changes: Any) -> None:
        changed = evolve(self.fighter(who), **changes)
        fighters = list(self.fight.fighters)
        fighters[self._places[who]] = changed
        self.update_fight(fighters=tuple(fighters))

    def modifier(self, who: str) -> Term:
        """What the storyteller has put on all their rolls."""
        fighter = self.find_fighter(who)
        return Term(fighter.modifier if fighter else 0, "by the storyteller")

    @property
    def npc_names(self) -> set[str]:
        """With any that this command has removed."""
        fights = filter(None, (self._saved_encounter, self.encounter))
        return {fighter.name for fight in fights for fighter in fight.fighters if fighter.npc}

    @contextmanager
    def acting_as(self, person: Person) -> Iterator[None]:
        typist, self.actor = self.actor, person
        try:
            yield
        finally:
            self.actor = typist

    @property
    def runs_fight(self) -> bool:
        """Whether the actor has a storyteller's say here.

        Anyone has it where there is no order yet, or a bare one that its storyteller has left.
        """
        fight = self.encounter
        if self.actor.staff or not fight or fight.storyteller.id == self.actor.id:
            return True
        return not fight.combat and fight.storyteller.id not in self.present

    def require_storyteller(self, what: str) -> None:
        if not self.runs_fight:
            name = self.present.get(self.fight.storyteller.id, self.fight.storyteller).name
            raise Denied(f"{what} is for staff and the storyteller. Ask {name}.")

    # Dice

    def dice_for(self, who: str, *, hidden: bool = False) -> Dice:
        """A roll whose faces the room does not see must not come from the seed that is revealed."""
        is_hidden = hidden or self._is_out_of_sight or not self.room
        is_npc = who not in self.present and self.character(who).npc
        return self.dice.secretly() if is_hidden or is_npc else self.dice

    @contextmanager
    def seen_only_by(self, audience: Audience) -> Iterator[None]:
        """Wraps the throwing of dice that will be shown to that audience."""
        before = self._is_out_of_sight
        self._is_out_of_sight = before or audience is not None
        try:
            yield
        finally:
            self._is_out_of_sight = before

    # Output

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """Those that have been shown, to anyone."""
        return tuple(e.content.roll for e in self.events if isinstance(e.content, Rolled))

    def emit(self, content: Content, to: Audience = None) -> None:
        self.events.append(Event(content, to, action=self.action, in_round=self.in_round))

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
        secret = None if to else roll.secret
        self.emit(Rolled(roll, comment), secret.to if secret else to)
        if secret and secret.cover:
            self.say(f"{secret.cover} # {comment}" if comment else secret.cover, Tone.WORKING)
        return roll

    @contextmanager
    def heard_in(self, room: str) -> Iterator[None]:
        """What is said aloud inside goes to that room."""
        said = len(self.events)
        yield
        if room != self.room:
            self.events[said:] = [e if e.to else evolve(e, room=room) for e in self.events[said:]]

    def keep_private(self, to: tuple[Person, ...]) -> None:
        """Narrow what has been said to the scene's own room so far."""
        self.events = [e if e.room else evolve(e, to=e.to or to) for e in self.events]

    def owners(self, who: str) -> tuple[Person, ...]:
        """A character's player and, if they are in its fight, the room's storyteller."""
        character = self.character(who)
        people = [] if character.npc else [Person(who, character.name)]
        if character.npc or self.is_fighting(who):
            people.append(self.fight.storyteller)
        return each_once(people)

    def confidants(self, who: str) -> tuple[Person, ...]:
        """A character's player (an NPC's is the storyteller) and whoever typed the command."""
        owner = self.owners(who)[0]
        people = {owner.id: owner, self.actor.id: self.actor}
        return tuple(person for person in people.values() if person is not CLOCK)

    def insiders(self, who: str) -> tuple[Person, ...]:
        """A character's owners and confidants."""
        return each_once((*self.owners(who), *self.confidants(who)))

    def by_actor(self, who: str) -> str:
        """Names the actor in a report of what was done to someone else."""
        return "" if who == self.actor.id else f" (by {self.actor.name})"
