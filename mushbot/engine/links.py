"""A linked sheet takes its traits from the game, so nobody sets those here."""

from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene


def require_not_the_games(scene: Scene, who: str, name: str) -> None:
    link = scene.character(who).link
    if link and name in link.given and name not in scene.rules.sheet.in_play:
        raise Refusal(f"That sheet takes its {name} from the game. Change it there.")
