"""Names in one table that must be found in another."""

from collections.abc import Collection, Iterable

from mushbot.engine.refusal import Refusal
from mushbot.engine.ruleset import Ruleset
from mushbot.engine.tables import TRAITS, Row
from mushbot.engine.wording import quoted
from mushbot.rulesets.nocturne.botches import MISHAPS
from mushbot.rulesets.nocturne.rows import DEFENSES, FINDS, MOVES, STYLES, TEMPLATES, WEAPONS


def check_tables(rules: Ruleset) -> None:
    kinds, traits, moves = rules.health.kinds, rules.rows(TRAITS), rules.rows(MOVES)
    for move in moves.values():
        _require(move, "trait", move.traits, traits)
        _require(move, "style", [move.style], rules.rows(STYLES))
        _require(move, "damage type", [move.kind], kinds)
        _require(move, "maneuver", move.weapons, moves)
        _require(move, "option", move.options, [option.name for option in rules.combat.options])
    for weapon in rules.rows(WEAPONS).values():
        _require(weapon, "maneuver", [weapon.maneuver], moves)
        _require(weapon, "damage type", [weapon.kind], kinds)
    for find in rules.rows(FINDS).values():
        _require(find, "damage type", [find.kind], kinds)
    for template in rules.rows(TEMPLATES).values():
        _require(template, "damage type", [template.bite], kinds)
    for style in rules.rows(STYLES).values():
        _require(style, "defence", style.answers, rules.combat.answers)
        _require(style, "botch", [style.botch], MISHAPS)
    for defense in rules.rows(DEFENSES).values():
        _require(defense, "trait", defense.traits, traits)
        _require(defense, "botch", [defense.botch], MISHAPS)


def _require(row: Row, what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in filter(None, names):
        if name not in known:
            raise Refusal(f"{row.name} names no known {what}: {quoted(name)}. Correct it.")
