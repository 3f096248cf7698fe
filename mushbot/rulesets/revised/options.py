"""The classic house rules. Each is declared beside the rule that it changes."""

from mushbot.engine.rules.options import Options

OPTIONS = Options()
