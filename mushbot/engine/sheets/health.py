"""Marking and clearing wounds. The ruleset's track decides what a full one does."""

from collections.abc import Mapping
from functools import partial
from itertools import accumulate

from mushbot.engine.events import Track
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import death, severity
from mushbot.engine.sheets.severity import Severity
from mushbot.engine.state.character import Character
from mushbot.engine.values import copy_with


def harm(
    scene: Scene, who: str, kind: str, levels: int, cause: str = "", *, is_fatal: bool = False
) -> None:
    """Mark damage that has already been soaked, within the fight's severity, and tell the room.

    ``is_fatal`` is for a ruleset whose track never kills by itself.
    """
    rules, before, limit = scene.rules, scene.character(who), severity.limit_of(scene, who)
    if limit is Severity.SPAR and scene.action:
        kind, levels, cause = within_a_spar(scene, who, levels, cause)
        if not levels:
            return
    wounded = rules.health.hurt(rules, before, kind, levels)
    if wounded.dead and not before.dead and limit < Severity.DEATH:
        wounded = _short_of_death(rules, before, kind, levels)
        death.announce_spared(scene, before)
    wounded = death.outcome(scene, copy_with(wounded, dead=True) if is_fatal else wounded)
    scene.save(wounded)
    scene.emit(track(rules, wounded, f"{wounded.name} takes {levels} {kind}{cause}"))
    death.announce_door(scene, before)
    for hook in rules.hooks.harmed:
        hook(scene, who, kind, levels)


def within_a_spar(scene: Scene, who: str, levels: int, cause: str) -> tuple[str, int, str]:
    """The type, levels and cause of what a blow does. It never fills the last box."""
    character = scene.character(who)
    spare = max(0, scene.rules.health.boxes(scene.rules, character) - marked(character) - 1)
    if levels > spare:
        levels, cause = spare, ""
        scene.say(f"That would drop {character.name}, but a spar spares the last box.")
    if not levels:
        scene.say(f"{character.name} takes no damage.")
    return scene.rules.health.kinds[0], levels, cause


def _short_of_death(rules: Ruleset, character: Character, kind: str, levels: int) -> Character:
    """As much of a killing blow as can be lived through, and enough to put them down."""
    for step in (kind,) * levels + (rules.health.kinds[0],) * 2:
        worse = rules.health.hurt(rules, character, step, 1)
        if not worse.dead and (step == kind or not is_out(rules, character)):
            character = worse
    return character


def heal(scene: Scene, who: str, kind: str, levels: int, cause: str = "") -> int:
    """Clear up to that many levels, and tell the room. Returns how many there were."""
    character = scene.character(who)
    healed = 0 if character.at_deaths_door else min(levels, character.wounds.get(kind, 0))
    if healed:
        character = with_wounds(character, **{kind: character.wounds[kind] - healed})
        scene.save(character)
        scene.emit(track(scene.rules, character, f"{character.name} heals {healed} {kind}{cause}"))
        for hook in scene.rules.hooks.healed:
            hook(scene, who)
    return healed


def refit(scene: Scene, before: Character) -> None:
    """After a change of effects. Wounds stay, so a shorter track can take someone out."""
    rules, who = scene.rules, before.id
    boxes = partial(rules.health.boxes, rules)
    if not before.wounds or before.dead or boxes(before) == boxes(scene.character(who)):
        return
    for resized in rules.hooks.resized:
        resized(scene, who, before)
    after = scene.character(who)
    if is_out(rules, after) != is_out(rules, before):
        scene.emit(track(rules, after, f"{after.name}'s health changes"))
        for hook in rules.hooks.harmed if is_out(rules, after) else ():
            hook(scene, who, rules.health.kinds[0], 0)


def with_wounds(character: Character, **levels: int) -> Character:
    wounds = {**character.wounds, **levels}
    return copy_with(character, wounds={kind: count for kind, count in wounds.items() if count})


def is_out(rules: Ruleset, character: Character) -> bool:
    """Whether wounds have taken them out of the fight."""
    return character.dead or character.at_deaths_door or rules.health.status(rules, character).out


def depths(rules: Ruleset, wounds: Mapping[str, int]) -> list[int]:
    """The levels of each type or worse, so that a wound which worsens never passes for healed."""
    return list(accumulate(wounds.get(kind, 0) for kind in reversed(rules.health.kinds)))


def marked(character: Character) -> int:
    return sum(character.wounds.values())


def looks(rules: Ruleset, character: Character) -> str:
    if is_out(rules, character):
        return "dead" if character.dead else "down"
    thirds = -(-3 * marked(character) // max(1, rules.health.boxes(rules, character)))
    return ("unhurt", "lightly hurt", "hurt", "badly hurt")[min(3, thirds)]


def track(rules: Ruleset, character: Character, lead: str) -> Track:
    status = rules.health.status(rules, character)
    return Track(
        who=character.id,
        secret=character.npc,
        lead=lead,
        looks=looks(rules, character),
        boxes=rules.health.boxes(rules, character),
        wounds={kind: character.wounds.get(kind, 0) for kind in reversed(rules.health.kinds)},
        label="Dead"
        if character.dead
        else death.DOOR.capitalize()
        if character.at_deaths_door
        else status.label,
        penalty=0 if character.dead or status.out else status.penalty,
    )
