"""Leaving a fight and joining it again is no new fight."""

import pytest

from tests.harness import Table

RULESETS = ["revised", "w20", "nwod", "cofd", "v5", "nocturne"]
OUT_AND_IN = "Alice> +combat/leave\n! restart\nAlice> +combat/join"
WEREWOLF = "template=werewolf, stamina=3, primal-urge=2"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_condition_comes_back_with_its_bearer_and_ends_with_the_fight(ruleset):
    table = Table(ruleset).fight("Bob", "Alice")
    table.do("Sam> +sheet/lock Alice", "Sam> +combat/condition Alice=disarmed")
    table.do("Alice> +combat/leave")
    assert not table.show("Alice")["conditions"]
    table.do("! restart", "Alice> +combat/join")
    assert table.show("Alice")["conditions"] == ["disarmed"]
    table.do("Sam> +combat/lift Alice=disarmed", OUT_AND_IN)
    assert not table.show("Alice")["conditions"]
    table.do("Sam> +combat/condition Alice=disarmed", "Alice> +combat/leave", "Sam> +combat/stop")
    assert not table.fight("Alice").show("Alice")["conditions"]


@pytest.mark.parametrize(("rounds", "left"), [(1, []), (2, ["prone"])])
def test_rounds_count_on_while_they_are_away(rounds, left):
    table = Table().fight("Bob", "Cy", "Alice")
    table.do(f"Sam> +combat/condition Alice=prone, {rounds}", "Alice> +combat/leave")
    table.do("Bob> +combat/pass", "Cy> +combat/pass", "Alice> +combat/join")
    assert table.show("Alice")["conditions"] == left


def test_gauru_comes_once_in_a_fight():
    table = Table("cofd").sheet(Alice=WEREWOLF).fight("Alice", "Bob")
    table.do("Alice> +shift gauru", OUT_AND_IN)
    assert "once in a fight" in table.refused("Alice> +shift gauru")
    table.do("Alice> +combat/leave", "Alice> +shift gauru", "Alice> +combat/join")
    assert table.show("Alice")["form"] == "dalu"


def test_death_rage_goes_on():
    table = Table("nwod").sheet(Alice=WEREWOLF).fight("Alice", "Bob")
    table.do("! dice rage 2 ...", "Alice> +roll/death-rage", OUT_AND_IN)
    assert table.show("Alice")["form"] == "gauru"
    assert "death-rage" in table.show("Alice")["conditions"]


def test_willpower_is_risked_once_a_scene():
    table = Table("nwod").sheet(Alice="template=hunter, resolve=3").fight("Alice", "Bob")
    table.do("Alice> +roll/risk 3", "Alice> +combat/pass", "Bob> +combat/pass", OUT_AND_IN)
    assert "once a scene" in table.refused("Alice> +roll/risk 3")


def test_celerity_works_once_a_round():
    table = Table().sheet(Alice="template=vampire, generation=8, celerity=2").fight("Alice", "Bob")
    table.do("Alice> +combat/celerity", OUT_AND_IN)
    assert "once a round" in table.refused("Alice> +combat/celerity")


def test_whoever_has_escaped_comes_back_within_reach():
    table = Table("nocturne").sheet(Alice="side-step=1").fight("Alice", "Bob")
    assert "escapes" in table.do("Alice> +combat/attack/side-step").public
    table.do("Alice> +combat/join")
    assert not table.show("Alice")["conditions"]


@pytest.mark.parametrize(
    ("meanwhile", "is_told"), [("+heal 1b", True), ("+hurt 1b", False), ("+sheet", False)]
)
def test_the_room_is_told_of_healing_done_while_away(meanwhile, is_told):
    table = Table().fight("Bob", "Alice")
    table.do("Alice> +hurt 2b", "Alice> +combat/leave", f"Alice> {meanwhile}")
    assert ("Alice has healed" in table.do("Alice> +combat/join").public) == is_told


def test_wounds_that_overflow_a_smaller_form_are_not_taken_for_healing():
    table = Table("nwod").sheet(Alice=WEREWOLF).fight("Alice", "Bob")
    table.do("Alice> +shift gauru", "Alice> +hurt 10b", "Alice> +combat/leave")
    assert table.wounds("Alice")["lethal"]
    assert "healed" not in table.do("Alice> +combat/join").public


def test_nor_are_the_wounds_of_a_mock_fight():
    table = Table()
    table.do("Sam> +combat/start mock", "Alice> +combat/join", "Alice> +hurt 2b")
    assert "healed" not in table.do(OUT_AND_IN).public
