"""The seven-level health track."""

from attrs import evolve

from mushbot.engine.effects.profile import profile
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.phrases import Change
from mushbot.engine.rules.ruleset import HealthStatus, Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.sheets.health import marked, with_wounds
from mushbot.engine.state.character import Character, Condition
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.tags import Tag
from mushbot.rulesets.revised import creature
from mushbot.rulesets.revised.options import OPTIONS

LEVELS = (
    HealthStatus(label="Unhurt"),
    HealthStatus(label="Bruised"),
    HealthStatus(label="Hurt", penalty=-1),
    HealthStatus(label="Injured", penalty=-1),
    HealthStatus(label="Wounded", penalty=-2),
    HealthStatus(label="Mauled", penalty=-2),
    HealthStatus(label="Crippled", penalty=-5),
    HealthStatus(label="Incapacitated", penalty=-5, conditions=("incapacitated",), out=True),
)
BOXES = len(LEVELS) - 1

SHIFTER_OVERFLOW = OPTIONS.choice(
    "shifter_overflow",
    ("mortal", "rage"),
    "werewolves",
    "Past a full track a shifter fares as a mortal, or must soon heal by Rage or die.",
)


class SevenLevels:
    kinds = ("bashing", "lethal", "aggravated")

    def boxes(self, rules: Ruleset, character: Character) -> int:
        return boxes(rules, character)

    def hurt(self, rules: Ruleset, character: Character, kind: str, levels: int) -> Character:
        """One who is left "overwhelmed" has their fate settled by a hook, which can roll."""
        fitting = min(levels, max(0, boxes(rules, character) - marked(character)))
        before = character
        character = with_wounds(before, **{kind: before.wounds.get(kind, 0) + fitting})
        character.reckon_as(before, rules, traits=False)
        template, overflow = creature.template(rules, character), _overflow_mortal
        if template.has(Tag.VAMPIRIC):
            overflow = _overflow_vampire
        elif template.has(Tag.SHIFTS) and rules[SHIFTER_OVERFLOW] == "rage":
            overflow = _overflow_shifter
        for _ in range(levels - fitting):
            character = overflow(character, kind)
        return character

    def status(self, rules: Ruleset, character: Character) -> HealthStatus:
        """Gritting one's teeth lasts only a round, so the track goes on showing the penalty."""
        if not character.wounds:
            return LEVELS[0]
        status = LEVELS[level(rules, character, marked(character))]
        is_numb = status.penalty and profile(rules, character).numbed_by - {"gritting"}
        return evolve(status, penalty=0) if is_numb and not status.out else status


def boxes(rules: Ruleset, character: Character) -> int:
    """Where a pool is the body, as a spirit's Essence is, what is spent from it is gone."""
    found: int | None = character.compiled.get((boxes, rules))
    if found is None:
        pool, usual = creature.template(rules, character).health_from, BOXES
        if pool and (rating := character.traits.get(pool)):
            usual = min(rating, character.pools.get(pool, rating))
        more = profile(rules, character).ratings.get(Change.HEALTH, 0)
        found = character.compiled[boxes, rules] = max(1, usual + more)
    return found


def keep_last_box(scene: Scene, who: str, pool: str, points: int) -> None:
    character = scene.character(who)
    spare = max(0, boxes(scene.rules, character) - marked(character) - 1)
    if pool == creature.template(scene.rules, character).health_from and points > spare:
        raise Refusal(f"{character.name} can spare only {spare} {pool.title()}. See +health.")


def level(rules: Ruleset, character: Character, wounds: int) -> int:
    """The place in ``LEVELS`` of so many wounds. An effect adds or takes the lightest levels."""
    if not wounds:
        return 0
    return min(BOXES, max(1, wounds - (boxes(rules, character) - BOXES)))


def last_box(rules: Ruleset, character: Character) -> str | None:
    """The type of damage at Incapacitated, if the track is full."""
    return None if marked(character) < boxes(rules, character) else _deepest(character)


def _deepest(character: Character) -> str:
    """The lightest is pushed down to the last box."""
    lightest = next(filter(character.wounds.get, SevenLevels.kinds))
    return "lethal" if lightest == "bashing" and character.has("critical") else lightest


def _overflow_mortal(character: Character, kind: str) -> Character:
    has_room = character.wounds.get("bashing")
    return _worsened(character, kind) if has_room else copy_with(character, dead=True)


def _overflow_vampire(character: Character, kind: str) -> Character:
    if kind == "aggravated":
        return copy_with(character, dead=True)
    if not character.wounds.get("bashing"):
        return _noting(character, "overwhelmed")
    worse = _worsened(character, kind)
    return _noting(worse, "overwhelmed") if kind == "lethal" else worse


def _overflow_shifter(character: Character, kind: str) -> Character:
    """The amount of "overwhelmed" is how many aggravated levels found no box."""
    if _deepest(character) != "bashing":
        below = character.amount("overwhelmed") + (kind == "aggravated")
        others = (found for found in character.conditions if found.name != "overwhelmed")
        return copy_with(character, conditions=(*others, Condition("overwhelmed", below)))
    worse = _noting(_worsened(character, kind), "critical")
    return _noting(worse, "overwhelmed") if kind == "aggravated" else worse


def _worsened(character: Character, kind: str) -> Character:
    """One bashing level is made worse."""
    worse, wounds = "lethal" if kind == "bashing" else kind, character.wounds
    return with_wounds(
        character, bashing=wounds["bashing"] - 1, **{worse: wounds.get(worse, 0) + 1}
    )


def _noting(character: Character, name: str) -> Character:
    if character.has(name):
        return character
    return copy_with(character, conditions=(*character.conditions, Condition(name)))
