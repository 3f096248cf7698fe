"""Conditions with no set end, which most of Nocturne's are."""

from mushbot.engine import conditions
from mushbot.engine.character import Moment
from mushbot.engine.scene import Scene


def mark(
    scene: Scene, who: str, name: str, amount: int = 0, *, source: str | None = None, note: str = ""
) -> None:
    """Add a condition that lasts the fight, unless something ends it sooner."""
    expiry = conditions.until(scene, Moment.FIGHT_END)
    conditions.add(scene, who, name, expiry, amount=amount, source=source, note=note)
