"""Death's door, agreed severity, and slips."""

import pytest

from mushbot.rulesets.catalog import BOOKS
from tests.harness import Table
from tests.rights.test_storytellers import told

KILLS_BY_HAND = ["revised", "w20", "nwod"]


def fight(ruleset="revised", **rules):
    """Cy runs it, and Alice, who is strong, goes first."""
    table = Table(ruleset, **rules).sheet(Alice="str=5, dex=5, brawl=5")
    table.do("Cy> +combat/start", "Alice> +combat/join", "Bob> +combat/join")
    table.do("Cy> +init/set Alice=90", "Cy> +init/set Bob=80")
    table.attempt("Bob> +combat/defense take")
    return table


def agree(table, level):
    table.do(f"Alice> +combat/severity {level}", f"Bob> +combat/severity {level}")
    return table


def beat(table, blows):
    for _ in range(blows):
        table.attempt("Alice> +combat/attack Bob with sword=+20")
        table.attempt("Bob> +combat/pass")


@pytest.mark.parametrize("ruleset", KILLS_BY_HAND)
@pytest.mark.parametrize("typed", ["Bob> +combat/confirm", "Sam> +combat/confirm Bob"])
def test_a_player_stops_at_deaths_door_until_they_or_staff_confirm(ruleset, typed):
    table = fight(ruleset, death="confirm")
    assert "death's door" in told(table.do("Cy> +hurt Bob=30a"), "Sam")
    for other in ("Cy> +combat/confirm Bob", "Cy> +combat/as Bob=confirm", "Bob> +combat/agree"):
        table.refused(other)
    table.do("Cy> +hurt Bob=30a", "Cy> +combat/stop", "! restart", "! wait 400d")
    assert "death's door" in table.refused("Bob> +heal all")
    assert (table.show("Bob")["dead"], sum(table.wounds("Bob").values()) > 0) == (False, True)
    assert "Bob is dead" in table.do(typed).public
    assert table.show("Bob")["dead"]


def test_every_way_to_die_stops_at_the_door():
    v5 = fight("v5", death="confirm")
    v5.do(
        "Cy> +combat/condition Bob=vulnerable", "Alice> +combat/attack/decisive Bob=outcome death"
    )
    nocturne = agree(fight("nocturne", death="confirm"), "death")
    beat(nocturne, 3)
    garou = fight(death="confirm", shifter_overflow="rage").sheet(Bob="template=garou")
    garou.do("Cy> +hurt Bob=9a")
    for table in (v5, nocturne, garou):
        assert not table.show("Bob")["dead"]
        table.refused("Bob> +combat/pass")
        table.do("Bob> +combat/confirm death")
        assert table.show("Bob")["dead"]


@pytest.mark.parametrize("typed", ["Cy> +heal Bob=1a", "Cy> +combat/undo"])
def test_the_storyteller_can_spare_someone_at_the_door(typed):
    table = fight(death="confirm")
    table.do("Cy> +hurt Bob=30a", typed)
    table.refused("Bob> +combat/confirm")


def test_an_npc_dies_by_the_dice():
    table = fight(death="confirm")
    table.do("Cy> +combat/npc thug", "Cy> +hurt Thug=30a")
    assert table.show("Thug")["dead"]


@pytest.mark.parametrize("ruleset", BOOKS)
def test_a_spar_does_only_the_lightest_damage_and_drops_nobody(ruleset):
    table = agree(fight(ruleset), "spar")
    beat(table, 8)
    boxes, lightest = table.show("Bob")["health"]["boxes"], BOOKS[ruleset].health.kinds[0]
    assert table.wounds("Bob") == {lightest: boxes - 1}


@pytest.mark.parametrize("ruleset", BOOKS)
def test_a_knockout_drops_but_never_kills(ruleset):
    table = agree(fight(ruleset), "knockout")
    beat(table, 8)
    table.do("Cy> +hurt Bob=30a", "Cy> +combat/stop")
    table.attempt("Bob> +sheet/set wits=2")
    bob = table.show("Bob")
    assert (bob["dead"], sum(table.wounds("Bob").values())) == (False, bob["health"]["boxes"])


