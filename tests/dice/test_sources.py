import hashlib
import hmac
from collections import Counter
from itertools import islice

import pytest

from mushbot.dice.scripted import DiceScript, MisfitFaces
from mushbot.dice.source import SeededDice, faces


class Scripted(DiceScript):
    def __init__(self, seed):
        super().__init__()
        self.otherwise = SeededDice(seed)

    def throw(self, kind, sides):
        return super().throw(kind, sides, self.otherwise)


def throw(dice, kind, count, sides=10):
    with dice.throw(kind, sides) as draw:
        return draw(count)


def test_faces_are_the_fair_bytes_of_an_hmac():
    digest = hmac.new(b"seed", b"7:0", hashlib.sha256).digest()
    expected = [byte % 10 + 1 for byte in digest if byte < 250]
    assert list(islice(faces(b"seed", 7, 10), len(expected))) == expected


@pytest.mark.parametrize(("sides", "critical_value"), [(10, 27.9), (20, 43.8)])
def test_every_face_is_as_likely(sides, critical_value):
    """Chi-squared at p = 0.001, on enough dice to show the bias of a bare modulo."""
    count = 400_000
    seen = Counter(islice(faces(b"fair", 1, sides), count))
    expected = count / sides
    assert sorted(seen) == list(range(1, sides + 1))
    assert sum((n - expected) ** 2 / expected for n in seen.values()) < critical_value


def test_no_two_rolls_share_their_dice():
    dice = SeededDice(b"seed")
    assert throw(dice, "roll", 20) != throw(dice, "roll", 20)


def test_scripted_faces_queue_by_kind():
    dice = Scripted(b"seed")
    dice.queue("soak", [1])
    dice.queue("roll", [2, 3])
    dice.queue("roll", [4])
    assert [throw(dice, "roll", 2), throw(dice, "roll", 1)] == [[2, 3], [4]]
    assert throw(dice, "roll", 3) == throw(SeededDice(b"seed"), "roll", 3)
    assert throw(dice, "soak", 1) == [1]


@pytest.mark.parametrize(("count", "expected"), [(1, [8]), (4, [8, 2, 2, 2])])
def test_an_open_list_stretches_or_shrinks(count, expected):
    dice = Scripted(b"")
    dice.queue("roll", [8, 2], repeat_last=True)
    assert throw(dice, "roll", count) == expected


@pytest.mark.parametrize("scripted", [[5], [5, 5, 5], [5, 11]])
def test_faces_must_fit_the_roll(scripted):
    dice = Scripted(b"")
    dice.queue("roll", scripted)
    with pytest.raises(MisfitFaces):
        throw(dice, "roll", 2)
