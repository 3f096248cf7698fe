"""A power's roll, and its targets' resistance."""

from contextlib import nullcontext

from mushbot.engine.events import Audience
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Outcome, Roll, RollRequest
from mushbot.engine.rules.power_cells import is_numeral, parts, traits_in
from mushbot.engine.rules.powers import Power
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet
from mushbot.engine.state.encounter import Action
from mushbot.engine.terms import Term, total
from mushbot.engine.text import wording
from mushbot.engine.values import copy_with

POWER, RESIST = "power", "resist"
"""The kinds of the two rolls."""


def roll(scene: Scene, action: Action, power: Power) -> Roll:
    who, target = action.actor, (action.targets or (action.actor,))[0]
    request = copy_with(
        _request(scene, who, POWER, power.roll, _difficulty(scene, target, power.difficulty)),
        switches=action.options,
        opposed=bool(power.resist and action.targets),
    )
    return _make(scene, who, request, f"for {power.title}", readers(scene, power, who, target))


def readers(scene: Scene, power: Power, who: str, other: str, *, resists: bool = False) -> Audience:
    """The working is only for those who may hear the secrets of everyone whose traits it has."""
    is_mixed = who != other and traits_in(power.resist_difficulty if resists else power.difficulty)
    if not is_mixed:
        return scene.owners(who) if power.secret else None
    trusted = {one.id for one in scene.owners(other)}
    return tuple(one for one in scene.owners(who) if one.id in trusted)


def successes_on(
    scene: Scene, made: Roll | None, power: Power, target: str, answers: dict[str, int]
) -> int:
    """What is left after that target's resistance, which is rolled unless ``answers`` has it."""
    if made is None:
        return 1
    if not made.outcome.won:
        return 0
    if not power.resist or target == made.roller:
        return made.successes
    score = scene.rules.dice.contest.score(made)
    if target not in answers:
        answers[target] = _resistance(scene, made, power, target, score)
    return margin(scene, score, answers[target])


def margin(scene: Scene, score: int, answer: int) -> int:
    return scene.rules.dice.contest.successes(scene, score, answer) if score > answer else 0


def verdict(scene: Scene, made: Roll, won: dict[str, int]) -> str:
    outcome = made.outcome
    if outcome.won:  # a contest can still be lost
        outcome = scene.rules.dice.contest.outcome(made, any(won.values()))
    is_plain = outcome in (Outcome.SUCCESS, Outcome.FAILURE)
    remark = "" if is_plain else f" ({outcome.replace('_', ' ').upper()})"
    if not made.outcome.won:
        return f"{made.who}'s power fails{remark}."
    each = (
        f"{wording.successes(count)}{f' on {scene.name(who)}' * (who != made.roller)}"
        if count
        else f"{scene.name(who)} resists"
        for who, count in won.items()
    )
    return f"{made.who}'s power: {', '.join(each)}{remark}."


def _resistance(scene: Scene, made: Roll, power: Power, target: str, score: int) -> int:
    difficulty = _difficulty(scene, made.roller, power.resist_difficulty)
    request = copy_with(
        _request(scene, target, RESIST, power.resist, difficulty),
        switches={"nowound": ""},
        opposed=True,
        rival_score=score,
    )
    seen_by = readers(scene, power, target, made.roller, resists=True)
    try:
        with scene.all_or_nothing():
            answer = _make(scene, target, request, "to resist", seen_by)
    except Refusal:
        scene.say(f"{scene.name(target)} has no dice to resist with.", to=scene.owners(target))
        return 0
    return scene.rules.dice.contest.score(answer)


def _make(scene: Scene, who: str, request: RollRequest, purpose: str, seen_by: Audience) -> Roll:
    with scene.seen_only_by(seen_by):
        made = copy_with(scene.rules.dice.roll(scene, who, request), purpose=purpose)
    with scene.muted() if seen_by == () else nullcontext():
        return scene.show(made, seen_by)


def _request(scene: Scene, who: str, kind: str, pool: str, difficulty: int | None) -> RollRequest:
    terms = _terms(scene, who, pool)
    traits = tuple(term.id for term in terms if term.rating)
    return RollRequest(
        kind=kind, terms=terms, traits=traits, difficulty=difficulty, final=True, part=kind
    )


def _difficulty(scene: Scene, who: str, text: str) -> int | None:
    low, high = scene.rules.powers.difficulties
    return min(high, max(low, total(_terms(scene, who, text)))) if text else None


def _terms(scene: Scene, who: str, text: str) -> tuple[Term, ...]:
    choices = [tuple(_term(scene, who, part) for part in choice) for choice in parts(text)]
    rated = (terms for terms in choices if all(term.value for term in terms) and total(terms) > 0)
    return next(rated, choices[-1])


def _term(scene: Scene, who: str, part: str) -> Term:
    if is_numeral(part):
        return Term(int(part))
    return max(sheet.trait_terms(scene, who, *part.split("/")), key=lambda term: term.value)
