"""+odds"""

from collections.abc import Iterator, Mapping

from mushbot.commands.combat import attack
from mushbot.commands.powers import power as power_command
from mushbot.commands.roll import roll
from mushbot.engine.combat import rounds
from mushbot.engine.events import Odds
from mushbot.engine.odds.attacks import AttackOdds, AttackTrial, of_attack
from mushbot.engine.odds.distributions import gathered
from mushbot.engine.odds.powers import of_power
from mushbot.engine.odds.rolls import of_roll
from mushbot.engine.odds.trial import ORDINARY_DOTS
from mushbot.engine.powers import using
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Outcome, Roll
from mushbot.engine.rules import powers
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.rules.odds import BOTCHES, Falls, Inexact
from mushbot.engine.rules.ruleset import ActionOption
from mushbot.engine.scene import Scene
from mushbot.engine.sheets.sheet import trait_spellings
from mushbot.engine.state.encounter import Action
from mushbot.engine.terms import explain
from mushbot.engine.text.parsing import keyword
from mushbot.engine.text.wording import listed, spoken
from mushbot.engine.values import copy_with

COMMANDS = Commands()

_MOST_RUNGS = 5
_LEAST_SHOWN = 0.0005
_DIGITS = 9


@COMMANDS.add(
    "+odds[/<switches>] <pool> [vs <difficulty>]",
    "See the chances of a +roll, in private. Nothing is rolled or spent.",
    "+odds dex+athletics",
    "+odds 5",
)
def roll_odds(scene: Scene, call: Call) -> None:
    if _names_power(scene, call.text):
        power_odds(scene, call)
        return
    try:
        odds = of_roll(scene, lambda trial: roll.roll_for_odds(trial, call))
    except Inexact:
        raise Refusal("+odds works out one plain roll at a time. Try +odds 5") from None
    outcomes = gathered((fall.outcome, chance) for fall, chance in odds.falls.items())
    success = sum(chance for outcome, chance in outcomes.items() if outcome.won)
    botch = sum(outcomes.get(outcome, 0) for outcome in BOTCHES)
    special = (o for o in Outcome if o in outcomes and o not in (Outcome.SUCCESS, Outcome.FAILURE))
    chances = [f"{_percent(success)} success"]
    chances += [f"{_percent(outcomes[found])} {found.replace('_', ' ')}" for found in special]
    _report(scene, f"{_pool(odds.sample)}: {', '.join(chances)}.", success=success, botch=botch)
    scene.tell(_ladder(odds.falls))


@COMMANDS.add(
    "+odds/attack[/<maneuver>] <target> [with <weapon>][=<options>]",
    "See the chances of a +combat/attack, at any time. An answer such as =dodge is assumed.",
    "+odds/attack Bob",
    "+odds/attack Bob with knife",
    slow=True,
)
def attack_odds(scene: Scene, call: Call) -> None:
    action, answer = _read_attack(scene, call)
    start = AttackTrial(scene, action.target, answer)
    if part := scene.rules.odds.beyond(start, action):
        raise _cannot(part)
    try:
        odds = of_attack(start, action)
    except Inexact:
        raise _cannot(f"this {spoken(rounds.plan(start, action).maneuver)}") from None
    to_hit, name = odds.samples.get("attack"), scene.name(action.target)
    what = rounds.describe(scene, odds.action)
    harm = f"damage on average, {_percent(odds.drop)} to drop {name}"
    if odds.track:
        harm = f"{spoken(odds.track)} damage on average, if {name} can take it"
    _report(
        scene,
        f"{what[0].upper()}{what[1:]}: {_percent(odds.hit)} to hit, {odds.mean_damage:.1f} {harm}.",
        success=odds.hit,
        botch=odds.botch,
        mean_damage=odds.mean_damage,
        drop=odds.drop,
    )
    if to_hit:
        scene.tell(f"You roll {_pool(to_hit)}.")
    for assumption in _assumptions(start, odds, answer):
        scene.tell(assumption)


