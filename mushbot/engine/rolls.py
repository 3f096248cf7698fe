"""A roll before and after the dice fall."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import evolve, field, frozen

from mushbot.engine.refusal import Refusal
from mushbot.engine.state.people import Person
from mushbot.engine.terms import Term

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
        return self in {self.SUCCESS, self.EXCEPTIONAL, self.CRITICAL, self.MESSY_CRITICAL}

    @property
    def botched(self) -> bool:
        return self in {self.BOTCH, self.DRAMATIC_FAILURE, self.BESTIAL_FAILURE}


@frozen
class Die:
    face: int
    hit: bool = False
    hurts: bool = False


@frozen
class Handful:
    """Dice that are shown together: the first throw, rerolls, or dice of another colour."""

    dice: tuple[Die, ...]
    label: str = ""


@frozen
class Secret:
    """Who may see a roll whose working gives the roller away, and what the room is told instead."""

    to: tuple[Person, ...]
    cover: str = ""


@frozen(kw_only=True)
class Roll:
    """A finished roll, with all that is needed to show its working.

    It reads ``{who} {verb} {terms} = {setup}: {handfuls} {verdict}``, as in
    ``Ann rolls Wits 3 + 1 = 4 dice vs 6: [8] [7] 3 1 = 2 hits - 1 cancelled = 1 success``.
    """

    who: str
    kind: str
    terms: tuple[Term, ...]
    pool: int
    difficulty: int | None
    handfuls: tuple[Handful, ...]
    successes: int
    outcome: Outcome
    setup: str
    verdict: str
    verb: str = "rolls"
    secret: Secret | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(die.face for handful in self.handfuls for die in handful.dice)

    @property
    def named_terms(self) -> tuple[Term, ...]:
        """None for a pool that was given as a number, which ``setup`` repeats."""
        return () if len(self.terms) == 1 and not self.terms[0].label else self.terms

    @property
    def is_bare(self) -> bool:
        return not (self.terms or self.setup or self.handfuls)

    def bare(self) -> "Roll":
        """Only what it came to."""
        return evolve(self, terms=(), setup="", handfuls=(), verdict=self.verdict.split("= ")[-1])


@frozen(kw_only=True)
class RollRequest:
    """A ``+roll`` as typed, with its traits looked up. A switch's value is "" if it has none."""

    terms: tuple[Term, ...]
    traits: tuple[str, ...]
    difficulty: int | None = None
    switches: Mapping[str, str] = field(factory=dict)
    audience: tuple[Person, ...] | None = None
    """Who will see it, if not the whole room."""
    final: bool = False
    """Its result goes into another at once, so it cannot be changed later."""
    opposed: bool = False
    rival_score: int | None = None
    """Of the opposed roll that it answers."""


def check_pool_size(size: int) -> None:
    if size > MAX_POOL:
        raise Refusal(f"A pool has at most {MAX_POOL} dice. Roll fewer.")
