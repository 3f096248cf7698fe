"""Unbiased die faces from a secret seed."""

import hmac
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import count, islice
from typing import Protocol

Draw = Callable[[int], list[int]]
"""Gives that many more faces for the roll in hand."""


class Dice(Protocol):
    def throw(self, kind: str, sides: int) -> AbstractContextManager[Draw]:
        """Open one roll. Its rerolls and added dice come from the same draw."""


class SeededDice:
    """Each roll is a function of the seed and the roll's number, which only rises."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._numbers = count(1)

    @contextmanager
    def throw(self, kind: str, sides: int) -> Iterator[Draw]:
        stream = faces(self._seed, next(self._numbers), sides)
        yield lambda wanted: list(islice(stream, wanted))


def faces(seed: bytes, roll: int, sides: int) -> Iterator[int]:
    """The endless faces of one roll, from HMAC-SHA256 of ``"<roll>:<block>"``."""
    fair_below = 256 - 256 % sides  # higher bytes would favour the low faces
    for block in count():
        for byte in hmac.digest(seed, f"{roll}:{block}".encode(), "sha256"):
            if byte < fair_below:
                yield byte % sides + 1
