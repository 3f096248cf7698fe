"""A sheet keeps its worked-out effects and traits over changes that are said not to matter."""

import pytest
from attrs import evolve

from mushbot.engine.effects.profile import profile
from mushbot.engine.sheets import sheet
from mushbot.engine.state.character import Character, Condition
from mushbot.rulesets.catalog import BOOKS


@pytest.mark.parametrize("book", [name for name, book in BOOKS.items() if book.effects.inert])
def test_no_creature_is_changed_by_an_inert_condition_or_its_effects_by_wounds(book):
    rules = BOOKS[book]
    inert = tuple(Condition(name, 3, "#9:1") for name in rules.effects.inert)
    for template in rules.tables["template"]:
        plain = Character(id="#3:1", family=rules.family, name="Al", details={"template": template})
        marked, hurt = evolve(plain, conditions=inert), evolve(plain, wounds={"lethal": 4})
        assert profile(rules, marked) is profile(rules, plain) is profile(rules, hurt)
        assert sheet.traits(rules, marked) == sheet.traits(rules, plain)
