"""The documents that one command has read, their next versions, and the rules in force.

The documents are frozen. Only their next versions are collected here, so dropping the copy after
a refusal undoes everything.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar, Unpack

from mushbot.engine.game import GameOf
from mushbot.engine.houserules.resolver import resolve
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.authority import FIGHTING_STORYTELLER
from mushbot.engine.rules.data import Rules
from mushbot.engine.state.changes import CharacterChanges
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.people import Person, each_once
from mushbot.engine.state.records import Document, Notebook, Records, Revision
from mushbot.engine.state.settings import RemovedRow, Setting, StaffSettings, is_row
from mushbot.engine.state.story import Story
from mushbot.engine.values import cached_property, copy_with

_REMOVED_ROWS_KEPT = 200
_STORY = "story "
_NO_STAFF_SETTINGS = StaffSettings()


T = TypeVar("T")


class WorkingCopy(Generic[Rules]):
    def __init__(
        self,
        game: GameOf[Rules],
        records: Records,
        room: str,
        present: Sequence[Person],
        ruleset: str,
    ) -> None:
        """``ruleset`` is the room's for as long as it has no turn order."""
        self.game = game
        self.records = records
        self.room = room
        self.present = {person.id: person for person in present}
        self.encounter = self.saved_encounter = records.encounter(room)
        self.other_revisions: dict[str, Revision] = {}
        """Of documents that are neither characters nor this room's fight."""
        self._ruleset = ruleset
        self._is_aside = False
        self._new_staff_settings: StaffSettings | None = None
        self._last_book: Rules | None = None
        self._resolved: tuple[object, Rules] | None = None
        self._played: dict[Rules, Rules] = {}
        self._resolved_for: Encounter | None = None
        self._family = ""
        self._family_for: object = False
        """The room's family of rules, and the version of its fight for which that was looked up."""
        self._notebooks: dict[str, Notebook | None] = {}
        self._elsewhere: dict[str, str] = {}
        self._saved: dict[tuple[str, str], Character | None] = {}
        self._edited: dict[tuple[str, str], Character | None] = {}
        self._current: dict[str, Character] = {}
        """What ``character`` last gave for the room's family, since an attack asks 200 times."""
        self._done: tuple[object, Any] | None = None
        """For ``once``: the key and the result."""
        self._revised: tuple[Encounter | None, list[Revision]] | None = None
        """What ``revisions`` last found, and for which version of the fight."""

    def encounter_in(self, room: str) -> Encounter | None:
        """This room's is as the command has left it, and any other's as it was saved."""
        return self.encounter if room == self.room else self.records.encounter(room)

    # The rules in force

    @property
    def book(self) -> Rules:
        """The room's ruleset, before house rules."""
        name = self.encounter.ruleset if self.encounter else self._ruleset
        if self._last_book is None or self._last_book.name != name:
            self._last_book = self.game.books.get(name)
        if self._last_book is None:
            raise Refusal(f"The fight here uses {name}, which this bot lacks. Tell an admin.")
        return self._last_book

    @property
    def rules(self) -> Rules:
        """An attack reads this some 150 times, so it is kept until the settings change."""
        fight = self.encounter
        if self._resolved is None or fight is not self._resolved_for:
            basis = fight and (
                fight.ruleset,
                fight.combat,
                fight.game_settings,
                fight.scene_settings,
            )
            if self._resolved is None or self._resolved[0] != basis:
                self._resolved = basis, resolve(self.book, self.settings).rules
            self._resolved_for = fight
        return self._resolved[1]

    def _under_the_same_rules(self, fight: Encounter) -> None:
        """Put a version of the fight in place, for which nothing need be looked up again."""
        if self._resolved_for is self.encounter:
            self._resolved_for = fight
        if self._family_for is self.encounter:
            self._family_for = fight
        self.encounter = fight

    @property
    def settings(self) -> tuple[Setting, ...]:
        """Weakest first. A fight keeps those that it began with."""
        if (fight := self.encounter) and fight.combat and not self._is_aside:
            return self.game_settings_in(fight) + fight.scene_settings
        return self.game_settings

    def game_settings_in(self, fight: Encounter) -> tuple[Setting, ...]:
        return fight.game_settings + self._by_staff.rows_for(fight.id)

    @contextmanager
    def standing_aside(self, is_aside: bool) -> Iterator[None]:
        """A fight's rules touch only its fighters, so a bystander plays by the game's."""
        before = self._is_aside
        self._stand(aside=is_aside)
        try:
            yield
        finally:
            self._stand(aside=before)

    def turn_to(self, who: str) -> None:
        """A bystander's command that names a fighter comes under the fight's rules."""
        if self.encounter and self.encounter.find(who):
            self._stand(aside=False)

    def _stand(self, *, aside: bool) -> None:
        if aside != self._is_aside and self.encounter:
            self._resolved = self._done = None
        self._is_aside = aside

    @property
    def game_rules(self) -> Rules:
        """The room's ruleset as the whole game plays it today."""
        return self.as_played(self.book)

    def as_played(self, book: Rules) -> Rules:
        """With the whole game's house rules, which are slow to look up when they are many."""
        if book not in self._played:
            self._played[book] = resolve(book, self.game_settings).rules
        return self._played[book]

    @property
    def fight_storytellers(self) -> tuple[Person, ...]:
        """A story's fight has all of the story's, and a duel has none."""
        fight, story = self.encounter, self.story
        if fight is None or fight.is_duel:
            return ()
        others = story.storytellers if story and story.runs(fight) else ()
        return each_once((fight.storyteller, *others))

    @property
    def referees(self) -> tuple[Person, ...]:
        """The fight's storytellers, but for any whose own part in it makes them an equal."""
        fight, story = self.encounter, self.story
        if fight is None or not fight.combat:
            return self.fight_storytellers
        played = [one.id for one in (*fight.fighters, *fight.departed)]
        played += story.played if story and story.runs(fight) else ()
        return self._impartial(self.fight_storytellers, played)

    @property
    def referee(self) -> Person | None:
        return next(iter(self.referees), None)

    @property
    def story_referees(self) -> tuple[Person, ...]:
        """As ``referees``, for the room's story."""
        story = self.story
        return self._impartial(story.storytellers, story.played) if story else ()

    def _impartial(self, people: Sequence[Person], played: Sequence[str]) -> tuple[Person, ...]:
        return tuple(
            one
            for one in people
            if one.staff or one.id not in played or self.game_rules[FIGHTING_STORYTELLER] != "equal"
        )

    @property
    def settings_for_new_fight(self) -> tuple[Setting, ...]:
        """Without the rows that staff have added, which a fight always reads afresh."""
        return self.game.configured + tuple(s for s in self.staff_settings if not is_row(s.key))

    @property
    def game_settings(self) -> tuple[Setting, ...]:
        return self.game.configured + self.staff_settings

    @property
    def staff_settings(self) -> tuple[Setting, ...]:
        return self._by_staff.settings

    @staff_settings.setter
    def staff_settings(self, settings: tuple[Setting, ...]) -> None:
        lost = {(s.key, s.family): s for s in self.staff_settings if is_row(s.key)}
        for setting in settings:
            lost.pop((setting.key, setting.family), None)
        removed = (RemovedRow(row, self.records.next_number()) for row in lost.values())
        latest = (*self._by_staff.removed, *removed)[-_REMOVED_ROWS_KEPT:]
        self._new_staff_settings, self._resolved = StaffSettings(settings, latest), None
        self._played, self._revised, self._done = {}, None, None

    @property
    def _by_staff(self) -> StaffSettings:
        return self._new_staff_settings or self._saved_staff_settings or _NO_STAFF_SETTINGS

    @cached_property
    def _saved_staff_settings(self) -> StaffSettings | None:
        return self.records.staff_settings()

    # Stories

    @property
    def stories(self) -> list[Story]:
        found: dict[str, Document | None] = dict(self._saved_stories)
        found |= {key: r.after for key, r in self.other_revisions.items() if key.startswith(_STORY)}
        return [story for story in found.values() if isinstance(story, Story)]

    @property
    def story(self) -> Story | None:
        """The room's."""
        if not (self._saved_stories or self.other_revisions):
            return None
        return next((one for one in self.stories if one.room and one.room == self.room), None)

    def is_in_story(self, who: str) -> bool:
        """Whether they are playing in the room's story now, and in no fight but its own."""
        story = self.story
        if not story or story.frozen or not story.member(who):
            return False
        fight = self.encounter
        return story.runs(fight) or not (fight and fight.combat and fight.find(who))

    def save_story(self, story: Story) -> None:
        key = _STORY + story.id
        self._revise(key, Revision(self._saved_stories.get(key), story))

    def end_story(self, story: Story) -> None:
        key = _STORY + story.id
        self._revise(key, Revision(self._saved_stories.get(key), None))

    @cached_property
    def _saved_stories(self) -> dict[str, Story]:
        return {_STORY + story.id: story for story in self.records.stories()}

    # Characters

    def introduce(self, person: Person) -> None:
        """Name someone who is elsewhere, in case they have no sheet in this family of rules."""
        self._elsewhere[person.id] = person.name

    def character(self, who: str, family: str = "") -> Character:
        """Their sheet in that family of rules, or the room's; a blank one if they have none."""
        if self.encounter is not self._family_for and not family:
            if self._family != self.book.family:
                self._family, self._current = self.book.family, {}
            self._family_for = self.encounter
        if who in self._current and (not family or family == self._family):
            return self._current[who]
        key = (family or self._family, who)
        try:
            saved = self._saved[key]
        except KeyError:
            saved = self._saved[key] = self.records.character(*key)
        found, person = self._edited.get(key, saved), self.present.get(who)
        if found and (not person or found.name == person.name):
            if key[0] == self._family:
                self._current[who] = found
            return found
        if found is None and saved and saved.npc:
            found = saved  # it can still be named in this command
        if found is None:
            name = person.name if person else ""
            return Character(id=who, family=key[0], name=name or self._elsewhere.get(who, ""))
        is_renamed = person and person.name and person.name != found.name
        return copy_with(found, name=self.present[who].name) if is_renamed else found

    def characters_read(self) -> Iterator[Character]:
        """The saved sheets that this command has looked at."""
        return filter(None, self._saved.values())

    def wounded(self) -> Iterator[Character]:
        """Each whose saved sheet has a mark, in any family, as this command has left them."""
        for saved in self._saved_wounded:
            self._saved.setdefault((saved.family, saved.id), saved)
            yield self.character(saved.id, saved.family)

    @cached_property
    def _saved_wounded(self) -> Sequence[Character]:
        return self.records.wounded_characters()

    def sheets_of(self, who: str) -> Iterator[Character]:
        """In each family of rules, the room's first."""
        families = (book.family for book in (self.book, *self.game.books.values()))
        return (self.character(who, family) for family in dict.fromkeys(families))

    def is_locked(self, who: str) -> bool:
        """A lock covers the character, whichever family's sheet it was put on."""
        return any(sheet.locked for sheet in self.sheets_of(who))

    def as_saved(self, character: Character) -> Character:
        """As it was before this command."""
        blank = Character(id=character.id, family=character.family, name=character.name)
        return self._saved[character.family, character.id] or blank

    def save(self, character: Character) -> None:
        if (character.family, character.id) not in self._saved:
            self.character(character.id, character.family)
        self._edit(character.family, character.id, character)

    def update(self, who: str, **changes: Unpack[CharacterChanges]) -> None:
        self.save(copy_with(self.character(who), **changes))

    def discard(self, who: str) -> None:
        self._edit(self.character(who).family, who, None)

    def name(self, who: str) -> str:
        return self.present[who].name if who in self.present else self.character(who).name

    # Notebooks

    def notes(self, key: str) -> Mapping[str, str]:
        revision = self.other_revisions.get(key)
        notebook = revision.after if revision else self._saved_notebook(key)
        return notebook.notes if isinstance(notebook, Notebook) else {}

    def note(self, key: str, name: str, text: str | None) -> None:
        """None strikes it out."""
        notes = {k: v for k, v in {**self.notes(key), name: text}.items() if v is not None}
        after = Notebook(key, notes) if notes else None
        self._revise(key, Revision(self._saved_notebook(key), after))

    def _saved_notebook(self, key: str) -> Notebook | None:
        if key not in self._notebooks:
            self._notebooks[key] = self.records.notebook(key)
        return self._notebooks[key]

    def once(self, key: object, work: Callable[[], T]) -> T:
        """For work that changes nothing. The latest key's result stands until a sheet changes.

        The key must hold the fight, or all of it that the work reads.
        """
        if not (self._done and self._done[0] == key):
            self._done = key, work()
        result: T = self._done[1]
        return result

    # The outcome

    def replace(self, saved: Document | None, new: Document | None) -> None:
        """Put any version of a document, or none, in place of the saved one."""
        document = saved or new
        if isinstance(new, Encounter) and new.ruleset not in self.game.books:
            raise Refusal(f"That fight uses {new.ruleset}, which this bot lacks. Tell an admin.")
        if isinstance(document, Character) and isinstance(saved, Character | None):
            self._saved[document.family, document.id] = saved
            self._edit(document.family, document.id, new if isinstance(new, Character) else None)
        elif isinstance(document, Encounter) and document.room == self.room:
            self.encounter = new if isinstance(new, Encounter) else None
        else:
            self._revise(f"replaced {len(self.other_revisions)}", Revision(saved, new))

    def _edit(self, family: str, who: str, new: Character | None) -> None:
        self._edited[family, who], self._revised, self._done = new, None, None
        self._current.pop(who, None)

    def _revise(self, key: str, revision: Revision) -> None:
        self.other_revisions[key], self._revised, self._done = revision, None, None

    @property
    def fight_has_changed(self) -> bool:
        return self.encounter is not self.saved_encounter and self.encounter != self.saved_encounter

    @property
    def has_changes(self) -> bool:
        return any(self.revisions())

    def revisions(self) -> Iterator[Revision]:
        """Each document that the command changed."""
        if self._revised is None or self._revised[0] is not self.encounter:
            pairs: list[tuple[Document | None, Document | None]]
            pairs = [(self._saved[key], new) for key, new in self._edited.items()]
            pairs.append((self.saved_encounter, self.encounter))
            pairs += [(found.before, found.after) for found in self.other_revisions.values()]
            if self._new_staff_settings:
                pairs.append((self._saved_staff_settings, self._new_staff_settings))
            changed = [Revision(old, new) for old, new in pairs if old is not new and old != new]
            self._revised = self.encounter, changed
        return iter(self._revised[1])
