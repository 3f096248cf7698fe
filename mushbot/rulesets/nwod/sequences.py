"""The nwod sequences. Nobody is ever asked anything, so each is a single step."""

from mushbot.rulesets.common.sequences import Sequences

SEQUENCES = Sequences()
