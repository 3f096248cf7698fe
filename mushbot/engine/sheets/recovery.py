"""Healing and worsening by the clock.

No rule has to report a wound, a change of shape or a fight: ``update_timers`` runs after every
command and puts right the timers of whoever it changed.
"""

from collections.abc import Iterator

from mushbot.engine.events import Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.recovery import WORSENING
from mushbot.engine.rules.ruleset import Game, Ruleset
from mushbot.engine.rules.tracks import TRACKS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import days, health, tracks
from mushbot.engine.sheets.recovery_schedule import (
    Outage,
    Prospect,
    excused,
    prospects,
    rescheduled,
    without_timer,
)
from mushbot.engine.state.character import AT_REST, Character, Timer
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.people import STAFF, Person
from mushbot.engine.state.settings import StaffSettings
from mushbot.engine.text.wording import long_duration
from mushbot.engine.values import copy_with


def home_book(game: Game, family: str) -> Ruleset:
    if book := game.home_book(family):
        return book
    raise Refusal(f"That sheet is for {family}, which this bot lacks. Tell an admin.")


def home_rules(scene: Scene, character: Character) -> Ruleset:
    return scene.as_played(home_book(scene.game, character.family))


def is_in_a_fight(scene: Scene, character: Character) -> bool:
    """In any room. A bare turn order is no fight."""
    return any(_fights(scene, character))


def _is_kept_by_a_fight(scene: Scene, character: Character) -> bool:
    """A paused one keeps only those whose clocks it has stopped."""
    return any(fight.dispute or not fight.pause for fight in _fights(scene, character))


def _fights(scene: Scene, character: Character) -> Iterator[Encounter]:
    orders = map(scene.encounter_in, character.fights)
    return (order for order in orders if order and order.combat)


def outlook(scene: Scene, character: Character) -> list[Prospect]:
    rules = home_rules(scene, character)
    return prospects(rules, character, scene.now, _is_kept_by_a_fight(scene, character))


def update_timers(scene: Scene) -> None:
    if any(isinstance(revision.after, StaffSettings) for revision in scene.revisions()):
        reschedule_all(scene)
    for character in list(_affected(scene)):
        has_timers = character.wounds or character.tracks or character.recovery != AT_REST
        if has_timers and scene.game.home_book(character.family):
            reschedule(scene, character)
        _await_day(scene, scene.character(character.id, character.family))


def _await_day(scene: Scene, character: Character) -> None:
    if not character.npc and scene.game.home_book(character.family):
        changed = days.scheduled(home_rules(scene, character), character, scene.now)
        if changed is not character:
            scene.save(changed)


def reschedule_all(scene: Scene) -> None:
    """After a change of rules, time served stands, and what is left runs by the new ones."""
    for character in scene.wounded():
        reschedule(scene, character)
    for family in dict.fromkeys(book.family for book in scene.game.books.values()):
        if days.have_effect(scene.as_played(home_book(scene.game, family))):
            for found in scene.records.players(family):
                _await_day(scene, scene.character(found.id, family))


def end_day(scene: Scene, who: str) -> None:
    character = scene.character(who)
    is_fighting = bool(character.before_mock) or _is_kept_by_a_fight(scene, character)
    days.end(scene, home_rules(scene, character), who, fighting=is_fighting)


def reschedule(scene: Scene, character: Character) -> None:
    """A player is warned whenever a wound starts towards getting worse."""
    rules = home_rules(scene, character)
    changed = rescheduled(rules, character, scene.now, _is_kept_by_a_fight(scene, character))
    if changed is character or changed == character:
        return
    scene.save(changed)
    if (due := _worsens_at(changed)) is not None and _worsens_at(character) is None:
        text = f"Untreated, your wounds worsen in {long_duration(due - scene.now)}. See +health."
        scene.say(text, Tone.BAD, (_player(character),))


def excuse(scene: Scene, character: Character, outage: Outage) -> None:
    if (changed := excused(character, outage)) != character:
        scene.save(changed)


def advance(scene: Scene, who: str) -> None:
    """End one wait that is over, healing before worsening. The room hears nothing of it."""
    character = scene.character(who)
    over = [found for found in outlook(scene, character) if _is_over(found.timer, scene.now)]
    if not over:
        reschedule(scene, character)
        return
    first = min(over, key=lambda found: found.wait.worsens)
    scene.save(without_timer(character, first.timer))
    with scene.heard_only_by((_player(character),)):
        if first.wait.worsens:
            health.harm(scene, who, first.wait.kind(character), 1, " from untreated wounds")
            _alert_if_out(scene, who)
        elif first.wait.track:
            row = home_rules(scene, character).rows(TRACKS)[first.wait.track]
            tracks.clear(scene, who, row, first.wait.kind(character), 1)
        elif first.wait.instead:
            first.wait.instead(scene, who)
        else:
            health.heal(scene, who, first.wait.kind(character), 1)


def treat(scene: Scene, who: str) -> None:
    """Treatment covers the wounds that are there now."""
    character = scene.character(who)
    scene.update(who, recovery=copy_with(character.recovery, treated=dict(character.wounds)))
    recovery = home_rules(scene, character).recovery
    for hook in recovery.treated if recovery else ():
        hook(scene, who)


def _affected(scene: Scene) -> Iterator[Character]:
    """From the revisions, since a fight that has just ended may have had another family."""
    for revision in scene.revisions():
        match revision.before, revision.after:
            case _, Character() as character:
                yield character
            case Encounter() as before, Encounter() as after if _tempo(before) != _tempo(after):
                yield from (scene.character(fighter.id) for fighter in after.fighters)


def _tempo(fight: Encounter) -> object:
    """All of a fight that decides whether its fighters' wounds heal."""
    return fight.combat, fight.frozen


def _is_over(timer: Timer, now: float) -> bool:
    return timer.deadline is not None and timer.deadline <= now


def _worsens_at(character: Character) -> float | None:
    return next((t.deadline for t in character.recovery.timers if t.way == WORSENING), None)


def _alert_if_out(scene: Scene, who: str) -> None:
    character = scene.character(who)
    if health.is_out(scene.rules, character):
        state = scene.rules.health.status(scene.rules, character).label
        text = f"{character.name} is {state} by untreated wounds, which will get no worse."
        scene.say(f"{text} Staff: see +health/list.", Tone.BAD, (_player(character), STAFF))


def _player(character: Character) -> Person:
    return Person(character.id, character.name)
