"""The columns of the ``v5`` tables."""

from collections.abc import Container, Iterable

from attrs import frozen

from mushbot.engine.refusal import Refusal
from mushbot.engine.ruleset import Ruleset
from mushbot.engine.tables import CONDITIONS, TRAITS, Maneuver, Row, Table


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
        _require(weapon, "maneuver", [weapon.maneuver], moves)
        _require(weapon, "damage type", [weapon.kind], rules.health.kinds)
    for move in moves.values():
        _require(move, "trait", move.pool, rules.rows(TRAITS))
        _require(move, "maneuver", move.weapons, moves)
        _require(move, "damage type", [move.kind], rules.health.kinds)
        _require(move, "condition", filter(None, [move.leaves]), rules.rows(CONDITIONS))


def _require(row: Row, what: str, names: Iterable[str], known: Container[str]) -> None:
    for name in names:
        if name not in known:
            raise Refusal(f'{row.name} names the {what} "{name}", which does not exist.')
