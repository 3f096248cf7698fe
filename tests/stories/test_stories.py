"""Mo tells a story that Alice and Bob have joined. Cy looks on, and Sam is staff."""

import pytest

from mushbot.rulesets.catalog import BOOKS
from tests.harness import Table

_JOINED = ["Alice> +story/start", "Bob> +story/join"]
_STAGES = [
    _JOINED,
    [*_JOINED, "Alice> +story/pause"],
    ["Bob> +story/start", "Alice> +story/join"],
    ["! leave Alice", "Alice> +story/start", "! return Alice"],
]
STAGES = {book.family: _STAGES for book in BOOKS.values()}


def story(ruleset="revised", before="", **house_rules):
    table = Table(ruleset, **house_rules)
    table.do("! players Mo, Di")
    for name in ("Alice", "Bob", "Cy"):
        table.attempt(f"Sam> +sheet/set {name}/willpower=5")
    table.do(before, "Mo> +story/start The Docks", "Alice> +story/join", "Bob> +story/join")
    return table


def hearers(result, word):
    said = (message for message in result["messages"] if word in message["text"])
    return {name for one in said for name in (["room"] if one["to"] == "room" else one["to"])}


@pytest.mark.parametrize("ruleset", BOOKS)
def test_a_storyteller_rules_only_on_those_who_are_in_the_story(ruleset):
    table = story(ruleset)
    table.do("Mo> +hurt Alice=2", "Mo> +heal Alice=1")
    assert sum(table.wounds("Alice").values()) == 1
    assert "+story/join" in table.refused("Mo> +hurt Cy=1")
    table.refused("Bob> +hurt Alice=1")
    table.refused("Mo> +sheet/set Alice/strength=1")
    table.refused("Mo> +sheet Alice")
    table.do("Alice> +story/leave")
    table.refused("Mo> +hurt Alice=1")
    table.do("Mo> +story/stop")
    table.refused("Mo> +hurt Bob=1")


def test_secret_spends_reach_the_storyteller_only_inside_the_story():
    table = story(before="Sam> +sheet/set Alice/template=vampire")
    assert hearers(table.do("Alice> +spend blood"), "spends") == {"Alice", "Mo"}
    assert hearers(table.do("Alice> +roll/private 3"), "rolls") == {"Alice"}
    assert hearers(table.do("Alice> +roll/blind 3"), "rolls") == {"Mo"}
    assert hearers(table.do("! leave Alice", "Alice> +spend blood"), "spends") == {"Alice"}
    table.do("! return Alice", "Mo> +story/pause")
    assert hearers(table.do("Alice> +spend blood"), "spends") == {"Alice"}


def test_a_locked_sheet_gets_back_only_what_the_story_cost():
    earlier = "Alice> +spend willpower=2\nAlice> +hurt 2b\nSam> +sheet/lock Alice"
    table = story(before=f"{earlier}\nBob> +spend willpower=2")
    table.do("Mo> +gain Bob/willpower=2")
    table.refused("Mo> +gain Alice/willpower")
    table.refused("Mo> +heal Alice=1")
    table.do("! leave Alice", "Alice> +spend willpower", "Alice> +hurt 1l", "! return Alice")
    table.refused("Mo> +gain Alice/willpower")
    table.refused("Mo> +heal Alice=1l")
    table.do("Alice> +spend willpower", "Mo> +hurt Alice=1l")
    table.refused("Mo> +gain Alice/willpower=2")
    table.refused("Mo> +heal Alice=all")
    table.do("Mo> +gain Alice/willpower", "Mo> +heal Alice=1l")
    table.refused("Mo> +gain Alice/willpower")
    assert table.show("Alice")["pools"]["willpower"] == 2
    assert table.wounds("Alice") == {"lethal": 1, "bashing": 2}


def test_blood_that_healed_an_old_wound_is_not_given_back():
    vampire = "Sam> +sheet/set Alice/template=vampire\nAlice> +hurt 1l\nSam> +sheet/lock Alice"
    table = story(before=vampire)
    table.do("Alice> +heal/blood 1")
    assert "locked" in table.refused("Mo> +gain Alice/blood")


def test_a_locked_sheet_keeps_its_own_conditions():
    table = story(before="Sam> +combat/condition Alice=blinded\nSam> +sheet/lock Alice")
    assert "locked" in table.refused("Mo> +combat/lift Alice=blinded")
    table.do("Mo> +combat/condition Bob=blinded")
    assert table.show("Bob")["conditions"] == ["blinded"]
    table.do("! wait 61m")
    assert table.show("Bob")["conditions"] == []


