"""The classic roll: d10s against a difficulty, with ones cancelling."""

from functools import cache

from mushbot.dice.source import Draw
from mushbot.engine.odds.forks import odds_aware
from mushbot.engine.rolls import BaseCheck, Die, Handful, Outcome, Roll
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import POOLS, TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.terms import Term, counting, total, with_automatic
from mushbot.engine.text import wording
from mushbot.engine.values import copy_with
from mushbot.rulesets.revised.options import OPTIONS

EASIEST, STANDARD, HARDEST = 2, 6, 10
BEFORE_THRESHOLDS = 9

TENS = OPTIONS.choice(
    "tens",
    ("reroll", "double", "plain"),
    "dice",
    "What a 10 does on a specialty roll: is rolled again, counts twice, or nothing more.",
)
TENS_NEED_SPECIALTY = OPTIONS.flag(
    "tens_need_specialty",
    True,
    "dice",
    "When off, every action roll treats 10s as a specialty does.",
)
REROLLED_ONES_CANCEL = OPTIONS.flag(
    "rerolled_ones_cancel", True, "dice", "A 1 on a rerolled 10 cancels a hit."
)
BOTCH = OPTIONS.choice(
    "botch",
    ("no-hits", "more-ones", "never"),
    "dice",
    "A roll botches with a 1 and no hits at all, with more 1s than hits, or never.",
)
TENS_ON_POOLS = OPTIONS.flag(
    "tens_on_pools",
    False,
    "dice",
    "Willpower, Rage and Gnosis rolls treat 10s as a specialty does.",
)
ONES_CANCEL = OPTIONS.flag(
    "ones_cancel", True, "dice", "Each 1 cancels a hit. When off, 1s matter only for a botch."
)
ONES_CANCEL_WILLPOWER = OPTIONS.flag(
    "ones_cancel_willpower", False, "dice", "A 1 can cancel the success that Willpower buys."
)
SPECIALTY_IGNORES_ONES = OPTIONS.number(
    "specialty_ignores_ones", 0, (0, 5), "dice", "The 1s that a specialty roll leaves out."
)
SPECIALTIES_STACK = OPTIONS.flag(
    "specialties_stack",
    False,
    "dice",
    "specialty_ignores_ones counts once for each specialty named, and each trait at mastery_dots.",
)
THRESHOLDS = OPTIONS.flag(
    "thresholds", False, "dice", "Difficulty stops at 9, and each point past it costs a success."
)


class Check(BaseCheck, kw_only=True):
    """A roll to be made. Damage and soak are not ``actions``: they have no botch or tens."""

    difficulty: tuple[Term, ...] = (Term(STANDARD),)
    willpower: bool = False
    specialty: int = 0
    """How many apply."""
    action: bool = True
    ones_cancel: bool = True
    unseen: bool = False
    """A bystander would not know that it was made."""

    @property
    def pool(self) -> int:
        return max(0, total(self.dice))

    @property
    def target(self) -> int:
        return min(HARDEST, max(EASIEST, total(self.difficulty)))


@odds_aware
def throw(scene: Scene, who: str, check: Check) -> Roll:
    rules = scene.rules
    check = with_threshold(rules, check)
    pool, target, tens = check.pool, check.target, tens_rule(rules, check)
    first: list[int] = []
    again: list[int] = []
    automatic = automatic_successes(check)
    if pool:
        terms = (*check.dice, *check.difficulty, *automatic)
        with scene.dice_for(who, terms, hidden=check.unseen).throw(check.kind, 10) as draw:
            first = draw(pool)
            again = _reroll_tens(first, draw) if tens == "reroll" else []
    ones = max(0, first.count(1) - ones_ignored(rules, check)) if check.ones_cancel else 0
    cancelling = ones if ones_cost_hits(rules, check) else 0
    handfuls = [_handful(first, target, cancelling)]
    if again:
        more = again.count(1) if rerolled_ones_cost_hits(rules, check) else 0
        ones, cancelling = ones + more, cancelling + more
        handfuls.append(_handful(again, target, more, "again"))
    hits = sum(map(target.__le__, first + again))
    hits += first.count(10) if tens == "double" else 0
    successes, outcome = judge(rules, check, hits, ones, total(automatic))
    lost = cancelling and min(cancelling, hits + _as_hit(rules, check))
    return Roll(
        roller=who,
        who=scene.name(who),
        kind=check.kind,
        purpose=check.purpose,
        aside=check.aside,
        terms=counting(check.dice),
        pool=pool,
        difficulty=target,
        handfuls=tuple(handfuls),
        successes=successes,
        outcome=outcome,
        size=wording.dice(pool),
        against=check.difficulty,
        notes=_notes(check, tens),
        added=automatic,
        working=_working(hits, lost, automatic),
        result=_result(check, successes, outcome),
        unseen=check.unseen,
    )


