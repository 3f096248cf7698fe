"""The rows that staff add in the game. Each is one setting, which holds all its typed cells."""

import json
from collections.abc import Mapping

from attrs import NOTHING

from mushbot.engine.houserules import cells, resolver
from mushbot.engine.houserules.precedence import spellings
from mushbot.engine.houserules.validation import BadRow
from mushbot.engine.refusal import Refusal, first_that_fits
from mushbot.engine.rules.data import RuleData
from mushbot.engine.rules.holds import Number, Text, Word, slug
from mushbot.engine.rules.powers import POWERS
from mushbot.engine.rules.tables import Row, own_names
from mushbot.engine.state.settings import Layers, Setting
from mushbot.engine.text.parsing import keyword
from mushbot.engine.text.wording import as_typed, quoted, spoken
from mushbot.engine.values import copy_with


def added(book: RuleData, layers: Layers, table: str, word: str, like: str, by: str) -> Setting:
    """A row that is sound on top of those layers: a copy, or else as plain as a row can be."""
    rules, name = resolver.resolve(book, layers).rules, slug(word)
    rows = rules.tables[table]
    # Games differ on nearly every power, so staff's row takes the place of a stock one.
    yields = name if table == POWERS.name and name not in own_names(rows) else ""
    for row in (row for row in rows.values() if row.name != yields):
        if any(keyword(spelling) == keyword(name) for _, spelling in spellings(row)):
            raise Refusal(f"{quoted(name)} already means {row.name}. Use another name.")
    given = {cells.LIKE: cells.find_row(rules, table, like).name} if like else {}
    setting = Setting(
        f"{table}.{name}", json.dumps(given or _plain(rules, table, name)), by, book.family
    )
    try:
        resolver.require_sound(book, layers_in_force(book, layers), setting)
    except BadRow as fault:
        if like or fault.column == "name" or not rules.tables[table]:
            raise
        example = cells.visible_rows(rules, table)[0].name
        cause = f"A new {table} starts as a copy."
        raise Refusal(f"{cause} Add ={example}, or another row's name.") from None
    return setting


def with_cell(
    book: RuleData, layers: Layers, row: Setting, key: str, text: str, by: str
) -> Setting:
    """The row's next setting. With no text, the cell goes back to its model's or its default."""
    column, given = key.rpartition(".")[2], definition(row)
    given.pop(column, None)
    if text:
        given[column] = text
    changed = copy_with(row, value=json.dumps(given), by=by)
    others = [setting for setting in layers_in_force(book, layers) if setting.key != key]
    try:
        resolver.require_sound(book, others, changed)
    except BadRow as fault:
        if fault.key != row.key:
            raise Refusal(first_that_fits(f"{fault.key}: {fault}", _in_use(fault.key))) from None
        raise Refusal(str(fault) if text else f"{column} needs a value. Set another.") from None
    return changed


def require_unused(book: RuleData, layers: Layers, row: Setting) -> None:
    before = resolver.resolve(book, layers).in_force
    after = resolver.resolve(book, tuple(s for s in layers if s is not row)).in_force
    for key in before:
        if key not in after and not f"{key}.".startswith(f"{row.key}."):
            raise Refusal(_in_use(key))


def definition(row: Setting) -> dict[str, str]:
    given: Mapping[str, str] = json.loads(as_typed(row.value))
    return dict(given)


def layers_in_force(book: RuleData, layers: Layers) -> Layers:
    return tuple(resolver.resolve(book, layers).in_force.values())


def _in_use(key: str) -> str:
    return first_that_fits(f"{key} depends on that. Change it first.", f"Change {key} first.")


def _plain(rules: RuleData, table: str, name: str) -> dict[str, str]:
    """A first value for each column that has no default."""
    given = {}
    for column in cells.columns(rules, table).values():
        holds = column.holds
        if column.default is not NOTHING or holds.fixed:
            continue
        if isinstance(holds, Number):
            given[column.name] = str(max(holds.low, 0))
        elif isinstance(holds, Word):
            given[column.name] = next(iter(holds.choices(rules, Row(name=name))), "")
        elif isinstance(holds, Text):
            given[column.name] = holds.first or f"{spoken(name).capitalize()}."
    return given
