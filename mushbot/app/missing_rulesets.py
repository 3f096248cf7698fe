"""What a ruleset leaves behind when its package is removed, or fails to import.

Its characters wait, unchanged, for its return. Its fights are closed, since each blocks a room.
"""

import logging
from collections.abc import Callable, Iterator
from functools import partial

from mushbot.engine.rules.ruleset import Game
from mushbot.engine.scene import Scene
from mushbot.engine.state.character import Character, Condition, Effect
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.values import copy_with
from mushbot.rulesets.catalog import BOOKS, plugin_faults
from mushbot.store import codec
from mushbot.store.database import Database, Transaction

logger = logging.getLogger(__name__)


def families_without_rules(transaction: Transaction, usual_ruleset: str) -> list[str]:
    game = Game(BOOKS, usual_ruleset)
    return [family for family in transaction.families() if not game.home_book(family)]


def advice(family: str) -> str:
    return f"No installed ruleset plays the {family} sheets. They are kept until one does."


def set_aside(database: Database, game: Game) -> None:
    """Keep the clock and the game-wide lists away from sheets that no rules can read."""
    with database.transaction(writes=False) as transaction:
        families = families_without_rules(transaction, game.ruleset)
    database.dormant_families = frozenset(families)
    for problem in (*plugin_faults(), *map(advice, families)):
        logger.warning("%s", problem)


def closings(transaction: Transaction, game: Game) -> list[Callable[[Scene], str]]:
    """Each closes one fight. Run it in another room, since no scene can be made in that one."""
    fights = (codec.decode(row, Encounter) for row in transaction.every(codec.KINDS[Encounter].tag))
    stranded = (fight.room for fight in fights if fight.ruleset not in game.books)
    return [partial(_close, room, transaction.families()) for room in stranded]


def _close(room: str, families: list[str], scene: Scene) -> str:
    if fight := scene.records.encounter(room):
        for character in _fighters(scene, fight, families):
            scene.replace(character, None if character.npc else _released(character, room))
        scene.replace(fight, None)
        scene.announce_elsewhere(
            room,
            f"The fight here used {fight.ruleset}, which this bot no longer has, so it is over. "
            f"If that returns, staff can type +combat/undo {scene.records.next_number()}.",
        )
    return "combat/close"


def _fighters(scene: Scene, fight: Encounter, families: list[str]) -> Iterator[Character]:
    """Only the missing ruleset knew its family, so each is tried."""
    sheets = (scene.records.character(f, one.id) for one in fight.fighters for f in families)
    return (sheet for sheet in sheets if sheet and fight.room in sheet.fights)


def _released(character: Character, room: str) -> Character:
    def outlasts_fight(found: Condition | Effect) -> bool:
        return not found.expiry or found.expiry.room != room

    if real := character.before_mock:
        return copy_with(real, locked=character.locked, link=character.link)
    return copy_with(
        character,
        fights=tuple(other for other in character.fights if other != room),
        conditions=tuple(filter(outlasts_fight, character.conditions)),
        effects=tuple(filter(outlasts_fight, character.effects)),
    )