@pytest.mark.parametrize("ruleset", BOOKS)
def test_its_fights_are_its_storytellers(ruleset):
    table = story(ruleset)
    table.do("Mo> +story/share Di", "Alice> +combat/start", "Alice> +combat/join")
    table.refused("Alice> +combat/stop")
    table.do("Di> +hurt Alice=1", "Mo> +story/leave", "Bob> +combat/join")
    table.refused("Mo> +hurt Alice=1")
    table.do("Alice> +story/leave")
    assert table.show()["order"] == ["Bob"]
    table.refused("Di> +hurt Alice=1")
    table.do("Di> +story/stop", "Di> +combat/undo")
    assert "no story" in table.do("Bob> +story").text


def test_any_impartial_storyteller_brings_back_its_stopped_fight():
    table = story(fighting_storyteller="equal")
    table.do("Mo> +story/share Di", "Mo> +story/share Bob", "Mo> +combat/start")
    table.do("Alice> +combat/join", "Di> +combat/stop")
    for name in ("Alice", "Bob", "Cy"):
        assert "no fight of yours" in table.refused(f"{name}> +combat/undo")
    table.do("Di> +combat/undo")
    assert table.show()["order"] == ["Alice"]


def test_a_storyteller_cannot_bring_back_a_duel():
    table = story()
    table.do("Alice> +combat/duel Bob", "Bob> +combat/join", "Sam> +combat/stop")
    assert "no fight of yours" in table.refused("Mo> +combat/undo")


def test_a_storyteller_has_no_say_in_a_duel():
    table = story()
    table.do("Alice> +combat/duel Bob", "Bob> +combat/join")
    table.refused("Mo> +hurt Bob=1")
    table.refused("Mo> +gain Bob/willpower")


@pytest.mark.parametrize("entry", ["+story/join", "+combat/start; +combat/join; +combat/stop"])
def test_a_storyteller_who_plays_is_an_equal(entry):
    table = story(before="Sam> +sheet/set Alice/template=vampire", fighting_storyteller="equal")
    table.do(*(f"Mo> {text}" for text in entry.split("; ")))
    assert hearers(table.do("Alice> +spend blood"), "spends") == {"Alice"}
    table.refused("Mo> +gain Alice/blood")
    assert not table.attempt("Mo> +hurt Alice=1l")["ok"]
    assert table.wounds("Alice") == {}


def test_the_house_rule_says_who_can_tell_a_story():
    table = Table(storytellers="staff")
    table.refused("Alice> +story/start")
    table.do("Sam> +combat/storytellers Alice", "Alice> +story/start")
    table.refused("Alice> +story/share Bob")


def test_nobody_joins_or_starts_one_for_another():
    table = story()
    table.do("Mo> +combat/start", "Cy> +combat/join", "Mo> +combat/npc thug")
    table.refused("Mo> +combat/as Cy=+story/join")
    table.refused("Mo> +combat/as Thug1=+story/join")


def test_it_moves_with_its_storyteller():
    table = story()
    table.do("Mo> +combat/start", "! leave Mo")
    assert "fight" in table.refused("Mo> +story/move")
    table.do("! return Mo", "Mo> +combat/stop", "! leave Mo")
    assert "Alice" in hearers(table.do("Mo> +story/move"), "moves")
    table.do("! return Mo")
    table.refused("Mo> +hurt Alice=1")
    table.do("Bob> +story/leave", "Mo> +story/move", "Mo> +hurt Alice=1")
    table.refused("Mo> +hurt Bob=1")


def test_a_paused_story_gives_up_its_room_and_is_resumed_later():
    table = story()
    table.refused("Cy> +story/start")
    table.do("Mo> +story/pause", "! leave Mo", "Cy> +story/start", "Cy> +story/stop", "! wait 9d")
    assert "The Docks, by Mo. Paused 9 days ago" in table.do("! return Mo", "Mo> +story/list").text
    assert "Docks" not in table.do("Cy> +story/list").text
    table.refused("Alice> +story/resume")
    table.do("Mo> +story/resume the docks", "Mo> +hurt Alice=1")


def test_an_idle_story_is_set_aside_and_at_last_ends():
    table = story()
    table.do("! wait 20h", "Alice> +roll 1", "! wait 20h", "Mo> +hurt Alice=1", "! wait 25h")
    table.refused("Mo> +hurt Alice=1")
    table.do("Mo> +story/resume", "Mo> +hurt Alice=1", "! wait 92d")
    table.refused("Mo> +story/resume")


def test_each_entry_records_its_story():
    table = story()
    first = table.next_entry()
    table.do("Alice> +roll 1", "Cy> +roll 1", "Mo> +combat/start", "Cy> +combat/join")
    table.do("Bob> +story/leave", "Bob> +roll 1", "Mo> +story/stop")
    found = [entry.details.get("story") for entry in table._since(first)]
    own = str(first - 3)
    assert found == [own, None, own, own, own, None, own]
