"""What changes any action's roll: wounds, effects, training, Willpower and specialties."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from mushbot.engine.effects.profile import profile
from mushbot.engine.effects.query import NO_MODIFIERS, Occasion, modifiers, rated, worst_penalty
from mushbot.engine.effects.sources import WOUNDED
from mushbot.engine.refusal import Refusal, first_that_fits
from mushbot.engine.rolls import Roll, RollRequest, check_pool_size
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.rules.phrases import ROLL
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, health, pools, sheet, specialties
from mushbot.engine.state.character import Character, Moment
from mushbot.engine.terms import Term, counting, explain
from mushbot.engine.text.parsing import parse_number
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.common import wounds
from mushbot.rulesets.revised import creature
from mushbot.rulesets.revised.dice import (
    EASIEST,
    HARDEST,
    SPECIALTIES_STACK,
    STANDARD,
    THRESHOLDS,
    Check,
    throw,
)
from mushbot.rulesets.revised.options import OPTIONS

SPECIALTY_DOTS = OPTIONS.number(
    "specialty_dots", 4, (0, 5), "abilities", "The rating that a trait needs to have a specialty."
)
SPECIALTY_DICE = OPTIONS.number(
    "specialty_dice", 0, (0, 3), "abilities", "Dice that each specialty adds, besides what 10s do."
)
MASTERY_DOTS = OPTIONS.number(
    "mastery_dots",
    0,
    (0, 10),
    "abilities",
    "An Attribute or Ability with this many dots always counts as a specialty, or 0 for never.",
)
WILLPOWER_DICE = OPTIONS.number(
    "willpower_dice", 0, (0, 5), "dice", "Dice that Willpower buys, or 0 for one sure success."
)
DEFAULT_DIFFICULTY = OPTIONS.number(
    "default_difficulty",
    STANDARD,
    (EASIEST, HARDEST),
    "dice",
    "The difficulty of a +roll that names none.",
    first_of="nocturne",
)
UNTRAINED_PENALTIES = OPTIONS.flag(
    "untrained_penalties",
    True,
    "abilities",
    "With no dots, a Skill is at +1 difficulty and a Knowledge cannot be rolled.",
)
BLIND_PENALTY = OPTIONS.choice(
    "blind_penalty",
    ("actions", "attacks"),
    "conditions",
    "The blind are at +2 difficulty on every action, or only on attacks.",
)
MARTIAL_ARTS = OPTIONS.flag(
    "martial_arts", True, "close", "Martial Arts and Kailindo can stand in for Brawl."
)

WOUNDS_ON_WILLPOWER = OPTIONS.flag(
    "wounds_on_willpower",
    True,
    "damage",
    "Wounds take dice from Willpower, Arete, Humanity and like rolls. Virtues are always spared.",
)

AUTOMATIC = "auto"
_MOST_AUTOMATIC = 20
_HARDEST_THRESHOLD = 20
_LEARNED_GROUPS = ("Attributes", "Talents", "Skills", "Knowledges")
_INNER_GROUPS = ("Pools", "Advantages", "Path", "Virtues")

ANY_ACTION, NO_ACTION = Occasion(ROLL), Occasion(ROLL, incidental=True)

COMMANDS = Commands()


def wound_penalty(scene: Scene, who: str) -> Term:
    rules, character = scene.rules, scene.character(who)
    is_hurt = character.wounds or character.tracks
    is_felt = is_hurt and not profile(rules, character).ignores_wounds
    penalty, track = worst_penalty(rules, character) if is_felt else (0, None)
    label = f"for {spoken(track.name)}" if track else "for wounds"
    return Term(penalty, label, secret=bool(track and track.secret))


def with_effects(scene: Scene, who: str, check: Check, occasion: Occasion = NO_ACTION) -> Check:
    """The traits in the pool count among what the occasion uses."""
    occasion = copy_with(occasion, using=(*occasion.using, *rated(check.dice)))
    found = modifiers(scene.rules, scene.character(who), occasion)
    if found is NO_MODIFIERS:
        return check
    return copy_with(
        check,
        dice=check.dice + found.dice,
        difficulty=check.difficulty + found.difficulty,
        automatic=check.automatic + found.successes,
    )


def best_of(scene: Scene, who: str, abilities: Sequence[str]) -> str:
    if len(abilities) == 1:
        return abilities[0]
    rules, character = scene.rules, scene.character(who)
    barred = set() if rules[MARTIAL_ARTS] else {"martial-arts", "kailindo"}
    if creature.form(rules, character).beast:
        barred.add("martial-arts")
    usable = [name for name in abilities if name not in barred] or abilities
    return max(usable, key=sheet.traits(rules, character).__getitem__)


def prepare(
    scene: Scene,
    who: str,
    check: Check,
    traits: Sequence[str],
    options: Collection[str] = (),
    occasion: Occasion = ANY_ACTION,
) -> Check:
    """Add what the roller brings to a roll of those traits. Changes nothing."""
    rules, character = scene.rules, scene.character(who)
    dice, difficulty = list(check.dice), list(check.difficulty)
    is_virtue = is_virtue_roll(scene, traits)
    is_action = "nowound" not in options and not is_virtue
    if is_action:
        dice.append(scene.modifier(who))
    using, without = (*occasion.using, *traits), (*occasion.without, *wounds.left_out(options))
    if spares_wounds(scene, traits):
        without += (WOUNDED,)
    if (using, without, is_virtue) != (occasion.using, occasion.without, occasion.incidental):
        occasion = copy_with(occasion, using=using, without=without, incidental=is_virtue)
    if character.has("blinded"):
        needs_sight = check.kind == "attack" or (rules[BLIND_PENALTY] == "actions" and is_action)
        occasion = _blindly(character, occasion, needs_sight=needs_sight)
    found = modifiers(rules, character, occasion)
    dice += found.dice
    difficulty += found.difficulty
    if traits and rules[UNTRAINED_PENALTIES]:
        difficulty += _untrained(rules, character, traits)
    count = _masteries(scene, who, traits)
    if "spec" in options and (not count or rules[SPECIALTIES_STACK]):
        _require_specialty(scene, who, traits)
        count += check.specialty or 1
    if count:
        dice.append(Term(rules[SPECIALTY_DICE], "specialty"))
    return copy_with(
        check,
        dice=tuple(dice),
        difficulty=tuple(difficulty),
        automatic=check.automatic + found.successes,
        willpower="wp" in options,
        specialty=count,
    )


def require_dice(check: Check) -> None:
    check_pool_size(pool := check.pool)
    if not pool:
        working = explain(counting(check.dice)) or "0"
        cause, need = f"{working} leaves no dice.", "A roll needs at least one."
        raise Refusal(
            first_that_fits(f"{cause} {need}", cause, f"Your penalties leave no dice. {need}")
        )


def as_known(check: Check) -> Check:
    """Without the dice that a target's secrets add or take, which no refusal may depend on."""
    return copy_with(check, dice=tuple(t for t in check.dice if not (t.secret and t.owner)))


