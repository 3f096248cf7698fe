"""Putting effects on characters, and ending them on time."""

from collections.abc import Callable, Iterable

from attrs import evolve

from mushbot.engine.effects import sources
from mushbot.engine.effects.profile import profile
from mushbot.engine.events import Audience
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules import spans
from mushbot.engine.rules.phrases import PER_DOT, PER_LEVEL, PER_SUCCESS, Change, Phrase
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, durations, health, severity
from mushbot.engine.state.character import Character, Duration, Effect, Moment, Span
from mushbot.engine.text.parsing import keyword
from mushbot.engine.values import copy_with

MOST_EFFECTS = 20


def add(scene: Scene, who: str, effect: Effect) -> Effect:
    """Start its time, and give it as stored. The caller checks the right to, and announces it.

    It replaces one of the same label or row, so nothing stacks with itself.
    """
    require_room(scene.character(who), effect)
    expiry, deadline = durations.ending(scene, who, effect.lasts)
    deadline = scene.character(who).clock.own(deadline, scene.now)
    if effect.confined and not expiry:
        expiry = conditions.until(scene, Moment.FIGHT_END)
    effect = copy_with(effect, expiry=expiry, deadline=deadline)
    _replace(scene, who, (*_others(scene.character(who), effect), effect))
    return effect


def within_limits(scene: Scene, who: str, effect: Effect, *, is_trusted: bool = False) -> Effect:
    """As much of what one player puts on another as may outlast their fight or story.

    A locked sheet keeps no gain unless the giver ``is_trusted``. Lasting harm is a maiming.
    """
    if scene.character(who).npc or not (scene.is_fighting(who) or scene.is_in_story(who)):
        return effect
    found = sources.of_effect(scene.rules, effect).phrases
    is_confined = not is_trusted and scene.is_locked(who) and gives(scene.rules, found)
    is_harm = effect.by != who and hinders(scene.rules, effect)
    is_spared = is_harm and severity.limit_of(scene, who) < severity.Severity.MAIM
    lasts = effect.lasts
    is_long = lasts.span is Span.SECONDS and scene.now + lasts.count > durations.scene_end(scene)
    if (is_confined or is_spared) and (is_long or lasts.span is Span.GOOD):
        lasts = Duration()
    if is_confined and scene.story and not scene.is_fighting(who):
        return copy_with(effect, lasts=lasts, story=scene.story.id)
    return copy_with(effect, lasts=lasts, confined=is_confined)


def gives(rules: Ruleset, found: Iterable[Phrase]) -> bool:
    """Less of a secret trait, such as Hunger, can be a gain too."""
    traits = rules.rows(TRAITS)
    return any(
        not one.hinders
        or (one.change is Change.RATING and getattr(traits.get(one.what), "secret", 0))
        for one in found
    )


def hinders(rules: Ruleset, effect: Effect) -> bool:
    """A bare label may bind its bearer, so it counts."""
    found = sources.of_effect(rules, effect).phrases
    return not found or any(phrase.hinders for phrase in found)


def phrases_in_words(rules: Ruleset, effect: Effect) -> str:
    """Its phrases, with what "per" counts worked in."""
    times = {PER_SUCCESS: effect.successes, PER_DOT: effect.dots, PER_LEVEL: effect.dots}
    return ", ".join(
        str(evolve(phrase, amount=phrase.amount * times.get(phrase.per, 1), per=""))
        for phrase in sources.of_effect(rules, effect).phrases
    )


def worded(scene: Scene, effect: Effect) -> str:
    """Such as ``Blessed for 3 rounds: roll +1``."""
    text = f"{effect.label} for {spans.worded(effect.lasts)}"
    return f"{text}: {what}" if (what := phrases_in_words(scene.rules, effect)) else text


def replaced(character: Character, new: Effect) -> list[Effect]:
    others = _others(character, new)
    return [old for old in character.effects if old not in others]


def require_room(character: Character, effect: Effect) -> None:
    """For a caller that must refuse before it rolls."""
    if len(_others(character, effect)) >= MOST_EFFECTS:
        raise Refusal(f"A character has at most {MOST_EFFECTS} effects. End one first.")


def end(scene: Scene, who: str, effect: Effect, *, quietly: bool = False) -> None:
    """End it early. The caller checks the right to."""
    _end(scene, who, effect.__eq__, quietly=quietly)


def labels(character: Character, *, to_all: bool = False) -> list[str]:
    return [effect.label for effect in character.effects if not (to_all and effect.secret)]


def audience(scene: Scene, who: str, effect: Effect) -> Audience:
    """Who may hear of it by name."""
    is_in_sight = scene.is_fighting(who) or who in scene.present
    return None if is_in_sight and not effect.secret else scene.owners(who)


