"""The roll: one d20 plus a capped modifier, against a difficulty or another total."""

from collections.abc import Iterable

from attrs import evolve, frozen

from mushbot.engine.rolls import Die, Handful, Outcome, Roll
from mushbot.engine.scene import Scene
from mushbot.engine.terms import Term, counting, total
from mushbot.engine.text import wording
from mushbot.engine.values import copy_with
from mushbot.rulesets.common import contests
from mushbot.rulesets.nocturne.options import OPTIONS

SIDES = 20
BOTCH_FACE = 1
MODIFIER_CAP = 25
DIFFICULTIES = (1, 50)
SPECIALTY_SUCCESSES = 5

SUCCESS_STEP = OPTIONS.number(
    "success_step", 3, (1, 10), "dice", "Points of margin to a success. The formula is the bot's."
)


def capped(terms: Iterable[Term]) -> int:
    return min(total(terms), MODIFIER_CAP)


def successes_over(margin: int, step: int) -> int:
    """For the active side of an opposed roll, which loses a tie."""
    return max(0, -(-margin // step))


def successes_against(
    face: int, modifier: int, difficulty: int, step: int, *, specialty: bool = False
) -> int:
    if face == BOTCH_FACE and not specialty:
        return 0
    extra = SPECIALTY_SUCCESSES if specialty and face == SIDES else 0
    return successes_over(face + modifier - difficulty + 1, step) + extra


def score(roll: Roll) -> int:
    return roll.faces[0] + roll.pool


def botched(roll: Roll) -> bool:
    return roll.outcome is Outcome.BOTCH


def margin_successes(scene: Scene, active: int, resisting: int) -> int:
    return successes_over(active - resisting, scene.rules[SUCCESS_STEP])


def settle(scene: Scene, who: str, kind: str, active: int, resisting: int) -> int:
    """The successes of an opening roll that did not botch, now that it has been answered."""
    won = margin_successes(scene, active, resisting)
    outcome = Outcome.SUCCESS if won else Outcome.FAILURE
    contests.restate(scene, who, kind, difficulty=resisting, successes=won, outcome=outcome)
    return won


@frozen
class Check:
    """A roll to be made."""

    who: str
    kind: str
    purpose: str
    terms: tuple[Term, ...]
    can_botch: bool = True
    aside: str = ""

    def opening(self, scene: Scene) -> Roll:
        """A total for others to meet. It has no successes until they have rolled."""
        with scene.dice_for(self.who, self.terms).throw(self.kind, SIDES) as draw:
            (face,) = draw(1)
        modifier = capped(self.terms)
        is_botch = self.can_botch and face == BOTCH_FACE
        return Roll(
            roller=self.who,
            who=scene.name(self.who),
            kind=self.kind,
            purpose=self.purpose,
            aside=self.aside,
            terms=counting(self.terms),
            pool=modifier,
            difficulty=None,
            handfuls=(Handful((Die(face, hurts=is_botch),)),),
            successes=0,
            outcome=Outcome.BOTCH if is_botch else Outcome.SUCCESS,
            size=f"d20{modifier:+}" + (" (capped)" if modifier < total(self.terms) else ""),
            result=f"{face + modifier}, BOTCH" if is_botch else str(face + modifier),
        )

    def resisting(self, scene: Scene, active: int) -> Roll:
        """Against another's total. A tie holds, and a botch keeps its total."""
        roll = self.opening(scene)
        roll = copy_with(roll, difficulty=active, against=(Term(active),))
        if botched(roll):
            return roll
        if score(roll) < active:
            return copy_with(roll, outcome=Outcome.FAILURE)
        return copy_with(roll, successes=max(1, margin_successes(scene, score(roll), active)))

    def against(self, scene: Scene, difficulty: int, *, specialty: bool = False) -> Roll:
        roll = evolve(self, can_botch=not specialty).opening(scene)
        notes = ("specialty",) if specialty else ()
        roll = copy_with(roll, difficulty=difficulty, against=(Term(difficulty),), notes=notes)
        if botched(roll):
            return roll
        step = scene.rules[SUCCESS_STEP]
        won = successes_against(roll.faces[0], roll.pool, difficulty, step, specialty=specialty)
        return copy_with(
            roll,
            handfuls=(Handful((Die(roll.faces[0], hit=won > 0),)),),
            successes=won,
            outcome=Outcome.SUCCESS if won else Outcome.FAILURE,
            result=f"{roll.result}, {wording.successes(won) if won else 'failure'}",
        )
