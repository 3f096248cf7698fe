"""Rounds in a weapon. Every weapon is full when a fight begins."""

from mushbot.engine.scene import Scene
from mushbot.engine.sheets.conditions import add_for_fight
from mushbot.rulesets.nwod.rows import Weapon


def rounds_left(scene: Scene, who: str, weapon: Weapon) -> int:
    return weapon.clip - scene.character(who).amount("fired", note=weapon.name)


def set_rounds(scene: Scene, who: str, weapon: Weapon, left: int) -> None:
    add_for_fight(scene, who, "fired", amount=weapon.clip - left, note=weapon.name)
