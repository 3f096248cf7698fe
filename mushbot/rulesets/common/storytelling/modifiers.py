"""What changes any action's roll: training, effects, wounds, Willpower and specialties."""

from collections.abc import Collection, Sequence

from mushbot.engine.effects.query import NO_MODIFIERS, Occasion, modifiers, rated
from mushbot.engine.rolls import check_pool_size
from mushbot.engine.rules.options import Options
from mushbot.engine.rules.phrases import ROLL
from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import pools, sheet, specialties
from mushbot.engine.terms import Term
from mushbot.engine.values import copy_with
from mushbot.rulesets.common import wounds
from mushbot.rulesets.common.storytelling.dice import Check
from mushbot.rulesets.common.storytelling.spending import require_willpower

UNTRAINED = {"Mental Skills": -3, "Physical Skills": -1, "Social Skills": -1}
EFFORT, RESISTANCE = Term(3, "Willpower"), Term(2, "Willpower")
ANY_ACTION, NO_ACTION = Occasion(ROLL), Occasion(ROLL, incidental=True)

OPTIONS = Options()
UNTRAINED_PENALTIES = OPTIONS.flag(
    "untrained_penalties",
    True,
    "dice",
    "With no dots, a Mental Skill is at -3 and any other Skill at -1.",
)


def wound_penalty(scene: Scene, who: str) -> Term:
    return wounds.penalty(scene, who, "for wounds")


def with_effects(scene: Scene, who: str, check: Check, occasion: Occasion = NO_ACTION) -> Check:
    """The traits in the pool count among what the occasion uses. A point of difficulty is a die."""
    occasion = copy_with(occasion, using=(*occasion.using, *rated(check.dice)))
    found = modifiers(scene.rules, scene.character(who), occasion)
    if found is NO_MODIFIERS:
        return check
    return copy_with(check, dice=check.dice + found.as_dice, automatic=found.successes)


def prepare(
    scene: Scene,
    who: str,
    check: Check,
    traits: Sequence[str],
    options: Collection[str] = (),
    occasion: Occasion = ANY_ACTION,
    specialties_used: int = 1,
) -> Check:
    """Add what the roller brings to a roll of those traits. Changes nothing."""
    rows, values = scene.rules.rows(TRAITS), sheet.traits(scene.rules, scene.character(who))
    dice = list(check.dice)
    if scene.rules[UNTRAINED_PENALTIES]:
        lacking = (rows[name] for name in dict.fromkeys(traits) if not values[name])
        dice += [Term(UNTRAINED.get(row.group, 0), "untrained") for row in lacking]
    if "spec" in options:
        specialties.require_one(scene, who, traits)
        dice.append(Term(specialties_used, "specialty"))
    if _uses_willpower(options):
        require_willpower(scene, who)
        dice.append(RESISTANCE if "resist" in options else EFFORT)
    if "nowound" not in options:
        dice.append(scene.modifier(who))
    without = (*occasion.without, *wounds.left_out(options))
    occasion = copy_with(occasion, using=(*occasion.using, *traits), without=without)
    check = with_effects(
        scene, who, copy_with(check, dice=tuple(dice), rote="rote" in options), occasion
    )
    check_pool_size(check.pool)
    return check


def pay(scene: Scene, who: str, options: Collection[str]) -> None:
    if _uses_willpower(options):
        pools.spend(scene, who, "willpower")


def _uses_willpower(options: Collection[str]) -> bool:
    return "wp" in options or "resist" in options
