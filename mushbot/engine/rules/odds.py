"""The ways in which a pool can fall, for ``+odds``."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from mushbot.engine.rolls import Handful, Outcome, Roll
from mushbot.engine.values import copy_with

BOTCHES = tuple(outcome for outcome in Outcome if outcome.botched)


class Inexact(Exception):
    """The chances cannot be worked out exactly."""


class Fall(NamedTuple):
    """All the throws of a pool that the rules treat alike."""

    successes: int
    outcome: Outcome
    detail: Any = None
    """Whatever else the ruleset reads from them."""


Falls = Mapping[Fall, float]


class _UnknownFaces(tuple[Handful, ...]):
    """A fall has no faces, so a rule that looks at them must not be answered with a guess."""

    def __iter__(self) -> Iterator[Handful]:
        raise Inexact


def as_fallen(sample: Roll, fall: Fall) -> Roll:
    return copy_with(
        sample, successes=fall.successes, outcome=fall.outcome, handfuls=_UnknownFaces()
    )


def botch_among(rolls: Sequence[Roll]) -> Outcome | None:
    return next((r.outcome for r in rolls if r.kind == "attack" and r.outcome in BOTCHES), None)
