"""Conditions as most rules use them."""

from mushbot.engine import conditions
from mushbot.engine.character import Character, Moment
from mushbot.engine.scene import Scene


def add_for_fight(
    scene: Scene, who: str, name: str, amount: int = 0, *, source: str | None = None, note: str = ""
) -> None:
    """It lasts the fight, unless something ends it sooner."""
    expiry = conditions.until(scene, Moment.FIGHT_END)
    conditions.add(scene, who, name, expiry, amount=amount, source=source, note=note)


def level_of(character: Character, name: str) -> int:
    """Its amount. One that the storyteller added has none, and counts as 1."""
    return max(1, character.amount(name)) if character.has(name) else 0
