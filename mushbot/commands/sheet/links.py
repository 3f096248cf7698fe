"""+sheet: staff tie sheets to the game's own attributes."""

import re

from mushbot.commands.sheet.sheet import players_named
from mushbot.engine.events import Page, Said
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import link_orders
from mushbot.engine.sheets.link_orders import EVERYONE
from mushbot.engine.state.character import Character, Link
from mushbot.engine.state.people import dbref_of
from mushbot.engine.text.wording import counted, first_few
from mushbot.engine.values import copy_with

COMMANDS = Commands()

_DBREFS = re.compile(r"(?:#[0-9]{1,10}(?:[, ]++|$))++")
_MOST_LISTED = 30


@COMMANDS.add(
    "+sheet/link [<names>|<dbrefs>|all]",
    "Lock sheets and take their traits from the game from now on. * is everyone. Alone, it counts.",
    "+sheet/link Bob",
    right=Right.STAFF,
)
def link(scene: Scene, call: Call) -> None:
    if scene.book.family != scene.game.books[scene.game.ruleset].family:
        raise Refusal(f"Only {scene.game.ruleset} sheets can be linked. Try away from this fight.")
    if not call.text:
        scene.tell(Page("Linked sheets", tuple(map(Said, _progress(scene)))))
    elif labels := labels_in(scene, call.text):
        for label in labels:
            link_orders.give(scene, label)
        whose = "Everyone's sheet" if EVERYONE in labels else counted(len(labels), "sheet")
        scene.tell(
            f"{whose} will be linked and locked once the game gives it traits: now for players "
            "whom the bot knows, and for the rest when it first sees them. +sheet/link counts."
        )
    else:
        for character in players_named(scene, call.text):
            given = character.link.given if character.link else {}
            scene.save(copy_with(character, locked=True, link=Link(by=scene.actor, given=given)))
            text = f"{scene.actor.name} links {character.name}'s sheet to the game's, and locks it."
            scene.say(text, to=scene.player_and_actor(character.id))


@COMMANDS.add(
    "+sheet/unlink <names>|<dbrefs>|all",
    "Stop reading the game. The traits stay.",
    "+sheet/unlink Bob",
    right=Right.STAFF,
)
def unlink(scene: Scene, call: Call) -> None:
    if labels := labels_in(scene, call.text):
        _unlink_roster(scene, labels)
        return
    for character in players_named(scene, call.text):
        if not (character.link or link_orders.giver(link_orders.standing(scene), character.id)):
            raise Refusal(f"{character.name}'s sheet is not linked. +sheet/link links it.")
        _unlink(scene, character)
        text = f"{scene.actor.name} unlinks {character.name}'s sheet. It keeps its traits."
        scene.say(text, to=scene.player_and_actor(character.id))


def labels_in(scene: Scene, text: str) -> list[str]:
    """Dbrefs, or the one label for everyone. "all" is a player's name first, as in Allie."""
    if _DBREFS.fullmatch(text):
        return list(dict.fromkeys(re.findall("#[0-9]+", text)))
    if text.lower() in ("all", "everyone"):
        try:
            players_named(scene, text)
        except Refusal:
            return [EVERYONE]
    return [EVERYONE] if text == EVERYONE else []


def _unlink(scene: Scene, character: Character) -> None:
    scene.save(copy_with(character, link=None))
    link_orders.leave_out(scene, character.id)


def _unlink_roster(scene: Scene, labels: list[str]) -> None:
    is_all = EVERYONE in labels
    for label in list(link_orders.standing(scene)) if is_all else labels:
        link_orders.withdraw(scene, label)
    linked = [c for c in _players(scene) if c.link and (is_all or dbref_of(c.id) in labels)]
    for character in linked:
        _unlink(scene, character)
    scene.tell(f"Unlinked {counted(len(linked), 'sheet')}. Traits and locks stay.")


def _players(scene: Scene) -> list[Character]:
    return list(scene.records.players(scene.book.family))


def _progress(scene: Scene) -> list[str]:
    players, orders = _players(scene), link_orders.standing(scene)
    lists = {
        "With a value that was not taken": [c.name for c in players if c.link and c.link.faults],
        "With no trait read yet": [
            c.name for c in players if not c.link and link_orders.giver(orders, c.id)
        ],
        "Awaited": [label for label, order in orders.items() if order and label != EVERYONE],
    }
    rest = " Everyone else is linked as they appear." if EVERYONE in orders else ""
    return [
        f"Linked: {sum(bool(found.link) for found in players)}.{rest}",
        *(f"{title}: {first_few(names, _MOST_LISTED)}." for title, names in lists.items() if names),
        "+sheet/link <name> reports on one player.",
    ]
