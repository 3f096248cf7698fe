"""Rounds in a weapon. Every weapon is full when a fight begins."""

from mushbot.engine import conditions
from mushbot.engine.character import Moment
from mushbot.engine.scene import Scene
from mushbot.rulesets.nwod.rows import Weapon


def rounds_left(scene: Scene, who: str, weapon: Weapon) -> int:
    return weapon.clip - scene.character(who).amount("fired", note=weapon.name)


def set_rounds(scene: Scene, who: str, weapon: Weapon, left: int) -> None:
    expiry = conditions.until(scene, Moment.FIGHT_END)
    conditions.add(scene, who, "fired", expiry, amount=weapon.clip - left, note=weapon.name)
