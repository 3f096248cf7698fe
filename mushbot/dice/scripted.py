"""Dice whose faces a script chooses."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mushbot.dice.source import Dice, Draw

# A repeated 10 would be rerolled for ever.
_MOST_FACES = 1000


class MisfitFaces(Exception):
    """The scripted faces do not fit the roll that they were meant for."""


class DiceScript:
    """Faces queued for the next roll of their kind."""

    def __init__(self) -> None:
        self._queues: defaultdict[str, deque[tuple[Sequence[int], bool]]] = defaultdict(deque)
        self.kinds_queued: set[str] = set()
        self.kinds_thrown: set[str] = set()

    def queue(self, kind: str, faces: Sequence[int], *, repeat_last: bool = False) -> None:
        self.kinds_queued.add(kind)
        self._queues[kind].append((faces, repeat_last))

    @contextmanager
    def throw(self, kind: str, sides: int, otherwise: Dice) -> Iterator[Draw]:
        self.kinds_thrown.add(kind)
        if not self._queues[kind]:
            with otherwise.throw(kind, sides) as unscripted:
                yield unscripted
            return
        faces, repeat_last = self._queues[kind].popleft()
        if max(faces) > sides:
            raise MisfitFaces(f"! dice {kind}: a d{sides} has no {max(faces)}")
        used = 0

        def draw(wanted: int) -> list[int]:
            nonlocal used
            first, used = used, used + wanted
            if used > len(faces) and not repeat_last:
                raise MisfitFaces(f"! dice {kind}: {len(faces)} given, {used} needed")
            if used > _MOST_FACES:
                raise MisfitFaces(f"! dice {kind}: the repeated {faces[-1]} is rerolled for ever")
            return [faces[min(index, len(faces) - 1)] for index in range(first, used)]

        yield draw
        if used < len(faces) and not repeat_last:
            raise MisfitFaces(f"! dice {kind}: {len(faces)} given, {used} needed")
