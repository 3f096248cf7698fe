"""+roll and its switches, and the roll that keeps a dot of morality."""

from collections.abc import Callable, Mapping
from functools import partial

from mushbot.engine.events import Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Outcome, Roll, RollRequest
from mushbot.engine.rules.ruleset import ContestRules, DiceRules, Switch, TeamRules
from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet
from mushbot.engine.terms import Term
from mushbot.engine.text.parsing import parse_number
from mushbot.engine.values import copy_with
from mushbot.rulesets.common import wounds
from mushbot.rulesets.common.storytelling import dice, modifiers
from mushbot.rulesets.common.storytelling.creature import form
from mushbot.rulesets.common.storytelling.dice import NO_AGAIN, TARGET, USUAL_AGAIN, Check, throw
from mushbot.rulesets.common.storytelling.modifiers import RESISTANCE, pay, prepare, wound_penalty
from mushbot.rulesets.common.storytelling.rows import FORMS

MOST_TAKEN = 20

Amend = Callable[[Scene, str, RollRequest, Check], Check]


def _typed_roll(scene: Scene, who: str, request: RollRequest, amend: Amend) -> Roll:
    switches, name = dict(request.switches), scene.rules.name
    if not 0 <= (request.difficulty or 0) <= MOST_TAKEN:
        raise Refusal(f"In {name}, vs takes away dice: 0 to {MOST_TAKEN}. Try vs 2.")
    wounds.require_fit_to_roll(scene, who, request)
    if switches.get("wp") and parse_number(switches["wp"], "/wp", 2, 3) == RESISTANCE.value:
        switches["resist"] = ""
    resisted = Term(-(request.difficulty or 0), "for difficulty")
    check = Check(kind=request.kind, dice=(*request.terms, resisted), again=_again(switches))
    if "nowound" in switches and wound_penalty(scene, who).value:
        check = copy_with(check, aside="ignoring wounds")
    if form(scene.rules, scene.character(who), FORMS).raging:
        _refuse_in_gauru(scene, request)
    check, count = amend(scene, who, request, check), switches.get("spec") or 1
    check = prepare(scene, who, check, request.traits, switches, specialties_used=int(count))
    pay(scene, who, switches)
    return throw(scene, who, check)


def risk_dot(scene: Scene, who: str, trait: str, check: Check, *without: str) -> Outcome:
    """A failure costs a dot. The room sees the roll, but is not told the trait."""
    told, occasion = scene.player_and_actor(who), copy_with(modifiers.NO_ACTION, without=without)
    check = modifiers.with_effects(scene, who, check, copy_with(occasion, using=(trait,)))
    is_here = who in scene.present or scene.character(who).npc
    outcome = dice.throw_before(scene, who, check, None if is_here else told).outcome
    if not outcome.won:
        left = max(0, sheet.ratings(scene.rules, scene.character(who))[trait] - 1)
        sheet.set_trait(scene, who, trait, left)
        scene.say(f"{trait.title()} falls to {left}.", Tone.BAD, told)
    return outcome


def _refuse_in_gauru(scene: Scene, request: RollRequest) -> None:
    rows = scene.rules.rows(TRAITS)
    if "intimidation" not in request.traits and any(
        name in ("presence", "manipulation") or rows[name].group == "Social Skills"
        for name in request.traits
    ):
        raise Refusal("In Gauru, social rolls fail, except Intimidation. +shift first.")


def _again(switches: Mapping[str, str]) -> int:
    plain = {"10": USUAL_AGAIN, "9": 9, "8": 8, "no-again": NO_AGAIN}
    chosen = {plain[name] for name in switches if name in plain}
    if "again" in switches:
        chosen.add(parse_number(switches["again"], "/again=", TARGET, USUAL_AGAIN))
    if len(chosen) > 1:
        raise Refusal("Those switches disagree. Type one of /9, /8, /again and /no-again.")
    return chosen.pop() if chosen else USUAL_AGAIN


_SWITCHES = (
    Switch("wp", "Spend a Willpower for +3 dice.", ("willpower",), takes_value=True, spends=True),
    Switch("spec", "A specialty applies: +1 die.", ("specialty",)),
    Switch("nowound", "Leave out the wound penalty.", ("reflexive", "ref")),
    Switch("10", "10s are rolled again, as they are anyway."),
    Switch("9", "9s are rolled again too.", ("9-again", "9again")),
    Switch("8", "8s and 9s are rolled again too.", ("8-again", "8again")),
    Switch("rote", "Each failed die is rolled once more."),
    Switch(
        "resist", "Spend a Willpower for +2 to resist something. /wp=2 is the same.", spends=True
    ),
    Switch("again", "/again=9 is the same as /9.", takes_value=True),
    Switch("no-again", "10s are not rolled again.", ("noagain",)),
)


def dice_rules(switches: tuple[Switch, ...], amend: Amend) -> DiceRules:
    """With a ruleset's further switches, and what it changes in a typed roll before the rest."""
    return DiceRules(
        switches=_SWITCHES + switches,
        roll=partial(_typed_roll, amend=amend),
        help=(
            "Each d10 at 8 or more is a success, shown as [8], and each 10 earns another die. "
            "Five successes are exceptional. With no dice left you roll a chance die: only a 10 "
            "succeeds, and a 1 is a dramatic failure. vs 2 takes away two dice."
        ),
        example="dex+athletics",
        chance_die=True,
        contest=ContestRules(successes=lambda scene, winner, loser: winner),
        teamwork=TeamRules(botch=-4),
    )
