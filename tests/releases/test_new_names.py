"""A name that is added takes nothing from the names that were there."""

from copy import copy

import pytest
from attrs import evolve

from mushbot.commands.catalog import catalog_of, commands_of, verbs
from mushbot.commands.parsing import parser
from mushbot.commands.parsing.respelling import respell
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.command import Command
from mushbot.engine.rules.tables import WEAPONS
from mushbot.engine.verb_names import VerbNames
from tests.harness import Table
from tests.releases.short_forms import stage


@pytest.mark.parametrize(
    ("added", "typed", "found"),
    [
        ("combat/condone", "+combat/cond Bob=prone", "combat/condition"),
        ("combat/condone", "+combat/condo", "combat/condone"),
        ("combat/kiss", "+combat/ki Bob", "combat/attack"),
        ("combat/kiss", "+combat/kis", "combat/kiss"),
        ("rules/reopen", "+rules/re flow", "rules/reset"),  # +combat had a /reopen, but not +rules
    ],
)
def test_a_new_switch_gets_only_the_starts_that_were_free(added, typed, found):
    with stage("revised") as scene:
        commands = (*commands_of(scene.rules), Command(usage=f"+{added}", help="", run=print))
        catalog = evolve(catalog_of(scene.rules), commands=commands)
        assert parser.parse(scene, respell(scene, typed, catalog), catalog)[0].name == found


def with_weapons(rules, *names):
    """As if a later release had added them to the book."""
    weapons = copy(rules.tables["weapon"])
    weapons |= {name: evolve(weapons["knife"], name=name, aliases=()) for name in names}
    return evolve(rules, tables={**rules.tables, "weapon": weapons})


def test_the_games_own_rows_count_as_old():
    own = {"weapon.zweihander": {"like": "sword"}, "weapon.knife-hook": {"like": "knife"}}
    with Table(**own).rehearsal.view() as scene:
        rules = with_weapons(scene.rules, "zweili", "swordcane")
    assert [rules.find(WEAPONS, word).name for word in ("zw", "swor")] == ["zweihander", "sword"]
    with pytest.raises(Refusal, match="could be"):
        rules.find(WEAPONS, "knif")


def test_two_new_names_are_ambiguous():
    with stage("revised") as scene, pytest.raises(Refusal, match="could be"):
        with_weapons(scene.rules, "zweihander", "zweili").find(WEAPONS, "zw")


def test_any_verb_can_be_typed_as_a_switch_of_mushbot():
    table = Table()
    table.do("Sam> +mushbot/verb roll=throw", "! dice roll 8 8 2")
    assert table.do("Alice> :tries. +mushbot/ROLL/nowound 3 vs 7").roll("roll")["successes"] == 2
    assert "screenreader" in table.do("Alice> +mushbot/s").text


def test_a_verb_that_a_game_switched_off_in_the_release_stays_off():
    table = Table()
    table.do("Sam> +mushbot/verb hurt=off")
    assert "not one of the bot's verbs" in table.refused("Alice> +mushbot/hurt 1b")


def test_a_new_verb_that_is_left_to_the_game_is_still_reached():
    usual, names = (*verbs(), "omen"), VerbNames({"omen": "off"})
    assert "omen" not in names.typed(usual)
    assert names.to_usual("+mushbot/omen/end Bob", usual) == "+omen/end Bob"
    assert names.in_text("Try +omen Bob") == "Try +mushbot/omen Bob"


def test_a_new_verb_gives_way_to_one_that_was_renamed_to_its_name():
    usual, names = (*verbs(), "omen"), VerbNames({"sheet": "omen"})
    names.check(usual)
    assert names.to_usual("+omen", usual) == "+sheet"
    assert names.to_usual("+mushbot/omen", usual) == "+omen"
