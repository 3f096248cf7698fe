"""One storyteller with no staff powers runs five players against six NPCs for five rounds."""

import re
from collections import Counter

import pytest

from mushbot.rulesets.catalog import BOOKS
from scripts.refresh_docs import ROOT
from tests.harness import Table
from tests.scene.night import ATTACKS, SHEET, STORYTELLER, Night

_PROMPTS = re.compile(r"Waiting for|'s turn|can act")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("ruleset", BOOKS)
def test_it_plays_in_every_ruleset_within_the_counts_of_commands(ruleset, seed):
    table = Table(ruleset, seed=seed, people=False)
    table.do(f"! players {STORYTELLER}, {', '.join(ATTACKS)}")
    table.do(*(f"{name}> {SHEET}" for name in ATTACKS))
    night = Night(lambda name, line: table.do(f"{name}> {line}").public).play()
    night.check()
    for text in night.seen:
        for prompt in _PROMPTS.finditer(text):
            assert "+combat/" in text[prompt.end() :], text


def test_the_manuals_scene_keeps_to_the_counts_and_its_undo_restores_everyone():
    page = (ROOT / "docs/example-scene.md").read_text("utf-8")
    blocks = "\n".join(re.findall(r"^```mushbot .*?^```$", page, re.MULTILINE | re.DOTALL))
    table, commands, states, is_under_way = Table(people=False), Counter(), [], False
    for line in re.findall(r"^(?:! |\w+> ).*", blocks, re.MULTILINE):
        name, _, typed = line.partition("> ")
        if is_under_way and typed and not typed.startswith(("+combat/dice", "+combat/stop")):
            commands[states[-1][0]["round"] - (typed == "+combat/undo"), name] += 1
        table.do(line)
        states.append([table.show(who) for who in ("", *ATTACKS)])
        is_under_way = is_under_way or typed.startswith("+combat/npc")
        if typed == "+combat/undo":
            assert states[-1] == states[-3] != states[-2]
    assert "! staff" not in blocks
    assert {number for number, _ in commands} == {1, 2, 3, 4, 5}
    assert all(n <= (3 if name == STORYTELLER else 1) for (_, name), n in commands.items())
    assert "+combat/undo" in blocks
