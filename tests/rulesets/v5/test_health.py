import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mushbot.engine.state.character import Character
from mushbot.rulesets.v5.ruleset import RULESET
from tests.harness import Table


def five_boxes(**house_rules):
    return Table("v5", **house_rules).sheet(Alice="sta=2, str=3, brawl=2, wits=3, dex=2")


def test_derived_traits():
    shown = five_boxes().sheet(Alice="com=2, res=4").show("Alice")
    assert [shown["traits"][name] for name in ("health", "willpower", "initiative")] == [5, 6, 5]
    assert (shown["health"]["boxes"], shown["pools"]) == (5, {"willpower": 6})


def test_a_full_track_impairs_and_then_worsens():
    table = five_boxes()
    assert "Impaired" not in table.do("Alice> +hurt 4s").public
    assert "Impaired" in table.do("Alice> +hurt 1s").public
    assert table.show("Alice")["conditions"] == ["impaired"]
    table.do("Alice> +hurt 1s")
    assert table.wounds("Alice") == {"aggravated": 1, "superficial": 4}
    table.do("Alice> +hurt 9a")
    shown = table.show("Alice")
    assert ("incapacitated" in shown["conditions"], shown["dead"]) == (True, False)
    assert "too hurt" in table.refused("Alice> +roll wits")


@pytest.mark.parametrize(
    ("rules", "typed", "pool"),
    [
        ({}, " str+brawl", 3),
        ({}, "/nowound str+brawl", 5),
        ({}, " wits+brawl", 5),
        ({"impaired_penalty": 1}, " str+brawl", 4),
    ],
)
def test_impairment_takes_dice_from_physical_pools(rules, typed, pool):
    result = five_boxes(**rules).do("Alice> +hurt 5s", f"Alice> +roll{typed}")
    assert result.roll("roll")["pool"] == pool


@pytest.mark.parametrize(("affects", "pool"), [(False, 5), (True, 3)])
def test_impairment_and_initiative(affects, pool):
    table = five_boxes(wounds_affect_initiative=affects)
    assert table.do("Alice> +hurt 5s", "Alice> +init/roll").roll("initiative")["pool"] == pool


def test_lost_boxes_overflow():
    table = five_boxes()
    table.do("Alice> +hurt 5s", "Alice> +sheet/set sta=1")
    assert table.wounds("Alice") == {"aggravated": 1, "superficial": 3}


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.integers(0, 10),
    st.lists(st.tuples(st.sampled_from(RULESET.health.kinds), st.integers(1, 12)), max_size=6),
)
def test_the_track_matches_marking_one_box_at_a_time(stamina, hits):
    character = Character(id="a", family="v5", name="A", traits={"stamina": stamina})
    boxes = [None] * (stamina + 3)
    for kind, levels in hits:
        character = RULESET.health.hurt(RULESET, character, kind, levels)
        for _ in range(levels):
            if None in boxes:
                boxes[boxes.index(None)] = kind
            elif "superficial" in boxes:
                boxes[boxes.index("superficial")] = "aggravated"
        status = RULESET.health.status(RULESET, character)
        assert character.wounds == {mark: boxes.count(mark) for mark in boxes if mark}
        assert ("impaired" in status.conditions) == (None not in boxes)
        assert status.out == (set(boxes) == {"aggravated"})
