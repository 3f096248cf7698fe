"""What a command has to say, and to whom. How it looks is not decided here."""

from collections.abc import Mapping
from enum import StrEnum

from mushbot.engine.rolls import Roll
from mushbot.engine.state.people import Person
from mushbot.engine.terms import secret_among
from mushbot.engine.text.wording import listed
from mushbot.engine.values import Record, copy_with


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"
    PROMPT = "prompt"
    HEADING = "heading"
    """It begins a line."""
    NOTE = "note"
    """It has a line to itself."""
    WORKING = "working"
    """A step towards an action's result, which the brief form leaves out."""


class Said(Record):
    text: str
    tone: Tone = Tone.PLAIN
    about: tuple[str, ...] | None = None
    """The ids of all whom it names, if those are known."""


class Odds(Said, kw_only=True):
    """A sentence about chances, with its numbers for scripts."""

    figures: Mapping[str, float]


class Asking(Said, kw_only=True):
    """A prompt whose answers are whole commands, which a client can offer as links."""

    tone: Tone = Tone.PROMPT
    asked: tuple[str, ...]
    """By id."""
    answers: tuple[str, ...]
    """Such as ``+combat/dodge``. None takes an argument, so none holds a player's words."""


class Alike(Said, kw_only=True):
    """Sentences that differ only in whom they are about can become one."""

    names: tuple[str, ...]
    of_many: str
    """The sentence about several, with {} for their names."""

    def with_names(self, more: tuple[str, ...]) -> "Alike":
        names = self.names + more
        return copy_with(
            self, names=names, text=self.of_many.replace("{}", listed(names, "and"), 1)
        )


class Roster(Said, kw_only=True):
    """A list of people, which still makes sense with some of them left out."""

    lead: str
    entries: tuple[tuple[str, str], ...]
    """Each one's id, and the words about them."""

    @classmethod
    def of(cls, lead: str, entries: tuple[tuple[str, str], ...]) -> "Roster":
        text = f"{lead}: {', '.join(words for _, words in entries)}."
        about = tuple(who for who, _ in entries)
        return cls(text, Tone.NOTE, about=about, lead=lead, entries=entries)


class Rolled(Record):
    roll: Roll
    comment: str = ""


class Covered(Said, kw_only=True):
    """What stands in for a roll with a secret term: its result, and perhaps its difficulty."""

    summary: str
    comment: str

    @classmethod
    def of(cls, roll: Roll, comment: str) -> "Covered":
        is_plain = roll.against and not secret_among(roll.against)
        versus = f" vs {roll.difficulty}" if is_plain else ""
        summary = f"{roll.heading()}{versus}: {roll.result}."
        text = f"{summary} # {comment}" if comment else summary
        return cls(text, Tone.WORKING, about=(roll.roller,), summary=summary, comment=comment)


class Track(Record, kw_only=True):
    """A health track after its lead-in, such as ``Bob takes 2 lethal``. Worst wounds first."""

    id: str = "wounds"
    """Or the name of its row, for a named track."""
    who: str
    """The id of its bearer."""
    secret: bool
    """The room is told only how its bearer ``looks``."""
    lead: str
    looks: str
    boxes: int
    wounds: Mapping[str, int]
    label: str
    penalty: int

    @property
    def state(self) -> str:
        return f"{self.label} ({self.penalty})" if self.penalty else self.label


class Pairs(Record):
    """Short labelled values, such as a sheet's traits."""

    heading: str
    items: tuple[tuple[str, str], ...]


class Rows(Record):
    """A table. Only its last column may be long."""

    rows: tuple[tuple[str, ...], ...]
    heading: str = ""
    sentence: str = ""
    """How a row is read aloud, as a format for its cells, if they do not explain themselves."""


Block = Said | Track | Pairs | Rows


class Page(Record):
    title: str
    blocks: tuple[Block, ...]


class Recalled(Record):
    """Lines from the log, as they were written and as a screen reader gets them."""

    lines: tuple[str, ...]
    spoken: tuple[str, ...]


Content = Said | Rolled | Track | Page | Recalled
Audience = tuple[Person, ...] | None
"""None is the whole room."""


class Event(Record):
    content: Content
    to: Audience
    room: str | None = None
    """If it is not the scene's own."""
    action: int = 0
    """The same number for all that one action says, and 0 outside any."""
    parties: tuple[str, ...] = ()
    """The ids of that action's actor and targets."""
    in_round: bool = False
    """Part of a round that is played out in one block."""
    without: tuple[Person, ...] = ()
    """Those of the room who are shown the same thing in full instead."""
