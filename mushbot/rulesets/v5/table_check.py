"""Names in one table that must be found in another."""

from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import CONDITIONS, TRAITS
from mushbot.rulesets.common.references import require_known
from mushbot.rulesets.v5.rows import MOVES, WEAPONS


def check_tables(rules: Ruleset) -> None:
    moves = rules.rows(MOVES)
    for weapon in rules.rows(WEAPONS).values():
        require_known(weapon, "maneuver", [weapon.maneuver], moves)
        require_known(weapon, "damage type", [weapon.kind], rules.health.kinds)
    for move in moves.values():
        require_known(move, "trait", move.pool, rules.rows(TRAITS))
        require_known(move, "maneuver", move.weapons, moves)
        require_known(move, "damage type", [move.kind], rules.health.kinds)
        require_known(move, "condition", [move.leaves], rules.rows(CONDITIONS))
