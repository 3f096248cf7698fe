"""Rounds in a weapon. Every weapon is full when a fight begins."""

from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, gear
from mushbot.engine.state.encounter import Action
from mushbot.engine.text.wording import counted, spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.storytelling.creature import require_hands
from mushbot.rulesets.common.storytelling.rows import WEAPONS, Weapon


def _fired(scene: Scene, who: str, weapon: Weapon) -> int:
    return scene.character(who).amount("fired", note=weapon.name)


def require_rounds(scene: Scene, who: str, weapon: Weapon, rounds: int) -> None:
    if weapon.clip and (left := weapon.clip - _fired(scene, who, weapon)) < rounds:
        raise Refusal(f"That needs {counted(rounds, 'round')}; you have {left}. +combat/reload")


def fire(scene: Scene, who: str, weapon: Weapon, rounds: int) -> None:
    if weapon.clip:
        gone = _fired(scene, who, weapon) + rounds
        conditions.add_for_fight(scene, who, "fired", amount=gone, note=weapon.name)


def plan_reload(scene: Scene, action: Action) -> Action:
    require_hands(scene, action.actor)
    named = scene.rules.rows(WEAPONS).get(action.weapon or "")
    weapon = named or gear.held(scene, action.actor, WEAPONS)
    if not weapon or not weapon.ranges:
        raise Refusal("Name a gun or a bow: +combat/reload with light pistol")
    if not _fired(scene, action.actor, weapon):
        raise Refusal(f"Your {spoken(weapon.name)} is already full.")
    return copy_with(action, maneuver="wind" if weapon.bow else "reload", weapon=weapon.name)


def reload(scene: Scene, action: Action) -> None:
    who, weapon = action.actor, scene.rules.rows(WEAPONS)[action.weapon or ""]
    gear.hold(scene, who, weapon.name)
    conditions.remove(scene, who, "fired", note=weapon.name)
    slow = ", which takes the next 2 turns too" if weapon.bow else ""
    scene.say(f"{scene.name(who)} reloads the {spoken(weapon.name)}{slow}.")
