"""Which manoeuvre and weapon an action means, as it was typed."""

from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import Action
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.revised.combat.attack import in_hand
from mushbot.rulesets.revised.rows import MOVES, WEAPONS, Move, Weapon


def settled(scene: Scene, action: Action) -> Action:
    moves, weapons = scene.rules.rows(MOVES), scene.rules.rows(WEAPONS)
    weapon = weapons.get(action.weapon or "")
    move = moves[action.maneuver or "strike"]
    if weapon and move.name == "strike":
        move = moves[weapon.maneuver]
    elif weapon and move.armed:
        move = moves[move.armed]
    if not move.weapon:
        if weapon and move.targets:
            raise Refusal(
                f"{spoken(move.name).capitalize()} takes no weapon. Leave one of them out."
            )
        return copy_with(action, maneuver=move.name)
    weapon = _fit(scene, move, weapon or in_hand(scene, action.actor))
    if weapon:
        return copy_with(action, maneuver=move.name, weapon=weapon.name)
    if move.unarmed and not action.weapon:
        return copy_with(action, maneuver=move.unarmed)
    fitting = (w.name for w in weapons.values() if w.maneuver == move.weapon)
    example = "klaive" if "duelist" in move.requires else next(fitting, "<weapon>")
    raise Refusal(f"That needs its kind of weapon. Add: with {spoken(example)}")


def _fit(scene: Scene, move: Move, weapon: Weapon | None) -> Weapon | None:
    if weapon and move.weapon == "throw" and weapon.thrown:
        weapon = scene.rules.rows(WEAPONS)[weapon.thrown]
    return weapon if weapon and weapon.maneuver == move.weapon else None
