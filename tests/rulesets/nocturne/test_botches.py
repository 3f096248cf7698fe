import pytest

from tests.rulesets.nocturne.duel import Duel


@pytest.mark.parametrize("attack", [" Bob", "/throw Bob"])
def test_a_brawl_or_thrown_botch_hurts_and_costs_one_on_the_next_roll(attack):
    duel = Duel()
    duel.blow(attack, 1)
    assert (duel.wounds("Alice"), duel.wounds("Bob")) == ({"bashing": 1}, {})
    _, answer = duel.blow(" Alice", 2, "dodge", 20, who="Bob", target="Alice")
    assert answer.roll("defense")["pool"] == 0
    assert duel.blow(" Bob", 5)[0].roll("attack")["pool"] == 1


@pytest.mark.parametrize(
    ("weapon", "condition", "remedy"), [("sword", "disarmed", "pick-up"), ("bow", "jammed", "fix")]
)
def test_a_weapon_botch_costs_a_turn(weapon, condition, remedy):
    duel = Duel()
    duel.blow(f" Bob with {weapon}", 1)
    assert (duel.conditions("Alice"), duel.wounds("Alice")) == ([condition], {})
    assert remedy in duel.turn_of("Alice").refused(f"Alice> +combat/attack Bob with {weapon}")
    duel.blow(" Bob with knife", 2, "dodge", 20)
    duel.turn_of("Alice").do(f"Alice> +combat/{remedy}")
    assert duel.turn() == (3, "Bob")
    assert duel.blow(f" Bob with {weapon}", 5)[0].kinds == ["attack"]


@pytest.mark.parametrize(
    ("answer", "condition"),
    [("dodge", "prone"), ("brace", "prone"), ("parry", "disarmed"), ("block", "pained")],
)
def test_a_defence_botch_keeps_its_total_and_adds_one(answer, condition):
    duel = Duel(Bob="weapon=axe")
    duel.blow(" Bob", 5, answer, 1)  # 6 against 2
    assert (duel.wounds("Bob"), duel.conditions("Bob")) == ({"bashing": 3}, [condition])


def test_a_defence_botch_costs_one_even_on_a_miss():
    duel = Duel(Bob="dex=5, athletics=5")
    duel.blow(" Bob with knife", 2, "dodge", 1)
    assert duel.wounds("Bob") == {"lethal": 1}


def test_but_none_against_an_attack_with_no_damage():
    duel = Duel()
    duel.blow("/grapple Bob", 5, "dodge", 1)
    assert (duel.wounds("Bob"), duel.conditions("Bob")) == ({}, ["prone", "immobilized"])


def test_only_the_first_botch_counts():
    duel = Duel("str=5, brawl=5")
    duel.do("Bob> +combat/defense dodge")
    duel.blow(" Bob", 1, against=1)
    assert (duel.wounds("Bob"), duel.conditions("Bob")) == ({}, [])
    assert duel.wounds("Alice") == {"bashing": 1}


def test_in_a_touch_the_first_botch_is_the_defenders():
    duel = Duel()
    _, answer = duel.blow("/touch Bob", 1, "dodge", 1)
    assert "touch lands" in answer.public
    assert (duel.wounds("Bob"), duel.conditions("Bob"), duel.wounds("Alice")) == ({}, ["prone"], {})


def test_a_botch_destroys_an_improvised_weapon():
    duel = Duel("melee=1")
    duel.do("! dice improvise 15", "Alice> +combat/improvise")
    duel.blow("/melee Bob", 1)
    assert duel.conditions("Alice") == []
    duel.turn_of("Alice").refused("Alice> +combat/attack Bob with improvised")


def test_prone_halves_the_modifier_rounding_up_before_the_cap():
    duel = Duel("str=3, brawl=2")
    duel.do("Sam> +combat/condition Alice=prone")
    assert duel.blow(" Bob", 2, "dodge", 20)[0].roll("attack")["pool"] == 3
    assert duel.blow(" Bob=+35", 2, "dodge +25", 20)[0].roll("attack")["pool"] == 20
    assert "prone" in duel.turn_of("Alice").refused("Alice> +combat/retreat")
    duel.do("Alice> +combat/stand")
    assert (duel.conditions("Alice"), duel.turn()) == ([], (3, "Bob"))


@pytest.mark.parametrize(
    ("condition", "pool"), [("blinded", -2), ("pained", 0), ("ill-armed", -9), ("taunted", 2)]
)
def test_conditions_work_when_added_by_hand(condition, pool):
    duel = Duel("brawl=2" if condition == "taunted" else "")
    duel.do(f"Sam> +combat/condition Alice={condition}")
    assert duel.blow(" Bob", 5)[0].roll("attack")["pool"] == pool


@pytest.mark.parametrize(
    ("condition", "weapon"), [("disarmed", "axe"), ("jammed", "rifle"), ("out-of-ammo", "smg")]
)
def test_one_added_by_hand_covers_every_such_weapon(condition, weapon):
    duel = Duel()
    duel.do(f"Sam> +combat/condition Alice={condition}")
    assert "takes your turn" in duel.refused(f"Alice> +combat/attack Bob with {weapon}")
