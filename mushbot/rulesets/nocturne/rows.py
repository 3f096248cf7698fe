"""The columns of Nocturne's tables."""

from attrs import frozen

from mushbot.engine.rules.tables import Maneuver, Row, Table


@frozen(kw_only=True)
class Weapon(Row):
    maneuver: str
    """The one that it is used with when none is named."""
    attack: int = 0
    parry: int = 0
    kind: str = "lethal"
    two_handed: bool = False
    bullets: bool = False
    automatic: bool = False


@frozen(kw_only=True)
class Find(Row):
    """What a search for an improvised weapon turns up, from so many successes."""

    successes: int
    attack: int
    parry: int = 0
    kind: str


@frozen(kw_only=True)
class Armor(Row):
    rating: int
    dodge: int = 0
    perception: int = 0


@frozen(kw_only=True)
class Template(Row):
    health: int = 5
    """Added to Stamina."""
    bite: str = "bashing"
    claws: bool = False
    frenzies: bool = False
    resists_bullets: bool = False
    regrows_eyes: bool = False
    side_steps: bool = False
    undead: bool = False


@frozen(kw_only=True)
class Style(Row):
    """A kind of attack: how it can be met, and what its botch does."""

    answers: tuple[str, ...]
    botch: str = ""
    close: bool = False


@frozen(kw_only=True)
class Defense(Row):
    traits: tuple[str, ...]
    armor: bool = False
    botch: str = ""


@frozen(kw_only=True)
class Move(Maneuver):
    traits: tuple[str, ...] = ()
    modifier: int = 0
    style: str = ""
    """Only attacks have one."""
    kind: str = ""
    """The type of damage, unless a weapon gives it."""
    effect: str = ""
    weapons: tuple[str, ...] = ()
    """It takes the weapons of these manoeuvres."""
    options: tuple[str, ...] = ()
    needs_hold: bool = False
    while_held: bool = False
    travels: bool = False


WEAPONS = Table("weapon", Weapon)
FINDS = Table("find", Find)
ARMOR = Table("armor", Armor)
TEMPLATES = Table("template", Template)
STYLES = Table("style", Style)
DEFENSES = Table("defense", Defense)
MOVES = Table("maneuver", Move)
