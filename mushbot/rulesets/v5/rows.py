"""The columns of the ``v5`` tables."""

from attrs import frozen

from mushbot.engine.ruleset import Ruleset
from mushbot.engine.tables import CONDITIONS, TRAITS, Maneuver, Row, Table
from mushbot.rulesets.references import require_known


@frozen(kw_only=True)
class Weapon(Row):
    maneuver: str
    """The one that it is used with when none is named."""
    damage: int
    kind: str = "superficial"
    piercing: bool = False
    """A blade or a bullet."""


@frozen(kw_only=True)
class Armor(Row):
    rating: int


@frozen(kw_only=True)
class Move(Maneuver):
    pool: tuple[str, ...] = ()
    difficulty: int = 0
    """Added to the usual one."""
    damage: int = 0
    kind: str = "superficial"
    weapons: tuple[str, ...] = ()
    """The sorts that it can be made with, each named by its usual manoeuvre."""
    armed: bool = False
    surprise: bool = False
    social: bool = False
    leaves: str = ""
    """The condition that a hit puts on its target."""
    drives: tuple[str, ...] = ()
    """What a frenzy must be urging for it to be allowed."""


WEAPONS = Table("weapon", Weapon)
ARMOR = Table("armor", Armor)
MOVES = Table("maneuver", Move)


def check_names(rules: Ruleset) -> None:
    moves = rules.rows(MOVES)
    for weapon in rules.rows(WEAPONS).values():
        require_known(weapon, "maneuver", [weapon.maneuver], moves)
        require_known(weapon, "damage type", [weapon.kind], rules.health.kinds)
    for move in moves.values():
        require_known(move, "trait", move.pool, rules.rows(TRAITS))
        require_known(move, "maneuver", move.weapons, moves)
        require_known(move, "damage type", [move.kind], rules.health.kinds)
        require_known(move, "condition", [move.leaves], rules.rows(CONDITIONS))
