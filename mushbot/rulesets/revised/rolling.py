"""+roll and its switches."""

from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Roll, RollRequest
from mushbot.engine.rules.ruleset import DiceRules, Switch, TeamRules
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import health
from mushbot.engine.terms import Term
from mushbot.engine.values import copy_with
from mushbot.rulesets.revised import harm_rolls, secondary
from mushbot.rulesets.revised.action_modifiers import (
    AUTOMATIC,
    SPECIALTY_DICE,
    act,
    is_virtue_roll,
    prepare,
    typed_difficulty,
    typed_successes,
    wound_penalty,
)
from mushbot.rulesets.revised.dice import Check


def _typed_roll(scene: Scene, who: str, request: RollRequest) -> Roll:
    if harm_rolls.is_asked_for(request):
        return harm_rolls.roll(scene, who, request)
    rules = scene.rules
    difficulty = typed_difficulty(scene, request), *secondary.difficulty(rules, request)
    feels_wounds = "nowound" not in request.switches and not is_virtue_roll(scene, request.traits)
    if feels_wounds and health.is_out(rules, scene.character(who)):
        state = "dead" if scene.character(who).dead else "too hurt to act"
        raise Refusal(f"You are {state}. If wounds do not apply, type +roll/nowound.")
    is_inward = not {"rage", "gnosis"}.isdisjoint(request.traits)
    named = int(request.switches.get("spec") or 1)
    further = (
        (Term((named - 1) * rules[SPECIALTY_DICE], "for further specialties"),) if named > 1 else ()
    )
    check = Check(
        kind=request.kind,
        dice=request.terms + further,
        difficulty=difficulty,
        automatic=typed_successes(request),
        specialty=named,
        unseen=is_inward,
    )
    check = prepare(scene, who, check, request.traits, request.switches)
    if "nowound" in request.switches and wound_penalty(scene, who).value:
        check = copy_with(check, aside="ignoring wounds")
    return act(scene, who, check)


DICE = DiceRules(
    switches=(
        Switch(
            "wp",
            "Spend a Willpower for one more success.",
            ("willpower",),
            spends=True,
        ),
        Switch("spec", "A specialty applies, so 10s count for more.", ("specialty", "10")),
        Switch("nowound", "Leave out the wound penalty.", ("reflexive", "ref")),
        Switch("tn", "/tn7 is the same as vs 7.", takes_value=True),
        Switch(AUTOMATIC, "/auto=2 adds two successes that need no dice.", takes_value=True),
        *harm_rolls.SWITCHES,
    ),
    roll=_typed_roll,
    after=harm_rolls.note_minimum,
    help=(
        "Each d10 at or above the difficulty (6 unless you say) is a hit, shown as [8]. "
        "Each 1 cancels a hit. A 1 with no hits at all is a botch."
    ),
    example="dex+brawl",
    teamwork=TeamRules(pooled=True),
)
