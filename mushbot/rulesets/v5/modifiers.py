"""What a character brings to any roll: Hunger, wounds, the ground, a surge and Willpower."""

from collections.abc import Collection, Sequence
from math import ceil

from attrs import evolve

from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import check_pool_size
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet, specialties
from mushbot.engine.sheets.pools import points_in
from mushbot.engine.terms import Term
from mushbot.rulesets.common import wounds
from mushbot.rulesets.v5.dice import Check
from mushbot.rulesets.v5.options import OPTIONS
from mushbot.rulesets.v5.sheet import require_vampire

PHYSICAL = frozenset({"strength", "dexterity", "stamina"})

TERRAIN = OPTIONS.number(
    "terrain", 0, (0, 2), "ground", "How difficult the ground is. Set it for one fight."
)
TERRAIN_MODE = OPTIONS.choice(
    "terrain_mode",
    ("athletics", "movement"),
    "ground",
    "Difficult ground adds to Athletics difficulties, or makes a move take the quick action too.",
)


def impairment(scene: Scene, who: str) -> Term:
    return wounds.penalty(scene, who, "impaired")


def terrain(scene: Scene, traits: Sequence[str]) -> Term:
    applies = "athletics" in traits and scene.rules[TERRAIN_MODE] == "athletics"
    return Term(scene.rules[TERRAIN] if applies else 0, "for terrain")


def require_willpower(scene: Scene, who: str) -> None:
    if not points_in(scene, who, "willpower"):
        raise Refusal(f"{scene.name(who)} has no Willpower left for a reroll. See +gain.")


def prepare(
    scene: Scene, who: str, check: Check, traits: Sequence[str], options: Collection[str]
) -> Check:
    """Complete a roll of those traits, or refuse it. Changes nothing."""
    dice = [*check.dice, scene.modifier(who)]
    if "surge" in options:
        require_vampire(scene, who, "surge")
        dice.append(Term(ceil(sheet.trait(scene, who, "blood-potency") / 2) + 1, "surge"))
    if "spec" in options:
        specialties.require_listed(scene, who, traits)
        dice.append(Term(1, "specialty"))
    if "wp" in options:
        require_willpower(scene, who)
    if "nowound" not in options and PHYSICAL.intersection(traits):
        dice.append(impairment(scene, who))
    check = evolve(
        check,
        dice=tuple(dice),
        hunger=sheet.trait(scene, who, "hunger"),
        willpower="wp" in options,
        surge="surge" in options,
    )
    check_pool_size(check.pool)
    return check
