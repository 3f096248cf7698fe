"""A roll before and after the dice fall."""

from collections.abc import Mapping
from enum import StrEnum

from mushbot.engine.refusal import Refusal
from mushbot.engine.state.people import Person
from mushbot.engine.terms import Term, counting, explain, secret_among
from mushbot.engine.values import Record, copy_with, field

MAX_POOL = 100
INITIATIVE_KINDS = ("initiative", "tiebreak")


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    BOTCH = "botch"
    EXCEPTIONAL = "exceptional"
    DRAMATIC_FAILURE = "dramatic_failure"
    CRITICAL = "critical"
    MESSY_CRITICAL = "messy_critical"
    BESTIAL_FAILURE = "bestial_failure"

    @property
    def won(self) -> bool:
        return self in _WINS

    @property
    def botched(self) -> bool:
        return self in {self.BOTCH, self.DRAMATIC_FAILURE, self.BESTIAL_FAILURE}


_WINS = {Outcome.SUCCESS, Outcome.EXCEPTIONAL, Outcome.CRITICAL, Outcome.MESSY_CRITICAL}


class BaseCheck(Record, kw_only=True):
    """What every pool that is yet to be rolled has. A ruleset's ``Check`` adds its own rules."""

    kind: str
    purpose: str = ""
    aside: str = ""
    dice: tuple[Term, ...]
    automatic: tuple[Term, ...] = ()
    """Successes that need no dice."""


class Die(Record):
    face: int
    hit: bool = False
    hurts: bool = False


class Handful(Record):
    """Dice that are shown together: the first throw, rerolls, or dice of another colour."""

    dice: tuple[Die, ...]
    label: str = ""


class Roll(Record, kw_only=True):
    """A finished roll, with all that is needed to show its working.

    It reads ``{who} {verb} {purpose}: {terms} = {size} vs {against}: {handfuls} = {working} =
    {result}``, as in ``Ann rolls to hit: Wits 3 + 1 = 4 dice vs 6: [8] [7] 3 1 = 2 hits -
    1 cancelled = 1 success``. No part carries the punctuation that joins it to the next.
    """

    roller: str
    who: str
    """The roller's id, and their name."""
    kind: str
    verb: str = "rolls"
    purpose: str = ""
    aside: str = ""
    """A remark after the verb, such as ``ignoring wounds``."""
    terms: tuple[Term, ...]
    pool: int
    size: str
    difficulty: int | None
    against: tuple[Term, ...] = ()
    """What makes up the difficulty. With none, the difficulty is not shown."""
    notes: tuple[str, ...] = ()
    handfuls: tuple[Handful, ...]
    added: tuple[Term, ...] = ()
    """What is added to the dice's result, such as automatic successes."""
    working: str = ""
    successes: int
    outcome: Outcome
    result: str
    names_outcome: bool = True
    """Whether ``result`` says so if the outcome is more than a success or a failure."""
    unseen: bool = False
    """A bystander would not know that it was made, so the room gets not even its result."""
    mock: bool = False

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple([die.face for handful in self.handfuls for die in handful.dice])

    @property
    def secrets(self) -> tuple[Term, ...]:
        return secret_among(self.terms + self.against + self.added)

    @property
    def named_terms(self) -> tuple[Term, ...]:
        """None for a pool that was given as a number, which ``size`` repeats."""
        return () if len(self.terms) == 1 and not self.terms[0].label else self.terms

    @property
    def subject(self) -> str:
        return f"{self.who} (mock)" if self.mock else self.who

    def heading(self, pool: str = "") -> str:
        """Who rolls and why, leading into the pool if that is given."""
        text = f"{self.subject} {self.verb}"
        if self.purpose:
            text += f" {self.purpose}"
        if self.aside:
            text += f", {self.aside}"
        joint = ":" if self.purpose else "," if self.aside else ""
        return f"{text}{joint} {pool}" if pool else text

    def setup(self, versus: str = "vs") -> str:
        """What is thrown, as in ``4 dice vs 7 (6 + 1 untrained), specialty``."""
        text = self.size
        if self.against:
            text += f" {versus} {self.difficulty}"
            is_bare = len(self.against) == 1 and not self.against[0].label
            terms = () if is_bare else counting(self.against)
            if len(terms) > 1 or (terms and terms[0].label):
                text += f" ({explain(terms)})"
        return ", ".join((text, *self.notes)) if self.notes else text

    @property
    def is_bare(self) -> bool:
        return not (self.terms or self.size or self.handfuls)

    def bare(self) -> "Roll":
        """A copy that holds only what the roll came to."""
        return copy_with(
            self, terms=(), size="", against=(), notes=(), handfuls=(), added=(), working=""
        )


class RollRequest(Record, kw_only=True):
    """A ``+roll`` as typed, with its traits looked up. A switch's value is "" if it has none."""

    kind: str = "roll"
    terms: tuple[Term, ...]
    traits: tuple[str, ...]
    difficulty: int | None = None
    switches: Mapping[str, str] = field(default_factory=dict)
    audience: tuple[Person, ...] | None = None
    """Who will see it, if not the whole room."""
    final: bool = False
    """Its result goes into another at once, so it cannot be changed later."""
    part: str = ""
    """What a final roll goes into, if that can take a reroll all the same."""
    opposed: bool = False
    rival_score: int | None = None
    """Of the opposed roll that it answers."""


class Revision(Record):
    """A ``+roll`` as it stands after a reroll, with the part and audience of its request."""

    roll: Roll
    part: str
    audience: tuple[Person, ...] | None


def check_pool_size(size: int) -> None:
    if size > MAX_POOL:
        raise Refusal(f"A pool has at most {MAX_POOL} dice. Roll fewer.")
