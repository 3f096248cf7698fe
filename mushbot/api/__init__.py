"""All that mushbot promises to programs. docs/reference/api.md describes it.

Import from here: the modules behind these names may move.
"""

from attrs import frozen

from mushbot.api.log import read_log
from mushbot.api.session import Session
from mushbot.engine.combat.contests import flee
from mushbot.engine.combat.flows.flow import ENGINE_OPTIONS
from mushbot.engine.combat.initiative import place as set_initiative
from mushbot.engine.combat.initiative import roll_one_die
from mushbot.engine.combat.rounds import require_able
from mushbot.engine.combat.typed_attacks import OPTIONS as TYPED_OPTIONS
from mushbot.engine.combat.typed_attacks import damage as typed_damage
from mushbot.engine.combat.typed_attacks import kind as typed_kind
from mushbot.engine.combat.typed_attacks import pool as typed_pool
from mushbot.engine.effects.query import Modifiers, Occasion, damage_type, may_soak, modifiers
from mushbot.engine.events import Tone
from mushbot.engine.names import find_sheet
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rights.table import may
from mushbot.engine.rolls import Die, Handful, Outcome, Revision, Roll, RollRequest, check_pool_size
from mushbot.engine.rules.columns import BadCell
from mushbot.engine.rules.command import Call, Command, Commands, Right
from mushbot.engine.rules.data import RuleData
from mushbot.engine.rules.harm import Harm
from mushbot.engine.rules.holds import Flag, Number, Text, Word, row_of
from mushbot.engine.rules.movement import Pace, Situation
from mushbot.engine.rules.odds import botch_among
from mushbot.engine.rules.options import Option, Options
from mushbot.engine.rules.powers import POWERS, Power
from mushbot.engine.rules.powers import known as known_powers
from mushbot.engine.rules.recovery import RECOVERY_OPTIONS, RECOVERY_TIMES, Need
from mushbot.engine.rules.refills import RENEWALS, day_length
from mushbot.engine.rules.ruleset import (
    FINISHED,
    WITH_WEAPON,
    ActionOption,
    Ask,
    CombatRules,
    ContestRules,
    Detail,
    DiceRules,
    EffectRules,
    HealthStatus,
    HealthTrack,
    Hooks,
    InitiativeRules,
    MovementRules,
    OddsRules,
    PoolOdds,
    PowerRules,
    RecoveryRules,
    Ruleset,
    SheetRules,
    Step,
    StepResult,
    Switch,
    TeamRules,
    Wait,
    option_table,
)
from mushbot.engine.rules.tables import (
    CONDITIONS,
    DAMAGE_TYPE,
    MANEUVERS,
    NPCS,
    TRAITS,
    WEAPONS,
    ConditionKind,
    EffectRow,
    Maneuver,
    NpcTemplate,
    Row,
    Table,
    Trait,
)
from mushbot.engine.rules.tracks import TRACKS, TrackKind
from mushbot.engine.scene import Scene
from mushbot.engine.sheets.conditions import add as add_condition
from mushbot.engine.sheets.conditions import add_for_fight, end_from_source, level_of, until
from mushbot.engine.sheets.conditions import find_visible as find_condition
from mushbot.engine.sheets.conditions import increase as increase_condition
from mushbot.engine.sheets.conditions import remove as remove_condition
from mushbot.engine.sheets.editing import set_pairs as edit_sheet
from mushbot.engine.sheets.gear import held, hold, weapon_title
from mushbot.engine.sheets.health import harm, heal, is_out, marked, with_wounds
from mushbot.engine.sheets.pools import account_for, gain, points_in, spend, takes_reasons
from mushbot.engine.sheets.sheet import detail, rated_pools, set_trait, trait_terms, traits
from mushbot.engine.sheets.specialties import require_one as require_specialty
from mushbot.engine.sheets.tracks import clear as clear_track
from mushbot.engine.sheets.tracks import mark as mark_track
from mushbot.engine.sheets.tracks import marks as track_marks
from mushbot.engine.state.character import Character, Moment
from mushbot.engine.state.encounter import Action, Answer, Exchange
from mushbot.engine.state.people import Person
from mushbot.engine.state.records import Search
from mushbot.engine.terms import Term, counting, explain, total
from mushbot.engine.text.parsing import choose_word, parse_number
from mushbot.engine.text.wording import long_duration, spoken
from mushbot.engine.values import evolve
from mushbot.play.script import ScriptError
from mushbot.rulesets.catalog import BOOKS as RULESETS
from mushbot.rulesets.common.ambush import commands as ambush_commands
from mushbot.rulesets.common.hazards import HAZARDS, as_felt
from mushbot.rulesets.common.levels import as_cause, opposing, soaked
from mushbot.rulesets.common.memory import remember
from mushbot.rulesets.common.storytelling.attacks import PoolAttack, called_shots
from mushbot.rulesets.common.storytelling.creature import (
    FUELS,
    derive,
    form,
    pool_sizes,
    power_level,
    template,
)
from mushbot.rulesets.common.storytelling.creature import outfit as usable_outfit
from mushbot.rulesets.common.storytelling.dice import Check as PoolCheck
from mushbot.rulesets.common.storytelling.dice import throw as throw_pool
from mushbot.rulesets.common.storytelling.edition import edition
from mushbot.rulesets.common.storytelling.forms import change as shift
from mushbot.rulesets.common.storytelling.forms import require_change as require_shift
from mushbot.rulesets.common.storytelling.grapple import HOLDS, WRESTLING, holders, is_held
from mushbot.rulesets.common.storytelling.health import HealthBoxes, inflict
from mushbot.rulesets.common.storytelling.modifiers import prepare as prepare_pool
from mushbot.rulesets.common.storytelling.planning import plan_action
from mushbot.rulesets.common.storytelling.rolling import dice_rules, risk_dot
from mushbot.rulesets.common.storytelling.rows import TEMPLATES, Form, PowerLevel, State, leading
from mushbot.rulesets.common.storytelling.rows import Move as PoolMove
from mushbot.rulesets.common.storytelling.rows import Weapon as PoolWeapon
from mushbot.rulesets.common.storytelling.spending import require_willpower
from mushbot.rulesets.common.storytelling.states import (
    defense_against,
    give_tilt,
    has_defense,
    wear_down,
)
from mushbot.rulesets.common.storytelling.tactics import (
    TACTICS,
    Tactic,
    escape,
    only_if,
    roll_to_escape,
    start_dodge,
)
from mushbot.rulesets.common.tags import Tag, Tagged
from mushbot.rulesets.common.willpower import follow_change as follow_willpower
from mushbot.rulesets.common.willpower import rating as willpower_rating
from mushbot.rulesets.common.wounds import are_ignored as ignores_wounds
from mushbot.rulesets.common.wounds import require_fit_to_roll
from mushbot.rulesets.common.wrapping import WrappingTrack, rewrap
from mushbot.rulesets.loading import load_commands, load_tables
from mushbot.store.records import StoreError

