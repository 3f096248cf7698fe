"""Opposed, extended and teamwork rolls."""

import pytest

from mushbot.rulesets.catalog import BOOKS
from tests.harness import Table

POOLS = ("revised", "w20", "nwod", "v5")


def hits(count):
    """Five d10s with that many hits under any of the rules, and nothing special."""
    return f"! dice roll {'9 ' * count}{'3 ' * (5 - count)}"


def contest(ruleset, first, second):
    table = Table(ruleset)
    table.do(first, "Alice> +roll/versus 5=Bob", "! restart")
    return table.do(second, "Bob> +roll/answer 5").public


@pytest.mark.parametrize("ruleset", POOLS)
def test_more_successes_win_and_a_tie_changes_nothing(ruleset):
    kept = "3 successes" if ruleset == "nwod" else "2 successes"
    assert f"Alice wins by 2: {kept}" in contest(ruleset, hits(3), hits(1))
    assert f"Bob wins by 2: {kept}" in contest(ruleset, hits(1), hits(3))
    assert "tie" in contest(ruleset, hits(2), hits(2))


def test_hunger_dice_colour_a_v5_contest():
    table = Table("v5").sheet(Alice="hunger=1", Bob="hunger=1")
    table.do("! dice roll 9 1", "Alice> +roll/versus 2=Bob")
    table.refused("Alice> +roll/reroll")
    said = table.do("! dice roll 10 10", "Bob> +roll/answer 2").public
    assert "Bob wins by 3" in said
    assert "Alice: BESTIAL FAILURE. Bob: MESSY CRITICAL." in said


@pytest.mark.parametrize("ruleset", BOOKS)
def test_an_opponents_sheet_is_rolled_only_when_they_type(ruleset):
    table = Table(ruleset).sheet(Bob="wits=4")
    result = table.do("! dice roll 9 ...", "Alice> +roll/opposed 3 vs Bob:wits+1")
    assert [roll["who"] for roll in result["rolls"]] == ["Alice"]
    assert "Wits" not in result.text
    for intruder in ("Cy> +roll/answer", "Sam> +roll/answer Bob/wits", "Alice> +roll/answer"):
        assert "No such roll" in table.refused(intruder)
    assert table.do("Bob> +roll/answer").roll("roll")["pool"] == 5
    table.refused("Bob> +roll/answer")


@pytest.mark.parametrize("ruleset", BOOKS)
def test_a_private_contest_stays_private(ruleset):
    table = Table(ruleset)
    before = table.refused("Cy> +roll/answer 3=Alice")
    table.do("! dice roll 9 ...", "Alice> +roll/private/versus 3=Bob")
    assert table.refused("Cy> +roll/answer 3=Alice") == before
    result = table.do("Bob> +roll/answer 3")
    assert [message["to"] for message in result["messages"]] == [["Alice", "Bob"]]


@pytest.mark.parametrize("answer", ["+roll/answer 3", "+combat/as Thug=+roll/answer 3"])
def test_the_storyteller_answers_for_an_npc(answer):
    table = Table()
    table.do("Cy> +combat/start", "Cy> +combat/npc thug", "Alice> +roll/versus 3=Thug")
    table.refused("Bob> +roll/answer 3")
    result = table.do(f"Cy> {answer}")
    assert result.roll("roll")["who"] == "Thug"
    assert "3 dice" not in result.public


@pytest.mark.parametrize("ending", ["! wait 61m", "Bob> +roll/cancel", "Alice> +roll/cancel"])
def test_a_challenge_lapses_or_is_called_off(ending):
    table = Table()
    table.do("Alice> +roll/versus 3=Bob")
    table.refused("Cy> +roll/cancel")
    table.do(ending)
    table.refused("Bob> +roll/answer 3")