def test_one_players_wish_binds_nobody_and_undo_unmakes_no_agreement():
    table = fight()
    table.do("Bob> +combat/severity knockout")
    assert "Severity is death" in table.do("Bob> +combat/severity").text
    table.do("Alice> +combat/agree", "Cy> +combat/undo", "Cy> +hurt Bob=30a")
    assert not table.show("Bob")["dead"]


def test_no_undo_asks_for_a_severity_in_a_players_name():
    table = fight()
    table.do("Cy> +hurt Bob=1b", "Bob> +combat/severity spar", "Sam> +combat/severity knockout")
    table.do("Sam> +combat/undo")
    assert "Proposed" not in table.do("Alice> +combat/severity").text
    table.do("Sam> +combat/undo")
    assert not table.wounds("Bob")


def test_an_undo_leaves_a_request_for_a_severity_standing():
    table = fight()
    table.do("Cy> +hurt Bob=1b", "Bob> +combat/severity spar", "Cy> +combat/undo")
    assert not table.wounds("Bob")
    assert "Proposed: spar" in table.do("Alice> +combat/severity").text


@pytest.mark.parametrize("going", ["Bob> +combat/leave", "Cy> +init/remove Bob"])
def test_a_severity_can_be_agreed_once_whoever_held_it_up_has_gone(going):
    table = fight()
    table.do("Cy> +combat/join", "Alice> +combat/severity spar", "Cy> +combat/agree")
    assert "already" in table.refused("Alice> +combat/agree")
    assert "Nobody is left against severity spar: +combat/agree" in table.do(going).public
    assert "Nobody is left" not in table.do("Cy> +combat/npc thug", "Cy> +init/remove Thug").text
    table.do("Alice> +combat/agree")
    assert "Severity is spar" in table.do("Alice> +combat/severity").text
    assert "already" in table.refused("Alice> +combat/agree")


def test_a_decisive_attack_keeps_to_the_severity():
    table = agree(fight("v5"), "knockout")
    table.do("Cy> +combat/condition Bob=vulnerable")
    for outcome in ("death", "injury"):
        assert "knockout" in table.refused(f"Alice> +combat/attack/decisive Bob=outcome {outcome}")


@pytest.mark.parametrize("levels", [3, 10])
def test_your_own_hurt_can_be_taken_back_in_public_for_five_minutes(levels):
    table = Table()
    table.do("Sam> +sheet/lock Bob", f"Bob> :jokes that a truck would be +hurt {levels}l")
    assert "+combat/undo" in table.refused("Bob> +heal all")
    table.refused("Alice> +combat/undo")
    assert "takes back" in table.do("! wait 4m", "Bob> +combat/undo").public
    assert (table.wounds("Bob"), table.show("Bob")["dead"]) == ({}, False)
    table.do("Bob> +hurt 1l", "! wait 6m")
    table.refused("Bob> +combat/undo")


def test_a_fighter_takes_back_only_their_own_hurt():
    table = fight()
    table.do("Bob> +hurt 2l", "Bob> +combat/undo", "Cy> +hurt Bob=1l")
    table.refused("Bob> +combat/undo")
    assert table.wounds("Bob") == {"lethal": 1}


@pytest.mark.parametrize(
    ("pose", "counts"),
    [
        ("jokes that a truck would be +hurt 1l", False),
        ("explains the syntax, e.g. +hurt 1l", False),
        ("trails off... +hurt 1l", False),
        ("(ooc: you would type +hurt 1l)", False),
        ("falls. +hurt 1l", True),
        ('cries "No!" +hurt 1l', True),
        ("falls (+hurt 1l) and rises", True),
        ("falls << +hurt 1l >> and rises", True),
        ("falls%r%t+hurt 1l", True),
        ("+hurt 1l", True),
    ],
)
def test_under_sentence_a_command_must_begin_one_or_stand_in_brackets(pose, counts):
    table = Table(in_poses="sentence")
    table.do(f"Bob> :{pose}")
    assert bool(table.wounds("Bob")) == counts


def test_a_roll_counts_anywhere_and_staff_can_change_the_rule_at_once():
    table = Table()
    table.do("Sam> +rules/set in_poses=sentence", "Sam> +mushbot/verb roll=dice")
    assert table.do("Bob> :leaps and +dice 3").kinds == ["roll"]
    assert table.do("Bob> :leaps and +hurt 3")["messages"] == []
