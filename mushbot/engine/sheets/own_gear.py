"""A character's own weapons and armor: each is a name and some effects on a stock row.

A character has one on each row at most, so the rules need know only the row.
"""

import re

from mushbot.engine.effects import sources
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules import phrase_check
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import own_words, with_aliases
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import health
from mushbot.engine.state.character import Character, Gear
from mushbot.engine.text.parsing import choose, keyword
from mushbot.engine.text.wording import quoted, spoken
from mushbot.engine.values import copy_with

MOST_ITEMS, MOST_PHRASES, LONGEST_NAME = 10, 8, 30

_NAME = re.compile(rf"[^\W_][\w '.-]{{0,{LONGEST_NAME - 1}}}")


def read(rules: Ruleset, name: str, text: str) -> Gear:
    """From a name and ``<stock row>[: <effects>]``. The effects are only asked for."""
    name, (word, _, typed) = " ".join(name.split()), text.partition(":")
    if not _NAME.fullmatch(name) or "with" in name.lower().split():
        raise Refusal(f'A name is 1 to {LONGEST_NAME} letters, digits and spaces, and no "with".')
    stock, own = dict[str, tuple[str, str]](), set[str]()
    for table in (name for name in sources.GEAR if name in rules.tables):
        rows = rules.tables[table]
        stock |= {key: (table, row.name) for key, row in with_aliases(rows.values()).items()}
        own |= own_words(rows)
    table, row = choose(word, stock, "weapon or armor", "+mushbot weapons lists them.", own)
    taken = {keyword(key) for key, found in stock.items() if found != (table, row)}
    if keyword(name) in (*taken, "none"):
        raise Refusal(f"{quoted(name)} already means something else. Use another name.")
    asked = phrase_check.read(rules, typed) if typed.strip() else ()
    if len(asked) > MOST_PHRASES:
        raise Refusal(f"An item has at most {MOST_PHRASES} effects. Give fewer.")
    return Gear(name=name, table=table, row=row, asked=asked)


def approved(item: Gear) -> Gear:
    return copy_with(item, phrases=item.asked or item.phrases, asked=())


def put(scene: Scene, who: str, item: Gear) -> None:
    """In place of any of its name."""
    others = _without(scene.character(who), item.name)
    if twin := next((old for old in others if old.key == item.key), None):
        raise Refusal(f"{twin.name} is on that row. Drop it: +sheet/gear {twin.name}=none")
    if len(others) >= MOST_ITEMS:
        raise Refusal(f"A character has at most {MOST_ITEMS} items. Drop one: <item>=none")
    keep(scene, who, (*others, item))


def drop(scene: Scene, who: str, item: Gear) -> None:
    keep(scene, who, _without(scene.character(who), item.name))


def keep(scene: Scene, who: str, items: tuple[Gear, ...]) -> None:
    """A storyteller's approval was of the item as it stood, so it ends with any change."""
    before = scene.character(who)
    stale = {old.key for old in before.gear if old not in items}
    scene.update(who, gear=items, effects=tuple(e for e in before.effects if e.row not in stale))
    health.refit(scene, before)


def find(character: Character, word: str) -> Gear:
    items = {item.name: item for item in character.gear}
    return choose(word, items, "item", "+sheet/gear lists them.")


def row_called(rules: Ruleset, character: Character, table: str, word: str) -> str | None:
    """The stock row of their own item. The start of its name will do if it is no stock row's."""
    items, start = [item for item in character.gear if item.table == table], keyword(word)
    found = [item for item in items if keyword(item.name) == start]
    if items and not found and start:
        stock = with_aliases(rules.tables[table].values())
        if not any(keyword(key).startswith(start) for key in stock):
            found = [item for item in items if keyword(item.name).startswith(start)]
    return found[0].row if len(found) == 1 and found[0].row in rules.tables[table] else None


def title(character: Character, table: str, row: str) -> str:
    """The stock row is always said too, so that a name cannot pass a rifle off as a knife."""
    for item in character.gear:
        if (item.table, item.row) == (table, row) and keyword(item.name) != keyword(row):
            return f"{item.name} ({spoken(row)})"
    return spoken(row)


def in_words(character: Character, item: Gear) -> str:
    text = title(character, item.table, item.row)
    if found := item.phrases or item.asked:
        text += f": {', '.join(found)}"
    if item.asked:
        text += " (for this scene)" if character.phrases_of(item) else " (awaits approval)"
    return text


def as_text(character: Character) -> str:
    """For an export, which leaves out effects that staff have not approved."""
    items = (f"{item.name}={item.row}: {', '.join(item.phrases)}" for item in character.gear)
    return " | ".join(text.removesuffix(": ") for text in items) or "none"


def set_from_text(scene: Scene, who: str, text: str) -> None:
    if text != as_text(scene.character(who)):
        keep(scene, who, ())
        for name, _, rest in (part.partition("=") for part in text.split("|")):
            if keyword(name) not in ("", "none"):
                put(scene, who, approved(read(scene.rules, name, rest)))


def _without(character: Character, name: str) -> tuple[Gear, ...]:
    return tuple(item for item in character.gear if keyword(item.name) != keyword(name))
