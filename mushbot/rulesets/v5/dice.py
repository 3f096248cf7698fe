"""The roll: d10s that hit on 6, pairs of 10s, Hunger dice and Willpower rerolls."""

from collections.abc import Sequence

from attrs import asdict, frozen

from mushbot.engine.odds.forks import odds_aware
from mushbot.engine.rolls import BaseCheck, Die, Handful, Outcome, Roll
from mushbot.engine.scene import Scene
from mushbot.engine.terms import Term, counting, total, with_automatic
from mushbot.engine.text import wording

SIDES, HIT = 10, 6
PAIR_BONUS = 2
MOST_REROLLED = 3
EASIEST, HARDEST = 1, 10


@frozen(kw_only=True)
class Count:
    """What the dice hold, before it is known whether they win."""

    successes: int
    critical: bool
    messy: bool
    bestial: bool

    @property
    def tally(self) -> dict[str, int]:
        """As an exchange notes it."""
        return {name: int(value) for name, value in asdict(self).items()}

    def outcome(self, *, won: bool) -> Outcome:
        if not won:
            return Outcome.BESTIAL_FAILURE if self.bestial else Outcome.FAILURE
        if not self.critical:
            return Outcome.SUCCESS
        return Outcome.MESSY_CRITICAL if self.messy else Outcome.CRITICAL


@frozen
class Faces:
    plain: tuple[int, ...]
    hunger: tuple[int, ...]
    automatic: int = 0

    @property
    def hits(self) -> int:
        every = self.plain + self.hunger
        return sum(face >= HIT for face in every) + PAIR_BONUS * (every.count(SIDES) // 2)

    @property
    def count(self) -> Count:
        return Count(
            successes=max(0, self.hits + self.automatic),
            critical=(self.plain + self.hunger).count(SIDES) > 1,
            messy=SIDES in self.hunger,
            bestial=1 in self.hunger,
        )

    @property
    def worth_rerolling(self) -> list[int]:
        return [face for face in self.plain if face < HIT][:MOST_REROLLED]

    def replacing(self, old: Sequence[int], new: Sequence[int]) -> "Faces":
        kept = list(self.plain)
        for face in old:
            kept.remove(face)
        return Faces((*kept, *new), self.hunger, self.automatic)


class Check(BaseCheck, kw_only=True):
    """A roll to be made. With no difficulty, its successes are only counted."""

    difficulty: tuple[Term, ...] = ()
    contested: bool = False
    """Another roll decides it, whatever difficulty it shows."""
    hunger: int = 0
    willpower: bool = False
    surge: bool = False
    final: bool = False
    """No Willpower can reroll it."""

    @property
    def pool(self) -> int:
        return max(1, total(self.dice))

    @property
    def needed(self) -> int | None:
        return max(EASIEST, total(self.difficulty)) if self.difficulty else None


@frozen
class Thrown:
    roll: Roll
    faces: Faces
    """Those that count, after any reroll."""
    rerolled: bool


@odds_aware
def throw(scene: Scene, who: str, check: Check) -> Thrown:
    plain = max(0, check.pool - check.hunger)
    terms = check.dice + check.difficulty + check.automatic
    with scene.dice_for(who, terms).throw(check.kind, SIDES) as draw:
        drawn = tuple(draw(check.pool))
        first = Faces(drawn[:plain], drawn[plain:], total(check.automatic))
        old = first.worth_rerolling if check.willpower else []
        new = draw(len(old))
    faces = first.replacing(old, new)
    handfuls = (
        handful(first.plain),
        handful(first.hunger, "hunger:", hungry=True),
        handful(new, f"Willpower rerolls {' '.join(map(str, old))}:"),
    )
    outcome, verdict = judge(faces.count, check.needed)
    roll = Roll(
        roller=who,
        who=scene.name(who),
        kind=check.kind,
        purpose=check.purpose,
        aside=check.aside,
        terms=counting(check.dice),
        pool=check.pool,
        difficulty=check.needed,
        handfuls=tuple(found for found in handfuls if found.dice),
        successes=faces.count.successes,
        outcome=outcome,
        size=wording.dice(check.pool) + (" (the least)" if total(check.dice) < check.pool else ""),
        against=check.difficulty,
        added=check.automatic,
        working=with_automatic(wording.counted(faces.hits, "hit"), check.automatic),
        result=verdict,
        names_outcome=bool(check.difficulty),
    )
    return Thrown(roll, faces, bool(new))


def handful(faces: Sequence[int], label: str = "", *, hungry: bool = False) -> Handful:
    return Handful(tuple(Die(f, hit=f >= HIT, hurts=hungry and f == 1) for f in faces), label)


def judge(count: Count, needed: int | None) -> tuple[Outcome, str]:
    """The outcome, and the same in words."""
    outcome = count.outcome(won=count.successes >= (needed or EASIEST))
    text = wording.successes(count.successes)
    if needed is None:
        return outcome, text
    if outcome is Outcome.FAILURE:
        return outcome, f"{text}, failure" if count.successes else "total failure"
    if outcome.won:
        text += f", margin {count.successes - needed}"
    return outcome, text if outcome is Outcome.SUCCESS else f"{text}, {named(outcome).upper()}"


def named(outcome: Outcome) -> str:
    return outcome.value.replace("_", " ")
