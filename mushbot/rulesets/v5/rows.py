"""The columns of the ``v5`` tables."""

from attrs import frozen

from mushbot.engine.rules.tables import Maneuver, Row, Table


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
