"""The parts of ``nwod``, put together."""

from mushbot.engine.encounter import Action
from mushbot.engine.flows.choice import ENGINE_OPTIONS
from mushbot.engine.moon import MOON_OPTIONS
from mushbot.engine.recovery_rules import RECOVERY_OPTIONS, RECOVERY_TIMES
from mushbot.engine.refusal import Refusal
from mushbot.engine.ruleset import CombatRules, Hooks, Ruleset, option_table
from mushbot.engine.scene import Scene
from mushbot.engine.tables import CONDITIONS, NPCS, TRAITS
from mushbot.rulesets.loading import load_tables
from mushbot.rulesets.nwod import (
    attack,
    collapse,
    creation,
    death_rage,
    defense,
    essence,
    forms,
    holds,
    morality,
    recovery,
    references,
    rows,
    tactics,
)
from mushbot.rulesets.nwod.actions import DICE
from mushbot.rulesets.nwod.attack_plan import plan_attack
from mushbot.rulesets.nwod.attack_pool import ATTACK_OPTIONS
from mushbot.rulesets.nwod.health import TRACK
from mushbot.rulesets.nwod.initiative import INITIATIVE
from mushbot.rulesets.nwod.odds import ODDS
from mushbot.rulesets.nwod.options import OPTIONS
from mushbot.rulesets.nwod.sheet import SHEET
from mushbot.rulesets.nwod.sheet_changes import follow_change
from mushbot.rulesets.nwod.spending import count_spending


def _plan(scene: Scene, action: Action) -> Action:
    if scene.character(action.actor).has("immobilized"):
        is_pinned = bool(holds.holders(scene, action.actor))
        if action.maneuver not in (("escape", "shift") if is_pinned else ("shift",)):
            raise Refusal(f"You are immobilized. Type +combat/{'escape' if is_pinned else 'pass'}")
    return plan_attack(scene, action) if action.targets else tactics.plan_tactic(scene, action)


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
        plan=_plan,
        # Nobody is ever asked anything, so each action is a single step.
        sequences={name: {name: step} for name, step in (attack.STEPS | tactics.STEPS).items()},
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
    checks=(references.check_tables,),
    commands=tuple(
        command
        for module in (defense, forms, essence, death_rage, morality, creation)
        for command in module.COMMANDS
    ),
)
