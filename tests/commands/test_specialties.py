"""Specialties, and the other ways to spell +sheet."""

import pytest

from mushbot.rulesets.catalog import BOOKS
from tests.harness import Table


@pytest.fixture
def table():
    return Table().sheet(Alice="dex=2, brawl=4, brawl.claws, brawl.hand-to-hand=1")


def test_the_sheet_shows_them(table):
    assert "Specialties: Brawl (Claws, Hand-to-hand)." in table.do("Alice> +sheet").text


@pytest.mark.parametrize(
    "typed", ["brawl.claws-1", "BRAWL.cl - 1", "brawl/claws-1", "brawl.hand-to-hand-1"]
)
def test_naming_one_rolls_it(table, typed):
    roll = table.do("! dice roll 10 2 3 4 5 8", f"Alice> +roll dex+{typed}").roll("roll")
    assert (roll["pool"], roll["successes"]) == (5, 2)


@pytest.mark.parametrize(("ruleset", "pool"), [("nwod", 5), ("v5", 5), ("w20", 4), ("nocturne", 4)])
def test_each_ruleset_gives_its_own_benefit(ruleset, pool):
    table = Table(ruleset).sheet(Alice="occult=4, occult.ghosts")
    named = table.do("Alice> +roll occult.ghosts")
    assert "Occult (Ghosts) 4" in named.text
    assert "specialty" in named.text
    assert "no specialty" not in named.text
    assert named.roll("roll")["pool"] == table.do("Alice> +roll/spec occult").roll("roll")["pool"]
    assert named.roll("roll")["pool"] == pool


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("+roll brawl.bite", "Claws"),
        ("+roll dex.speed", "no Dexterity specialty"),
        ("+roll 2.5", "No trait"),
        ("+sheet/set brawl.bite=3", "no dots"),
        ("+sheet/set brawl.bite=0", "Claws"),
        ("+sheet/specialty brawl", "Name the specialty"),
        ("+sheet/specialty brawl=a+b", "none of"),
        ("+sheet/specialty brawl=" + "x" * 41, "up to 40"),
        ("+sheet/specialty brawl=" + ",".join("abcdefghijk"), "at most 10"),
        ("+sheet/specialty Bob/brawl=kicks", "Only staff"),
    ],
)
def test_bad_ones_are_refused(table, typed, hint):
    assert hint in table.refused(f"Alice> {typed}")


def test_they_can_be_replaced_and_dropped(table):
    table.do("Alice> +sheet/specialty brawl=kicks, bite", "Alice> +sheet/set brawl.bite=0")
    assert "Brawl (Kicks)." in table.do("Alice> +sheet").text
    table.do("Sam> +sheet/specialty Alice/brawl=none")
    assert "Specialties" not in table.do("Alice> +sheet").text


@pytest.mark.parametrize("ruleset", BOOKS)
@pytest.mark.parametrize(
    "typed",
    ["str 2, dex: 4, animal ken 3", "str=2 dex=4 animal-ken=3", "str=2, dex=4,animalken=3,"],
)
def test_a_sheet_is_set_as_people_list_it(ruleset, typed):
    table = Table(ruleset)
    table.do(f"Sam> +sheet/setstat Alice/{typed}")
    traits = table.show("Alice")["traits"]
    assert (traits["strength"], traits["dexterity"], traits["animal-ken"]) == (2, 4, 3)


def test_the_spellings_of_other_games(table):
    table.sheet(Alice="willpower=5").do("Sam> +sheet/settemp Alice/willpower=2")
    assert "Willpower 2/5" in table.do("Sam> +sheet/show Alice").text
    assert "Willpower 2/5" in table.do("Alice> +sheet/stats").text
    assert "0 to 5" in table.refused("Alice> +sheet/settemp willpower=6")