def act(scene: Scene, who: str, check: Check) -> Roll:
    """Pay for a prepared roll and make it. One that a target's secret has emptied just fails."""
    if check.pool or as_known(check).dice == check.dice:
        require_dice(check)
    if check.willpower:
        pools.spend(scene, who, "willpower")
        if bought := scene.rules[WILLPOWER_DICE]:
            check = copy_with(check, dice=(*check.dice, Term(bought, "Willpower")), willpower=False)
    return throw(scene, who, check)


def reflex(scene: Scene, who: str, verb: str, traits: Sequence[str], *difficulty: Term) -> Roll:
    """A roll that is forced on someone, and shown. With no dice it simply fails."""
    check = Check(
        kind="resist",
        purpose=f"to {verb}",
        dice=sheet.trait_terms(scene, who, *traits),
        difficulty=difficulty or (Term(STANDARD),),
    )
    return scene.show(throw(scene, who, prepare(scene, who, check, traits)))


def inner_check(
    scene: Scene, who: str, kind: str, purpose: str, traits: Sequence[str], *difficulty: Term
) -> Check:
    """A roll that is no action, and that no bystander would see."""
    dice = sheet.trait_terms(scene, who, *traits)
    check = Check(kind=kind, purpose=purpose, dice=dice, difficulty=difficulty, unseen=True)
    return with_effects(scene, who, check)


def limit_willpower(scene: Scene, who: str, pool: str, points: int) -> None:
    if pool != "willpower" or not scene.is_fighting(who):
        return
    if points > 1 or scene.character(who).has("willed"):
        raise Refusal("A fighter can spend only one Willpower a round. Go on without it.")
    conditions.add(scene, who, "willed", conditions.until(scene, Moment.ROUND_END))


