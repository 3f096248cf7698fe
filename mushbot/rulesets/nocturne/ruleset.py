"""The parts of ``nocturne``, put together."""

from mushbot.engine.flows.choice import ENGINE_OPTIONS
from mushbot.engine.recovery_rules import RECOVERY_OPTIONS, RECOVERY_TIMES
from mushbot.engine.ruleset import CombatRules, Hooks, Ruleset, option_table
from mushbot.engine.tables import CONDITIONS, NPCS, TRAITS
from mushbot.rulesets.loading import load_tables
from mushbot.rulesets.nocturne import (
    attack,
    checks,
    chores,
    damage,
    defense,
    grapple,
    handicaps,
    initiative,
    modifiers,
    movement,
    planning,
    recovery,
    rolling,
    severity,
    teamwork,
    tricks,
)
from mushbot.rulesets.nocturne.health import HealthCounter
from mushbot.rulesets.nocturne.odds import ODDS
from mushbot.rulesets.nocturne.options import OPTIONS
from mushbot.rulesets.nocturne.rows import ARMOR, DEFENSES, FINDS, MOVES, STYLES, TEMPLATES, WEAPONS
from mushbot.rulesets.nocturne.sheet import SHEET

_WITH_COMMANDS = (initiative, severity, teamwork, movement, grapple, handicaps, damage)

RULESET = Ruleset(
    name="nocturne",
    title="Nocturne",
    family="nocturne",
    options=option_table(ENGINE_OPTIONS, RECOVERY_OPTIONS, OPTIONS),
    tables=load_tables(
        __package__,
        TRAITS,
        NPCS,
        MOVES,
        WEAPONS,
        FINDS,
        ARMOR,
        TEMPLATES,
        STYLES,
        DEFENSES,
        CONDITIONS,
        RECOVERY_TIMES,
    ),
    sheet=SHEET,
    dice=rolling.DICE,
    health=HealthCounter(),
    odds=ODDS,
    initiative=initiative.INITIATIVE,
    combat=CombatRules(
        plan=planning.plan,
        sequences={
            "attack": {
                "declare": attack.declare,
                "attack": attack.roll_to_hit,
                "ask": defense.ask,
                "defense": attack.oppose,
                "land": attack.land,
            },
            "area": {"declare": attack.declare, "attack": attack.roll_area},
            "area-target": {"ask": defense.ask, "defense": attack.resist_area, "land": attack.land},
            "touch": {
                "declare": attack.declare,
                "ask": defense.ask,
                "contest": attack.contest_touch,
            },
            "taunt": {"taunt": tricks.taunt},
            "hold": {"hold": grapple.keep_hold},
            "escape": {"escape": grapple.escape},
            "recover": {"recover": chores.recover},
            "improvise": {"improvise": chores.improvise},
            "run": {"run": movement.run},
            "retreat": {"retreat": movement.retreat},
            "teleport": {"teleport": movement.teleport},
        },
        options=planning.ACTION_OPTIONS,
        answers=defense.ANSWERS,
        answer_options=modifiers.BONUS_OPTIONS,
    ),
    recovery=recovery.RECOVERY,
    hooks=Hooks(
        turn_end=(tricks.shake_off_taunts,),
        left_fight=(handicaps.drop_pretence,),
        harmed=(grapple.let_go_if_out,),
        healed=(handicaps.forbid_healing,),
    ),
    commands=tuple(command for module in _WITH_COMMANDS for command in module.COMMANDS),
    checks=(checks.check_tables,),
)
