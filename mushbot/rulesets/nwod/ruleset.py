"""The parts of ``nwod``, put together."""

from mushbot.engine.flows.choice import ENGINE_OPTIONS
from mushbot.engine.moon import MOON_OPTIONS
from mushbot.engine.recovery_rules import RECOVERY_OPTIONS, RECOVERY_TIMES
from mushbot.engine.ruleset import CombatRules, Hooks, Ruleset, option_table
from mushbot.engine.tables import CONDITIONS, NPCS, TRAITS
from mushbot.rulesets.loading import load_modules, load_tables
from mushbot.rulesets.nwod import (
    collapse,
    death_rage,
    essence,
    forms,
    holds,
    recovery,
    rows,
)
from mushbot.rulesets.nwod.attack_pool import ATTACK_OPTIONS
from mushbot.rulesets.nwod.health import TRACK
from mushbot.rulesets.nwod.initiative import INITIATIVE
from mushbot.rulesets.nwod.odds import ODDS
from mushbot.rulesets.nwod.options import OPTIONS
from mushbot.rulesets.nwod.planning import plan
from mushbot.rulesets.nwod.rolling import DICE
from mushbot.rulesets.nwod.sequences import SEQUENCES
from mushbot.rulesets.nwod.sheet import SHEET
from mushbot.rulesets.nwod.sheet_changes import follow_change
from mushbot.rulesets.nwod.spending import count_spending
from mushbot.rulesets.nwod.table_check import check_tables

_COMMANDS = load_modules(__package__)

RULESET = Ruleset(
    name="nwod",
    title="New World of Darkness, first edition",
    family="nwod",
    options=option_table(ENGINE_OPTIONS, MOON_OPTIONS, RECOVERY_OPTIONS, OPTIONS),
    tables=load_tables(
        __package__,
        TRAITS,
        NPCS,
        CONDITIONS,
        RECOVERY_TIMES,
        rows.MOVES,
        rows.WEAPONS,
        rows.ARMOR,
        rows.TEMPLATES,
        rows.CREATURES,
        rows.POWERS,
        rows.FORMS,
        rows.AUSPICES,
        rows.TRIBES,
    ),
    sheet=SHEET,
    dice=DICE,
    health=TRACK,
    odds=ODDS,
    initiative=INITIATIVE,
    combat=CombatRules(
        plan=plan,
        sequences=SEQUENCES.steps,
        options=ATTACK_OPTIONS,
        answers={},
    ),
    recovery=recovery.RECOVERY,
    hooks=Hooks(
        round_start=(essence.regenerate, forms.count_down, collapse.bleed),
        turn_start=(holds.part_if_down, collapse.stay_conscious),
        left_fight=(forms.end_gauru,),
        sheet_changed=(follow_change,),
        spending=(count_spending,),
        harmed=(collapse.after_harm, death_rage.after_harm),
        healed=(collapse.wake, recovery.end_stable),
    ),
    checks=(check_tables,),
    commands=_COMMANDS,
)
