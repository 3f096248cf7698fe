"""The named terms that a character brings to a roll."""

from collections.abc import Sequence

from mushbot.engine.combat import typed_attacks
from mushbot.engine.effects.query import Occasion, modifiers
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.phrases import ROLL
from mushbot.engine.rules.ruleset import ActionOption
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, sheet
from mushbot.engine.state.encounter import Choices
from mushbot.engine.terms import Term
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.nocturne.dice import MODIFIER_CAP, SUCCESS_STEP
from mushbot.rulesets.nocturne.rows import Weapon

ANY_ACTION = Occasion(ROLL)
SETBACKS = ("pained", "ill-armed")
"""Each is used up by one attack or defence."""

BONUS_OPTIONS = (
    ActionOption("dice", "Any other bonus or penalty.", limits=(-100, 100), by_hand=True),
    ActionOption(
        "power",
        "The bonus of an active power.",
        limits=(0, 4 * MODIFIER_CAP),
        by_hand=True,
        secret=True,
    ),
)


def effects(scene: Scene, who: str, occasion: Occasion) -> tuple[Term, ...]:
    """A point of difficulty is a point on the die, and a success is the margin that earns one."""
    found, step = modifiers(scene.rules, scene.character(who), occasion), scene.rules[SUCCESS_STEP]
    return *found.as_dice, *(copy_with(term, value=term.value * step) for term in found.successes)


def brought(
    scene: Scene, who: str, traits: Sequence[str], occasion: Occasion = ANY_ACTION
) -> tuple[Term, ...]:
    """All that goes with a roll of those traits."""
    occasion = copy_with(occasion, using=(*occasion.using, *traits))
    return scene.modifier(who), *effects(scene, who, occasion)


def pool(scene: Scene, who: str, *traits: str, occasion: Occasion = ANY_ACTION) -> tuple[Term, ...]:
    return (*sheet.trait_terms(scene, who, *traits), *brought(scene, who, traits, occasion))


def of_weapon(scene: Scene, who: str, weapon: Weapon, bonus: int) -> Term:
    return Term(0 if scene.character(who).has("basic") else bonus, spoken(weapon.name))


def typed(scene: Scene, who: str, choices: Choices) -> tuple[Term, ...]:
    adds = choices.number("dice") > 0 or {"power", "damage", *typed_attacks.NAMES}.intersection(
        choices.options
    )
    if adds and scene.character(who).has("basic"):
        raise Refusal("Your handicap allows no bonus. Leave it out, or +combat/handicap off")
    return Term(choices.number("power"), "power"), Term(choices.number("dice"), "declared")


def use_up_setbacks(scene: Scene, who: str) -> None:
    conditions.remove(scene, who, *SETBACKS)
