"""Puts a command into the bot's own spelling, before the parser sees it."""

import re
from collections.abc import Callable
from functools import lru_cache

from mushbot.commands.parsing.parser import Catalog
from mushbot.commands.parsing.spellings import SPELLINGS, Only
from mushbot.commands.roll import macros
from mushbot.engine.names import is_nearby
from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.authority import Right
from mushbot.engine.rules.tables import MANEUVERS, own_words, with_aliases
from mushbot.engine.scene import Scene
from mushbot.engine.text.established import established
from mushbot.engine.text.parsing import keyword, name_key

LONGEST = 300
"""No habit is longer, and a pattern's cost grows faster than its text."""

_MOST_REPEATS = 6
_ROWS = tuple((re.compile(row.pattern, re.IGNORECASE), row) for row in SPELLINGS)
# Most commands match no row, which one pattern finds out sooner than many.
_ANY_ROW = re.compile(
    "|".join(f"(?:{row.pattern.replace('?P<word>', '')})" for row in SPELLINGS), re.IGNORECASE
)
_OF_THE_SCENE: dict[Only, Callable[[Scene], bool]] = {
    Only.ALWAYS: lambda scene: True,
    Only.NOT_STORYTELLER: lambda scene: not table.verdict(scene, Right.STORYTELLER),
    Only.HALTED_FIGHTER: lambda scene: bool(
        scene.find_fighter(scene.actor.id) and scene.fight.halted
    ),
    Only.NO_CHANCE_DIE: lambda scene: not scene.rules.dice.chance_die,
}


def respell(scene: Scene, text: str, catalog: Catalog) -> str:
    head, mark, comment = text.removeprefix("+").partition("#")
    new = typed = head.strip()
    if not text.startswith("+") or len(head) > LONGEST:
        return text
    place = 0
    while (place := _next_to_fit(new, place)) < len(_ROWS):
        pattern, row = _ROWS[place]
        for _ in range(_MOST_REPEATS):
            found = pattern.fullmatch(new)
            if not found or not _applies(scene, row.only, found, catalog):
                break
            if row.refused:
                raise Refusal(found.expand(row.means))
            new = found.expand(row.means).strip()
        place += 1
    return text if new == typed else f"+{new} {mark}{comment}".strip()


@lru_cache(maxsize=512)
def _next_to_fit(typed: str, first: int) -> int:
    """Its place among the rows, or their count."""
    places = range(first, len(_ROWS)) if _ANY_ROW.fullmatch(typed) else ()
    return next((at for at in places if _ROWS[at][0].fullmatch(typed)), len(_ROWS))


def _applies(scene: Scene, only: Only, found: re.Match[str], catalog: Catalog) -> bool:
    word = found.groupdict().get("word", "")
    match only:
        case Only.NOT_A_NAME:
            return not is_nearby(scene, word)
        case Only.NOT_A_SWITCH:
            return all(switch.name != word.lower() for switch in scene.rules.dice.switches)
        case Only.A_MANEUVER:
            return _is_maneuver(scene, keyword(word), _combat_switches(catalog))
        case Only.ONLY_A_COMMAND:
            return keyword(word) in _combat_switches(catalog) - {*_maneuver_names(scene), "attack"}
        case Only.NO_COMMAND:
            return keyword(word) not in _combat_switches(catalog)
        case Only.NO_ROUSE:
            return all(command.name != "roll/rouse" for command in catalog.commands)
        case Only.NOT_A_MACRO:
            return name_key(word) not in macros.saved(scene)
        case _:
            return _OF_THE_SCENE[only](scene)


def _maneuver_names(scene: Scene) -> list[str]:
    return [keyword(name) for name in with_aliases(scene.rules.rows(MANEUVERS).values())]


def _is_maneuver(scene: Scene, word: str, switches: set[str]) -> bool:
    """A whole name beats the start of one, then an older name a newer, then a command the rest."""
    if not word or word in switches:
        return False
    names = _maneuver_names(scene)
    if word in names:
        return True
    older_names = established(frozenset(names)).union(own_words(scene.rules.rows(MANEUVERS)))
    ranks = (
        (established(frozenset(switches)), False),
        (older_names, True),
        (switches, False),
        (names, True),
    )
    begun = (is_maneuver for keys, is_maneuver in ranks if any(k.startswith(word) for k in keys))
    return next(begun, False)


@lru_cache(maxsize=64)
def _combat_switches(catalog: Catalog) -> set[str]:
    names = (name for found in catalog.commands for name in (found.name, *found.aliases))
    return {keyword(name.partition("/")[2]) for name in names if name.startswith("combat/")}
