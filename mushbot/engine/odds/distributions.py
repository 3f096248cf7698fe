"""The chances of a sum of dice, by convolution."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

K = TypeVar("K")
Spread = tuple[tuple[int, float], ...]
"""Each total with its chance."""

NOTHING: Spread = ((0, 1.0),)
MOST_REROLLS = 30
"""Of one die. At 8-again, the chance of needing more is 2e-16."""
_NEGLIGIBLE = 1e-16


def gathered(ways: Iterable[tuple[K, float]]) -> Mapping[K, float]:
    """Add up the chances of ways that end alike."""
    chances: defaultdict[K, float] = defaultdict(float)
    for result, chance in ways:
        chances[result] += chance
    return {result: chance for result, chance in chances.items() if chance > _NEGLIGIBLE}


def spread(ways: Iterable[tuple[int, float]]) -> Spread:
    return tuple(sorted(gathered(ways).items()))


def one_die(faces: Iterable[tuple[int, Spread]]) -> Spread:
    """For each face, what it scores and what the dice that it earns add to that."""
    faces = list(faces)
    return spread((own + more, p / len(faces)) for own, earned in faces for more, p in earned)


def coin(chance: float) -> Spread:
    return (0, 1 - chance), (1, chance)


@lru_cache(maxsize=1024)
def summed(die: Spread, count: int) -> Spread:
    if count < 2:
        return die if count else NOTHING
    some = 1 if count % 2 else count // 2
    first, second = summed(die, some), summed(die, count - some)
    return spread((a + b, p * q) for a, p in first for b, q in second)
