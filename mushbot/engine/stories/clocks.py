"""A frozen fight or story stops the clocks of those in it, until it thaws or they play on."""

from collections.abc import Iterator

from mushbot.engine.events import Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.authority import Right
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import health, recovery
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.records import Document
from mushbot.engine.state.story import Story
from mushbot.engine.values import copy_with


def settle(scene: Scene) -> None:
    """After any command or timer."""
    revisions = list(scene.revisions())
    gone = {r.before.id for r in revisions if isinstance(r.before, Character) and not r.after}
    for revision in revisions:
        holder = revision.after or revision.before
        if not isinstance(holder, Encounter | Story):
            continue
        key = f"{'story' if isinstance(holder, Story) else 'fight'} {holder.id}"
        were, are = _held(revision.before), _held(revision.after)
        for who in sorted((were ^ are) - gone):
            sheets = list(_saved_sheets(scene, who))
            is_held = who in are and not _is_in_another_fight(scene, sheets)
            for sheet in sheets:
                held_by = {k: room for k, room in sheet.clock.held_by.items() if k != key}
                _hold(scene, sheet, held_by | ({key: holder.room} if is_held else {}))
    for character in _players_on(scene):
        for sheet in _saved_sheets(scene, character.id):
            _hold(scene, sheet, {})
        text = "You play on outside the pause, so your wounds and effects run by the clock again."
        scene.say(text, Tone.NOTE, (scene.player_of(character.id),))


def refuse_healing(scene: Scene, before: Character, after: Character) -> None:
    """In the room of a frozen story. Anywhere else, or once dice are thrown, it is playing on."""
    if not scene.rolls and _heals_in_pause(scene, before, after):
        raise Refusal("Nobody heals while the story is frozen. Wait, or +story/leave.")


def _heals_in_pause(scene: Scene, before: Character, after: Character) -> bool:
    if scene.room not in before.clock.held_by.values() or before.before_mock:
        return False
    if not (scene.story and scene.story.frozen) or table.may(scene, Right.STAFF):
        return False
    rules = recovery.home_rules(scene, before)
    return any(map(int.__lt__, *(health.depths(rules, one.wounds) for one in (after, before))))


def _held(document: Document | None) -> set[str]:
    """Nobody stops their own clock by pausing something that only they play in."""
    if not (isinstance(document, Encounter | Story) and document.frozen):
        return set()
    if isinstance(document, Story):
        everyone = players = {member.id for member in document.members}
    else:
        everyone = {fighter.id for fighter in document.fighters}
        players = {fighter.id for fighter in document.fighters if not fighter.npc}
    is_alone = not document.dispute and players == {document.frozen.by.id}
    return everyone - players if is_alone else everyone


def _is_in_another_fight(scene: Scene, sheets: list[Character]) -> bool:
    rooms = {room for sheet in sheets for room in sheet.fights}
    fights = map(scene.encounter_in, rooms)
    return any(fight and fight.combat and not fight.frozen for fight in fights)


def _players_on(scene: Scene) -> list[Character]:
    """Those who are held, and yet play in something else here, or roll or spend elsewhere."""
    changed = {r.after.id: r.after for r in scene.revisions() if isinstance(r.after, Character)}
    me = scene.actor.id
    if scene.rolls and me in scene.present:
        changed[me] = scene.character(me)

    def plays_on(character: Character) -> bool:
        is_fighting = scene.is_fighting(character.id)
        if not scene.fight.frozen if is_fighting else scene.is_in_story(character.id):
            return True
        if _heals_in_pause(scene, scene.as_saved(character), character):
            return True
        is_away = character.id == me and scene.room not in character.clock.held_by.values()
        has_played = scene.rolls or _in_play(character) != _in_play(scene.as_saved(character))
        return is_away and bool(has_played)

    return [one for one in changed.values() if one.clock.held_by and not one.npc and plays_on(one)]


def _in_play(character: Character) -> object:
    held = character.pools, character.conditions, character.effects
    return character.wounds, character.tracks, held


def _saved_sheets(scene: Scene, who: str) -> Iterator[Character]:
    return (one for one in scene.sheets_of(who) if scene.records.character(one.family, who))


def _hold(scene: Scene, sheet: Character, held_by: dict[str, str]) -> None:
    if held_by != sheet.clock.held_by:
        clock = sheet.clock.held(held_by, scene.now)
        # The day's end is put off, or a short pause across it would skip that day.
        day_ends = sheet.day_ends and sheet.day_ends + clock.lag - sheet.clock.lag
        scene.save(copy_with(sheet, clock=clock, day_ends=day_ends))