def tens_rule(rules: Ruleset, check: Check) -> str:
    if not check.action:
        return "plain"
    has_tens = check.specialty or not rules[TENS_NEED_SPECIALTY] or _is_of_a_pool(rules, check)
    return rules[TENS] if has_tens else "plain"


def with_threshold(rules: Ruleset, check: Check) -> Check:
    is_counted = check.action and rules[THRESHOLDS]
    if not is_counted or (past := total(check.difficulty) - BEFORE_THRESHOLDS) <= 0:
        return check
    # It would tell the size of a secret difficulty.
    secret = next((term for term in check.difficulty if term.secret and term.value), Term(0))
    cost = Term(-past, "threshold", secret=secret.secret, owner=secret.owner)
    difficulty = (*check.difficulty, copy_with(cost, label="to a threshold"))
    return copy_with(check, difficulty=difficulty, automatic=(*check.automatic, cost))


def ones_ignored(rules: Ruleset, check: Check) -> int:
    """Of the dice first thrown. They neither cancel nor botch."""
    if not check.specialty:
        return 0
    return rules[SPECIALTY_IGNORES_ONES] * (check.specialty if rules[SPECIALTIES_STACK] else 1)


def ones_cost_hits(rules: Ruleset, check: Check) -> bool:
    """Damage and soak have house rules of their own, which set ``ones_cancel``."""
    return rules[ONES_CANCEL] or not check.action


def rerolled_ones_cost_hits(rules: Ruleset, check: Check) -> bool:
    return rules[REROLLED_ONES_CANCEL] and ones_cost_hits(rules, check)


def judge(rules: Ruleset, check: Check, hits: int, ones: int, free: int) -> tuple[int, Outcome]:
    bought = _as_hit(rules, check)
    cancelling = ones if ones_cost_hits(rules, check) else 0
    successes = max(0, max(0, hits + bought - cancelling) + free - bought)
    if successes:
        return successes, Outcome.SUCCESS
    hits += check.willpower
    botches = {"no-hits": ones > 0 and hits == 0, "more-ones": ones > hits, "never": False}
    return 0, Outcome.BOTCH if check.action and botches[rules[BOTCH]] else Outcome.FAILURE


def automatic_successes(check: Check) -> tuple[Term, ...]:
    return (Term(1, "Willpower"), *check.automatic) if check.willpower else check.automatic


def _reroll_tens(faces: list[int], draw: Draw) -> list[int]:
    added: list[int] = []
    while tens := faces.count(10):
        faces = draw(tens)
        added += faces
    return added


def _as_hit(rules: Ruleset, check: Check) -> int:
    """The success of Willpower, if it counts as one more die that has hit."""
    return int(check.willpower and rules[ONES_CANCEL_WILLPOWER])


def _is_of_a_pool(rules: Ruleset, check: Check) -> bool:
    if not rules[TENS_ON_POOLS]:
        return False
    rows = (rules.rows(TRAITS).get(term.id) for term in check.dice if term.rating)
    return any(row and row.group == POOLS for row in rows)


def _handful(faces: list[int], target: int, cancelling: int, label: str = "") -> Handful:
    """The first ``cancelling`` of its 1s are marked."""
    dice = list(map(_dice_by_face(target, bool(cancelling)).__getitem__, faces))
    if 0 < cancelling < faces.count(1):
        for place in [place for place, face in enumerate(faces) if face == 1][cancelling:]:
            dice[place] = Die(1)
    return Handful(tuple(dice), label)


@cache
def _dice_by_face(target: int, ones_cancel: bool) -> dict[int, Die]:
    return {f: Die(f, hit=f >= target, hurts=ones_cancel and f == 1) for f in range(1, 11)}


def _notes(check: Check, tens: str) -> tuple[str, ...]:
    notes = ("specialty",) if check.specialty else ()
    return (*notes, "10s double") if tens == "double" else notes


def _result(check: Check, successes: int, outcome: Outcome) -> str:
    if outcome is Outcome.BOTCH:
        return "BOTCH"
    return wording.successes(successes) if successes or not check.action else "failure"


def _working(hits: int, lost: int, automatic: tuple[Term, ...]) -> str:
    if not (lost or automatic):
        return ""
    cancelled = (Term(-lost, "cancelled"),) if lost else ()
    return with_automatic(wording.counted(hits, "hit"), (*cancelled, *automatic))
