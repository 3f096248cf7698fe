"""The columns of the classic tables."""

from attrs import frozen

from mushbot.engine.rules.tables import Maneuver, Row, Table


@frozen(kw_only=True)
class Weapon(Row):
    maneuver: str
    """How it is used when no manoeuvre is named: melee, shoot, bow or throw."""
    damage: int
    """Added to Strength, except for guns and bows, where it is the whole pool."""
    kind: str = "lethal"
    difficulty: int = 6
    reach: int = 0
    strength: int = 0
    """The least that can wield it."""
    two_handed: bool = False
    range: int = 0
    rate: int = 0
    clip: int = 0
    automatic: bool = False
    loose: bool = False
    """Loaded a round at a time, not with a clip."""
    reload: int = 1
    """The actions that loading it takes, when it takes any."""
    thrown: str = ""
    """The row to use when it is thrown."""
    blade: str = ""
    """For Klaviskar: klaive, or sword."""
    silver: bool = False
    wooden: bool = False
    kickback: bool = False
    """A botch turns it on its wielder."""


@frozen(kw_only=True)
class Armor(Row):
    rating: int
    penalty: int
    book: str = "both"
    soft: bool = False
    shield: bool = False
    """It counts only if a Dexterity + Melee roll gets it in the way."""


@frozen(kw_only=True)
class Lining(Row):
    """Worn by those whose trait of the same name is 1."""

    rating: int = 0
    spikes: int = 0
    needs_armor: bool = False
    """It is fixed to armor, and is no use without it."""
    ruined_at: int = 0
    """Damage dice at ``toughness`` or more that ruin it. With 0 it never wears."""
    toughness: int = 6


@frozen(kw_only=True)
class Template(Row):
    shifter: bool = False
    undead: bool = False
    regeneration: str = ""
    """By the turn, or for blood. If empty, they heal as mortals do."""
    crossing: str = ""
    """What takes them across the Gauntlet: gnosis, a gift with it, or spirit magic."""
    beast: str = ""
    """What a bystander sees in their four-legged form."""
    senses: int = 0
    """Off Perception difficulties in every form but the human, in place of the form's own."""
    auspice_moon: bool = False
    """Rage comes more easily under the moon of their auspice."""
    blood: int = 0
    """The size of their pool, if no generation gives it."""


@frozen(kw_only=True)
class Auspice(Row):
    moon: str


@frozen(kw_only=True)
class Moon(Row):
    difficulty: int


@frozen(kw_only=True)
class Area(Row):
    gauntlet: int


@frozen(kw_only=True)
class Provocation(Row):
    difficulty: int
    fear: bool = False
    """It causes Rötschreck, not frenzy."""
    less_conscience: bool = False


@frozen(kw_only=True)
class Generation(Row):
    blood: int
    per_turn: int
    trait_maximum: int


@frozen(kw_only=True)
class Form(Row):
    difficulty: int = 6
    """Of a shift out of it."""
    strength: int = 0
    dexterity: int = 0
    stamina: int = 0
    manipulation: int = 0
    appearance: int = 0
    hideous: bool = False
    """Appearance is 0."""
    senses: int = 0
    """Off Perception difficulties."""
    legs: int = 2
    hands: bool = True
    beast: bool = False
    """It has a muzzle, and no human shape."""
    teeth: bool = False
    claws: str = ""
    """Their type of damage, if it has any."""
    bite_difficulty: int = 0
    bite_damage: int = 0
    huge: bool = False


@frozen(kw_only=True)
class Move(Maneuver):
    attribute: str = "dexterity"
    abilities: tuple[str, ...] = ()
    """The fighter's best is rolled."""
    dice: int = 0
    difficulty: int = 6
    by_weapon: bool = False
    """The weapon's difficulty, less 6, is added."""
    against: tuple[str, ...] = ()
    """The target's traits that are added to the difficulty."""
    base: str = "strength"
    """Of the damage pool: strength, weapon, or none for no damage."""
    damage: int = 0
    kind: str = ""
    """Of damage. If empty, the weapon's, or else bashing."""
    weapon: str = ""
    """The kind that it needs, by that weapon's own manoeuvre."""
    melee_use: bool = False
    """A ranged weapon is swung, not fired."""
    armed: str = ""
    unarmed: str = ""
    """The rows that stand in for it with a weapon, and without."""
    defenses: tuple[str, ...] = ("dodge", "block", "parry")
    presumes_exposure: bool = False
    """Its difficulty already allows for a held or stunned target."""
    lesson: str = ""
    """The trait that says whether it has been learned."""
    pack: int = 0
    options: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    on_hit: tuple[str, ...] = ()
    after_damage: tuple[str, ...] = ()
    on_miss: tuple[str, ...] = ()
    on_botch: tuple[str, ...] = ()

    @property
    def ranged(self) -> bool:
        return self.weapon in RANGED_USES and not self.melee_use


RANGED_USES = ("shoot", "bow", "throw")

WEAPONS = Table("weapon", Weapon)
ARMOR = Table("armor", Armor)
LININGS = Table("lining", Lining)
TEMPLATES = Table("template", Template)
FORMS = Table("form", Form)
AUSPICES = Table("auspice", Auspice)
GENERATIONS = Table("generation", Generation)
MOONS = Table("moon", Moon)
AREAS = Table("area", Area)
PROVOCATIONS = Table("provocation", Provocation)
NATURE_TABLES = (TEMPLATES, FORMS, AUSPICES, MOONS, AREAS, GENERATIONS, PROVOCATIONS)
MOVES = Table("maneuver", Move)
