"""Holds, clinches and jaw locks."""

import pytest

from tests.rulesets.revised.ring import CRINOS, Ring, difficulty, pool, rolled


def holding(ruleset="revised", **settings):
    ring = Ring(ruleset, **settings)
    ring.attack("/grapple Bob", attack=1)
    return ring


def test_the_held_can_only_struggle_and_are_easier_to_hit():
    ring = holding()
    assert "/escape" in ring.denied("attack Alice", by="Bob")
    result = ring.ask_bob()
    assert (difficulty(result), "/dodge" in result.public) == (4, False)


@pytest.mark.parametrize(
    ("typed", "margin", "bob", "alice"),
    [
        ("escape", 0, ["held"], []),
        ("escape", 2, [], []),
        ("reverse", 0, ["held"], []),
        ("reverse", 1, [], []),
        ("reverse", 2, [], ["held"]),
    ],
)
def test_escape_and_reversal(typed, margin, bob, alice):
    ring = holding()
    ring.act(typed, by="Bob", action=1 + margin, resist=1)
    assert (ring.conditions("Bob"), ring.conditions("Alice")) == (bob, alice)


def test_an_escape_by_dexterity():
    assert pool(holding().act("escape dex", by="Bob"), "action") == 3 + 2
    assert "Dexterity" in holding("w20").denied("escape dex", by="Bob")


def test_a_w20_shifter_can_slip_out_in_the_round_of_a_change():
    ring = holding("w20", bob=CRINOS)
    ring.do("Bob> +shift/rage lupus")
    assert pool(ring.act("escape dex", by="Bob"), "action") == ring.total("Bob", "dexterity+brawl")


@pytest.mark.parametrize(
    "event", ["Sam> +hurt Alice=7b", "Alice> +combat/leave", "Alice> +combat/attack Cy"]
)
def test_a_hold_ends_when_the_holder_falls_leaves_or_turns_away(event):
    ring = holding(others=("",)).reach("Alice")
    ring.do(event)
    assert ring.conditions("Bob") == []


def test_a_stun_breaks_a_hold_and_a_taunt_does_not():
    ring = holding(alice="sta=1", others=("",))
    ring.attack("/taunt Cy")
    assert ring.conditions("Bob") == ["held"]
    ring.attack(" Alice", by="Cy", attack=1, damage=2)
    assert ring.conditions("Bob") == []


def test_two_holders_take_two_escapes():
    ring = holding(others=("",))
    ring.attack("/grapple Bob", by="Cy", attack=1)
    assert "still has hold" in ring.act("escape", by="Bob", action=1).public
    ring.act("escape", by="Bob", action=1)
    assert ring.conditions("Bob") == []


def test_a_revised_clinch_hurts_from_the_next_round():
    ring = Ring()
    ring.act("actions 2")
    assert ring.attack("/clinch Bob", attack=3).kinds == ["attack"]
    assert "next round" in ring.denied("attack/clinch Bob")
    assert rolled(ring.next_round().attack("/clinch Bob"), "damage") == [(4, 6)]


def test_a_w20_clinch_hurts_at_once_and_once_a_round():
    ring = Ring("w20")
    ring.act("actions 2")
    assert pool(ring.attack("/clinch Bob", attack=3), "damage") == 4
    assert "once a round" in ring.denied("attack/clinch Bob")
    assert pool(ring.next_round().attack("/clinch Bob"), "damage") == 4


def test_a_jaw_lock_that_does_not_pin_bites():
    ring = Ring(alice=CRINOS)
    assert "from behind" in ring.denied("attack/jaw-lock Bob")
    result = ring.attack("/jaw-lock Bob=rear", attack=1, resist=[1, 1], damage=1)
    assert pool(result, "damage") == ring.total("Alice", "strength+1")
    assert (ring.conditions("Bob"), ring.wounds("Bob")) == ([], {"aggravated": 1})


@pytest.mark.parametrize(
    ("successes", "conditions", "wounds"),
    [(1, ["held", "prone"], {}), (2, ["prone"], {"aggravated": 2}), (3, ["prone"], {})],
)
def test_getting_out_of_a_jaw_lock(successes, conditions, wounds):
    ring = Ring(alice=f"{CRINOS}, brawl=3")
    ring.attack("/jaw-lock Bob=rear", attack=1, resist=[1, 0])
    result = ring.act("escape", by="Bob", action=successes, resist=2)
    assert (difficulty(result, "action"), difficulty(result, "resist")) == (3 + 4, 2 + 2)
    assert (ring.conditions("Bob"), ring.wounds("Bob")) == (conditions, wounds)
