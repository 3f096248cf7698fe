"""Writing to what a ruleset keeps on a character between commands."""

from mushbot.engine.scene import Scene


def remember(scene: Scene, who: str, key: str, value: str) -> None:
    """An empty value forgets."""
    memory = {**scene.character(who).memory, key: value}
    scene.update(who, memory={name: kept for name, kept in memory.items() if kept})
