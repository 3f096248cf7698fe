"""The saved state and its history, as the rules core reads them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

from attrs import field, frozen

from mushbot.engine.character import Character
from mushbot.engine.encounter import Encounter
from mushbot.engine.options import StaffSettings


@frozen
class Notebook:
    """Named bits of text that belong to no sheet or fight, such as one player's macros."""

    key: str
    notes: Mapping[str, str] = field(factory=dict)


Document = Character | Encounter | StaffSettings | Notebook


@frozen
class Revision:
    """With no ``before`` the document is new, and with no ``after`` it is gone."""

    before: Document | None
    after: Document | None


@frozen(kw_only=True)
class Past:
    """An entry of the log."""

    number: int
    at: float
    actor_id: str | None
    actor_name: str
    room: str
    fight: str | None
    kind: str
    details: Mapping[str, Any]


class Records(Protocol):
    def character(self, family: str, who: str) -> Character | None: ...

    def characters_called(self, name: str) -> Sequence[Character]:
        """In any family, without regard to case or accents."""

    def wounded_characters(self) -> Sequence[Character]:
        """In any family. It reads every sheet, so it is not for everyday commands."""

    def encounter(self, room: str) -> Encounter | None: ...

    def staff_settings(self) -> StaffSettings | None: ...

    def notebook(self, key: str) -> Notebook | None: ...

    def current(self, like: Document) -> Document | None:
        """The saved version of that document."""

    def next_number(self) -> int:
        """The number of the log entry that this command would make."""

    def history(self, room: str, most: int) -> Iterator[Past]:
        """Newest first."""

    def entry(self, number: int) -> Past | None: ...

    def revisions_in(self, number: int) -> Sequence[Revision]: ...
