"""The parts of ``revised``, put together."""

from mushbot.engine.flows.choice import ENGINE_OPTIONS
from mushbot.engine.ruleset import CombatRules, Hooks, Ruleset, option_table
from mushbot.engine.tables import CONDITIONS, TRAITS
from mushbot.rulesets.loading import load_tables
from mushbot.rulesets.revised import actions, attack, damage, defense
from mushbot.rulesets.revised.health import SevenLevels
from mushbot.rulesets.revised.initiative import INITIATIVE
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import ARMOR, MOVES, WEAPONS
from mushbot.rulesets.revised.sheet import SHEET

RULESET = Ruleset(
    name="revised",
    title="World of Darkness, Revised",
    family="classic",
    options=option_table(ENGINE_OPTIONS, OPTIONS),
    tables=load_tables(__package__, TRAITS, MOVES, WEAPONS, ARMOR, CONDITIONS),
    sheet=SHEET,
    dice=actions.DICE,
    health=SevenLevels(),
    initiative=INITIATIVE,
    combat=CombatRules(
        plan=attack.plan,
        sequences={
            "attack": {
                "attack": attack.roll_to_hit,
                "ask": defense.ask,
                "defense": defense.defend,
                "damage": damage.roll_damage,
                "soak": damage.soak,
                "wound": damage.wound,
            }
        },
        options=attack.ATTACK_OPTIONS,
        answers=defense.ANSWERS,
        answer_options=attack.ROLL_OPTIONS,
    ),
    hooks=Hooks(spending=(actions.limit_willpower,)),
    commands=tuple(actions.COMMANDS),
)
