"""A script's dice, which remember what they were asked for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mushbot.dice.scripted import ScriptedDice
from mushbot.dice.source import Dice, Draw


class WatchedDice(ScriptedDice):
    def __init__(self, otherwise: Dice) -> None:
        super().__init__(otherwise)
        self.kinds_queued: set[str] = set()
        self.kinds_thrown: set[str] = set()

    def queue(self, kind: str, faces: Sequence[int], *, repeat_last: bool = False) -> None:
        self.kinds_queued.add(kind)
        super().queue(kind, faces, repeat_last=repeat_last)

    @contextmanager
    def throw(self, kind: str, sides: int) -> Iterator[Draw]:
        self.kinds_thrown.add(kind)
        with super().throw(kind, sides) as draw:
            yield draw