@COMMANDS.add("+combat/grit", "Spend a Willpower to ignore wound penalties this round.")
def grit(scene: Scene, call: Call) -> None:
    who = scene.fighter(scene.actor.id).id
    if health.is_out(scene.rules, scene.character(who)):
        raise Refusal("Willpower cannot rouse the incapacitated.")
    if not wound_penalty(scene, who).value:
        raise Refusal("You have no wound penalty to ignore.")
    pools.spend(scene, who, "willpower")
    conditions.add(scene, who, "gritting", conditions.until(scene, Moment.ROUND_END))
    scene.say(f"{scene.name(who)} spends a Willpower and ignores wounds this round.")


def _untrained(rules: Ruleset, character: Character, traits: Sequence[str]) -> Iterator[Term]:
    rows, values = rules.rows(TRAITS), sheet.traits(rules, character)
    for name in traits:
        row = rows[name]
        if not values[name] and row.group == "Knowledges":
            raise Refusal(f"{row.title} cannot be rolled with no dots. +sheet/set {row.name}=<n>")
        if not values[name] and row.group == "Skills":
            yield Term(1, "untrained")


def _masteries(scene: Scene, who: str, traits: Sequence[str]) -> int:
    """By the dots on the sheet, which no form or boost adds to."""
    if not (dots := scene.rules[MASTERY_DOTS]):
        return 0
    written, rows = scene.character(who).traits, scene.rules.rows(TRAITS)
    mastered = {name for name in traits if written.get(name, 0) >= dots}
    return sum(rows[name].group in _LEARNED_GROUPS for name in mastered)


def _require_specialty(scene: Scene, who: str, traits: Sequence[str]) -> None:
    specialties.require_one(scene, who, traits)
    needed = scene.rules[SPECIALTY_DOTS]
    if traits and all(sheet.trait(scene, who, name) < needed for name in traits):
        raise Refusal(f"A specialty needs a trait at {needed} or more. Roll without spec.")


def _blindly(character: Character, occasion: Occasion, *, needs_sight: bool) -> Occasion:
    """Grit in the eyes, and blood from a cut, each have a row that replaces the usual one."""
    causes = {found.note for found in character.matching("blinded")}
    rows = (
        "grit-blind" if causes == {"trick"} else "blood-blind" if "cut" in causes else "blinded",
    )
    supposed = rows if needs_sight and not character.has("sensing") else ()
    if supposed == ("blinded",):
        return occasion
    return copy_with(
        occasion, without=(*occasion.without, "blinded"), supposed=(*occasion.supposed, *supposed)
    )


def is_virtue_roll(scene: Scene, traits: Sequence[str]) -> bool:
    return not _virtues(scene.rules).isdisjoint(traits)


@lru_cache(maxsize=64)
def _virtues(rules: Ruleset) -> frozenset[str]:
    return frozenset(row.name for row in sheet.in_groups(rules, "Virtues"))


def spares_wounds(scene: Scene, traits: Sequence[str]) -> bool:
    """Under the house rule, a roll of inner strength is spared unless it has an Attribute too."""
    if scene.rules[WOUNDS_ON_WILLPOWER]:
        return False
    groups = {scene.rules.rows(TRAITS)[name].group for name in traits}
    return "Attributes" not in groups and not groups.isdisjoint(_INNER_GROUPS)


def typed_difficulty(scene: Scene, request: RollRequest, *, is_action: bool = True) -> Term:
    """The house rules on difficulty leave damage and soak alone."""
    usual = scene.rules[DEFAULT_DIFFICULTY] if is_action else STANDARD
    if request.difficulty is None:
        return Term(usual)
    hardest = _HARDEST_THRESHOLD if is_action and scene.rules[THRESHOLDS] else HARDEST
    if not EASIEST <= request.difficulty <= hardest:
        raise Refusal(f"Difficulty runs from {EASIEST} to {hardest}. Try vs {usual}.")
    return Term(request.difficulty)


def typed_successes(request: RollRequest) -> tuple[Term, ...]:
    if AUTOMATIC not in request.switches:
        return ()
    count = parse_number(request.switches[AUTOMATIC] or "1", "/auto=", 1, _MOST_AUTOMATIC)
    return (Term(count, "automatic"),)
