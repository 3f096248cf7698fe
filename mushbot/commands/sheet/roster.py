"""+sheet: staff list sheets, delete them, and hand them on."""

import re
from collections import Counter

from mushbot.commands.roll import macros
from mushbot.commands.rules.paging import Item, paged
from mushbot.engine import preferences
from mushbot.engine.combat import npcs
from mushbot.engine.names import find_sheet
from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import eligibility, news, table
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet
from mushbot.engine.state.character import Character
from mushbot.engine.state.records import Search
from mushbot.engine.text.parsing import keyword, name_key
from mushbot.engine.text.times import parse_time
from mushbot.engine.text.wording import counted, long_duration, quoted, spoken
from mushbot.engine.values import copy_with

_FILTER = re.compile(r"(idle|used)[ =]+([^\s,]+)|(?:template[ =]+)?([^\s,]+)", re.IGNORECASE)

COMMANDS = Commands()


@COMMANDS.add(
    "+sheet/list [<template>] [locked|unlocked] [idle|used <time>] [<page>]",
    "List players' sheets, with each one's template, lock and last use.",
    "+sheet/list",
    "+sheet/list vampire locked idle 30d",
    right=Right.STAFF,
    slow_for_staff=True,
)
def list_sheets(scene: Scene, call: Call) -> None:
    text, _, last = call.text.rpartition(" ")
    text, page = (text, int(last)) if re.fullmatch("[0-9]{1,4}", last) else (call.text, 1)
    found = [one for one in scene.records.players(scene.book.family) if _is_written(one)]
    used = {one.id: _last_use(scene, one.id) for one in found}
    for span, time, word in _FILTER.findall(text):
        if span:
            since, is_idle = parse_time(time, scene.now), span.lower() == "idle"
            found = [one for one in found if (used[one.id] < since) == is_idle]
        elif word.lower() in ("locked", "unlocked"):
            found = [one for one in found if scene.is_locked(one.id) == (word.lower() == "locked")]
        else:
            wanted = _template_called(scene, word)
            found = [one for one in found if _template(scene, one) == wanted]
    namesakes = Counter(name_key(one.name) for one in found)
    items = [
        Item(one.name, _summary(scene, one, used[one.id], namesakes[name_key(one.name)] > 1))
        for one in sorted(found, key=lambda one: name_key(one.name))
    ]
    notes, typed = [f"{counted(len(items), 'sheet')}."], f"+sheet/list {text}".strip()
    scene.tell(paged(f"Sheets ({scene.book.name})", items, notes, typed, page))


@COMMANDS.add(
    "+sheet/delete <name>[=yes]",
    "Delete a player's sheets. The audit log keeps what they were.",
    "+sheet/delete Bob=yes",
    right=Right.STAFF,
)
def delete(scene: Scene, call: Call) -> None:
    name, _, answer = call.text.partition("=")
    sheets = _saved(scene, _owner(scene, name))
    if keyword(answer) != "yes":
        raise Refusal(f"To delete it for good, type +sheet/delete {name.strip()}=yes")
    told = scene.player_and_actor(sheets[0].id)
    for found in sheets:
        scene.replace(found, None)
    scene.say(f"{scene.actor.name} deletes {sheets[0].name}'s sheet.", to=told)


@COMMANDS.add(
    "+sheet/roster <name>[=<new name>]",
    "Ready a character for a new player, or move the sheet to that player's own character.",
    "+sheet/roster Bob",
    right=Right.STAFF,
)
def hand_on(scene: Scene, call: Call) -> None:
    name, equals, heir_name = call.text.partition("=")
    sheets = _saved(scene, who := _owner(scene, name))
    if not equals:
        _forget_player(scene, who)
        scene.for_the_log["roster"] = who
        kept = "The sheet stays. The last player's macros, NPCs, settings and standing are gone."
        scene.tell(f"{sheets[0].name} is ready for a new player. {kept}")
        return
    heir = _owner(scene, heir_name)
    if heir == who or any(map(_is_written, scene.sheets_of(heir))):
        raise Refusal(f"{scene.name(heir)} has a sheet. +sheet/delete it first.")
    if any(found.fights for found in scene.sheets_of(heir)):
        raise Refusal(f"{scene.name(heir)} is in a turn order. Try again after it.")
    new_name = scene.name(heir)
    for found in sheets:
        scene.save(copy_with(found, id=heir, name=new_name, link=None))
        scene.replace(found, None)
    text = f"{scene.actor.name} hands {sheets[0].name}'s sheet to {new_name}."
    scene.say(text, to=scene.player_and_actor(heir))
    if any(found.link for found in sheets):
        scene.tell(f"It is no longer linked. +sheet/link {new_name} links it.")


def _owner(scene: Scene, typed: str) -> str:
    """By a whole name or an id, since a wrong guess would destroy or give away a sheet."""
    typed = typed.strip()
    if known := scene.records.character(scene.book.family, typed):
        table.require(scene, Right.SHEET, who := known.id)
    elif name_key(scene.name(who := find_sheet(scene, typed))) != name_key(typed.strip('"')):
        raise Refusal(f"{quoted(typed)} is no whole name. +sheet/list lists them.")
    if scene.character(who).npc:
        raise Refusal(f"{scene.name(who)} is an NPC. Name a player.")
    return who


def _saved(scene: Scene, who: str) -> list[Character]:
    """In every family of rules."""
    found = (scene.records.character(one.family, who) for one in scene.sheets_of(who))
    sheets = [one for one in found if one]
    if not sheets:
        raise Refusal(f"{scene.name(who)} has no sheet. +sheet/list lists them.")
    if any(one.fights for one in sheets):
        raise Refusal(f"{sheets[0].name} is in a turn order. Try again after it.")
    return sheets


def _forget_player(scene: Scene, who: str) -> None:
    for shared in (preferences.NOTEBOOK, news.NOTEBOOK, eligibility.NAMED_STORYTELLERS):
        scene.note(shared, who, None)
    for own in (macros.notebook_key(who), npcs.notebook_key(scene, who)):
        for name in scene.notes(own):
            scene.note(own, name, None)


def _is_written(character: Character) -> bool:
    """Anyone who has rolled a die has a blank sheet."""
    return bool(character.traits or character.details or character.locked)


def _last_use(scene: Scene, who: str) -> float:
    return next((past.at for past in scene.records.find(Search(typed_by=who), 1)), 0)


def _template(scene: Scene, character: Character) -> str:
    has_templates = "template" in sheet.open_details(scene.rules)
    return sheet.detail(scene.rules, character, "template") if has_templates else "none"


def _template_called(scene: Scene, word: str) -> str:
    detail = sheet.open_details(scene.rules).get("template")
    if not (detail and detail.table):
        raise Refusal(f"No filter {quoted(word)}. Try locked, or idle 30d.")
    return scene.rules.find(detail.table, word, "Try a template, locked, or idle 30d.").name


def _summary(scene: Scene, character: Character, used: float, has_namesake: bool) -> str:
    parts = [
        spoken(_template(scene, character)),
        "locked" if scene.is_locked(character.id) else "unlocked",
        "linked" * bool(character.link),
        "dead" * character.dead,
        f"used {long_duration(scene.now - used)} ago" if used else "never used",
        "gear to approve" * any(item.asked for item in character.gear),
        character.id * has_namesake,
    ]
    return ", ".join(filter(None, parts))
