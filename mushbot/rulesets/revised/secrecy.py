"""Telling a player and their storyteller what the room must not hear."""

from mushbot.engine.events import Tone
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import pools
from mushbot.engine.sheets.pools import points_in


def confide(scene: Scene, who: str, text: str, tone: Tone = Tone.PLAIN) -> None:
    scene.say(text, tone, scene.owners(who))


def pay(scene: Scene, who: str, pool: str, points: int = 1) -> None:
    pools.spend(scene, who, pool, points)
    report_spending(scene, who, pool, points)


def report_spending(scene: Scene, who: str, pool: str, points: int) -> None:
    left = points_in(scene, who, pool)
    confide(scene, who, f"{scene.name(who)} spends {points} {pool.title()} ({left} left).")
