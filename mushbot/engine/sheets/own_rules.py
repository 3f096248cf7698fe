"""Under rules that players have set for their fight, a locked sheet gains nothing lasting.

It can get back what it has lost in that fight, and no more.
"""

from collections.abc import Mapping

from mushbot.engine.houserules.resolver import resolve
from mushbot.engine.refusal import Denied
from mushbot.engine.rights import table
from mushbot.engine.rules.authority import Right
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import pools
from mushbot.engine.sheets.health import depths
from mushbot.engine.state.changes import FighterChanges
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter, Fighter
from mushbot.engine.values import copy_with

_PACE = "turns"
"""The group of house rules that decide only who types when."""
_NO_GAIN = "A locked sheet gains nothing by this fight's own rules"


def apply_to(scene: Scene, fight: Encounter | None) -> bool:
    if not fight or fight.mock or not fight.scene_settings:
        return False
    options = scene.game.books[fight.ruleset].options
    return any(
        not one.by_staff and (one.key not in options or options[one.key].group != _PACE)
        for one in fight.scene_settings
    )


def is_apart(scene: Scene, who: str) -> bool:
    """Whether their rolls count only inside this fight: it is a mock one, or they are locked."""
    if not scene.is_fighting(who):
        return False
    return scene.fight.mock or (apply_to(scene, scene.fight) and scene.is_locked(who))


def refuse_gains(scene: Scene) -> None:
    """For a command that threw no dice, which can simply be refused."""
    fighter = scene.find_fighter(scene.actor.id)
    if fighter and not scene.rolls and apply_to(scene, scene.encounter):
        after = scene.character(fighter.id)
        held = _held_back(scene, scene.fight, fighter, after)
        if held.wounds != after.wounds:
            raise Denied("This fight's own rules cannot heal a locked sheet. +combat/leave first.")


def take_back_gains(scene: Scene) -> None:
    """After any command or timer."""
    fight = next((f for f in (scene.encounter, scene.saved_encounter) if apply_to(scene, f)), None)
    if fight is None or table.may(scene, Right.STAFF):
        return
    family, earlier = scene.game.books[fight.ruleset].family, scene.saved_encounter or fight
    for fighter in {one.id: one for one in (*earlier.fighters, *fight.fighters)}.values():
        if fighter.npc:
            continue
        after = scene.character(fighter.id, family)
        held = _held_back(scene, fight, fighter, after)
        if held != after:
            scene.save(held)
        if held.wounds != after.wounds:
            scene.say(f"{_NO_GAIN}, so {after.name}'s older wounds stay.")
        elif any(held.pools[pool] < left for pool, left in after.pools.items()):
            scene.say(f"{_NO_GAIN}, so those points are not kept.", to=(scene.player_of(after.id),))


def note_changes_elsewhere(scene: Scene, people: set[str]) -> None:
    """What someone lost in another room is not this fight's to give back."""
    for who in filter(scene.is_fighting, people):
        if scene.is_locked(who):
            scene.update_fighter(who, **brought(scene, scene.character(who)))


def brought(scene: Scene, character: Character) -> FighterChanges:
    """The fields of a ``Fighter`` that record how they came to the fight."""
    points = {} if character.npc else pools.points_left(scene.game_rules, character)
    lasting = tuple(found.name for found in character.conditions if found.expiry is None)
    return {
        "wounds_brought": character.wounds,
        "pools_brought": points,
        "conditions_brought": lasting,
    }


def _held_back(scene: Scene, fight: Encounter, fighter: Fighter, after: Character) -> Character:
    if not scene.is_locked(fighter.id):
        return after
    book, before = scene.game.books[fight.ruleset], scene.as_saved(after)
    usual = resolve(book, scene.game_settings_in(fight)).rules
    own = resolve(book, scene.game_settings_in(fight) + fight.scene_settings).rules
    had, limited = pools.points_left(usual, before), dict(after.pools)
    for pool, left in pools.points_left(own, after).items():
        most = max(had.get(pool, 0), fighter.pools_brought.get(pool, 0))
        if left > most and not own.rows(TRAITS)[pool].burden:
            limited[pool] = most
    floor = min(before.wounds, fighter.wounds_brought, key=lambda marked: depths(usual, marked))
    is_better = any(map(int.__lt__, depths(usual, after.wounds), depths(usual, floor)))
    has_healed = is_better and after.wounds != before.wounds
    wounds = _worse_of(usual, after.wounds, floor) if has_healed else after.wounds
    return copy_with(after, pools=limited, wounds=wounds)


def _worse_of(rules: Ruleset, one: Mapping[str, int], other: Mapping[str, int]) -> dict[str, int]:
    worst = list(map(max, depths(rules, one), depths(rules, other)))
    levels = map(int.__sub__, worst, [0, *worst])
    return {kind: n for kind, n in zip(reversed(rules.health.kinds), levels, strict=True) if n}
