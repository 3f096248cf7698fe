"""The columns of the classic tables."""

from attrs import frozen

from mushbot.engine.tables import Maneuver, Row, Table


@frozen(kw_only=True)
class Weapon(Row):
    maneuver: str
    """The one that it is used with when none is named."""
    damage: int
    kind: str = "lethal"
    difficulty: int = 6
    range: int = 0
    strength: int = 0
    """The least that can wield it."""


@frozen(kw_only=True)
class Armor(Row):
    rating: int
    penalty: int


@frozen(kw_only=True)
class Move(Maneuver):
    attribute: str = "dexterity"
    abilities: tuple[str, ...] = ()
    difficulty: int = 6
    damage: int = 0
    kind: str = "bashing"
    armed: bool = False
    ranged: bool = False


WEAPONS = Table("weapon", Weapon)
ARMOR = Table("armor", Armor)
MOVES = Table("maneuver", Move)
