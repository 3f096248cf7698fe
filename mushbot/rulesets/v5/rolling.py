"""Paying for a roll and making it, in a fight or as ``+roll``."""

from mushbot.engine.events import Audience
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Outcome, Roll, RollRequest
from mushbot.engine.rules.ruleset import ContestRules, DiceRules, Switch, TeamRules
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet
from mushbot.engine.terms import Term
from mushbot.engine.text.parsing import parse_number
from mushbot.engine.values import copy_with
from mushbot.rulesets.common import wounds
from mushbot.rulesets.v5 import reroll
from mushbot.rulesets.v5.dice import EASIEST, HARDEST, Check, Count, Thrown, throw
from mushbot.rulesets.v5.hunger import STARVING, rouse
from mushbot.rulesets.v5.modifiers import PHYSICAL, impairment, prepare, terrain
from mushbot.rulesets.v5.sheet import is_vampire
from mushbot.rulesets.v5.trackers import spend_willpower

REROLL_HELP = "Spend a Willpower to reroll up to three misses, if there are any."
SPECIALTY_HELP = "A specialty on your sheet applies: +1 die."
SURGE_HELP = "Blood Surge: more dice, for a Rouse check."


def act(scene: Scene, who: str, check: Check) -> Count:
    """Make a prepared roll in front of the room."""
    thrown = throw(scene, who, check)
    scene.show(thrown.roll)
    _pay(scene, who, check, thrown, None)
    is_attended = not scene.fight.unattended or reroll.is_in_free_round(scene)
    is_asked = scene.rules[reroll.ASK_REROLL] and is_attended
    if is_asked and not (thrown.rerolled or check.final or scene.character(who).npc):
        reroll.keep(scene, thrown, None, reroll.IN_A_FIGHT)
    return thrown.faces.count


def _pay(scene: Scene, who: str, check: Check, thrown: Thrown, audience: Audience) -> None:
    reroll.forget(scene, who)
    if thrown.rerolled:
        spend_willpower(scene, who)
    if check.surge:
        rouse(scene, who, 1, audience)


def _typed_roll(scene: Scene, who: str, request: RollRequest) -> Roll:
    difficulty = EASIEST if request.difficulty is None else request.difficulty
    if not EASIEST <= difficulty <= HARDEST:
        raise Refusal(f"Difficulty is the successes needed, {EASIEST} to {HARDEST}. Try vs 2.")
    ignores_wounds = "nowound" in request.switches
    wounds.require_fit_to_roll(scene, who, request)
    needed = (Term(difficulty), terrain(scene, request.traits))
    if request.opposed and request.difficulty is not None:
        raise Refusal("The other side's successes are the difficulty. Leave out vs.")
    check = Check(
        kind=request.kind,
        dice=request.terms,
        difficulty=() if request.opposed else needed,
        contested=request.opposed,
    )
    if ignores_wounds and impairment(scene, who).value and PHYSICAL.intersection(request.traits):
        check = copy_with(check, aside="ignoring wounds")
    check = prepare(scene, who, check, request.traits, request.switches)
    if "hunger" in request.switches:
        check = copy_with(check, hunger=_typed_hunger(scene, who, request.switches["hunger"]))
    thrown = throw(scene, who, check)
    _pay(scene, who, check, thrown, request.audience)
    if check.willpower and not thrown.rerolled and reroll.is_blind(scene, request.audience):
        spend_willpower(scene, who)  # or the pool would tell that no die missed
    elif not (thrown.rerolled or check.final) and (request.part or not request.final):
        reroll.keep(scene, thrown, request.audience, request.part)
    return thrown.roll


def _typed_hunger(scene: Scene, who: str, text: str) -> int:
    hunger = parse_number(text, "Hunger", 0, STARVING)
    if is_vampire(scene, who) and hunger != sheet.trait(scene, who, "hunger"):
        raise Refusal("A vampire's Hunger comes from the sheet. Leave it out, or use /npc.")
    return hunger


def _contest_outcome(roll: Roll, won: bool) -> Outcome:
    if won:
        return roll.outcome
    is_bestial = any(die.hurts for handful in roll.handfuls for die in handful.dice)
    return Outcome.BESTIAL_FAILURE if is_bestial else Outcome.FAILURE


DICE = DiceRules(
    switches=(
        Switch("wp", REROLL_HELP, ("willpower",), spends=True),
        Switch("spec", SPECIALTY_HELP, ("specialty",)),
        Switch("surge", SURGE_HELP, spends=True),
        Switch(
            "hunger",
            "Hunger dice for a roll with no sheet: /hunger=2, or hunger 2 after the pool.",
            takes_value=True,
            trails=True,
        ),
        Switch("nowound", "Leave out the penalty for being impaired.", ("reflexive", "ref")),
    ),
    roll=_typed_roll,
    reroll=reroll.of_typed_roll,
    help=(
        "Each d10 at 6 or more is a success, shown as [8], and each pair of 10s adds two. The "
        "difficulty is the successes needed: 1 unless you say. Hunger dice come last: a 10 among "
        "them makes a critical messy, and a 1 makes a failure bestial."
    ),
    example="strength+brawl",
    contest=ContestRules(outcome=_contest_outcome),
    teamwork=TeamRules(most=1),
)
