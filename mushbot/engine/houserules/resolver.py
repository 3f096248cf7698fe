"""House rules in layers: the book, the config file, staff, then one fight's storyteller.

A setting's key is an option's, a cell's (``weapon.knife.damage``), or that of a row that the game
adds (``weapon.katana``), whose value is its cells as JSON. So a fight, by keeping its settings,
keeps its tables.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import evolve, frozen

from mushbot.engine.houserules import cells, validation
from mushbot.engine.houserules.columns import Cell, cell_text
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.options import Option, Options
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.state.settings import Layers, Setting, Value
from mushbot.engine.text.parsing import choose_word, keyword
from mushbot.engine.text.wording import as_typed

SCENE_RULES = Options().flag(
    "scene_rules",
    True,
    "turns",
    "Storytellers may change their own fight's rules. This one binds fights under way too.",
)


@frozen
class Resolved:
    rules: Ruleset
    in_force: Mapping[str, Setting]
    """The last usable setting of each key."""


def options_of(book: Ruleset) -> dict[str, Option[Any]]:
    return {**book.options, SCENE_RULES.key: SCENE_RULES}


def is_row(key: str) -> bool:
    return key.count(".") == 1


def split_ruleset(books: Mapping[str, Ruleset], text: str) -> tuple[Ruleset | None, str]:
    """A key may have a ruleset's name and a dot before it."""
    first, _, rest = text.partition(".")
    return (books[keyword(first)], rest) if keyword(first) in list(books) else (None, text)


def find_key(book: Ruleset, layers: Layers, word: str) -> str:
    """An option or a cell."""
    options = options_of(book)
    is_table = keyword(word) in map(keyword, cells.table_spellings(book))
    if "." in word or (is_table and keyword(word) not in map(keyword, options)):
        return str(cells.find_path(book, resolve(book, layers).rules, word))
    return choose_word(word, options, f"{book.name} house rule", "See +rules.")


def read(book: Ruleset, layers: Layers, key: str, text: str, by: str, *, named: bool) -> Setting:
    """A setting that is sound on top of those layers.

    A cell belongs to the book's family, and so does an option if the book was ``named``.
    """
    family = book.family if named or "." in key else ""
    setting = Setting(key, text, by, family)
    trial = _apply(book, [*resolve(book, layers).in_force.values()], setting)
    validation.check(book, trial.rules)
    return trial.in_force[key]


def book_value(book: Ruleset, layers: Layers, key: str) -> Value:
    """For a cell of the game's own row, what its file gives."""
    if "." not in key:
        value: Value = options_of(book)[key].default
        return value
    rows = resolve(book, tuple(setting for setting in layers if is_row(setting.key))).rules
    return _stored(cells.Path(*key.split(".")).read(rows))


@lru_cache(maxsize=256)
def resolve(book: Ruleset, layers: Layers) -> Resolved:
    """A setting that this book cannot use is meant for another, or for a row since removed."""
    meant = [setting for setting in layers if setting.family in ("", book.family)]
    whole = _apply(book, meant)
    if _is_sound(book, whole):
        return whole
    # Some may be sound only beside a later one, so go round until no more can be taken.
    kept, count = set[Setting](), -1
    while count < len(kept):
        count = len(kept)
        for setting in (setting for setting in meant if setting not in kept):
            trial = _apply(book, (other for other in meant if other in kept or other is setting))
            if setting.key in trial.in_force and _is_sound(book, trial):
                kept.add(setting)
    return _apply(book, (setting for setting in meant if setting in kept))


def _is_sound(book: Ruleset, trial: Resolved) -> bool:
    try:
        validation.check(book, trial.rules)
    except Refusal:
        return False
    return True


def _apply(book: Ruleset, settings: Iterable[Setting], *required: Setting) -> Resolved:
    rules, in_force = book, {}
    for setting in settings:
        with suppress(Refusal):
            rules, in_force[setting.key] = _apply_one(book, rules, setting)
    for setting in required:
        rules, in_force[setting.key] = _apply_one(book, rules, setting)
    values = {key: setting.value for key, setting in in_force.items() if not is_row(key)}
    return Resolved(evolve(rules, settings=values), in_force)


def _apply_one(book: Ruleset, rules: Ruleset, setting: Setting) -> tuple[Ruleset, Setting]:
    """Also gives the setting with its value as this book reads it."""
    key, text = setting.key, as_typed(setting.value)
    if key in book.options or key == SCENE_RULES.key:
        return rules, evolve(setting, value=options_of(book)[key].parse(text))
    table, _, rest = key.partition(".")
    if is_row(key) and book.tables.get(table):
        row = cells.new_row(book, rules, table, rest, json.loads(text))
        return cells.with_row(rules, table, row), setting
    name, _, column = rest.partition(".")
    if name not in rules.tables.get(table, ()):
        raise Refusal(f"{book.name} has no {key}. See +rules.")
    path = cells.Path(table, name, column)
    cell = cells.parse_cell(book, path, text)
    return cells.with_cell(rules, path, cell), evolve(setting, value=_stored(cell))


def _stored(cell: Cell) -> Value:
    return cell if isinstance(cell, int) else cell_text(cell)
