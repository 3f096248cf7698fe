"""What a command has to say, and to whom. How it looks is not decided here."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import frozen

from mushbot.engine.people import Person
from mushbot.engine.rolls import Roll


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"
    PROMPT = "prompt"


@frozen
class Said:
    text: str
    tone: Tone = Tone.PLAIN


@frozen(kw_only=True)
class Odds(Said):
    """A sentence about chances, with its numbers for scripts."""

    figures: Mapping[str, float]


@frozen
class Rolled:
    roll: Roll
    comment: str = ""


@frozen(kw_only=True)
class Track:
    """A health track after its lead-in, such as ``Bob takes 2 lethal``. Worst wounds first."""

    name: str
    lead: str
    looks: str
    """As a bystander would put it."""
    boxes: int
    wounds: Mapping[str, int]
    label: str
    penalty: int


@frozen
class Pairs:
    """Short labelled values, such as a sheet's traits."""

    heading: str
    items: tuple[tuple[str, str], ...]


@frozen
class Rows:
    """A table. Only its last column may be long."""

    rows: tuple[tuple[str, ...], ...]
    heading: str = ""


Block = Said | Track | Pairs | Rows


@frozen
class Page:
    title: str
    blocks: tuple[Block, ...]


Content = Said | Rolled | Track | Page
Audience = tuple[Person, ...] | None
"""None is the whole room."""


@frozen
class Event:
    content: Content
    to: Audience
    room: str | None = None
    """If it is not the scene's own."""
