"""Names in one table that must be found in another."""

from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import TRAITS
from mushbot.rulesets.common.references import require_known
from mushbot.rulesets.nocturne.botches import MISHAPS
from mushbot.rulesets.nocturne.rows import DEFENSES, FINDS, MOVES, STYLES, TEMPLATES, WEAPONS


def check_tables(rules: Ruleset) -> None:
    kinds, traits, moves = rules.health.kinds, rules.rows(TRAITS), rules.rows(MOVES)
    for move in moves.values():
        require_known(move, "trait", move.traits, traits)
        require_known(move, "style", [move.style], rules.rows(STYLES))
        require_known(move, "damage type", [move.kind], kinds)
        require_known(move, "maneuver", move.weapons, moves)
        require_known(
            move, "option", move.options, [option.name for option in rules.combat.options]
        )
    for weapon in rules.rows(WEAPONS).values():
        require_known(weapon, "maneuver", [weapon.maneuver], moves)
        require_known(weapon, "damage type", [weapon.kind], kinds)
    for find in rules.rows(FINDS).values():
        require_known(find, "damage type", [find.kind], kinds)
    for template in rules.rows(TEMPLATES).values():
        require_known(template, "damage type", [template.bite], kinds)
    for style in rules.rows(STYLES).values():
        require_known(style, "defence", style.answers, rules.combat.answers)
        require_known(style, "botch", [style.botch], MISHAPS)
    for defense in rules.rows(DEFENSES).values():
        require_known(defense, "trait", defense.traits, traits)
        require_known(defense, "botch", [defense.botch], MISHAPS)
