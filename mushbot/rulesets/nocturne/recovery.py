"""Healing over time: a fixed wait for each type of damage, lightest first."""

from mushbot.engine import sheet
from mushbot.engine.character import Character
from mushbot.engine.recovery_rules import RECOVERY_TIMES, RecoveryRules, Wait
from mushbot.engine.ruleset import Ruleset
from mushbot.rulesets.nocturne.rows import TEMPLATES


def _waits(rules: Ruleset, character: Character) -> list[Wait]:
    if rules.rows(TEMPLATES)[sheet.detail(rules, character, "template")].undead:
        return []
    times = rules.rows(RECOVERY_TIMES)
    return [Wait((kind,), times[kind].length) for kind in rules.health.kinds]


RECOVERY = RecoveryRules(waits=_waits)
