import pytest

from tests.rulesets.nwod.helpers import brawl, end_round, pool, rolled


@pytest.fixture
def held():
    """Alice has hold of Bob, and it is his turn."""
    table = brawl("Alice", "Bob", "Cy").sheet(Bob="weapon=knife")
    result = rolled(table, "Alice> +combat/attack/grapple Bob", hits=1)
    assert (result.roll("attack")["pool"], table.wounds("Bob")) == (6, {})
    assert table.show("Bob")["conditions"] == ["grappled"]
    return table


@pytest.mark.parametrize(("hits", "conditions"), [(0, ["grappled"]), (1, [])])
def test_escape(held, hits, conditions):
    assert rolled(held, "Bob> +combat/escape", "escape", hits).roll("escape")["pool"] == 1
    assert held.show("Bob")["conditions"] == conditions


def test_both_sides_can_hurt_against_strength(held):
    assert rolled(held, "Bob> +combat/attack Alice with knife", hits=1).roll("attack")["pool"] == 2
    end_round(held)
    held.sheet(Bob="str=3")
    assert rolled(held, "Alice> +combat/attack/hurt Bob", hits=2).roll("attack")["pool"] == 5
    assert (held.wounds("Alice"), held.wounds("Bob")) == ({"lethal": 1}, {"bashing": 2})


@pytest.mark.parametrize(
    "typed", ["attack Cy", "attack Alice with sword", "attack/grapple Alice", "dodge", "run"]
)
def test_what_a_grapple_bars(held, typed):
    assert "grappl" in held.refused(f"Bob> +combat/{typed}")


def test_a_pin_takes_defense_and_every_action_but_escape(held):
    end_round(held)
    rolled(held, "Alice> +combat/attack/pin Bob", hits=1)
    assert "+combat/escape" in held.refused("Bob> +combat/attack Alice")
    held.do("Bob> +combat/pass")
    assert pool(held, "Cy> +combat/attack Bob") == 8
    held.do("Alice> +combat/pass")
    rolled(held, "Bob> +combat/escape", "escape", hits=1)
    assert held.show("Bob")["conditions"] == []


def test_disarm_release_and_retrieve(held):
    end_round(held)
    rolled(held, "Alice> +combat/attack/disarm Bob", hits=1)
    assert "disarmed" in held.refused("Bob> +combat/attack Alice with knife")
    end_round(held)
    held.do("Alice> +combat/release")
    assert held.turn() == (3, "Alice")
    held.do("Alice> +combat/pass", "Bob> +combat/retrieve")
    assert held.show("Bob")["conditions"] == []


@pytest.mark.parametrize(
    "line", ["Sam> +hurt Alice=6l", "Alice> +combat/leave", "Sam> +combat/stop"]
)
def test_a_hold_ends_with_its_holder(held, line):
    held.do(line)
    assert held.show("Bob")["conditions"] == []


def test_the_storyteller_can_lift_a_hold_or_add_one(held):
    held.do("Sam> +combat/lift Bob=grappled", "Sam> +combat/condition Cy=grappled")
    held.do("Bob> +combat/pass")
    assert rolled(held, "Cy> +combat/escape", "escape", hits=1).roll("escape")["pool"] == 8
    assert pool(held, "Alice> +combat/attack Cy") == 5