@pytest.mark.parametrize("ruleset", POOLS)
def test_an_extended_roll_adds_up_to_its_target(ruleset):
    table = Table(ruleset)
    assert "2 of 5" in table.do(hits(2), "Alice> +roll/extended/target=5 5").public
    assert "2 of 5" in table.do("! restart", hits(0), "Alice> +roll/extended 5").public
    said = table.do(hits(3), "Alice> +roll/extended/target=5 5").public
    assert "5 of 5 successes after 3 rolls: done" in said
    assert "has 1 success after 1 roll" in table.do(hits(1), "Alice> +roll/extended 5").public


@pytest.mark.parametrize(
    ("ruleset", "good", "botch"),
    [("revised", "9", "1"), ("w20", "9", "1"), ("nocturne", "15", "1"), ("v5", "9", "1")],
)
def test_a_botch_wipes_the_total(ruleset, good, botch):
    table = Table(ruleset)
    if ruleset == "v5":
        table.sheet(Alice="hunger=1")
    table.do(f"! dice roll {good}", "Alice> +roll/extended 1")
    assert "wipes" in table.do(f"! dice roll {botch}", "Alice> +roll/extended 1").public
    assert "after 1 roll" in table.do(f"! dice roll {good}", "Alice> +roll/extended 1").public


def test_several_rolls_at_once_stop_at_the_target_and_spend_once():
    table = Table().sheet(Alice="willpower=3")
    result = table.do(hits(1), hits(2), "Alice> +roll/wp/extended=4/target=4 5")
    assert [roll["successes"] for roll in result["rolls"]] == [2, 2]
    assert table.show("Alice")["pools"]["willpower"] == 2
    assert "not enough" in table.do(hits(1), hits(1), "Alice> +roll/extended 5=4 rolls:2").public


def test_a_private_extended_roll_goes_on_in_private_and_another_pool_starts_afresh():
    table = Table()
    table.do(hits(2), "Alice> +roll/private/extended wits+4")
    result = table.do(hits(2), "Alice> +roll/extended wits+4")
    assert "4 successes after 2 rolls" in result.text
    assert not result.public
    assert "1 success after 1 roll" in table.do(hits(1), "Alice> +roll/extended dex+4").public


@pytest.mark.parametrize(("ruleset", "pool"), [("revised", 2), ("nwod", 2 + 3 + 1), ("v5", 2 + 2)])
def test_helpers_add_successes_or_dice(ruleset, pool):
    table = Table(ruleset)
    table.do(hits(3), "Bob> +roll/assist 5=Alice", hits(1), "Cy> +roll/assist 5=Alice", "! restart")
    assert "already helping" in table.refused("Bob> +roll/assist 5=Alice")
    result = table.do("! dice roll 9 ...", "Alice> +roll/team 2")
    assert result.roll("roll")["pool"] == pool
    assert ("2 + 3 from Bob + 1 from Cy = 6 successes" in result.public) == (ruleset == "revised")
    assert "+roll/assist" in table.refused("Alice> +roll/team 2")


def test_help_in_nocturne_and_a_dramatic_failure_in_nwod():
    table = Table("nocturne")
    table.do("! dice roll 11", "Bob> +roll/assist 2=Alice")
    assert table.do("Alice> +roll/team 4").roll("roll")["pool"] == 4 + 2
    table = Table("nwod")
    table.do("! dice roll 1", "Bob> +roll/assist 0=Alice")
    assert table.do("Alice> +roll/team 6").roll("roll")["pool"] == 6 - 4


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("/versus/blind 3=Bob", "cannot be blind"),
        ("/versus 3=Bob:brwal", "Brawl"),
        ("/versus Bob/wits=Cy", "Only staff"),
        ("/extended=11 3", "1 to 10"),
        ("/extended/target=0 3", "1 to 1000"),
        ("/extended/npc Guard/3", "needs a sheet"),
        ("/assist 3", "whom"),
        ("/assist 3=me", "someone else"),
        ("/assist/private 3=Bob", "in the open"),
    ],
)
def test_refusals(typed, hint):
    assert hint in Table().refused(f"Alice> +roll{typed}")