@COMMANDS.add(
    "+odds/power[/<switches>] <power>[=<target>]",
    "See the chances of a +power. Nothing is rolled or spent.",
    "+odds/power stone hide",
    slow=True,
)
def power_odds(scene: Scene, call: Call) -> None:
    action, power = power_command.read(scene, call)
    if len(action.targets) > 1:
        raise Refusal("+odds works out a power on one target. Name only one.")
    try:
        odds = of_power(scene, action, power)
    except Inexact:
        raise Refusal("+odds cannot work out that power. Try +odds with its pool.") from None
    success = sum(chance for fall, chance in odds.falls.items() if fall.successes)
    botch = sum(chance for fall, chance in odds.falls.items() if fall.outcome.botched)
    figures = {"success": success, "botch": botch}
    name = scene.name(using.targets(action)[0])
    text = f"{using.describe(scene, action, openly=True)}: {_percent(success)} to work"
    if power.damage:
        figures |= {"mean_damage": odds.mean_damage, "drop": odds.drop}
        text += f", {odds.mean_damage:.1f} damage on average, {_percent(odds.drop)} to drop {name}"
    _report(scene, f"{text}.", **figures)
    if odds.sample:
        scene.tell(f"You roll {_pool(odds.sample)}. {_ladder(odds.falls)}")
    if odds.assumed is not None and (odds.assumed or power.damage):
        rated = (
            f" with {listed((explain([one]) for one in odds.assumed), 'and')}"
            if odds.assumed
            else ""
        )
        scene.tell(f"{name}'s sheet is hidden, so this is for a fresh, unarmored mortal{rated}.")


def _names_power(scene: Scene, text: str) -> bool:
    word = keyword(text.partition("=")[0])
    traits = map(keyword, trait_spellings(scene.rules))
    return word in powers.spellings(scene.rules) and not any(t.startswith(word) for t in traits)


def _read_attack(scene: Scene, call: Call) -> tuple[Action, str | None]:
    """The action, and the answer to assume if one was among the options."""
    row, combat = attack.named_maneuver(scene, call), scene.rules.combat
    if row and not row.targets:
        raise Refusal(f"/{row.name} is no attack. +combat/maneuvers lists those that are.")
    taken = {option.name for option in combat.options}
    answers = [ActionOption(*item) for item in combat.answers.items() if item[0] not in taken]
    action = attack.parse_action(scene, row.name if row else "", call, (*combat.options, *answers))
    rounds.require_able(scene, action.actor)
    if len(action.targets) > 1:
        raise Refusal("+odds works out an attack on one target. Name only one.")
    named = [answer.name for answer in answers if answer.name in action.options]
    if len(named) > 1:
        raise Refusal(f"An attack gets one answer. Type {listed(named)}.")
    options = {name: value for name, value in action.options.items() if name not in named}
    return copy_with(action, options=options), next(iter(named), None)


def _assumptions(trial: AttackTrial, odds: AttackOdds, answer: str | None) -> Iterator[str]:
    name, defense = trial.name(trial.target), odds.samples.get("defense")
    if defense:
        yield f"Assumes {name} {defense.verb} {defense.purpose} ({explain(defense.terms)})."
    elif not trial.rules.combat.answers:
        yield "Assumes no defence but what comes off that pool."
    else:
        hint = "" if answer else f" (or add ={next(iter(trial.rules.combat.answers))})"
        yield f"Assumes {name} rolls no defence{hint}."
    if trial.hides(trial.target):
        yield (
            f"{name}'s sheet is hidden, so this is for a fresh, unarmored mortal with "
            f"{ORDINARY_DOTS} in each Attribute and fighting skill."
        )


def _cannot(what: str) -> Refusal:
    return Refusal(f"+odds cannot work out {what}. Try a plainer attack.")


def _report(scene: Scene, text: str, **figures: float) -> None:
    rounded: Mapping[str, float] = {k: round(float(v), _DIGITS) for k, v in figures.items()}
    scene.tell(Odds(text, figures=rounded))


def _pool(sample: Roll) -> str:
    return " = ".join(filter(None, (explain(sample.named_terms), sample.setup())))


def _ladder(falls: Falls) -> str:
    """The chances of at least so many successes, for the numbers around the mean."""
    mean = sum(fall.successes * chance for fall, chance in falls.items())
    lowest = max(2, round(mean) - _MOST_RUNGS // 2)
    rungs = [
        f"{least}+ {_percent(chance)}"
        for least in range(lowest, lowest + _MOST_RUNGS)
        if (chance := sum(p for fall, p in falls.items() if fall.successes >= least)) > _LEAST_SHOWN
    ]
    return f"Successes: {', '.join([f'{mean:.1f} on average', *rungs])}."


def _percent(chance: float) -> str:
    if round(chance, _DIGITS - 2) in (0, 1):
        return f"{round(chance):.0%}"
    if chance < _LEAST_SHOWN:
        return "under 0.1%"
    return "over 99.9%" if chance > 1 - _LEAST_SHOWN else f"{chance:.1%}"
