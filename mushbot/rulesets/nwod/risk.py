"""A hunter risks Willpower: once a scene, for one benefit, and a failure is dramatic.

Public summaries confirm the benefits and the stakes. That the first edition gives one benefit,
where later ones give two, is recalled.
"""

from collections.abc import Collection

from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import table
from mushbot.engine.rolls import Roll
from mushbot.engine.rules.authority import Right
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import durations, pools
from mushbot.engine.state.character import Condition
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.storytelling.dice import Check
from mushbot.rulesets.common.storytelling.modifiers import EFFORT
from mushbot.rulesets.common.storytelling.spending import require_willpower
from mushbot.rulesets.common.tags import Tag, has_tag

WAYS = {
    "risk": "A hunter risks a Willpower for +3 dice, once a scene. A success gives back two, "
    "and a failure is dramatic (recalled).",
    "risk-again": "The same risk, for 9-again.",
    "risk-exceptional": "The same risk, for an exceptional success on three.",
}
RISKED = "risked"


def is_taken(options: Collection[str]) -> bool:
    return not WAYS.keys().isdisjoint(options)


def with_benefit(scene: Scene, who: str, check: Check, options: Collection[str]) -> Check:
    """Refuses a risk that cannot be taken. Changes nothing."""
    if not is_taken(options):
        return check
    character = scene.character(who)
    if not has_tag(scene.rules, character, Tag.RISKS_WILLPOWER):
        raise Refusal("Only a hunter can risk Willpower. Spend it with wp.")
    if sum(name in options for name in (*WAYS, "wp", "resist")) > 1:
        raise Refusal("A roll takes one Willpower, spent or risked one way. Type one.")
    if character.has(RISKED):
        raise Refusal("Willpower can be risked once a scene. Spend it with wp.")
    require_willpower(scene, who)
    check = copy_with(check, is_risked=True)
    if "risk" in options:
        return copy_with(check, dice=(*check.dice, EFFORT))
    if "risk-exceptional" in options:
        return copy_with(check, exceptional=3)
    return copy_with(check, again=min(check.again, 9))


def stake(scene: Scene, who: str, options: Collection[str]) -> None:
    if is_taken(options):
        pools.spend(scene, who, "willpower")
        durations.for_scene(scene, who, Condition(name=RISKED))


def see_out_fight(scene: Scene, who: str, lapsed: Condition) -> None:
    durations.see_out_fight(scene, who, lapsed)


def settle(scene: Scene, who: str, options: Collection[str], roll: Roll) -> None:
    """A player can roll at will, so a locked sheet gets the second point as it does any refill."""
    if not (is_taken(options) and roll.successes):
        return
    is_free = not scene.is_locked(who) or table.may(scene, Right.OVERRIDE)
    pools.gain(scene, who, "willpower", 2 if is_free else 1)
    text = f"The risk pays off. {pools.in_words(scene, who, 'willpower')}"
    if not is_free and pools.room_below_rating(scene, who, "willpower"):
        how = "+gain willpower=1 # a risk" if pools.takes_reasons(scene) else "ask staff."
        text += f" For the second point: {how}"
    scene.say(text, to=scene.owners(who))