def end_with_round(scene: Scene) -> None:
    def is_due(effect: Effect) -> bool:
        expiry = effect.expiry
        if not (expiry and expiry.counts_rounds_in(scene.room)):
            return False
        return expiry.round <= scene.fight.round

    for who in _bearers(scene):
        _end(scene, who, is_due)


def end_with_fight(scene: Scene) -> None:
    """The end of the fight is news enough."""
    for who in _bearers(scene):
        _end(scene, who, lambda effect: _is_tied(scene, effect), quietly=True)


def end_outside_story(scene: Scene, who: str, *, is_here: bool) -> None:
    """End what is confined to a story, once its bearer is out of it or plays somewhere else."""
    if not any(effect.story for effect in scene.character(who).effects):
        return
    theirs = {
        story.id
        for story in scene.stories
        if story.member(who)
        and (story.room == scene.room or not is_here)
        and (story.runs(scene.encounter) or not scene.is_fighting(who))
    }
    _end(scene, who, lambda effect: bool(effect.story) and effect.story not in theirs)


def leave_fight(scene: Scene, who: str) -> None:
    """Leaving a fight sheds only what is confined to it. Its rounds count on, as the clock does."""
    _end(scene, who, lambda effect: effect.confined and _is_tied(scene, effect))
    held = scene.character(who).effects
    if any(_is_tied(scene, effect) for effect in held):
        deadline = scene.character(who).clock.own(durations.scene_end(scene), scene.now)
        kept = (copy_with(one, deadline=deadline) if _is_tied(scene, one) else one for one in held)
        scene.update(who, effects=tuple(kept))


def lapse(scene: Scene, who: str) -> None:
    """End those whose deadline has come. A fight takes over the scenes and rounds that it finds."""

    def is_due(effect: Effect) -> bool:
        return scene.character(who).clock.is_past(effect.deadline, scene.now)

    def taken_over(effect: Effect) -> Effect:
        if not is_due(effect) or effect.lasts.span is Span.SECONDS:
            return effect
        if _is_tied(scene, effect):
            return copy_with(effect, deadline=None)
        return copy_with(
            effect, expiry=durations.ending(scene, who, effect.lasts)[0], deadline=None
        )

    if scene.is_fighting(who) and any(map(is_due, held := scene.character(who).effects)):
        scene.update(who, effects=tuple(map(taken_over, held)))
    _end(scene, who, is_due)


def grant_actions(scene: Scene, who: str, had: int = 0) -> None:
    """Hand out this round's extra actions, less those that they have ``had``."""
    more = profile(scene.rules, scene.character(who)).extra_actions - had
    if more > 0 and scene.is_fighting(who):
        scene.update_fighter(who, extra=scene.fighter(who).extra + more)


def _others(character: Character, new: Effect) -> list[Effect]:
    return [
        old
        for old in character.effects
        if keyword(old.label) != keyword(new.label) and not (new.row and old.row == new.row)
    ]


def _bearers(scene: Scene) -> list[str]:
    """One who has left for a mock fight elsewhere is out of reach, and is left to the clock."""
    fight = scene.fight
    gone = [one.id for one in fight.departed if not scene.character(one.id).before_mock]
    return [*(fighter.id for fighter in fight.fighters), *gone]


def _is_tied(scene: Scene, effect: Effect) -> bool:
    return effect.expiry is not None and effect.expiry.room == scene.room


def _end(scene: Scene, who: str, ends: Callable[[Effect], bool], *, quietly: bool = False) -> None:
    character = scene.character(who)
    if ended := [effect for effect in character.effects if ends(effect)]:
        for effect in () if quietly else ended:
            text = f"{effect.label} ends for {character.name}."
            scene.say(text, to=audience(scene, who, effect))
        _replace(scene, who, tuple(one for one in character.effects if one not in ended))


def _replace(scene: Scene, who: str, effects: tuple[Effect, ...]) -> None:
    before = scene.character(who)
    scene.update(who, effects=effects)
    _hold_points(scene, before)
    if scene.is_fighting(who) and scene.fighter(who).has_turn_to_come:
        grant_actions(scene, who, had=profile(scene.rules, before).extra_actions)
    health.refit(scene, before)


def _hold_points(scene: Scene, before: Character) -> None:
    """A pool that has never been drawn on is full, so one that grows would otherwise fill."""
    after, sizes = scene.character(before.id), scene.rules.sheet.pool_sizes
    old, new = sizes(scene.rules, before), sizes(scene.rules, after)
    if old == new:
        return
    usual, left = sizes(scene.rules, copy_with(after, effects=())), dict(after.pools)
    for pool in (pool for pool in new if new[pool] != old[pool]):
        left[pool] = min(left.get(pool, usual[pool]), max(new[pool], usual[pool]))
    scene.update(before.id, pools=left)
