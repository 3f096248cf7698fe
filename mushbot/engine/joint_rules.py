"""How a ruleset sets one ``+roll`` against another, or adds one to another."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import frozen

from mushbot.engine.rolls import Outcome, Roll

if TYPE_CHECKING:
    from mushbot.engine.scene import Scene


@frozen(kw_only=True)
class ContestRules:
    score: Callable[[Roll], int] = lambda roll: roll.successes
    successes: Callable[[Scene, int, int], int] = lambda scene, winner, loser: winner - loser
    """What the winner comes away with, given both scores."""
    outcome: Callable[[Roll, bool], Outcome] = lambda roll, won: roll.outcome
    """What a roll comes to, given whether it won."""
    favours_answer: bool = False
    """Whoever answers wins a tie, and needs no roll against a botch."""


@frozen(kw_only=True)
class TeamRules:
    """Helpers' successes add to the leader's pool, or with ``pooled`` to the result."""

    pooled: bool = False
    most: int | None = None
    """From each helper."""
    botch: int = 0
    """What a helper's botch adds."""
