"""Checking an action before anything is spent or rolled."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from mushbot.engine.powers import wording
from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import gear, sheet
from mushbot.engine.state.encounter import Action
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.storytelling.attacks import PoolAttack
from mushbot.rulesets.common.storytelling.creature import require_hands
from mushbot.rulesets.common.storytelling.grapple import holders
from mushbot.rulesets.common.storytelling.rows import MOVES, WEAPONS
from mushbot.rulesets.common.storytelling.tactics import Tactic, plan_tactic

A = TypeVar("A", bound=PoolAttack[Any, Any])


def plan_action(
    scene: Scene,
    action: Action,
    edition: type[A],
    tactics: Mapping[str, Tactic],
    require_sound: Callable[[A], None],
) -> Action:
    """``require_sound`` has the edition's limits, and calls ``require_options`` among them."""
    _require_able(scene, action)
    if not action.targets:
        return plan_tactic(scene, action, tactics)
    action = _with_maneuver_and_weapon(scene, action)
    for target in action.targets:
        attack = edition(scene, action, scene.character(target))
        if attack.wielded:
            require_hands(scene, action.actor)
        require_sound(attack)
        attack.require_means()
        attack.check()
    return action


def _require_able(scene: Scene, action: Action) -> None:
    rules, character = scene.rules, scene.character(action.actor)
    if character.has("immobilized"):
        is_pinned = bool(holders(scene, action.actor))
        if action.maneuver not in (("escape", "shift") if is_pinned else ("shift",)):
            raise Refusal(f"You are immobilized. Type +combat/{'escape' if is_pinned else 'pass'}")
    move = rules.rows(MOVES).get(action.maneuver)
    for need in move.merits if move else ():
        if sheet.trait(scene, action.actor, need.name) < need.count:
            raise Refusal(f"That needs {wording.rating(rules, need)}. See +sheet.")


def _with_maneuver_and_weapon(scene: Scene, action: Action) -> Action:
    weapon = scene.rules.rows(WEAPONS).get(action.weapon or "")
    if action.maneuver == "all-out":
        action = copy_with(action, maneuver="", options={**action.options, "all-out": ""})
    if action.maneuver == "strike" and weapon and weapon.ranges:
        raise Refusal("A blow cannot be a shot. Leave out the maneuver or the weapon.")
    if action.maneuver in ("", "strike"):
        name = "strike" if not weapon else "shoot" if weapon.ranges else "melee"
        return copy_with(action, maneuver=name)
    move = scene.rules.rows(MOVES)[action.maneuver]
    if not move.armed:
        if weapon and move.name != "hurt":
            raise Refusal(f"A {spoken(move.name)} takes no weapon. Leave one of them out.")
        return action
    weapon = weapon or gear.held(scene, action.actor, WEAPONS)
    if not weapon or bool(weapon.ranges) is not move.shot:
        example = "light pistol" if move.shot else "knife"
        raise Refusal(f"/{move.name} needs its kind of weapon. Add: with {example}")
    return copy_with(action, weapon=weapon.name)
