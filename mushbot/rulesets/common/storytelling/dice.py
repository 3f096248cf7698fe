"""The roll: d10s that succeed on 8, with 10s rolled again."""

from attrs import frozen

from mushbot.dice.source import Draw
from mushbot.engine.events import Audience
from mushbot.engine.odds.forks import odds_aware
from mushbot.engine.rolls import BaseCheck, Die, Handful, Outcome, Roll
from mushbot.engine.scene import Scene
from mushbot.engine.terms import counting, total, with_automatic
from mushbot.engine.text import wording

TARGET, CHANCE_TARGET = 8, 10
EXCEPTIONAL = 5
USUAL_AGAIN, NO_AGAIN = 10, 11


class Check(BaseCheck, kw_only=True):
    """A roll to be made. A face of ``again`` or more earns another die."""

    again: int = USUAL_AGAIN
    rote: bool = False
    exceptional: int = EXCEPTIONAL
    """The successes that make it so."""
    is_risked: bool = False
    """Any failure is dramatic."""

    @property
    def pool(self) -> int:
        """0 is a chance die."""
        return max(0, total(self.dice))

    @property
    def target(self) -> int:
        return TARGET if self.pool else CHANCE_TARGET


@frozen
class Result:
    handfuls: tuple[Handful, ...]
    hits: int
    successes: int
    outcome: Outcome


def resolve(check: Check, draw: Draw) -> Result:
    """Faces are drawn for the pool, then for rote rerolls, then for added dice."""
    target, again = check.target, max(check.again, check.target)
    first = draw(check.pool or 1)
    is_dramatic = not check.pool and first == [1]
    rerolled = draw(sum(face < target for face in first)) if check.rote and not is_dramatic else []
    added: list[int] = []
    fresh = first + rerolled
    while earned := sum(face >= again for face in fresh):
        fresh = draw(earned)
        added += fresh
    handfuls = tuple(
        Handful(tuple(Die(face, hit=face >= target, hurts=is_dramatic) for face in faces), label)
        for label, faces in (("", first), ("rote", rerolled), ("again", added))
        if faces
    )
    hits = sum(face >= target for face in first + rerolled + added)
    return Result(handfuls, hits, *settle(check, hits, is_dramatic=is_dramatic))


def settle(check: Check, hits: int, *, is_dramatic: bool = False) -> tuple[int, Outcome]:
    """The successes and the outcome. An automatic success averts a dramatic failure."""
    successes = max(0, hits + total(check.automatic))
    is_dramatic = (is_dramatic or check.is_risked) and not successes
    return successes, Outcome.DRAMATIC_FAILURE if is_dramatic else judge(
        successes, check.exceptional
    )


def judge(successes: int, exceptional: int = EXCEPTIONAL) -> Outcome:
    if not successes:
        return Outcome.FAILURE
    return Outcome.EXCEPTIONAL if successes >= exceptional else Outcome.SUCCESS


@odds_aware
def throw(scene: Scene, who: str, check: Check) -> Roll:
    with scene.dice_for(who, check.dice + check.automatic).throw(check.kind, 10) as draw:
        result = resolve(check, draw)
    return Roll(
        roller=who,
        who=scene.name(who),
        kind=check.kind,
        purpose=check.purpose,
        aside=check.aside,
        terms=counting(check.dice),
        pool=check.pool,
        difficulty=check.target,
        handfuls=result.handfuls,
        successes=result.successes,
        outcome=result.outcome,
        size=wording.dice(check.pool) if check.pool else "a chance die",
        notes=_notes(check),
        added=check.automatic,
        working=with_automatic(wording.counted(result.hits, "hit"), check.automatic),
        result=_verdict(result),
    )


def _notes(check: Check) -> tuple[str, ...]:
    parts = []
    if check.again == NO_AGAIN:
        parts.append("no 10-again")
    elif check.pool and check.again != USUAL_AGAIN:
        parts.append(f"{check.again}-again")
    if check.is_risked:
        parts.append("risking Willpower")
    return (*parts, "rote") if check.rote else tuple(parts)


def _verdict(result: Result) -> str:
    if not result.successes:
        return "DRAMATIC FAILURE" if result.outcome is Outcome.DRAMATIC_FAILURE else "failure"
    count = wording.successes(result.successes)
    return f"{count}, exceptional" if result.outcome is Outcome.EXCEPTIONAL else count


def throw_before(scene: Scene, who: str, check: Check, audience: Audience) -> Roll:
    with scene.seen_only_by(audience):
        return scene.show(throw(scene, who, check), audience)
