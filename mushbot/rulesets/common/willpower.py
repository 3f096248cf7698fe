"""Willpower as Resolve + Composure, with room for a rating that is typed in."""

from collections.abc import Mapping

from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet
from mushbot.engine.state.character import Character

_NAME = "willpower"


def rating(character: Character, values: Mapping[str, int]) -> int:
    return character.traits.get(_NAME, _derived(values))


def follow_change(scene: Scene, who: str, before: Character) -> None:
    """A typed rating stands until Resolve or Composure next changes. A first one fills the pool."""
    character = scene.character(who)
    if _NAME not in character.traits:
        return
    if _NAME not in before.traits:
        scene.update(who, pools=_without(character.pools))
    old, new = (_derived(sheet.ratings(scene.rules, found)) for found in (before, character))
    typed = character.traits[_NAME]
    if typed == new or (old != new and typed == before.traits.get(_NAME)):
        scene.update(who, traits=_without(character.traits))


def _derived(values: Mapping[str, int]) -> int:
    return values["resolve"] + values["composure"]


def _without(values: Mapping[str, int]) -> dict[str, int]:
    return {name: value for name, value in values.items() if name != _NAME}
