"""House rules in layers: the book, the config file, staff, then one fight's storyteller.

A setting's key is an option's, a cell's (``weapon.knife.damage``), or that of a row that the game
adds (``weapon.katana``).
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast

from attrs import frozen

from mushbot.engine.houserules import cells, validation
from mushbot.engine.houserules.draft import Draft
from mushbot.engine.houserules.validation import BadRow
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.data import RuleData, Rules
from mushbot.engine.rules.options import Option, Options
from mushbot.engine.state.settings import Layers, Setting, Value, is_row
from mushbot.engine.text.parsing import choose_word, keyword
from mushbot.engine.text.wording import as_typed
from mushbot.engine.values import copy_with

SCENE_RULES = Options().flag(
    "scene_rules",
    True,
    "turns",
    "Storytellers may change their own fight's rules. This one binds fights under way too.",
)


F = TypeVar("F", bound=Callable[..., object])


def _remembering(results: int) -> Callable[[F], F]:
    """As ``lru_cache``, whose own type would lose a generic function's signature."""
    return cast("Callable[[F], F]", lru_cache(maxsize=results))


@frozen
class Resolved(Generic[Rules]):
    rules: Rules
    in_force: Mapping[str, Setting]
    """The last usable setting of each key."""
    checked: RuleData
    """Earlier rules that are known to be sound."""


def options_of(book: RuleData) -> dict[str, Option[Any]]:
    return {**book.options, SCENE_RULES.key: SCENE_RULES}


def split_ruleset(books: Mapping[str, Rules], text: str) -> tuple[Rules | None, str]:
    """A key may have a ruleset's name and a dot before it."""
    first, _, rest = text.partition(".")
    return (books[keyword(first)], rest) if keyword(first) in list(books) else (None, text)


def find_key(book: RuleData, layers: Layers, word: str) -> str:
    """An option or a cell."""
    options = options_of(book)
    is_table = keyword(word) in map(keyword, cells.table_spellings(book))
    if "." in word or (is_table and keyword(word) not in map(keyword, options)):
        return str(cells.find_path(resolve(book, layers).rules, word))
    return choose_word(word, options, f"{book.name} house rule", "See +rules.")


def read(book: RuleData, layers: Layers, key: str, text: str, by: str, *, named: bool) -> Setting:
    """A setting that is sound on top of those layers.

    A cell belongs to the book's family, and so does an option if the book was ``named`` or the
    option has its own scale.
    """
    has_own_scale = key in book.options and book.options[key].first_of
    family = book.family if named or "." in key or has_own_scale else ""
    key = cells.renamed(book, key)
    setting = Setting(key, text, by, family)
    return require_sound(book, [*resolve(book, layers).in_force.values()], setting).in_force[key]


def require_sound(book: Rules, settings: Iterable[Setting], *new: Setting) -> Resolved[Rules]:
    """Raises Refusal if a new setting cannot be read, or the whole cannot be played."""
    trial = _apply(book, settings, *new)
    validation.check(book, trial.rules, trial.checked)
    return trial


def book_value(book: RuleData, layers: Layers, key: str) -> Value:
    """For a cell of the game's own row, what its file gives."""
    if "." not in key:
        value: Value = options_of(book)[key].default
        return value
    rows = resolve(book, tuple(setting for setting in layers if is_row(setting.key))).rules
    return _stored(rows, cells.Path(*key.split(".")))


@_remembering(256)
def resolve(book: Rules, layers: Layers) -> Resolved[Rules]:
    """A setting that this book cannot use is meant for another, or for a row since removed."""
    meant = [setting for setting in layers if is_meant_for(book, setting)]
    while True:
        trial = _apply(book, meant)
        if not (fault := _fault(book, trial)):
            return trial
        culprit = _culprit(book, meant, fault)
        meant = [setting for setting in meant if setting is not culprit]


