"""+rules"""

from mushbot.engine import houserules
from mushbot.engine.command import Call, Commands, Right
from mushbot.engine.events import Block, Page, Rows, Said
from mushbot.engine.lookup import keyword
from mushbot.engine.options import Setting, shown
from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.wording import listed

COMMANDS = Commands()


@COMMANDS.add(
    "+rules [<key>|<group>]",
    "See how the rules here differ from the book, or what a house rule does.",
    "+rules",
    "+rules flow",
)
def show(scene: Scene, call: Call) -> None:
    book = scene.book
    groups = list(dict.fromkeys(option.group for option in book.options.values()))
    if not call.text:
        changed = _rows(scene, list(houserules.in_force(book, scene.settings)))
        blocks: list[Block] = [changed if changed.rows else Said("Everything is by the book.")]
        blocks.append(Said(f"For the rest, type +rules and a group: {listed(groups)}."))
    elif keyword(call.text) in groups:
        keys = [key for key, option in book.options.items() if option.group == keyword(call.text)]
        blocks = [_rows(scene, keys), Said("+rules <key> gives the choices.")]
    else:
        key = houserules.find_key(book, call.text)
        by_the_book = shown(houserules.book_value(book, key))
        blocks = [
            _rows(scene, [key]),
            Said(f"It can be {book.options[key].allowed}. The book has {by_the_book}."),
        ]
    scene.emit(Page(f"House rules ({book.name})", tuple(blocks)), (scene.actor,))


@COMMANDS.add(
    "+rules/set <key>=<value>",
    "Set a house rule for the whole game. Fights under way keep theirs.",
    "+rules/set defense_timeout=600",
    right=Right.STAFF,
)
def set_for_game(scene: Scene, call: Call) -> None:
    setting = _read(scene, call.text)
    scene.staff_settings = (*_without(scene.staff_settings, setting.key), setting)
    scene.say(f"{scene.actor.name} sets {setting.key} to {shown(setting.value)} for the game.")
    _warn_of_fight(scene)


@COMMANDS.add(
    "+rules/scene <key>=<value>",
    "Set a house rule for this fight alone.",
    "+rules/scene defense_timeout=120",
    right=Right.STORYTELLER,
)
def set_for_scene(scene: Scene, call: Call) -> None:
    scene.require_combat()
    setting = _read(scene, call.text)
    kept = _without(scene.fight.scene_settings, setting.key)
    scene.update_fight(scene_settings=(*kept, setting))
    scene.say(f"{scene.actor.name} sets {setting.key} to {shown(setting.value)} for this fight.")


@COMMANDS.add(
    "+rules/reset <key>",
    "Take back this fight's own setting or, for staff, the game's.",
    "+rules/reset defense_timeout",
)
def reset(scene: Scene, call: Call) -> None:
    key = houserules.find_key(scene.book, call.text)
    own = scene.encounter.scene_settings if scene.encounter else ()
    if _without(own, key) != own:
        scene.require_storyteller("That")
        scene.update_fight(scene_settings=_without(own, key))
        scene.say(f"{scene.actor.name} takes back this fight's setting of {key}.")
        return
    if not scene.actor.staff:
        raise Refusal("Only staff can reset the game's rules. Ask one of them.")
    if _without(scene.staff_settings, key) == scene.staff_settings:
        raise Refusal(f"Staff have not set {key}. +rules shows who set what.")
    scene.staff_settings = _without(scene.staff_settings, key)
    scene.say(f"{scene.actor.name} takes back the game's setting of {key}.")
    _warn_of_fight(scene)


def _rows(scene: Scene, keys: list[str]) -> Rows:
    book = scene.book
    settings = houserules.in_force(book, scene.settings)
    own = {s.key for s in scene.encounter.scene_settings} if scene.encounter else set()
    rows = []
    for key in keys:
        value, text = houserules.book_value(book, key), book.options[key].help
        if key in settings:
            value = settings[key].value
            text += f" Set by {settings[key].by}{' for this fight' if key in own else ''}."
        rows.append((f"{key}={shown(value)}", text))
    return Rows(tuple(rows))


def _read(scene: Scene, text: str) -> Setting:
    word, equals, value = text.partition("=")
    key = houserules.find_key(scene.book, word)
    if not equals:
        raise Refusal(f"Give a value after {key}=. +rules {key} has the choices.")
    return Setting(key, houserules.parse_value(scene.book, key, value.strip()), scene.actor.name)


def _without(settings: tuple[Setting, ...], key: str) -> tuple[Setting, ...]:
    return tuple(setting for setting in settings if setting.key != key)


def _warn_of_fight(scene: Scene) -> None:
    if scene.encounter and scene.encounter.combat:
        scene.say("The fight here keeps its rules; +rules/scene changes those.")