__all__ = [
    "CONDITIONS",
    "DAMAGE_TYPE",
    "ENGINE_OPTIONS",
    "FINISHED",
    "FUELS",
    "HAZARDS",
    "HOLDS",
    "MANEUVERS",
    "NPCS",
    "POWERS",
    "RECOVERY_OPTIONS",
    "RECOVERY_TIMES",
    "RENEWALS",
    "RULESETS",
    "TACTICS",
    "TEMPLATES",
    "TRACKS",
    "TRAITS",
    "TYPED_OPTIONS",
    "WEAPONS",
    "WITH_WEAPON",
    "WRESTLING",
    "Action",
    "ActionOption",
    "Answer",
    "Ask",
    "BadCell",
    "Call",
    "Character",
    "CombatRules",
    "Command",
    "Commands",
    "ConditionKind",
    "ContestRules",
    "Denied",
    "Detail",
    "DiceRules",
    "Die",
    "EffectRow",
    "EffectRules",
    "Exchange",
    "Flag",
    "Form",
    "Handful",
    "Harm",
    "HealthBoxes",
    "HealthStatus",
    "HealthTrack",
    "Hooks",
    "InitiativeRules",
    "Maneuver",
    "Modifiers",
    "Moment",
    "MovementRules",
    "Need",
    "NpcTemplate",
    "Number",
    "Occasion",
    "OddsRules",
    "Option",
    "Options",
    "Outcome",
    "Pace",
    "Person",
    "PoolAttack",
    "PoolCheck",
    "PoolMove",
    "PoolOdds",
    "PoolWeapon",
    "Power",
    "PowerLevel",
    "PowerRules",
    "RecoveryRules",
    "Refusal",
    "Revision",
    "Right",
    "Roll",
    "RollRequest",
    "Row",
    "RuleData",
    "Ruleset",
    "Scene",
    "ScriptError",
    "Search",
    "Session",
    "SheetRules",
    "Situation",
    "State",
    "Step",
    "StepResult",
    "StoreError",
    "Switch",
    "Table",
    "Tactic",
    "Tag",
    "Tagged",
    "TeamRules",
    "Term",
    "Text",
    "Tone",
    "TrackKind",
    "Trait",
    "Wait",
    "Word",
    "WrappingTrack",
    "account_for",
    "add_condition",
    "add_for_fight",
    "ambush_commands",
    "as_cause",
    "as_felt",
    "botch_among",
    "called_shots",
    "check_pool_size",
    "choose_word",
    "clear_track",
    "counting",
    "damage_type",
    "day_length",
    "defense_against",
    "derive",
    "detail",
    "dice_rules",
    "edit_sheet",
    "edition",
    "end_from_source",
    "escape",
    "evolve",
    "explain",
    "find_condition",
    "find_sheet",
    "flee",
    "follow_willpower",
    "form",
    "frozen",
    "gain",
    "give_tilt",
    "harm",
    "has_defense",
    "heal",
    "held",
    "hold",
    "holders",
    "ignores_wounds",
    "increase_condition",
    "inflict",
    "is_held",
    "is_out",
    "known_powers",
    "leading",
    "level_of",
    "load_commands",
    "load_tables",
    "long_duration",
    "mark_track",
    "marked",
    "may",
    "may_soak",
    "modifiers",
    "only_if",
    "opposing",
    "option_table",
    "parse_number",
    "plan_action",
    "points_in",
    "pool_sizes",
    "power_level",
    "prepare_pool",
    "rated_pools",
    "read_log",
    "remember",
    "remove_condition",
    "require_able",
    "require_fit_to_roll",
    "require_shift",
    "require_specialty",
    "require_willpower",
    "rewrap",
    "risk_dot",
    "roll_one_die",
    "roll_to_escape",
    "row_of",
    "set_initiative",
    "set_trait",
    "shift",
    "soaked",
    "spend",
    "spoken",
    "start_dodge",
    "takes_reasons",
    "template",
    "throw_pool",
    "total",
    "track_marks",
    "trait_terms",
    "traits",
    "typed_damage",
    "typed_kind",
    "typed_pool",
    "until",
    "usable_outfit",
    "weapon_title",
    "wear_down",
    "willpower_rating",
    "with_wounds",
]
