"""Nocturne's sequences. Each is declared beside its steps."""

from mushbot.rulesets.common.sequences import Sequences

SEQUENCES = Sequences()
