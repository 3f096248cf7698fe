"""Every condition, put on and lifted by the storyteller, and the ends of stuns and falls."""

import pytest

from mushbot.engine.rules.tables import CONDITIONS
from mushbot.rulesets.catalog import BOOKS
from tests.rulesets.revised.ring import Ring, difficulty, pool, rolled


def being_hit(ring):
    """The difficulty of hitting Bob, and the defences that he is offered."""
    result = ring.ask_bob()
    offered = [answer for answer in ("dodge", "block") if f"/{answer}" in result.public]
    ring.attempt("Bob> +combat/take")
    return difficulty(result), offered


def a_miss_lands(ring):
    return "damage" in ring.attack().kinds


def can(typed):
    return lambda ring: ring.reach("Bob").attempt(f"Bob> +combat/{typed}")["ok"]


def bobs_attack(typed):
    return lambda ring: rolled(ring.attack(f" Alice {typed}", by="Bob"))


def gets_a_turn(ring):
    ring.act("pass")
    return ring.turn()[1] == "Bob"


def defences_in_two_rounds(ring):
    ring.do("Bob> +combat/defense block")
    results = [ring.attack(" Bob=flurry 2", attack=[1, 1]) for _ in range(2)]
    return [size for result in results for size, _ in rolled(result, "defense")]


def evasions(ring):
    return [rolled(ring.attack(attack=1), "defense") for _ in range(2)]


UNHINDERED = (6, ["dodge", "block"])
# A condition, a way to see it, and what is seen with it and without.
EFFECTS = [
    ("stunned", being_hit, (4, []), UNHINDERED),
    ("stunned", gets_a_turn, False, True),
    ("blinded", being_hit, (6, []), UNHINDERED),
    ("blinded", bobs_attack(""), [(5, 8)], [(5, 6)]),
    ("prone", lambda ring: being_hit(ring.next_round()), (4, ["block"]), UNHINDERED),
    ("pinned", being_hit, (4, ["block"]), UNHINDERED),
    ("pinned", can("flee"), False, True),
    ("immobilized", a_miss_lands, True, False),
    ("immobilized", gets_a_turn, False, True),
    ("staked", a_miss_lands, True, False),
    ("held", being_hit, (4, ["block"]), UNHINDERED),
    ("held", can("escape"), True, False),
    ("crippled", can("attack/kick Alice"), False, True),
    ("disarmed", can("attack Alice with sword"), False, True),
    ("maimed", can("attack Alice with rifle"), False, True),
    ("maimed", can("attack Alice with knife=both"), False, True),
    ("bound", can("attack Alice with sword"), False, True),
    ("sideways", can("attack Alice"), False, True),
    ("evading", evasions, [[(3, 6)], [(3, 6)]], [[], []]),
    ("defending", defences_in_two_rounds, [5, 4, 5, 4], [5, 5, 5]),
    ("aiming", bobs_attack("with rifle"), [(9, 6)], [(8, 6)]),
    ("covered", lambda ring: difficulty(ring.attack(" Bob with rifle")), 8, 6),
]


@pytest.mark.parametrize(("name", "observe", "with_it", "without"), EFFECTS)
def test_a_condition_put_on_and_lifted_by_hand(name, observe, with_it, without):
    assert observe(Ring().put("Bob", name)) == with_it
    ring = Ring().put("Bob", name)
    ring.do(f"Sam> +combat/lift Bob={name}")
    assert observe(ring) == without


@pytest.mark.parametrize("ruleset", ["revised", "w20"])
@pytest.mark.parametrize("flow", ["turns", "declared", "free"])
def test_any_condition_can_be_put_on_for_two_rounds(ruleset, flow):
    ring = Ring(ruleset, flow=flow)
    for row in BOOKS[ruleset].rows(CONDITIONS).values():
        if not row.hidden:
            ring.put("Bob", f"{row.name}, 2").next_round()
            assert row.name in ring.conditions("Bob")
            assert row.name not in ring.next_round().conditions("Bob")


@pytest.mark.parametrize("by_hand", [False, True])
def test_the_revised_prone_are_pinned_once_they_have_no_action_to_stand_with(by_hand):
    ring = Ring(others=("", ""))
    ring.do("Sam> +init/set Bob=1")
    if by_hand:
        ring.put("Bob", "prone")
    else:
        ring.attack("/sweep Bob", attack=1)
    ring.do("Bob> +combat/defense block")
    assert difficulty(ring.attack(by="Cy", attack=1, defense=1)) == 6
    assert difficulty(ring.attack(by="Di")) == 4
    assert difficulty(ring.attack()) == 4


def test_being_stunned_and_held_is_no_worse_than_either():
    assert difficulty(Ring().put("Bob", "held").put("Bob", "stunned").attack()) == 4


def test_a_hold_that_nobody_keeps_up_breaks_on_one_success():
    ring = Ring().put("Bob", "held")
    assert ring.act("escape", by="Bob", action=1).kinds == ["action"]
    assert ring.conditions("Bob") == []


@pytest.mark.parametrize(("ruleset", "levels"), [("revised", 4), ("w20", 3)])
@pytest.mark.parametrize("flow", ["declared", "free"])
def test_a_stun_cancels_a_declared_action_and_no_more(ruleset, levels, flow):
    ring = Ring(ruleset, bob="sta=3", flow=flow)
    ring.do("Bob> +combat/attack Alice")
    result = ring.play("Alice> +combat/attack Bob", attack=1, damage=levels)
    assert (pool(result), ring.show()["round"], ring.conditions("Bob")) == (5, 2, [])


def test_sensing_lets_the_blind_make_one_attack_unhindered():
    ring = Ring("w20").put("Alice", "blinded")
    ring.act("sense", action=1)
    assert [difficulty(ring.attack()), difficulty(ring.attack())] == [6, 8]


def test_what_a_fight_put_on_ends_with_it():
    ring = Ring(bob="weapon=knife")
    for typed, successes in (("disarm", 4), ("sweep", 1), ("grapple", 1)):
        ring.attack(f"/{typed} Bob", attack=successes)
    assert ring.conditions("Bob") == ["disarmed", "held", "prone"]
    ring.do("Sam> +combat/stop")
    assert ring.conditions("Bob") == []
