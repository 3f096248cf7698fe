"""The sequences of ``v5``, each declared beside its steps, and the options that most take."""

from mushbot.rulesets.common.sequences import Sequences

SEQUENCES = Sequences()
ANY_ROLL = ("vs", "wp", "spec", "surge", "dice")
ANY_BLOW = (*ANY_ROLL, "cover", "concealment", "careful")
