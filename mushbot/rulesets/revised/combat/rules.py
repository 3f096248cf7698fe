"""Classic combat put together."""

from mushbot.engine.ruleset import CombatRules
from mushbot.rulesets.revised.combat import (  # noqa: F401 (some only register their effects)
    action_options,
    blindness,
    body,
    defense,
    dirty_fighting,
    disarming,
    grappling,
    laming,
    movement,
    planning,
    steps,
    tactics,
    takedowns,
    taunts,
    techniques,
)

COMBAT = CombatRules(
    plan=planning.plan,
    sequences=steps.SEQUENCES,
    options=action_options.ACTION_OPTIONS,
    answers=defense.ANSWERS,
    answer_options=action_options.ANSWER_OPTIONS,
)
