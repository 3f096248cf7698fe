"""A character's health, pools and conditions, as the game's own code is to find them."""

from collections.abc import Iterable

from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, health, recovery, shared_state
from mushbot.engine.state.character import Character
from mushbot.engine.state.records import Document, Revision
from mushbot.engine.values import Record
from mushbot.engine.views.character import SheetView


class Standing(Record):
    """The texts are empty once the sheet is gone."""

    who: str
    health: str = ""
    pools: str = ""
    status: str = ""
    conditions: str = ""
    owed: str = ""
    """What the game's write-back should have added to each figure in all, as ``lethal:2``."""
    is_linked: bool = False
    is_unread: bool = False
    """Staff have just linked it, and await the report."""


def changed_in(scene: Scene, revisions: Iterable[Revision]) -> tuple[Standing, ...]:
    sheets = [one for one in revisions if isinstance(one.after or one.before, Character)]
    pairs = [(standing(scene, one.before), standing(scene, one.after)) for one in sheets]
    return tuple([new or Standing(old.who if old else "") for old, new in pairs if old != new])


def standing(scene: Scene, character: Document | None) -> Standing | None:
    if not isinstance(character, Character) or character.npc:
        return None
    if character.family != scene.game.books[scene.game.ruleset].family:
        return None
    rules = recovery.home_rules(scene, character)
    # What one command leaves is what the next begins with.
    found: Standing | None = character.compiled.get((Standing, rules))
    if found is None:
        found = character.compiled[Standing, rules] = _worked_out(rules, character)
    return found


def _worked_out(rules: Ruleset, character: Character) -> Standing:
    link, character = character.link, character.before_mock or character
    track, sheet = health.track(rules, character, ""), SheetView(rules, character)
    traits = rules.rows(TRAITS)
    levels = {"boxes": track.boxes, **track.wounds, "penalty": track.penalty}
    points = [(pool, size, left) for pool, (left, size) in sheet.pools.items()]
    for name in traits.keys() & set(rules.sheet.in_play):
        points.append((name, traits[name].high, sheet.written[name]))
    return Standing(
        character.id,
        health=_listed(levels),
        pools="|".join(":".join(map(str, pool)) for pool in points),
        status=track.label,
        conditions="|".join(conditions.visible(rules, character)),
        owed=_listed(shared_state.owed(rules, character)) if link else "",
        is_linked=bool(link),
        is_unread=bool(link and not link.digest),
    )


def _listed(figures: dict[str, int]) -> str:
    return "|".join([f"{name}:{count}" for name, count in figures.items()])
