"""The phase of the moon, for the rulesets that list its house rule."""

import math

import ephem

from mushbot.engine.rules.options import Options
from mushbot.engine.scene import Scene

PHASES = ("new", "crescent", "half", "gibbous", "full")
_UNIX_EPOCH = ephem.Date("1970/1/1")

MOON_OPTIONS = Options()
MOON = MOON_OPTIONS.choice(
    "moon", ("real", *PHASES), "werewolves", "The moon's phase: the real one, or one that stays."
)


def phase(scene: Scene) -> str:
    return real_phase(scene.now) if scene.rules[MOON] == "real" else scene.rules[MOON]


def real_phase(now: float) -> str:
    """The nearest eighth of the month, by the moon's angle from the sun."""
    moon = ephem.Moon(ephem.Date(_UNIX_EPOCH + now / 86400))
    return PHASES[round(abs(float(moon.elong)) / math.pi * (len(PHASES) - 1))]
