"""A storyteller's scene, which can outlast a night and move from room to room."""

from collections.abc import Mapping

from mushbot.engine.state.encounter import Encounter, Freeze
from mushbot.engine.state.people import Person
from mushbot.engine.values import Record, field

STORY = "story"
"""In an entry's details: the id of the story that it is part of."""


class Member(Record, kw_only=True):
    id: str
    name: str
    lost: Mapping[str, int] = field(default_factory=dict)
    """The points and health that a locked sheet has lost in the story, and can be given back."""

    @property
    def person(self) -> Person:
        return Person(self.id, self.name)


class Story(Record, kw_only=True):
    """``id`` is the number of the entry that began it. A room has one story at most."""

    id: str
    title: str = ""
    room: str
    """Empty while it is set aside."""
    storytellers: tuple[Person, ...]
    members: tuple[Member, ...] = ()
    played: tuple[str, ...] = ()
    """The ids of all whose own characters have been in it, or in a fight in its room."""
    pause: Freeze | None = None
    dispute: Freeze | None = None
    idle_at: float | None = None
    """When it is set aside or, if it already is or is paused, when it ends."""

    @property
    def frozen(self) -> Freeze | None:
        return self.dispute or self.pause

    @property
    def deadline(self) -> float | None:
        return None if self.dispute else self.idle_at

    @property
    def name(self) -> str:
        return f'story {self.id}, "{self.title}"' if self.title else f"story {self.id}"

    @property
    def people(self) -> dict[str, Person]:
        members = (member.person for member in self.members)
        return {person.id: person for person in (*members, *self.storytellers)}

    def member(self, who: str) -> Member | None:
        return next((member for member in self.members if member.id == who), None)

    def is_told_by(self, who: str) -> bool:
        return any(person.id == who for person in self.storytellers)

    def runs(self, fight: Encounter | None) -> bool:
        """A duel, or an outsider's fight in the same room, is not the story's."""
        return bool(fight and fight.room == self.room and self.is_told_by(fight.storyteller.id))
