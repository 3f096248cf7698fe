"""Nocturne's sequences. Each is declared beside its steps."""

from mushbot.rulesets.sequences import Sequences

SEQUENCES = Sequences()
