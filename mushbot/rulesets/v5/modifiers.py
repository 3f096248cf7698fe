"""What goes into any roll: Hunger, effects, wounds, the ground, a surge and Willpower."""

from collections.abc import Collection, Sequence

from mushbot.engine.effects.query import NO_MODIFIERS, Occasion, modifiers, rated
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import check_pool_size
from mushbot.engine.rules.phrases import ROLL
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet, specialties
from mushbot.engine.terms import Term
from mushbot.engine.values import copy_with
from mushbot.rulesets.common import wounds
from mushbot.rulesets.v5 import trackers
from mushbot.rulesets.v5.dice import Check
from mushbot.rulesets.v5.options import OPTIONS
from mushbot.rulesets.v5.sheet import potency, require_vampire

PHYSICAL = frozenset({"strength", "dexterity", "stamina"})
ANY_ACTION, NO_ACTION = Occasion(ROLL), Occasion(ROLL, incidental=True)

TERRAIN = OPTIONS.number(
    "terrain", 0, (0, 2), "ground", "How difficult the ground is. Set it for one fight."
)
TERRAIN_MODE = OPTIONS.choice(
    "terrain_mode",
    ("athletics", "movement"),
    "ground",
    "Difficult ground adds to Athletics difficulties, or makes a move take the quick action too.",
)
POTENCY_BONUS = OPTIONS.flag(
    "potency_bonus", False, "blood", "A pool with a Discipline gains half of Blood Potency in dice."
)


def impairment(scene: Scene, who: str) -> Term:
    return wounds.penalty(scene, who, "impaired")


def terrain(scene: Scene, traits: Sequence[str]) -> Term:
    applies = "athletics" in traits and scene.rules[TERRAIN_MODE] == "athletics"
    return Term(scene.rules[TERRAIN] if applies else 0, "for terrain")


def _potency_bonus(scene: Scene, who: str, traits: Sequence[str]) -> Term:
    disciplines = (row.name for row in sheet.in_groups(scene.rules, "Disciplines"))
    applies = scene.rules[POTENCY_BONUS] and not set(traits).isdisjoint(disciplines)
    return Term(potency(scene, who).bonus if applies else 0, "for Blood Potency", secret=True)


def with_effects(scene: Scene, who: str, check: Check, occasion: Occasion = NO_ACTION) -> Check:
    """A contest sets no difficulty, so there each point of it is worth a success."""
    occasion = copy_with(occasion, using=(*occasion.using, *rated(check.dice)))
    found = modifiers(scene.rules, scene.character(who), occasion)
    if found is NO_MODIFIERS:
        return check
    check = copy_with(check, dice=check.dice + found.dice, automatic=found.successes)
    if check.contested:
        return copy_with(check, automatic=copy_with(found, dice=()).as_bonus)
    return copy_with(check, difficulty=check.difficulty + found.difficulty)


def prepare(
    scene: Scene,
    who: str,
    check: Check,
    traits: Sequence[str],
    options: Collection[str],
    occasion: Occasion = ANY_ACTION,
) -> Check:
    """Complete a roll of those traits, or refuse it. Changes nothing."""
    is_tracker = not trackers.TRACKERS.isdisjoint(traits)
    if is_tracker and not {"wp", "surge", "hunger"}.isdisjoint(options):
        raise Refusal("Willpower, Humanity and Health roll plain dice. Leave out the switch.")
    dice = [trackers.as_rolled(scene, who, term) for term in check.dice]
    dice += scene.modifier(who), _potency_bonus(scene, who, traits)
    supposed = occasion.supposed
    # Being impaired twice over costs no more dice.
    is_lamed = impairment(scene, who).value and PHYSICAL.intersection(traits)
    if "nowound" not in options and not is_lamed:
        supposed += trackers.impairment_of_mind(scene, who)
    if "surge" in options:
        require_vampire(scene, who, "surge")
        dice.append(Term(potency(scene, who).surge, "surge"))
    if "spec" in options:
        specialties.require_listed(scene, who, traits)
        dice.append(Term(1, "specialty"))
    if "wp" in options:
        trackers.require_willpower(scene, who)
    without = (*occasion.without, *wounds.left_out(options))
    occasion = copy_with(
        occasion, using=(*occasion.using, *traits), without=without, supposed=supposed
    )
    check = copy_with(
        check,
        dice=tuple(dice),
        hunger=0 if is_tracker else sheet.trait(scene, who, "hunger"),
        final=is_tracker,
        willpower="wp" in options,
        surge="surge" in options,
    )
    check = with_effects(scene, who, check, occasion)
    check_pool_size(check.pool)
    return check
