"""A sheet keeps its worked-out effects and traits over changes that are said not to matter."""

import pytest
from attrs import evolve

from mushbot.engine.effects.profile import profile
from mushbot.engine.sheets import sheet
from mushbot.engine.state.character import Character, Condition
from mushbot.rulesets.catalog import BOOKS


@pytest.mark.parametrize("book", [name for name, book in BOOKS.items() if book.effects.tallies])
def test_no_creature_is_changed_by_a_tally_or_has_its_effects_changed_by_wounds(book):
    rules = BOOKS[book]
    tallies = tuple(Condition(name, 3, "#9:1") for name in rules.effects.tallies)
    for template in rules.tables["template"]:
        plain = Character(id="#3:1", family=rules.family, name="Al", details={"template": template})
        tallied, hurt = evolve(plain, conditions=tallies), evolve(plain, wounds={"lethal": 4})
        assert profile(rules, tallied) is profile(rules, plain) is profile(rules, hurt)
        assert sheet.traits(rules, tallied) == sheet.traits(rules, plain)
