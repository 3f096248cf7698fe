"""The columns of the nwod tables."""

from attrs import frozen

from mushbot.engine.rules.tables import Maneuver, Row, Table


@frozen(kw_only=True)
class Weapon(Row):
    dice: int
    kind: str = "lethal"
    strength: int = 0
    """With less, its wielder loses a die."""
    skill: str = ""
    """In place of Weaponry."""
    again: int = 0
    pierces: int = 0
    defense_against_unarmed: int = 0
    ranges: tuple[int, ...] = ()
    clip: int = 0
    autofire: bool = False
    bow: bool = False


@frozen(kw_only=True)
class Armor(Row):
    general: int
    ballistic: int
    defense: int = 0
    speed: int = 0
    bulletproof: bool = False


@frozen(kw_only=True)
class Move(Maneuver):
    attribute: str = "strength"
    skill: str = "brawl"
    armed: bool = False
    ranged: bool = False
    natural: bool = False
    """Its dice are in the form's column of the same name."""
    in_grapple: bool = False


@frozen(kw_only=True)
class Template(Row):
    """``morality``, ``power``, ``pool`` and ``renown`` name traits."""

    morality: str = "morality"
    power: str = ""
    pool: str = ""
    renown: tuple[str, ...] = ()
    shifts: bool = False
    bulletproof: bool = False
    undead: bool = False

    @property
    def traits(self) -> set[str]:
        return {self.morality, self.power, self.pool, *self.renown} - {""}


@frozen(kw_only=True)
class Power(Row):
    pool: int
    essence_a_turn: int
    mana_a_turn: int
    trait_cap: int
    social_penalty: int


@frozen(kw_only=True)
class Form(Row):
    strength: int = 0
    dexterity: int = 0
    stamina: int = 0
    manipulation: int = 0
    size: int = 0
    perception: int = 0
    armor: int = 0
    bite: int = 0
    claw: int = 0
    four_legs: bool = False
    raging: bool = False
    """It lasts only some turns, ignores pain and fails social rolls."""


@frozen(kw_only=True)
class Creature(Row):
    factor: int
    size: int = 0


@frozen(kw_only=True)
class Tribe(Row):
    renown: str


@frozen(kw_only=True)
class Auspice(Tribe):
    moon: str


WEAPONS = Table("weapon", Weapon)
ARMOR = Table("armor", Armor)
MOVES = Table("maneuver", Move)
TEMPLATES = Table("template", Template)
POWERS = Table("power", Power)
FORMS = Table("form", Form)
CREATURES = Table("creature", Creature)
AUSPICES = Table("auspice", Auspice)
TRIBES = Table("tribe", Tribe)
