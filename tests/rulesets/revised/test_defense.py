"""Defences, full defence and evasive action, and what position and numbers do to an attack."""

import pytest

from tests.rulesets.revised.ring import CRINOS, LUPUS, Ring, difficulty, pool, rolled


@pytest.mark.parametrize(
    ("ruleset", "weapon", "answer", "expected"),
    [
        ("revised", "", "dodge", (4, 5)),
        ("revised", "with spear", "dodge", (4, 5)),
        ("revised", "with bow", "dodge", (4, 9)),
        ("w20", "", "dodge", (6, 5)),
        ("w20", "with shotgun", "dodge", (6, 9)),
        ("w20", "", "block", (6, 5)),
        ("w20", "with sword", "parry with knife", (7, 5)),
    ],
)
def test_pools_and_difficulties(ruleset, weapon, answer, expected):
    assert rolled(Ring(ruleset).answer(answer, f" Bob {weapon}"), "defense") == [expected]


def test_the_texts_two_dodges():
    assert difficulty(Ring(bob=LUPUS).answer("dodge", "/kick Bob"), "defense") == 5
    assert difficulty(Ring(bob=CRINOS).answer("dodge", " Bob with shotgun=range 5"), "defense") == 9


@pytest.mark.parametrize(
    ("ruleset", "weapon", "answer", "hint"),
    [
        ("w20", "with sword", "block", "cannot be blocked"),
        ("revised", "", "parry with great sword", "Strength 3"),
        ("revised", "", "dodge with knife", "Only a parry"),
        ("revised", "", "take wp", "no options"),
    ],
)
def test_an_answer_that_will_not_do(ruleset, weapon, answer, hint):
    ring = Ring(ruleset, bob="str=2")
    ring.ask_bob(f" Bob {weapon}")
    assert hint in ring.refused(f"Bob> +combat/{answer}")


def test_defences_cost_this_rounds_action_then_the_next_and_then_there_are_none():
    ring = Ring()
    ring.do("Bob> +combat/defense dodge")
    result = ring.attack(" Bob with knife=flurry 3", attack=[1, 1, 1], defense=[1, 1])
    assert result.kinds == ["attack", "defense", "attack", "defense", "attack", "damage"]
    ring.act("pass")
    assert ring.turn() == (3, "Alice")


@pytest.mark.parametrize(
    ("sheet", "typed", "ability"),
    [
        ("martial-arts=5", " Bob", 5),
        ("kailindo=4", "/kick Bob", 4),
        (f"{CRINOS}, martial-arts=5", " Bob", 2),
        (f"{CRINOS}, kailindo=4", "/claw Bob", 4),
        ("template=vampire, martial-arts=5", "/bite Bob", 2),
    ],
)
def test_martial_arts_and_kailindo_stand_in_for_brawl(sheet, typed, ability):
    ring = Ring(alice=sheet)
    assert pool(ring.attack(typed)) == ring.total("Alice", "dexterity") + ability


def test_a_full_defence_meets_every_attack_with_a_die_fewer_each_time():
    ring = Ring("w20", others=("", ""))
    ring.act("full-defense")
    ring.do("Alice> +combat/defense dodge")
    made = [ring.attack(" Alice", by=name, attack=1, defense=1) for name in ("Bob", "Cy", "Di")]
    assert [rolled(result, "defense") for result in made] == [[(6, 5)], [(5, 5)], [(4, 5)]]
    assert (ring.turn(), ring.conditions("Alice")) == ((2, "Alice"), [])


def test_a_full_defence_can_be_taken_when_the_attack_comes():
    ring = Ring("w20")
    ring.ask_bob()
    ring.do("Bob> +combat/full-defense")
    assert rolled(ring.play("Bob> +combat/block", defense=1), "defense") == [(5, 5)]


def test_a_full_defence_is_made_even_when_nobody_is_asked():
    ring = Ring("w20", flow="free")
    ring.do("Bob> +combat/defense ask", "Bob> +combat/full-defense")
    assert ring.play("Alice> +combat/attack Bob", attack=1, defense=1).kinds[-1] == "defense"


@pytest.mark.parametrize(("ruleset", "dice"), [("revised", 2 + 1), ("w20", 2 + 3)])
@pytest.mark.parametrize(("evaded", "hit", "counter"), [(1, True, 6), (2, False, 6), (3, False, 5)])
def test_evasive_action(ruleset, dice, evaded, hit, counter):
    ring = Ring(ruleset)
    ring.act("evade")
    result = ring.attack(" Alice", by="Bob", attack=2, defense=evaded)
    assert (rolled(result, "defense"), "damage" in result.kinds) == ([(dice, 6)], hit)
    assert ring.conditions("Alice") == []
    assert [difficulty(ring.attack()), difficulty(ring.attack())] == [counter, 6]


def test_an_evasion_meets_only_the_first_attacker():
    ring = Ring(others=("",))
    ring.act("evade")
    result = ring.attack(" Alice=flurry 2", by="Bob", attack=[1, 1], defense=[1, 1])
    assert result.kinds.count("defense") == 2
    assert "defense" not in ring.attack(" Alice", by="Cy", attack=1).kinds


def test_a_declared_evasion_comes_before_a_faster_attack_but_is_no_answer():
    ring = Ring(flow="declared")
    ring.do("Bob> +combat/evade")
    assert ring.play("Alice> +combat/attack Bob", attack=1, defense=1).kinds[-1] == "defense"
    ring.do("Bob> +combat/defense ask", "Bob> +combat/pass")
    ring.play("Alice> +combat/attack Bob", attack=1)
    assert "answer first" in ring.refused("Bob> +combat/evade")


@pytest.mark.parametrize(
    ("mine", "theirs", "lost"),
    [
        ("", "sword", 1),
        ("with knife", "sword", 1),
        ("with sword", "staff", 1),
        ("with sword", "sword", 0),
        ("", "knife", 0),
        ("", "rifle", 0),
    ],
)
def test_shorter_reach_costs_a_die(mine, theirs, lost):
    result = Ring(bob=f"weapon={theirs}").attack(f" Bob {mine}")
    assert pool(result) == (7 if mine else 5) - lost


def test_w20_attackers_after_the_first_hit_more_easily_and_can_flank():
    ring = Ring("w20", others=("", ""))
    assert "2 attackers" in ring.denied("attack Bob=flank")
    assert difficulty(ring.attack(" Bob=rear")) == 6 - 1
    assert difficulty(ring.attack(" Bob=flank", by="Cy")) == 6 - 1 - 2
    assert difficulty(ring.attack(by="Di")) == 6 - 2
    assert difficulty(ring.attack()) == 6
