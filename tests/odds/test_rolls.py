"""Each dice rule against icepool, which is told the rule afresh."""

import re
from functools import cache
from itertools import product

import icepool
import pytest
from icepool import Again, Vector, d10, d20

from mushbot.engine.odds.rolls import of_roll
from tests.harness import Table
from tests.odds.scenes import acting, run

DEPTH = 9
CLOSE = 1e-7


def assert_matches(table, text, oracle):
    """``oracle`` is a die of (successes, outcome)."""
    expected = {key: float(oracle.probability(key)) for key in oracle.outcomes()}
    found = dict.fromkeys(expected, 0.0)
    with acting(table, "Alice") as scene:
        for fall, chance in of_roll(scene, lambda t: run(t, f"+roll{text}")).falls.items():
            key = fall.successes, fall.outcome.value
            found[key] = found.get(key, 0) + chance
    assert found == pytest.approx(dict.fromkeys(found, 0.0) | expected, abs=CLOSE)
    botch = sum(p for (_, outcome), p in expected.items() if re.search("botch|_fail", outcome))
    failure = sum(p for (_, outcome), p in expected.items() if outcome == "failure")
    figures = {"success": 1 - botch - failure, "botch": botch}
    assert table.do(f"Alice> +odds{text}")["odds"] == pytest.approx(figures, abs=CLOSE)


def classic(dice, target, tens="plain", later_ones=True, botch="no-hits", free=0):
    def die(ones_count, after_ten):
        faces = [Vector((int(f >= target), int(f == 1 and ones_count))) for f in range(1, 10)]
        return icepool.Die([*faces, after_ten + Vector((1, 0))])

    extra = icepool.Die([Vector((int(tens == "double"), 0))])
    for _ in range(DEPTH if tens == "reroll" else 0):
        extra = die(later_ones, extra)

    def verdict(hits, ones):
        if successes := max(0, hits - ones) + free:
            return successes, "success"
        botches = {"no-hits": ones and not hits, "more-ones": ones > hits, "never": False}
        return 0, "botch" if botches[botch] else "failure"

    return (dice @ die(True, extra)).map(verdict, star=True)


@pytest.mark.parametrize("botch", ["no-hits", "more-ones", "never"])
@pytest.mark.parametrize(
    ("tens", "later_ones"), [("plain", True), ("double", True), ("reroll", True), ("reroll", False)]
)
def test_classic_house_rules(botch, tens, later_ones):
    table = Table(botch=botch, tens=tens, rerolled_ones_cancel=later_ones)
    for dice, target in ((1, 2), (4, 6), (3, 10)):
        oracle = classic(dice, target, tens, later_ones, botch)
        assert_matches(table, f"/spec {dice} vs {target}", oracle)
    assert_matches(table, " 12 vs 7", classic(12, 7, botch=botch))


def test_classic_tens_without_a_specialty():
    assert_matches(Table(tens_need_specialty=False), " 3", classic(3, 6, "reroll"))
    assert_matches(Table("w20"), "/spec 5", classic(5, 6, "double"))


def test_classic_willpower_potence_and_wounds():
    table = Table().sheet(Alice="template=vampire, str=4, dex=5, potence=2, willpower=3")
    assert_matches(table, "/wp dex vs 8", classic(5, 8, free=1))
    assert_matches(table, "/wp str", classic(4, 6, free=3))
    table.do("Alice> +hurt 4l")
    assert_matches(table, " dex", classic(3, 6))
    assert_matches(table, "/nowound dex", classic(5, 6))


@cache
def nwod(dice, again=10, rote=False):
    target = 8 if dice else 10
    plain = d10.map(
        lambda f: 1 + Again if f >= max(again, target) else int(f >= target), again_depth=2 * DEPTH
    )

    def first(face):
        if face == 1 and not dice:
            return -1
        if face < target:
            return plain if rote else 0
        return 1 + plain if face >= again else 1

    def verdict(count):
        if count <= 0:
            return 0, "dramatic_failure" if count else "failure"
        return count, "exceptional" if count >= 5 else "success"

    return ((dice or 1) @ d10.map(first)).map(verdict)


@pytest.mark.parametrize(("switch", "again"), [("", 10), ("/9", 9), ("/8", 8), ("/no-again", 11)])
@pytest.mark.parametrize("rote", [False, True])
def test_nwod(switch, again, rote):
    table = Table("nwod")
    for dice in (0, 1, 6):
        assert_matches(table, f"{switch}{'/rote' * rote} {dice}", nwod(dice, again, rote))


def test_nwod_modifiers():
    assert_matches(Table("nwod"), "/wp/spec wits+science", nwod(1 + 3 + 1 - 3))
    assert_matches(Table("nwod", untrained_penalties=False), " wits+science", nwod(1))


def v5(dice, hunger, needed, willpower):
    die = d10.map(lambda f: Vector((int(f >= 6), int(f == 10))))
    hungry = d10.map(lambda f: Vector((int(f >= 6), int(f == 10), int(f == 1))))
    red = min(dice, hunger)

    def many(count, one, size):
        return count @ one if count else icepool.Die([Vector((0,) * size)])

    def reroll(first):
        return many(min(3, dice - red - first[0]) * willpower, die, 2) + first

    def verdict(plain, reds):
        pairs = (plain[1] + reds[1]) // 2
        successes = plain[0] + reds[0] + 2 * pairs
        if successes < needed:
            return successes, "bestial_failure" if reds[2] else "failure"
        return successes, ("messy_critical" if reds[1] else "critical") if pairs else "success"

    return icepool.map(verdict, many(dice - red, die, 2).map(reroll), many(red, hungry, 3))


@pytest.mark.parametrize("hunger", [0, 2, 5])
def test_v5(hunger):
    table = Table("v5").sheet(Alice=f"template=vampire, hunger={hunger}")
    for (dice, needed), willpower in product([(1, 1), (4, 2), (9, 5)], [False, True]):
        oracle = v5(dice, hunger, needed, willpower)
        assert_matches(table, f"{'/wp' * willpower} {dice} vs {needed}", oracle)
    assert_matches(table, "/surge 4 vs 3", v5(5, hunger, 3, False))


def nocturne(modifier, difficulty, step=3, specialty=False):
    def verdict(face):
        if face == 1 and not specialty:
            return 0, "botch"
        over = face + min(25, modifier) - difficulty
        successes = (over // step + 1 if over >= 0 else 0) + 5 * (specialty and face == 20)
        return successes, "success" if successes else "failure"

    return d20.map(verdict)


def test_nocturne():
    table = Table("nocturne").sheet(Alice="occult=3")
    assert_matches(table, " 4", nocturne(4, 10))
    assert_matches(table, " 40 vs 35", nocturne(40, 35))
    assert_matches(table, " occult vs 12", nocturne(3, 17))
    assert_matches(table, "/spec occult vs 12", nocturne(3, 12, specialty=True))
    table = Table("nocturne", success_step=5, default_difficulty=14)
    assert_matches(table, " 4", nocturne(4, 14, step=5))


def test_the_largest_pool():
    assert_matches(Table(botch="never"), " 100 vs 10", classic_net(100, 10))


def classic_net(dice, target):
    net = dice @ d10.map(lambda face: (face >= target) - (face == 1))
    return net.map(lambda count: (count, "success") if count > 0 else (0, "failure"))
