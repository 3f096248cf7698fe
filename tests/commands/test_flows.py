"""The declared and free flows, and keeping any flow moving."""

import pytest

from tests.harness import Table

HIT = "! dice attack 8 8 2 ..."
MISS = "! dice attack 2 ..."
HARMLESS = "! dice damage 2 ..."
FIGHTER = "str=2, dex=3, sta=3, brawl=2, dodge=2, athletics=2, willpower=3"


def fight(flow, ruleset="revised", **rules):
    table = Table(ruleset, flow=flow, **rules).sheet(Alice=FIGHTER, Bob=FIGHTER, Cy=FIGHTER)
    return table.fight("Alice", "Bob", "Cy")


def attackers(result):
    return [roll["who"] for roll in result["rolls"] if roll["kind"] == "attack"]


def test_the_slowest_declares_first_and_the_fastest_acts_first():
    table = fight("declared")
    assert table.turn() == (1, "Cy")
    assert table.do("Cy> +combat/attack/kick Alice")["rolls"] == []
    assert "declared kick on Alice" in table.do("Bob> +combat").text
    table.do("Bob> +combat/attack Cy", MISS, MISS, MISS)
    assert attackers(table.do("Alice> +combat/attack Bob")) == ["Alice", "Bob", "Cy"]
    assert table.turn() == (2, "Cy")


def test_a_defence_aborts_the_declared_action():
    table = fight("declared")
    table.do("Cy> +combat/pass", "Bob> +combat/attack Alice", HIT, "Alice> +combat/attack Bob")
    result = table.do("! dice defense 9 ...", "! restart", "Bob> +combat/dodge")
    assert result.kinds == ["defense"]
    assert table.turn() == (2, "Cy")


def test_taking_the_hit_keeps_the_declared_action():
    table = fight("declared")
    table.do("Cy> +combat/pass", "Bob> +combat/attack Alice", HIT, "Alice> +combat/attack Bob")
    assert attackers(table.do(HARMLESS, MISS, "Bob> +combat/take")) == ["Bob"]


def test_a_declared_defence_is_made_unasked():
    table = fight("declared")
    table.do("Cy> +combat/pass", "Bob> +combat/block", HIT, "! dice defense 9 ...")
    assert table.do("Alice> +combat/attack Bob").kinds == ["attack", "defense"]
    assert table.do("Cy> +combat/pass")["ok"]
    assert table.turn() == (2, "Bob")


def test_an_action_that_has_become_impossible_lapses():
    table = fight("declared")
    table.do("Cy> +combat/attack Bob", "Bob> +combat/pass", "Sam> +hurt Bob=8l")
    result = table.do("Alice> +combat/pass")
    assert "Cy's action can no longer be taken" in result.public
    assert (result["rolls"], table.turn()) == ([], (2, "Cy"))


def test_someone_who_falls_before_acting_does_not_act():
    table = fight("declared")
    table.do("Cy> +combat/attack Bob", "Sam> +hurt Cy=7b", "Bob> +combat/pass")
    assert table.do("Alice> +combat/pass")["rolls"] == []


def test_a_joiner_in_mid_round_is_not_skipped():
    table = fight("declared")
    table.do("Cy> +combat/pass", "Bob> +combat/pass", HIT, "Alice> +combat/attack Bob")
    table.do("! players Di", "Sam> +init/set Di=1", HARMLESS, "Bob> +combat/take")
    assert table.turn() == (1, "Di")


def test_the_storyteller_can_let_someone_declare_again():
    table = fight("declared")
    table.do("Cy> +combat/attack Bob", "Sam> +combat/reopen Cy")
    assert table.turn() == (1, "Cy")