def is_meant_for(book: RuleData, setting: Setting) -> bool:
    """A setting names no family if it was stored while only one family had its key."""
    option = book.options.get(setting.key)
    return (setting.family or (option.first_of if option else "")) in ("", book.family)


def _fault(book: Rules, trial: Resolved[Rules]) -> Refusal | None:
    try:
        if trial.rules.tables is not book.tables:
            validation.check(book, trial.rules, trial.checked)
    except Refusal as refusal:
        return refusal
    return None


def _culprit(book: RuleData, meant: list[Setting], fault: Refusal) -> Setting:
    """The latest setting of the faulty cell, or else the latest whose loss ends that fault."""
    suspects = [setting for setting in reversed(meant) if "." in setting.key]
    if isinstance(fault, BadRow):
        suspects = [s for s in suspects if f"{s.key}.".startswith(f"{fault.key}.")]
        if of_cell := [s for s in suspects if s.key == f"{fault.key}.{fault.column}"]:
            return of_cell[0]
    for suspect in suspects[:-1]:
        without = _apply(book, (setting for setting in meant if setting is not suspect))
        if str(_fault(book, without)) != str(fault):
            return suspect
    return suspects[-1]


def _apply(book: Rules, settings: Iterable[Setting], *required: Setting) -> Resolved[Rules]:
    """Rows come first, so that a copy takes no house rule, and a cell can name a later row."""
    settings = (*settings, *required)
    rows = _with_rows(book, tuple(setting for setting in settings if is_row(setting.key)))
    for setting in required:
        if setting in rows.refused:
            raise BadRow(setting.key, rows.refused[setting])
    draft, in_force = rows.draft.copy(), dict(rows.in_force)
    for setting in (setting for setting in settings if not is_row(setting.key)):
        try:
            read = _apply_one(book, draft, setting)
            in_force[read.key] = read
        except Refusal:
            if setting in required:
                raise
    values = {key: setting.value for key, setting in in_force.items() if not is_row(key)}
    return Resolved(draft.finished(values), in_force, rows.checked)


@frozen
class _WithRows(Generic[Rules]):
    draft: Draft[Rules]
    in_force: Mapping[str, Setting]
    refused: Mapping[Setting, Refusal]
    checked: RuleData


@_remembering(32)
def _with_rows(book: Rules, rows: Layers) -> _WithRows[Rules]:
    """Rows change seldom, so a storyteller's house rule need not pay for making them again."""
    draft, in_force, refused = Draft(book), {}, {}
    versions: dict[str, list[Setting]] = {}
    for row in rows:
        versions.setdefault(row.key, []).insert(0, row)
    for key, latest_first in versions.items():
        for row in latest_first:
            try:
                in_force[key] = _apply_one(book, draft, row)
                break
            except Refusal as refusal:
                refused[row] = refusal
    alone = Resolved(draft.copy().finished({}), in_force, book)
    return _WithRows(draft, in_force, refused, book if _fault(book, alone) else alone.rules)


def _apply_one(book: Rules, draft: Draft[Rules], setting: Setting) -> Setting:
    """Gives the setting with its value as this book reads it."""
    key, text = setting.key, as_typed(setting.value)
    if key in book.options or key == SCENE_RULES.key:
        return copy_with(setting, value=options_of(book)[key].parse(text))
    table, _, name = key.partition(".")
    if is_row(key) and table in book.tables:
        draft.add(table, cells.new_row(draft.rules, table, name, text))
        return setting
    table, name, column = [*cells.renamed(book, key).split("."), "", ""][:3]
    if name not in draft.rules.tables.get(table, ()):
        raise Refusal(f"{book.name} has no {key}. See +rules.")
    path = cells.Path(table, name, column)
    draft.put(table, cells.changed_row(draft.rules, path, text))
    return copy_with(setting, key=str(path), value=_stored(draft.rules, path))


def _stored(rules: RuleData, path: cells.Path) -> Value:
    cell = path.read(rules)
    return (
        cell if isinstance(cell, int) else cells.columns(rules, path.table)[path.column].text(cell)
    )
