"""One command's view of the game: the documents it has read, its changes and its events.

The documents are frozen. A scene only collects their next versions, so dropping it after a
refusal undoes everything.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from attrs import evolve

from mushbot.dice.source import Dice
from mushbot.engine.events import Alike, Audience, Content, Event, Rolled, Said, Tone
from mushbot.engine.game import Game
from mushbot.engine.houserules.resolver import resolve
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rolls import Roll
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter, Fighter
from mushbot.engine.state.people import Person, each_once
from mushbot.engine.state.records import Document, Notebook, Records, Revision
from mushbot.engine.state.settings import Setting, StaffSettings
from mushbot.engine.terms import Term

CLOCK = Person("", "the clock")
"""The actor when a deadline passes or the bot comes back."""


class Scene:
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
        self._ruleset = ruleset or game.ruleset
        self.game = game
        self.records = records
        self.dice = dice
        self.now = now
        self.room = room
        self.actor = actor
        self.present = {person.id: person for person in (*present, actor) if person is not CLOCK}
        self.events: list[Event] = []
        self.action = 0
        self.in_round = False
        """These two mark each event as it is emitted."""
        self.encounter = self._saved_encounter = records.encounter(room)
        self._new_staff_settings: StaffSettings | None = None
        self.earned = False
        self.for_the_log: dict[str, object] = {}
        self.other_revisions: dict[str, Revision] = {}
        """Of documents that are neither characters nor this room's fight."""
        self._last_book: Ruleset | None = None
        self._resolved: tuple[object, Ruleset] | None = None
        self._is_out_of_sight = False
        self._places: dict[str, int] = {}
        self._elsewhere: dict[str, str] = {}
        self._saved: dict[tuple[str, str], Character | None] = {}
        self._edited: dict[tuple[str, str], Character | None] = {}

    # The rules in force

    @property
    def book(self) -> Ruleset:
        """The room's ruleset, before house rules."""
        name = self.encounter.ruleset if self.encounter else self._ruleset
        if self._last_book is None or self._last_book.name != name:
            self._last_book = self.game.books.get(name)
        if self._last_book is None:
            raise Refusal(f"The fight here uses {name}, which this bot lacks. Tell an admin.")
        return self._last_book

    @property
    def rules(self) -> Ruleset:
        # These are the same objects from one reading to the next, so they compare at once.
        fight, staff = self.encounter, self._new_staff_settings
        basis = (
            (fight.ruleset, fight.combat, fight.game_settings, fight.scene_settings, staff)
            if fight
            else (staff,)
        )
        if self._resolved is None or self._resolved[0] != basis:
            self._resolved = basis, resolve(self.book, self.settings).rules
        return self._resolved[1]

    @property
    def settings(self) -> tuple[Setting, ...]:
        """Weakest first. A fight keeps those that it began with."""
        if self.encounter and self.encounter.combat:
            return self.encounter.game_settings + self.encounter.scene_settings
        return self.game_settings

    @property
    def game_settings(self) -> tuple[Setting, ...]:
        return self.game.configured + self.staff_settings

    @property
    def staff_settings(self) -> tuple[Setting, ...]:
        document = self._new_staff_settings or self._saved_staff_settings
        return document.settings if document else ()

    @staff_settings.setter
    def staff_settings(self, settings: tuple[Setting, ...]) -> None:
        self._new_staff_settings = StaffSettings(settings)

    @cached_property
    def _saved_staff_settings(self) -> StaffSettings | None:
        return self.records.staff_settings()

    # Characters

    def introduce(self, person: Person) -> None:
        """Name someone who is elsewhere, in case they have no sheet in this family of rules."""
        self._elsewhere[person.id] = person.name

    def character(self, who: str, family: str = "") -> Character:
        """Their sheet in that family of rules, or the room's; a blank one if they have none."""
        key = (family or self.book.family, who)
        if key not in self._saved:
            self._saved[key] = self.records.character(*key)
        found = self._edited.get(key, self._saved[key])
        if found is None and (gone := self._saved[key]) and gone.npc:
            found = gone  # it can still be named in this command
        name = self.present[who].name if who in self.present else ""
        if found is None:
            return Character(id=who, family=key[0], name=name or self._elsewhere.get(who, ""))
        return evolve(found, name=name) if name and name != found.name else found

    def save(self, character: Character) -> None:
        self.character(character.id, character.family)
        self._edited[character.family, character.id] = character

    def update(self, who: str, **changes: Any) -> None:
        self.save(evolve(self.character(who), **changes))

    def earn(self) -> None:
        """What this command gives back is due by the rules, so a locked sheet takes it too."""
        self.earned = True

    def discard(self, who: str) -> None:
        self._edited[self.character(who).family, who] = None

    def name(self, who: str) -> str:
        return self.present[who].name if who in self.present else self.character(who).name

    # Notebooks

    def notes(self, key: str) -> Mapping[str, str]:
        revision = self.other_revisions.get(key)
        notebook = revision.after if revision else self.records.notebook(key)
        return notebook.notes if isinstance(notebook, Notebook) else {}

    def note(self, key: str, name: str, text: str | None) -> None:
        """None strikes it out."""
        notes = {k: v for k, v in {**self.notes(key), name: text}.items() if v is not None}
        after = Notebook(key, notes) if notes else None
        self.other_revisions[key] = Revision(self.records.notebook(key), after)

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
    def fight_has_changed(self) -> bool:
        return self.encounter != self._saved_encounter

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

    def tell(self, text: str) -> None:
        self.say(text, to=(self.actor,))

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

    # The outcome

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A refusal inside drops only what was done inside, and goes on up."""
        kept = self.encounter, dict(self._edited), len(self.events)
        try:
            yield
        except Refusal:
            self.encounter, self._edited, said = kept
            del self.events[said:]
            raise

    def replace(self, saved: Document | None, new: Document | None) -> None:
        """Put any version of a document, or none, in place of the saved one."""
        document = saved or new
        if isinstance(document, Character) and isinstance(saved, Character | None):
            key = (document.family, document.id)
            self._saved[key], self._edited[key] = saved, new if isinstance(new, Character) else None
        elif isinstance(document, Encounter) and document.room == self.room:
            self.encounter = new if isinstance(new, Encounter) else None
        else:
            self.other_revisions[f"replaced {len(self.other_revisions)}"] = Revision(saved, new)

    @property
    def has_changes(self) -> bool:
        return any(self.revisions())

    def revisions(self) -> Iterator[Revision]:
        """Each document that the command changed."""
        candidates = [Revision(self._saved[key], new) for key, new in self._edited.items()]
        candidates += [
            Revision(self._saved_encounter, self.encounter),
            *self.other_revisions.values(),
        ]
        if self._new_staff_settings:
            candidates.append(Revision(self._saved_staff_settings, self._new_staff_settings))
        return (revision for revision in candidates if revision.before != revision.after)
