"""Names in one table that must be found in another."""

from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import TRAITS
from mushbot.rulesets.common.references import require_known
from mushbot.rulesets.nwod.rows import AUSPICES, MOVES, TEMPLATES, TRIBES, WEAPONS


def check_tables(rules: Ruleset) -> None:
    traits = rules.rows(TRAITS)
    for move in rules.rows(MOVES).values():
        require_known(move, "trait", [move.attribute, move.skill], traits)
    for weapon in rules.rows(WEAPONS).values():
        require_known(weapon, "trait", [weapon.skill], traits)
        require_known(weapon, "damage type", [weapon.kind], rules.health.kinds)
    for template in rules.rows(TEMPLATES).values():
        require_known(template, "trait", template.traits, traits)
    for lineage in (*rules.rows(AUSPICES).values(), *rules.rows(TRIBES).values()):
        require_known(lineage, "trait", [lineage.renown], traits)
