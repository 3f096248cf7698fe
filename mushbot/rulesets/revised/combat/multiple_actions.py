"""Several actions in a turn, flurries, bought actions, and changing a declared action."""

from typing import NamedTuple

from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions
from mushbot.engine.state.character import Moment
from mushbot.engine.state.encounter import Action
from mushbot.engine.terms import Term, total
from mushbot.engine.text.wording import counted
from mushbot.engine.values import copy_with
from mushbot.rulesets.revised.combat.attack import REQUIREMENTS, Attack
from mushbot.rulesets.revised.dice import Check
from mushbot.rulesets.revised.options import OPTIONS

_SHARE = "share"
_DICE = "dice"
"""The note under which "used" counts the dice that shared actions have rolled."""

MULTIPLE_ACTIONS = OPTIONS.choice(
    "multiple_actions",
    ("subtract", "split", "cumulative", "cumulative-smallest"),
    "actions",
    "Each of several actions loses a die for each, or they share the smallest pool. Cumulative "
    "takes one more from each later action, off its own pool or the smallest.",
)
CHANGE_ACTION = OPTIONS.choice(
    "change_action",
    ("abort", "locked", "penalty"),
    "actions",
    "A declared action can be given up only to defend, not at all, or changed at +1 difficulty.",
)
SPLIT_WITH_EXTRA = OPTIONS.flag(
    "split_with_extra_actions",
    True,
    "actions",
    "A fighter can share out an action in a round in which Celerity or Rage buys more.",
)
OPTIONS.flag("flurries", True, "actions", "One action can hold several blows or shots.")
OPTIONS.flag("two_weapons", True, "actions", "One action can hold a blow from each hand.")


class _Place(NamedTuple):
    """Where one roll stands among those that share an action."""

    among: int
    earlier: int
    repeats: int
    smallest: int
    left: int


@REQUIREMENTS.named("whole-turn")
def whole_turn(attack: Attack) -> str | None:
    is_part = attack.attacker.has("multiple") or attack.scene.fight.extra_pass
    return "That takes a whole turn. Do it next round, as your one action." if is_part else None


def blows(action: Action) -> int:
    """How many attacks one action holds."""
    if "both" in action.options:
        return 2
    return action.number("flurry") or action.number("shots") or 1


def for_attack(attack: Attack, check: Check) -> Check:
    """Repeating one attack costs a die more each time. A blow from each hand does not."""
    scene, count, earlier = attack.scene, blows(attack.action), attack.tally.get("blow", 0)
    if count > 1:
        repeats = 0 if "both" in attack.options else earlier
        return _cut(scene, check, _Place(count, earlier, repeats, check.pool, check.pool))
    repeats = attack.attacker.amount("used", note=_signature(attack.action))
    return for_action(scene, attack.who, check, repeats)


def for_action(scene: Scene, who: str, check: Check, repeats: int = 0) -> Check:
    """A prepared roll, cut to its share. Every modifier is in the pool before that is divided."""
    character = scene.character(who)
    count = character.amount("multiple")
    if not count or scene.fight.extra_pass:
        return check
    smallest = _smallest(scene, who, check.pool)
    # An earlier roll may have had more than its share, before this pool was known to be smaller.
    left = max(0, smallest - character.amount("used", note=_DICE))
    earlier = character.amount("used", note="")
    return _cut(scene, check, _Place(count, earlier, repeats, smallest, left))


def is_splitting(scene: Scene, who: str) -> bool:
    is_shared = scene.character(who).has("multiple") and not scene.fight.extra_pass
    return is_shared and scene.rules[MULTIPLE_ACTIONS] in ("split", "cumulative-smallest")


def whole_pool(check: Check) -> int:
    return max(0, total(term for term in check.dice if term.id != _SHARE))


def note_pool(scene: Scene, who: str, pool: int) -> None:
    """Count a pool among those of this round's shared actions."""
    this_round = conditions.until(scene, Moment.ROUND_END)
    conditions.add(scene, who, "smallest", this_round, amount=_smallest(scene, who, pool))


def note_use(scene: Scene, who: str, check: Check, action: Action | None = None) -> None:
    if not scene.character(who).has("multiple"):
        return
    this_round = conditions.until(scene, Moment.ROUND_END)
    note_pool(scene, who, whole_pool(check))
    conditions.increase(scene, who, "used", this_round)
    conditions.increase(scene, who, "used", this_round, check.pool, note=_DICE)
    if action:
        conditions.increase(scene, who, "used", this_round, note=_signature(action))


def require_unshared(scene: Scene, who: str) -> None:
    if scene.character(who).has("multiple") and not scene.rules[SPLIT_WITH_EXTRA]:
        raise Refusal("You have shared out your action, so you can buy no more this round.")


def grant_extra(scene: Scene, who: str, count: int) -> None:
    require_unshared(scene, who)
    scene.update_fighter(who, extra=scene.fighter(who).extra + count)
    scene.say(f"{scene.name(who)} has {counted(count, 'extra action')} this round.")


def change_orders(scene: Scene, who: str, new: Action | None) -> None:
    if scene.rules[CHANGE_ACTION] != "penalty":
        raise Refusal("A declared action is locked. The storyteller can +combat/reopen it.")
    was_attack = any(order.targets for order in scene.fighter(who).orders)
    is_retreat = new is None or new.maneuver in ("flee", "full-defense")
    if was_attack and not is_retreat:
        raise Refusal("An attack can become only a defence or flight: +combat/guard or /flee.")
    conditions.add(scene, who, "changed", conditions.until(scene, Moment.ROUND_END))


def _cut(scene: Scene, check: Check, place: _Place) -> Check:
    among, earlier, repeats, smallest, left = place
    rule, label = scene.rules[MULTIPLE_ACTIONS], f"for {among} actions"
    if rule == "split":
        part = smallest // among + (earlier < smallest % among)  # the first get the odd dice
        lost, label = check.pool - min(part, left), f"split {among} ways"
    elif rule == "subtract":
        lost = among + repeats
    else:
        lost = among + earlier + (check.pool - smallest if rule == "cumulative-smallest" else 0)
    return copy_with(check, dice=(*check.dice, Term(-lost, label, id=_SHARE)))


def _smallest(scene: Scene, who: str, pool: int) -> int:
    """Among this roll, those already made, and those foreseen."""
    return min([pool, *(found.amount for found in scene.character(who).matching("smallest"))])


def _signature(action: Action) -> str:
    return f"{action.maneuver} {action.weapon} {'offhand' in action.options}"
