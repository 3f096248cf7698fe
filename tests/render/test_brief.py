"""What a room reads of a round, and what it can ask for afterwards."""

import pytest

from mushbot.rulesets.catalog import BOOKS
from tests.harness import Table


def skirmish(ruleset="revised", flow="free", thugs=2):
    table = Table(ruleset, flow=flow).sheet(Alice="dex=3, str=3, sta=5, brawl=3").fight("Alice")
    table.do(f"Sam> +combat/npc {thugs} thug")
    return table


def room_lines(result):
    (text,) = [message["text"] for message in result["messages"] if message["to"] == "room"]
    return text.split("\n")


@pytest.mark.parametrize("ruleset", BOOKS)
def test_a_free_round_is_brief_and_its_dice_are_one_command_away(ruleset):
    table = skirmish(ruleset)
    result = table.do("Alice> +combat/attack Thug1")
    actions = [line for line in room_lines(result) if " attacks " in line]
    assert actions[0].startswith("  Alice attacks Thug1")
    assert all(line.split()[1] == "attacks" and line.count(" attacks ") == 1 for line in actions)
    assert len(room_lines(result)) <= 2 * len(actions) + 5
    assert "Brawl 3" not in result.text
    assert "+combat/dice" in result.public
    assert result["rolls"][0]["faces"]
    assert "Brawl 3" in table.entries()[-1].entry.details["messages"][0]["text"]
    asked = table.do("Cy> +combat/dice")
    assert "Brawl 3" in asked.text
    assert (asked.public, asked["rolls"]) == ("", [])


def test_the_dice_can_be_asked_for_by_fighter_and_show_nothing_of_an_npc():
    table = skirmish()
    table.do("! dice attack 2 ...", "Alice> +combat/attack Thug1")
    text = table.do("Cy> +combat/dice Thug2").text
    assert "Thug2 attacks Alice: strike. Thug2 rolls to hit: " in text
    assert "Thug1" not in text
    assert "Bob had no part" in table.refused("Cy> +combat/dice Bob")


def test_the_dice_of_an_undone_round_or_a_long_finished_fight_are_not_offered():
    table = skirmish()
    table.do("Alice> +combat/attack Thug1", "Sam> +combat/undo")
    assert "No dice" in table.refused("Cy> +combat/dice")
    table.do("Alice> +combat/attack Thug1", "Sam> +combat/stop", "Cy> +combat/dice", "! wait 2h")
    assert "No dice" in table.refused("Cy> +combat/dice")


def test_a_secret_roll_stays_out_of_the_block_and_of_its_dice():
    table = skirmish().sheet(Alice="template=vampire, potence=2")
    result = table.do("! dice attack 9 ...", "Alice> +combat/attack Thug1")
    assert "Potence" in result.text
    assert "Potence" not in " ".join(room_lines(result))
    assert "Potence" not in table.do("Cy> +combat/dice").text


def test_a_roll_stays_when_nothing_else_gives_its_upshot_or_it_is_a_botch():
    missed = skirmish("nwod").do("! dice attack 2 ...", "Alice> +combat/attack Thug1")
    assert "Alice attacks Thug1: strike. Alice rolls: failure." in missed.public
    botched = skirmish().do("! dice attack 1 ...", "Alice> +combat/attack Thug1")
    assert "Alice rolls to hit: BOTCH." in botched.public


def test_other_flows_stay_full_and_an_npcs_results_run_on():
    table = skirmish(flow="turns", thugs=1)
    table.do("Alice> +combat/defense take", "Alice> +combat/pass")
    table.do("! dice attack 9 2 ...", "! dice damage 9 2 ...")
    text = table.do("Sam> +combat/as Thug1=attack Alice").public
    assert "Thug1 rolls to hit: 1 success; damage: 1 success." in text
    assert "Stamina 5 = 5 dice" in text
    assert "makes no defence" not in text


def test_lost_turns_share_a_sentence():
    table = skirmish()
    table.do(*(f"Sam> +combat/condition Thug{n}=stunned, 3" for n in (1, 2)))
    text = table.do("Alice> +combat/pass").public
    assert "Thug1 and Thug2 lose the turn" in text or "Thug2 and Thug1 lose the turn" in text


def test_joining_tells_the_room_only_the_newcomers_place():
    result = Table().fight("Alice", "Bob").do("Cy> +combat/join")
    assert result.public.endswith("Cy goes after Bob.")
    assert "Alice's turn: +combat/attack" in result.text


def test_the_prompt_says_how_to_end_a_fight_that_is_won():
    table = skirmish(thugs=1)
    table.do("Bob> +combat/join", "Sam> +hurt Thug1=9l")
    assert "other side is standing. +combat/stop" in table.do("Sam> +combat/round").public
