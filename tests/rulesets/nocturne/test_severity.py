import pytest

from tests.rulesets.nocturne.duel import Duel

KILLER = "dex=5, melee=5"


def overkill(duel, target="Bob", who="Alice"):
    """Eight successes with a sword at the arm, against six health."""
    duel.blow(f" {target} with sword=arm", 18, "dodge", 2, who, target)
    found = duel.show(target)
    return duel.wounds(target), found["conditions"], found["dead"]


MAIMED = ({"lethal": 6}, ["unconscious", "arm-disabled"], False)
SPARED = ({"bashing": 5}, [], False)


@pytest.mark.parametrize(
    ("level", "result"),
    [
        ("spar", SPARED),
        ("knockout", ({"lethal": 6}, ["unconscious"], False)),
        ("maim", MAIMED),
        ("death", ({"lethal": 6}, ["unconscious"], True)),
    ],
)
def test_each_severity_limits_the_same_blow(level, result):
    assert overkill(Duel(KILLER).agree(level)) == result


def test_the_default_is_a_house_rule_that_stops_short_of_death():
    assert overkill(Duel(KILLER)) == MAIMED
    assert overkill(Duel(KILLER, default_severity="spar")) == SPARED
    Duel().refused("Sam> +rules/scene default_severity=death")


def test_death_needs_everyone_to_type_it():
    duel = Duel(KILLER)
    duel.do("Alice> +combat/severity death")
    assert "severity death" in duel.refused("Bob> +combat/agree")
    assert overkill(duel) == MAIMED


def test_bashing_or_an_exact_knockout_never_kills():
    duel = Duel("str=5, brawl=5").agree("death")
    duel.blow(" Bob", 20, "dodge", 2)
    assert not duel.show("Bob")["dead"]
    duel = Duel().agree("death")
    duel.blow(" Bob with knife", 19, "dodge", 2)
    assert (duel.wounds("Bob"), duel.show("Bob")["dead"]) == ({"lethal": 6}, False)


def test_one_fighter_cannot_undo_an_agreement():
    duel = Duel(KILLER)
    duel.do("Alice> +combat/severity spar", "Bob> +combat/agree", "Alice> +combat/severity maim")
    assert "Proposed: maim" in duel.do("Bob> +combat/severity").text
    assert overkill(duel) == SPARED


def test_a_newcomer_is_told_and_neither_kills_nor_dies_unasked():
    duel = Duel(KILLER).sheet(Cy=KILLER).agree("death")
    assert "severity is death" in duel.do("Cy> +combat/join").public
    assert overkill(duel, "Bob", "Cy") == MAIMED
    duel.do("Sam> +sheet/set Cy/dex=1")
    assert overkill(duel, "Cy") == MAIMED


def test_a_newcomer_is_held_to_a_spar():
    duel = Duel(KILLER).agree("spar")
    duel.do("Cy> +combat/join")
    assert overkill(duel, "Cy") == SPARED


def test_staff_can_rule_but_a_storyteller_cannot_and_it_ends_with_the_fight():
    duel = Duel(KILLER)
    duel.do("Sam> +combat/severity spar")
    assert overkill(duel) == SPARED
    duel.do("Sam> +combat/stop", "Bob> +heal all", "Cy> +combat/start")
    duel.do("Sam> +init/set Alice=9", "Sam> +init/set Bob=5")
    duel.refused("Cy> +combat/severity death")
    assert overkill(duel) == MAIMED


def test_the_basic_handicap_leaves_attribute_and_skill():
    duel = Duel("template=vampire, dex=2, melee=1, celerity=3, attack bonus=2")
    assert duel.do("Alice> +combat/handicap basic").public == ""
    assert "handicap" in duel.refused("Alice> +combat/attack Bob=power 2")
    assert "handicap" in duel.refused("Alice> +combat/attack/claw Bob")
    assert duel.blow(" Bob with sword", 2, "dodge", 20)[0].roll("attack")["pool"] == 3
    duel.do("Alice> +combat/handicap off")
    assert duel.blow(" Bob with sword", 2)[0].roll("attack")["pool"] == 10


@pytest.mark.parametrize("ending", ["Sam> +combat/stop", "Bob> +combat/handicap off"])
def test_without_immunity_bullets_seem_to_wound(ending):
    duel = Duel(Bob="template=vampire")
    duel.do("Bob> +combat/handicap no-immunity")
    duel.blow(" Bob with pistol", 16, "dodge", 10)
    assert duel.wounds("Bob") == {"lethal": 3}
    assert "handicap" in duel.refused("Bob> +heal 1l")
    assert "real wounds" not in duel.do(ending).public
    assert duel.wounds("Bob") == {"bashing": 2}
