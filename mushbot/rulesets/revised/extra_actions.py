"""Actions that are bought for a round, with Rage or with blood."""

from mushbot.engine.scene import Scene
from mushbot.engine.text.wording import counted


def grant(scene: Scene, who: str, count: int) -> None:
    scene.update_fighter(who, extra=scene.fighter(who).extra + count)
    scene.say(f"{scene.name(who)} has {counted(count, 'extra action')} this round.")
