"""The first roll of a contest is shown before the roll that decides it."""

from mushbot.engine.rolls import Outcome
from mushbot.engine.scene import Scene
from mushbot.engine.values import copy_with


def restate(
    scene: Scene, who: str, kind: str, *, difficulty: int, successes: int, outcome: Outcome
) -> None:
    """Record what their last roll of that kind came to. What was shown stays as it was.

    One that an earlier command made is already in the log, and stays as it stood then.
    """
    for place, roll in reversed(list(enumerate(scene.rolls))):
        if (roll.roller, roll.kind) == (who, kind):
            settled = copy_with(roll, difficulty=difficulty, successes=successes, outcome=outcome)
            scene.rolls[place] = settled
            return
