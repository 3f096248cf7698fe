"""The nwod sequences. Nobody is ever asked anything, so each is a single step."""

from mushbot.rulesets.sequences import Sequences

SEQUENCES = Sequences()
