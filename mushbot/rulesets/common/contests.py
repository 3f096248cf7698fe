"""The first roll of a contest is shown before the roll that decides it."""

from attrs import evolve

from mushbot.engine.events import Rolled
from mushbot.engine.rolls import Outcome
from mushbot.engine.scene import Scene


def restate(
    scene: Scene, who: str, kind: str, *, difficulty: int, successes: int, outcome: Outcome
) -> None:
    """Record what their last roll of that kind came to. Its wording stays as it was.

    One that an earlier command made is already in the log, and stays as it stood then.
    """
    wanted = scene.name(who), kind
    for place, event in reversed(list(enumerate(scene.events))):
        shown = event.content
        if isinstance(shown, Rolled) and (shown.roll.who, shown.roll.kind) == wanted:
            roll = evolve(shown.roll, difficulty=difficulty, successes=successes, outcome=outcome)
            scene.events[place] = evolve(event, content=evolve(shown, roll=roll))
            return
