"""A space for a slash is answered with the command to type, unless the word means something."""

import pytest

from mushbot.commands.catalog import commands_of
from mushbot.rulesets.catalog import BOOKS
from tests.harness import Table


@pytest.mark.parametrize("ruleset", BOOKS)
def test_every_switch_of_every_verb(ruleset):
    table = Table(ruleset).fight("Alice", "Bob")
    names = [name for c in commands_of(BOOKS[ruleset]) for name in (c.name, *c.aliases)]
    unhelped = [
        name
        for name in names
        if "/" in name
        and f"Type +{name}," not in table.attempt(f"Alice> +{name.replace('/', ' ')} Bob").text
    ]
    assert unhelped == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("+combat JOIN", "+combat/join"),
        ("+roll log", "+roll/log"),
        ("+health treat", "+health/treat"),
        ("+combat att Bob", "+combat/attack"),
        ("+combat attack/kick Bob", "+combat/attack"),
        ("+combat kick Bob", "+combat/kick"),
        ("+combat/attack kick Bob", "+combat/attack/kick"),
        ("+odds/attack kick Bob", "+odds/attack/kick"),
        ("+sheet set dex=3", "+sheet/set"),
        ("+roll wp 5", "+roll/wp"),
        ("+roll/extended private 5", "+roll/extended/private"),
        ("+shift rage crinos", "+shift/rage"),
        ("+cond list", "+cond/list"),
    ],
)
def test_other_shapes(typed, meant):
    assert f"Type {meant}," in Table().fight("Alice", "Bob").refused(f"Alice> {typed}")


def test_a_trait_a_macro_or_a_name_that_is_spelled_like_a_switch_still_works():
    table = Table().sheet(Alice="willpower=3, strength=3")
    table.do("! players Link, Seth, Kicker, Blind Tom", "Alice> +roll/save team=5")
    assert table.do("Alice> +roll willpower vs 7").roll("roll")["pool"] == 3
    assert table.do("Alice> +roll team").roll("roll")["pool"] == 5
    assert "Team 2" in table.do("Alice> +roll/npc Team 2/4").text
    assert "Blind Tom rolls" in table.do("Sam> +roll Blind Tom/4").text
    assert "== Link" in table.do("Sam> +sheet link").text
    assert "== Seth" in table.do("Sam> +sheet set").text
    assert "+sheet/set," in table.refused("Sam> +sheet set dex=3")
    table.fight("Alice", "Kicker")
    assert "attacks Kicker" in table.do("Alice> +combat/attack kick").text


def test_the_answer_names_a_renamed_verb():
    table = Table()
    table.do("Sam> +mushbot/verb combat=fight")
    assert "Type +fight/join," in table.refused("Alice> +fight join")
