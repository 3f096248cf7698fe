"""What is left in one pool."""

from mushbot.engine import pools
from mushbot.engine.scene import Scene


def points_in(scene: Scene, who: str, pool: str) -> int:
    """0 for a pool that they lack."""
    return pools.points_left(scene.rules, scene.character(who)).get(pool, 0)
