"""The parts of ``v5``, put together."""

from mushbot.engine.flows.choice import ENGINE_OPTIONS
from mushbot.engine.ruleset import CombatRules, Hooks, Ruleset, Step, option_table
from mushbot.engine.tables import CONDITIONS, NPCS, TRAITS
from mushbot.rulesets import willpower
from mushbot.rulesets.loading import load_tables
from mushbot.rulesets.v5 import (
    assigned,
    attack,
    decisive,
    defense,
    effects,
    frenzy,
    grapple,
    health,
    hunger,
    major,
    mending,
    minor,
    planning,
    reroll,
    sheet,
)
from mushbot.rulesets.v5.initiative import INITIATIVE
from mushbot.rulesets.v5.odds import ODDS
from mushbot.rulesets.v5.options import OPTIONS
from mushbot.rulesets.v5.rolling import DICE
from mushbot.rulesets.v5.rows import ARMOR, MOVES, WEAPONS, check_names

_CONTEST: dict[str, Step] = {
    "attack": attack.roll_to_hit,
    "ask": defense.ask,
    "margin": defense.find_margin,
    "riposte": defense.strike_back,
    "result": effects.hit_or_miss,
}
_WITH_COMMANDS = (reroll, hunger, frenzy, mending, major, minor, grapple, assigned)

RULESET = Ruleset(
    name="v5",
    title="Vampire, fifth edition, simplified",
    family="v5",
    options=option_table(ENGINE_OPTIONS, OPTIONS),
    tables=load_tables(__package__, TRAITS, NPCS, MOVES, WEAPONS, ARMOR, CONDITIONS),
    sheet=sheet.SHEET,
    dice=DICE,
    health=health.TwoGrades(),
    odds=ODDS,
    initiative=INITIATIVE,
    combat=CombatRules(
        plan=planning.plan,
        sequences={
            "attack": {**_CONTEST, "wound": effects.wound},
            "grapple": {**_CONTEST, "seize": grapple.seize},
            "pin": {**_CONTEST, "pin": grapple.pin},
            "disarm": {**_CONTEST, "condition": effects.leave_condition},
            "feed": {**_CONTEST, "condition": effects.leave_condition, "drink": effects.drink},
            "pressure": {**_CONTEST, "sway": effects.sway, "condition": effects.leave_condition},
            "decisive": {"settle": decisive.settle},
            "escape": {"escape": grapple.escape},
            "aim": {"aim": major.aim},
            "dodge": {"commit": major.commit_to_dodging},
            "retrieve": {"retrieve": major.retrieve},
            "power": {"power": major.use_power},
            "interact": {"interact": major.interact},
        },
        options=planning.ACTION_OPTIONS,
        answers=defense.ANSWERS,
        answer_options=planning.ROLL_OPTIONS,
    ),
    hooks=Hooks(
        turn_start=(grapple.drop_if_helpless,),
        turn_end=(major.shake_off_stun, frenzy.end_if_brought_in),
        left_fight=(assigned.clear,),
        sheet_changed=(sheet.infer_template, willpower.follow_change, health.refit),
        harmed=(grapple.drop_if_helpless,),
    ),
    checks=(check_names,),
    commands=tuple(command for module in _WITH_COMMANDS for command in module.COMMANDS),
)
