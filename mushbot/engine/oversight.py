"""What is checked after every command and timer, whichever rule or ruleset did the work."""

from collections.abc import Iterator
from contextlib import contextmanager

from mushbot.engine.combat import disputes, mock_fights, undo
from mushbot.engine.rights import news, proposals, table
from mushbot.engine.rules.authority import Right
from mushbot.engine.rules.tables import CONDITIONS
from mushbot.engine.scene import CLOCK, Scene
from mushbot.engine.sheets import death, effects, health, locks, own_rules, recovery
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.people import Person
from mushbot.engine.state.records import UNDOES
from mushbot.engine.state.story import Story
from mushbot.engine.stories import clocks, lifetime, losses
from mushbot.engine.values import copy_with

_TOLD = {
    "traits": "traits",
    "details": "sheet",
    "specialties": "specialties",
    "powers": "powers",
    "gear": "gear",
    "locked": "lock",
    "pools": "points",
    "tracks": "marks",
    "conditions": "conditions",
    "effects": "effects",
}
"""The fields that a player is told have changed, apart from wounds and fights."""


@contextmanager
def guard(scene: Scene) -> Iterator[None]:
    """Wraps one typed command. Nobody else's character changes without a right to it."""
    effects.end_outside_story(scene, scene.actor.id, is_here=bool(scene.present))
    earlier = {after.id: after for _, after in _changes(scene)}
    fight = scene.encounter
    is_playing = fight and fight.combat and table.may(scene, Right.PLAY)
    scene.granted = set(table.players(scene) if is_playing else ())
    with disputes.guard(scene), locks.guard(scene), mock_fights.guard(scene):
        yield
        own_rules.refuse_gains(scene)
    if scene.encounter and not scene.rolls and scene.encounter == fight:
        _require_say_over_npcs(scene)
    is_by_hand = not (scene.rolls or scene.earned or UNDOES in scene.for_the_log)
    for before, after in _changes(scene):
        if earlier.get(after.id) == after:
            continue
        if not (after.id in scene.granted or _is_only_placed(before, after)):
            table.require(scene, Right.PLAY, after.id)
        clocks.refuse_healing(scene, before, after)
        if is_by_hand and not (_is_only_placed(before, after) or _fights_in(fight, after.id)):
            losses.refuse_gifts(scene, before, after)


def conclude(scene: Scene, kind: str) -> None:
    """Once the fight has run on. ``kind`` is that of the log's entry."""
    own_rules.take_back_gains(scene)
    _confine_effects(scene)
    changes = list(_changes(scene))
    if any(after.dead for _, after in changes):
        for before, after in changes:
            death.review(scene, before, after)
        changes = list(_changes(scene))
    fight, saved = scene.encounter, scene.saved_encounter
    if _is_final(scene, changes):
        scene.for_the_log[undo.FINAL] = True
    if (fight or saved) and proposals.are_any(scene):
        is_any_fighter = fight and any(fight.find(after.id) for _, after in changes)
        if is_any_fighter or undo.comparable(fight) != undo.comparable(saved):
            proposals.lapse(scene)
    losses.record(scene, changes)
    lifetime.note_players(scene)
    clocks.settle(scene)
    news.hand_out(scene)
    cause = "The clock" if scene.actor is CLOCK else f"{scene.actor.name}'s +{kind}"
    for before, after in changes:
        is_told = after.id == scene.actor.id or news.has_witnessed(scene, after.id)
        if not is_told and (what := _in_words(scene, before, after)):
            news.tell(scene, Person(after.id, after.name), f"{cause} changed {what}.")


def _is_only_placed(before: Character, after: Character) -> bool:
    return copy_with(before, fights=after.fights, name=after.name) == after


def _fights_in(fight: Encounter | None, who: str) -> bool:
    return bool(fight and fight.combat and fight.find(who))


def _is_final(scene: Scene, changes: list[tuple[Character, Character]]) -> bool:
    """Whether staff have ruled on a dispute or on a life, which no storyteller may overturn."""
    saved = scene.saved_encounter
    if not saved or not table.may(scene, Right.STAFF):
        return False
    if saved.dispute:
        return bool(changes) or undo.comparable(scene.encounter) != undo.comparable(saved)
    return any(
        (before.dead or before.at_deaths_door) and _condition(before) != _condition(after)
        for before, after in changes
    )


def _confine_effects(scene: Scene) -> None:
    for revision in list(scene.revisions()):
        if isinstance(story := revision.before, Story):
            for member in story.members:
                effects.end_outside_story(scene, member.id, is_here=False)
        elif isinstance(sheet := revision.after, Character) and sheet.effects:
            effects.end_outside_story(scene, sheet.id, is_here=False)


def _require_say_over_npcs(scene: Scene) -> None:
    """Changing an NPC by hand is a ruling, whichever command does it."""
    for revision in scene.revisions():
        if isinstance(revision.after, Character) and revision.after.npc:
            table.require(scene, Right.RULING, revision.after.id)


def _changes(scene: Scene) -> Iterator[tuple[Character, Character]]:
    """Of players' characters."""
    for revision in scene.revisions():
        found = revision.after or revision.before
        if isinstance(found, Character) and not found.npc:
            before, after = (
                one
                if isinstance(one, Character)
                else Character(id=found.id, family=found.family, name=found.name)
                for one in (revision.before, revision.after)
            )
            is_plain = before.wounds != after.wounds or before.conditions != after.conditions
            if is_plain or undo.comparable(before) != undo.comparable(after):
                yield before, after


def _in_words(scene: Scene, before: Character, after: Character) -> str:
    if scene.actor is CLOCK and scene.game.home_book(after.family):  # its bookkeeping is no news
        kinds = recovery.home_rules(scene, after).rows(CONDITIONS)
        hidden = {name for name, kind in kinds.items() if kind.hidden}
        before, after = (
            copy_with(one, conditions=tuple(c for c in one.conditions if c.name not in hidden))
            for one in (before, after)
        )
    parts = [
        f"your {word}"
        for name, word in _TOLD.items()
        if getattr(before, name) != getattr(after, name)
    ]
    if _condition(before) != _condition(after):
        state = health.track(recovery.home_rules(scene, after), after, "").state
        parts.insert(0, f"your health, now {state}")
    if before.fights != after.fights:
        is_in = len(after.fights) > len(before.fights)
        parts.append(f"your place: you are {'in' if is_in else 'out of'} a turn order")
    return "; ".join(parts)


def _condition(character: Character) -> object:
    return character.wounds, character.dead, character.at_deaths_door
