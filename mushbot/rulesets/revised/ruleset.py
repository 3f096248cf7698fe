"""The parts of ``revised``, put together."""

from mushbot.engine.flows.choice import ENGINE_OPTIONS
from mushbot.engine.moon import MOON_OPTIONS
from mushbot.engine.recovery_rules import RECOVERY_OPTIONS, WORSENING_OPTIONS
from mushbot.engine.ruleset import Hooks, Ruleset, option_table
from mushbot.engine.tables import CONDITIONS, NPCS, TRAITS
from mushbot.rulesets.loading import load_tables
from mushbot.rulesets.revised import actions, armor, natures, recovery, sheet
from mushbot.rulesets.revised.combat import budget, klaviskar, states
from mushbot.rulesets.revised.combat.rules import COMBAT
from mushbot.rulesets.revised.combat.table_check import check_tables
from mushbot.rulesets.revised.health import SevenLevels
from mushbot.rulesets.revised.initiative import INITIATIVE
from mushbot.rulesets.revised.odds import ODDS
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import ARMOR, LININGS, MOVES, NATURE_TABLES, WEAPONS
from mushbot.rulesets.revised.shifters import rage_rolls

RULESET = Ruleset(
    name="revised",
    title="World of Darkness, Revised",
    family="classic",
    options=option_table(
        ENGINE_OPTIONS, RECOVERY_OPTIONS, WORSENING_OPTIONS, MOON_OPTIONS, OPTIONS, flow="declared"
    ),
    tables=load_tables(
        __package__,
        TRAITS,
        NPCS,
        MOVES,
        WEAPONS,
        ARMOR,
        LININGS,
        *NATURE_TABLES,
        CONDITIONS,
        recovery.LEVEL_TIMES,
    ),
    sheet=sheet.SHEET,
    dice=rage_rolls.DICE,
    health=SevenLevels(),
    odds=ODDS,
    initiative=INITIATIVE,
    combat=COMBAT,
    recovery=recovery.RECOVERY,
    hooks=Hooks(
        round_start=(klaviskar.apply_initiative_bonus, states.catch_if_still_prone),
        changing_orders=(budget.change_orders,),
        sheet_changed=(sheet.keep_form_fitting, sheet.keep_to_generation, armor.put_on),
        spending=(actions.limit_willpower,),
        harmed=(states.drop_grip_when_out,),
        healed=(states.mend_with_wounds,),
    )
    + natures.HOOKS,
    commands=(*actions.COMMANDS, *budget.COMMANDS, *armor.COMMANDS, *natures.COMMANDS),
    checks=(check_tables,),
)
