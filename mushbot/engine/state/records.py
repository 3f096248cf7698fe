"""The saved state and its history, as the rules core reads them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

from attrs import frozen

from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.people import Person
from mushbot.engine.state.settings import StaffSettings
from mushbot.engine.state.story import Story
from mushbot.engine.values import Record, field


class Notebook(Record):
    """Named bits of text that belong to no sheet or fight, such as one player's macros."""

    key: str
    notes: Mapping[str, str] = field(default_factory=dict)


ASKED_BY = "asked_by"
"""In an entry's details: the game's code that sent the command in its actor's name."""
REALMS = "realms"
"""In an entry's details: on its game, not all who share a room hear each other.

If anyone was hidden in a fight's room, it lists each person there and those hidden from them.
"""
RESEED = "reseed"
"""In an entry's details: the seeds are to be retired after it."""
UNDOES = "undoes"
"""In an entry's details: the number of the entry that it took back."""
UNDOER = "undoer"
"""In an undo's details: the name of whoever asked for it, if its actor only confirmed it."""
TELLS = "tells"
"""In an entry's details: its actor is a storyteller of the story that the fight belongs to."""
REWRITTEN = "rewritten"
"""In an entry's details: the number of the erasure or archiving that changed what it did."""
CONFIG_CHANGED = "rules/config"
"""The kind of the entry that logs an edit to the config file's house rules."""
DENIED = "denied"
"""The kind of entry for a command that its player had no right to give."""
ARCHIVE_START = "archive/start"
"""The kind of the entry that stands for all those that were moved to an archive."""

Document = Character | Encounter | StaffSettings | Notebook | Story


def undoer(actor_name: str, details: Mapping[str, object]) -> str:
    """Whose undo an entry was."""
    return str(details.get(UNDOER, actor_name))


class Revision(Record):
    """With no ``before`` the document is new, and with no ``after`` it is gone."""

    before: Document | None
    after: Document | None


@frozen(kw_only=True)
class LogEntry:
    """An entry of the log."""

    number: int
    at: float
    actor_id: str | None
    actor_name: str
    room: str
    fight: str | None
    kind: str
    command: str
    details: Mapping[str, Any]


@frozen
class Bout:
    """One attack, as the log tells it."""

    entries: tuple[int, ...]
    """The one that made it, then those that answered or ended it."""
    people: tuple[str, ...]
    """The ids of the attacker and the targets."""
    is_open: bool


@frozen(kw_only=True)
class Search:
    """All that is given must hold."""

    character: str = ""
    """By name or id: whatever they typed, or that named, targeted, changed or told them."""
    typed_by: str = ""
    """An id."""
    room: str = ""
    """An id, or the dbref that begins one."""
    fight: str = ""
    kind: str = ""
    """``combat`` covers ``combat/attack`` too."""
    text: str = ""
    """Words, or parts of words, in any order."""
    since: float | None = None
    until: float | None = None
    before: int | None = None
    """An entry's number, for paging."""


@frozen
class PublishedSeed:
    """``revealed`` is the seed in hex, once it is retired and if it is not a secret one."""

    number: int
    hash: str
    secret: bool
    revealed: str | None


class Records(Protocol):
    def character(self, family: str, who: str) -> Character | None: ...

    def characters_called(self, name: str) -> Sequence[Character]:
        """In any family, without regard to case or accents."""

    def wounded_characters(self) -> Sequence[Character]:
        """In any family. It reads every sheet, so it is not for everyday commands."""

    def players(self, family: str) -> Sequence[Character]:
        """This too reads every sheet."""

    def encounter(self, room: str) -> Encounter | None: ...

    def stories(self) -> Sequence[Story]:
        """All that have not ended, oldest first."""

    def staff_settings(self) -> StaffSettings | None: ...

    def notebook(self, key: str) -> Notebook | None: ...

    def current(self, like: Document) -> Document | None:
        """The saved version of that document."""

    def next_number(self) -> int:
        """The number of the log entry that this command would make."""

    def history(self, room: str, most: int) -> Iterator[LogEntry]:
        """Newest first. Denials are left out, or a heap of them would bury the rest."""

    def entry(self, number: int) -> LogEntry | None: ...

    def revisions_in(self, number: int, of: Character | None = None) -> Sequence[Revision]:
        """One character's is far cheaper to read than all of a great fight's."""

    def find(self, wanted: Search, most: int) -> Sequence[LogEntry]:
        """Newest first."""

    def page(self, wanted: Search, most: int) -> tuple[int, Sequence[LogEntry]]:
        """As ``find``, with the count of all that match, whatever their numbers."""

    def exchanges_of(self, number: int) -> Sequence[Bout]:
        """The attacks that an entry left waiting, or took further."""

    def harm_in(self, number: int) -> Iterator[tuple[Character, Character]]:
        """Each sheet whose wounds or life an entry changed, before and after."""

    def undoing_of(self, number: int) -> LogEntry | None:
        """The undo that took an entry back, if it stands."""

    def changers_of(self, document: Document, after: int) -> Sequence[int]:
        """The numbers of the later entries that changed it, newest first."""

    def people_called(self, name: str) -> Sequence[Person]:
        """Each player who has had that name, as now known. A search by it finds the first."""

    def person(self, who: str, up_to: int | None = None) -> Person:
        """Under the name that they last had, or had as of that entry."""

    def seed(self, number: int) -> PublishedSeed | None: ...

    def public_seeds(self, most: int) -> Sequence[PublishedSeed]:
        """The one in use first."""
