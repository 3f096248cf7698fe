"""The phase of the moon."""

from mushbot.engine.scene import Scene
from mushbot.rulesets.nwod.options import OPTIONS

PHASES = ("new", "crescent", "half", "gibbous", "full")
_A_NEW_MOON = 947_182_440  # 6 January 2000, 18:14 UTC
_MONTH_SECONDS = 29.530588853 * 86400

MOON = OPTIONS.choice(
    "moon", ("real", *PHASES), "werewolves", "The moon's phase: the real one, or one that stays."
)


def phase(scene: Scene) -> str:
    if scene.rules[MOON] != "real":
        return scene.rules[MOON]
    eighth = round((scene.now - _A_NEW_MOON) / _MONTH_SECONDS * 8) % 8
    return PHASES[min(eighth, 8 - eighth)]
