"""The Gauntlet, and crossing it."""

import pytest

from tests.harness import Table
from tests.rulesets.revised.ring import BOTCH, WEREWOLF, Ring, difficulty, rolled

MAGE = "template=mage, arete=4, spirit=3"


def at_peace(**sheets):
    ring = Ring(**{"alice": WEREWOLF, **sheets})
    ring.do("Sam> +combat/stop")
    return ring


def step(ring, successes, kind="gnosis"):
    return ring.play("Alice> +shift/sideways", **{kind: successes})


@pytest.mark.parametrize(
    ("typed", "rating"),
    [
        *(("science lab", 9), ("inner city", 8), ("most places", 7), ("rural", 6)),
        *(("deep wilderness", 5), ("caern", 4), ("powerful caern", 3), ("greatest", 2)),
        *(("5", 5), ("none", 6)),
    ],
)
def test_staff_set_a_rooms_gauntlet(tmp_path, typed, rating):
    table = Table(path=tmp_path / "db", usual_gauntlet=6).sheet(Alice=WEREWOLF)
    assert "staff" in table.refused(f"Alice> +rules/gauntlet {typed}")
    table.do("Sam> +rules/gauntlet 9", f"Sam> +rules/gauntlet {typed}", "! restart")
    assert rolled(table.do("Alice> +shift/sideways"), "gnosis") == [(3, rating)]


@pytest.mark.parametrize(("successes", "seconds"), [(1, 300), (2, 30)])
def test_few_successes_take_time(successes, seconds):
    ring = at_peace()
    step(ring, successes)
    ring.do(f"! wait {seconds - 1}s")
    assert ring.conditions("Alice") == ["crossing"]
    ring.do("! wait 1s")
    assert ring.conditions("Alice") == ["sideways"]
    step(ring, 3)
    assert ring.conditions("Alice") == []


def test_in_a_fight_thirty_seconds_are_five_turns():
    ring = Ring(alice=WEREWOLF)
    step(ring, 2)
    ring.do("! wait 1h", *["Bob> +combat/pass"] * 5)
    assert (ring.turn(), ring.conditions("Alice")) == ((6, "Alice"), ["sideways"])
    assert "other side" in ring.denied("attack Bob")


def test_a_crossing_goes_on_after_the_fight_or_is_given_up():
    ring = Ring(alice=WEREWOLF, bob=WEREWOLF)
    step(ring, 1)
    ring.play("Bob> +shift/sideways", gnosis=1)
    ring.do("Bob> +shift/sideways", "Sam> +combat/stop", "! wait 5m")
    assert (ring.conditions("Alice"), ring.conditions("Bob")) == (["sideways"], [])


def test_each_retry_is_two_harder_for_an_hour():
    ring = at_peace()
    assert [difficulty(step(ring, 0), "gnosis") for _ in range(3)] == [7, 9, 10]
    ring.do("! wait 1h")
    assert difficulty(step(ring, 0), "gnosis") == 7


def test_a_botch_leaves_them_stuck_for_an_hour():
    ring = Ring(alice=WEREWOLF)
    step(ring, BOTCH)
    assert "stuck" in ring.denied("attack Alice", by="Bob")
    ring.do("Sam> +combat/stop")
    assert "stuck" in ring.refused("Alice> +shift/sideways")
    ring.do("! wait 1h")
    assert ring.conditions("Alice") == []


@pytest.mark.parametrize(("successes", "shared"), [(3, ["sideways"]), (BOTCH, ["stuck"])])
def test_an_opener_takes_only_packmates_who_follow(successes, shared):
    ring = at_peace(bob=WEREWOLF, others=(WEREWOLF, f"{WEREWOLF}, pack=Claws"))
    ring.do("Bob> +shift/follow Alice", "Di> +shift/follow Alice")
    assert step(ring, successes).kinds == ["gnosis"]
    assert [ring.conditions(name) for name in ("Alice", "Bob", "Cy", "Di")] == [
        *(shared, shared, [], [])
    ]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("template=mortal", "cannot"),
        ("template=vampire", "cannot"),
        ("template=bastet, gnosis=3", "Gift"),
        ("template=garou", "no Gnosis"),
        (f"{MAGE}, spirit=2", "Spirit 3"),
    ],
)
def test_who_cannot_cross(sheet, cause):
    assert cause in at_peace(alice=sheet).refused("Alice> +shift/sideways")


def test_a_bastet_with_the_gift_can():
    ring = at_peace(alice="template=bastet, gnosis=3, umbral-gift=1")
    step(ring, 3)
    assert ring.conditions("Alice") == ["sideways"]


@pytest.mark.parametrize(("spirit", "bob_is"), [(3, []), (4, ["sideways"])])
def test_a_mage_crosses_by_arete_and_with_spirit_4_takes_anyone(spirit, bob_is):
    ring = at_peace(alice=f"{MAGE}, spirit={spirit}")
    ring.do("Bob> +shift/follow Alice")
    assert rolled(step(ring, 3, "arete"), "arete") == [(4, 7)]
    assert (ring.conditions("Alice"), ring.conditions("Bob")) == (["sideways"], bob_is)


@pytest.mark.parametrize(
    ("spirit", "in_umbra", "soak"), [(1, True, [(4, 6)]), (0, True, [(4, 8)]), (3, False, [])]
)
def test_a_mage_soaks_with_arete_in_the_umbra(spirit, in_umbra, soak):
    ring = Ring(bob=f"{MAGE}, spirit={spirit}")
    if in_umbra:
        ring.put("Alice", "sideways").put("Bob", "sideways")
    assert rolled(ring.attack(" Bob with knife", attack=1, damage=1), "soak") == soak


def test_a_blindsider_who_is_slow_to_cross_loses_the_attack():
    ring = Ring("w20", alice=WEREWOLF, others=(WEREWOLF,)).put("Cy", "sideways")
    ring.attack("/blindsiding Bob")
    assert ring.attack(by="Cy", gnosis=2).kinds == ["gnosis"]
    assert ring.conditions("Cy") == ["crossing", "sideways"]
