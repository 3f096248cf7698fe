"""Every death by the rules comes through here, where an agreement or a house rule can stop it."""

from mushbot.engine.events import Tone
from mushbot.engine.rights import news
from mushbot.engine.rules.authority import DEATH
from mushbot.engine.scene import Scene
from mushbot.engine.sheets.severity import Severity, limit_of
from mushbot.engine.state.character import Character
from mushbot.engine.state.records import UNDOES
from mushbot.engine.values import copy_with

DOOR = "at death's door"
RULED = "ruled_dead"
"""In an entry's details: the id of whoever died by their own word, or by staff's."""


def outcome(scene: Scene, after: Character) -> Character:
    """What really becomes of a character whom the rules may just have killed."""
    before = scene.character(after.id, after.family)
    if not after.dead or before.dead:
        return after
    if before.at_deaths_door or limit_of(scene, after.id) < Severity.DEATH:
        return copy_with(after, dead=False)
    if after.npc or after.before_mock or scene.game_rules[DEATH] != "confirm":
        return after
    return copy_with(after, dead=False, at_deaths_door=True)


def kill(scene: Scene, who: str) -> None:
    """For a death that no wound marks."""
    before = scene.character(who)
    scene.save(after := outcome(scene, copy_with(before, dead=True)))
    if after.dead:
        scene.say(f"{after.name} is dead.", Tone.BAD)
    elif not after.at_deaths_door:
        announce_spared(scene, after)
    announce_door(scene, before)


def review(scene: Scene, before: Character, after: Character) -> None:
    """A rule that sets ``dead`` by itself meets the same agreements, once its command is over."""
    is_restored = UNDOES in scene.for_the_log or (before.before_mock and not after.before_mock)
    if before.dead or not after.dead or is_restored or scene.for_the_log.get(RULED) == after.id:
        return
    scene.save(alive := copy_with(after, dead=False))
    scene.save(reviewed := outcome(scene, after))
    if not (reviewed.dead or reviewed.at_deaths_door):
        announce_spared(scene, after)
    announce_door(scene, alive)


def decree(scene: Scene, character: Character) -> None:
    """For a death that their player or staff have decided. The caller announces it."""
    scene.save(copy_with(character, dead=True, at_deaths_door=False))
    scene.for_the_log[RULED] = character.id


def announce_spared(scene: Scene, character: Character) -> None:
    scene.say(f"The fight's severity spares {character.name}'s life.")


def announce_door(scene: Scene, before: Character) -> None:
    if before.at_deaths_door or not scene.character(before.id, before.family).at_deaths_door:
        return
    text = f"{before.name} is {DOOR}, and dies only on their own +combat/confirm, or staff's."
    scene.say(text, Tone.BAD)
    how = f"+combat/confirm {before.name}, or +heal {before.name}=1"
    news.call_staff(scene, f"{before.name} is {DOOR}. Staff: {how}")


def confirm(scene: Scene, character: Character) -> None:
    decree(scene, character)
    is_here = character.id in scene.present or scene.is_fighting(character.id)
    to = None if is_here else scene.player_and_actor(character.id)
    scene.say(f"{character.name} is dead{scene.by_actor(character.id)}.", Tone.BAD, to)
