"""Weapons in hand: improvised ones, and those that are out of use."""

from attrs import evolve

from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, gear
from mushbot.engine.sheets.conditions import add_for_fight
from mushbot.rulesets.nocturne.rows import FINDS, WEAPONS, Weapon

IMPROVISED = "improvised"

_OUT_OF_USE = {
    "disarmed": (("melee", "throw"), "You are disarmed. +combat/pick-up takes your turn."),
    "jammed": (("shoot",), "That weapon is jammed. +combat/fix takes your turn."),
    "out-of-ammo": (("shoot",), "That weapon is empty. +combat/reload takes your turn."),
}


def wielded(scene: Scene, who: str, name: str | None) -> Weapon | None:
    """The weapon of that name, with an improvised one's figures filled in."""
    weapon = scene.rules.rows(WEAPONS).get(name or "")
    if not weapon or weapon.name != IMPROVISED:
        return weapon
    successes = scene.character(who).amount("improvising")
    earned = [find for find in scene.rules.rows(FINDS).values() if find.successes <= successes]
    if not earned:
        return weapon
    best = max(earned, key=lambda find: find.successes)
    return evolve(weapon, attack=best.attack, parry=best.parry, kind=best.kind)


def named_or_held(scene: Scene, who: str, name: str | None) -> Weapon | None:
    held = gear.held(scene, who, WEAPONS)
    return wielded(scene, who, name or (held.name if held else None))


def fault(scene: Scene, who: str, weapon: Weapon) -> str | None:
    """Why they cannot use it. A condition from the storyteller covers every weapon of its kind."""
    character = scene.character(who)
    if weapon.name == IMPROVISED and not character.has("improvising"):
        return "You have no improvised weapon. +combat/improvise looks for one."
    if weapon.two_handed and character.has("arm-disabled"):
        return "That weapon needs two good arms. Name another."
    for condition in character.conditions:
        maneuvers, reason = _OUT_OF_USE.get(condition.name, ((), ""))
        if weapon.maneuver in maneuvers and condition.note in ("", weapon.name):
            return reason
    return None


def put_out_of_use(scene: Scene, who: str, weapon: Weapon, condition: str) -> None:
    add_for_fight(scene, who, condition, note=weapon.name)


def part_with(scene: Scene, who: str, weapon: Weapon) -> None:
    if weapon.name == IMPROVISED:
        conditions.remove(scene, who, "improvising")
    held = gear.held(scene, who, WEAPONS)
    if held and held.name == weapon.name:
        gear.hold(scene, who, None)