def test_a_free_round_takes_declarations_in_any_order_and_is_one_block():
    table = fight("free")
    table.do("Bob> +combat/defense dodge", "Bob> +combat/attack Alice", "Alice> +combat/pass")
    table.do("Alice> +combat/attack Cy", HIT, HARMLESS, MISS, HIT, "! dice defense 9 ...")
    assert "Waiting for Cy" in table.do("Bob> +combat").text
    result = table.do("Cy> +combat/attack Bob")
    assert result.kinds == ["attack", "damage", "attack", "attack", "defense"]
    assert attackers(result) == ["Alice", "Bob", "Cy"]
    assert len(result["messages"]) == 1
    assert table.show()["round"] == 2


def test_free_actions_stand_but_willpower_is_spent_once():
    table = fight("free")
    table.do("Alice> +combat/attack Bob=wp", "Bob> +combat/attack Alice", MISS, HARMLESS, MISS)
    table.do("Cy> +combat/pass", "Bob> +combat/again", MISS, MISS)
    assert attackers(table.do("Sam> +combat/round")) == ["Alice", "Bob"]
    assert table.show("Alice")["pools"]["willpower"] == 2
    assert table.show()["round"] == 3


def test_a_standing_action_that_has_become_impossible_is_cleared():
    table = fight("free")
    table.do(
        "Alice> +combat/attack Bob with rifle", "Bob> +combat/pass", HIT, "! dice damage 9 ..."
    )
    assert "Alice's action no longer stands" in table.do("Cy> +combat/pass").public
    assert "no standing action" in table.refused("Alice> +combat/again")


@pytest.mark.parametrize("flow", ["turns", "declared", "free"])
def test_the_storyteller_can_force_the_round(flow):
    table = fight(flow)
    assert "Ask Sam" in table.refused("Alice> +combat/round")
    table.do("Sam> +combat/round")
    assert table.show()["round"] == 2


@pytest.mark.parametrize("flow", ["turns", "declared", "free"])
def test_the_storyteller_can_skip_whoever_holds_things_up(flow):
    table = fight(flow)
    for _ in range(3):
        assert table.show()["round"] == 1
        table.do(f"Sam> +combat/skip {table.show()['turn']}")
    assert table.show()["round"] == 2


@pytest.mark.parametrize("flow", ["declared", "free"])
def test_a_fight_in_which_nobody_can_act_stands_still(flow):
    table = fight(flow)
    table.do(*(f"Sam> +hurt {name}=7b" for name in ("Alice", "Bob", "Cy")))
    assert table.turn() == (1, None)
    table.do("Sam> +heal Bob=7b")
    assert table.turn() == (1, "Bob")


def test_guarding_in_a_free_round_is_a_defence_and_passing_is_not():
    table = fight("free")
    table.do("Alice> +combat/attack Bob", "Bob> +combat/guard", HIT, "! dice defense 9 ...")
    assert table.do("Cy> +combat/pass").kinds == ["attack", "defense"]
    table.do("Alice> +combat/again", "Bob> +combat/pass", HIT, HARMLESS)
    assert table.do("Cy> +combat/pass").kinds == ["attack", "damage"]


@pytest.mark.parametrize(
    ("flow", "who", "typed", "shown"),
    [
        ("free", "Bob", "pass", "declared pass"),
        ("free", "Bob", "guard", "declared guard"),
        ("turns", "Alice", "guard", "guarding"),
    ],
)
def test_the_order_tells_a_pass_from_a_guard(flow, who, typed, shown):
    table = fight(flow)
    table.do(f"{who}> +combat/{typed}")
    assert shown in table.do("Cy> +combat").text


def test_a_free_blow_lands_on_the_fallen_only_if_it_was_meant_to():
    table = fight("free")
    table.do("Bob> +hurt 6l", "Alice> +combat/attack Bob", "Cy> +combat/attack Bob")
    table.do(HIT, "! dice damage 9 2 ...", "! dice soak 2 ...")
    assert attackers(table.do("Bob> +combat/pass")) == ["Alice"]
    table.do("Cy> +combat/attack Bob", HIT, HARMLESS)
    assert attackers(table.do("Alice> +combat/pass")) == ["Cy"]
