"""Text that would not survive being evaluated."""

import random
import string
from collections.abc import Iterator

from tests.conformance.rig import Rig

_PIECES = [
    *string.ascii_letters,
    *string.punctuation * 3,
    *[" ", "  ", "   "] * 8,
    *["%r", "%b", "%xr", "%#", "%q0", "%0", "##", "#@", "#$", "\\\\", "[add(1,2)]", "lit(", ")]"],
]


def random_texts(rig: Rig, seed: int, count: int) -> Iterator[str]:
    chance, pieces = random.Random(seed), [*_PIECES, *dict.fromkeys(rig.alphabet), *rig.markup]
    for _ in range(count):
        yield "".join(chance.choices(pieces, k=chance.randint(1, 60)))


def said(*texts: str) -> list[list[tuple[str, str]]]:
    """Lines for ``order``."""
    return [[(text, "plain")] for text in texts]
