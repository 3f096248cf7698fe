import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mushbot.engine.state.character import Character
from mushbot.rulesets.catalog import BOOKS
from tests.harness import Table


def after(*wounds):
    table = Table()
    table.do(*(f"Alice> +hurt {wound}" for wound in wounds))
    return table


@pytest.mark.parametrize(("levels", "penalty"), list(enumerate((0, -1, -1, -2, -2, -5), 1)))
def test_wound_penalties(levels, penalty):
    assert after(f"{levels}l").show("Alice")["penalty"] == penalty


@pytest.mark.parametrize(
    ("wounds", "track", "dead"),
    [
        (["7b"], {"bashing": 7}, False),
        (["7b", "1b"], {"lethal": 1, "bashing": 6}, False),
        (["6b", "3b"], {"lethal": 2, "bashing": 5}, False),
        (["7b", "2l"], {"lethal": 2, "bashing": 5}, False),
        (["7b", "1a"], {"aggravated": 1, "bashing": 6}, False),
        (["14b"], {"lethal": 7}, False),
        (["15b"], {"lethal": 7}, True),
        (["7l", "1l"], {"lethal": 7}, True),
        (["7l", "1b"], {"lethal": 7}, True),
        (["7a"], {"aggravated": 7}, False),
        (["3a", "4l", "1b"], {"aggravated": 3, "lethal": 4}, True),
    ],
)
def test_a_full_track(wounds, track, dead):
    table = after(*wounds)
    sheet = table.show("Alice")
    assert (table.wounds("Alice"), sheet["dead"]) == (track, dead)
    assert "incapacitated" in sheet["conditions"]


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(["bashing", "lethal", "aggravated"]), st.integers(1, 9))))
def test_a_blow_does_what_its_levels_do_one_at_a_time(blows):
    rules = BOOKS["revised"]
    whole = singly = Character(id="a", family="classic", name="A")
    for kind, levels in blows:
        whole = rules.health.hurt(rules, whole, kind, levels)
        for _ in range(levels):
            singly = rules.health.hurt(rules, singly, kind, 1)
        assert whole == singly
    assert sum(whole.wounds.values()) == min(7, sum(levels for _, levels in blows))
    assert not (whole.dead and whole.wounds.get("bashing"))
