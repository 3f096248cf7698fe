"""Healing over time: a fixed wait for each type of damage, lightest first."""

from mushbot.engine.rules.recovery import RECOVERY_TIMES, RecoveryRules, Wait
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.sheets import sheet
from mushbot.engine.state.character import Character
from mushbot.rulesets.nocturne.rows import TEMPLATES


def _waits(rules: Ruleset, character: Character) -> list[Wait]:
    if rules.rows(TEMPLATES)[sheet.detail(rules, character, "template")].undead:
        return []
    times = rules.rows(RECOVERY_TIMES)
    return [Wait((kind,), times[kind].length) for kind in rules.health.kinds]


RECOVERY = RecoveryRules(waits=_waits)
