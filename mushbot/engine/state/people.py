"""Who is playing."""

from collections.abc import Iterable

from mushbot.engine.values import Record


class Person(Record):
    """Someone as the game vouches for them.

    The id never changes and is never reused, unlike a name.
    """

    id: str
    name: str
    staff: bool = False


STAFF = Person("staff", "staff", staff=True)
"""In an audience: all who are connected and whom the game calls staff."""


def dbref_of(id: str) -> str:
    """An id without the time of making, which tells apart the holders of one dbref."""
    return id.partition(":")[0]


def each_once(people: Iterable[Person]) -> tuple[Person, ...]:
    """By id, in order of first mention."""
    return tuple({person.id: person for person in people}.values())
