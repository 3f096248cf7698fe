"""Changing one cell of a table by its path, and making the rows that a game adds."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from attrs import NOTHING, evolve, fields, frozen

from mushbot.engine.houserules.columns import Cell, Column, cell_text, columns, slug, with_choices
from mushbot.engine.refusal import Refusal, first_that_fits
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import (
    MANEUVERS,
    TRAITS,
    WEAPONS,
    Maneuver,
    Row,
    Trait,
    with_aliases,
)
from mushbot.engine.text.parsing import choose, keyword
from mushbot.engine.text.wording import listed, quoted

LIKE = "like"
OPEN_TABLES = (WEAPONS.name, "armor", TRAITS.name, MANEUVERS.name)
"""Those that a game may add to. Code knows the rows of the others by name."""

_FIXED = ("name", "sequence", "derived", "hidden")
_SPELLINGS = {"armour": "armor", "manoeuvre": "maneuver"}


class BadCell(Refusal):
    """Knows its column, for an error that points into a file."""

    def __init__(self, column: str, cause: object) -> None:
        super().__init__(str(cause))
        self.column = column


@frozen
class Path:
    table: str
    row: str
    column: str

    def __str__(self) -> str:
        return f"{self.table}.{self.row}.{self.column}"

    def read(self, rules: Ruleset) -> Cell:
        cell: Cell = getattr(rules.tables[self.table][self.row], self.column)
        return cell


def table_spellings(rules: Ruleset) -> dict[str, str]:
    names = {name: name for name, rows in rules.tables.items() if rows}
    names |= {other: name for other, name in _SPELLINGS.items() if name in names}
    return names | {f"{spelling}s": name for spelling, name in names.items()}


def visible_rows(rules: Ruleset, table: str) -> list[Row]:
    return [row for row in rules.tables[table].values() if not getattr(row, "hidden", False)]


def find_table(rules: Ruleset, word: str, *, exact: bool = False) -> str:
    return _pick(word, table_spellings(rules), "table", exact)


def find_row(rules: Ruleset, table: str, word: str, *, exact: bool = False) -> Row:
    named = {key: row.name for key, row in with_aliases(visible_rows(rules, table)).items()}
    return rules.tables[table][_pick(word, named, table, exact)]


def find_path(book: Ruleset, rules: Ruleset, text: str) -> Path:
    """``rules`` is the book with the game's own rows."""
    first, *rest = text.split(".")
    table = find_table(book, first)
    if not rest:
        raise Refusal(f"Name a cell, as {table}.<row>.<column>. See +rules {table}")
    row = find_row(rules, table, rest[0]).name
    if len(rest) != 2:
        raise Refusal(
            with_choices("Name one column after the row.", open_columns(book, table, row))
        )
    if keyword(rest[1]) in _FIXED:
        raise _fixed(book, table, row, keyword(rest[1]))
    return Path(table, row, _pick(rest[1], {c: c for c in columns(book, table)}, "column"))


def open_columns(book: Ruleset, table: str, name: str) -> list[str]:
    """Those of a row that a house rule can change, the table's own first."""
    row, fixed = book.tables[table].get(name), list(_FIXED)
    if isinstance(row, Trait):
        fixed.append("group")  # it makes a trait a pool, or a Skill
    if table == MANEUVERS.name and not (isinstance(row, Maneuver) and row.targets):
        fixed.append("aliases")  # they may be +commands
    shared = {field.name for field in fields(Maneuver)}
    return sorted((c for c in columns(book, table) if c not in fixed), key=shared.__contains__)


def parse_cell(book: Ruleset, path: Path, text: str) -> Cell:
    if path.column not in open_columns(book, path.table, path.row):
        raise _fixed(book, path.table, path.row, path.column)
    return columns(book, path.table)[path.column].parse(text)


def with_cell(rules: Ruleset, path: Path, cell: Cell) -> Ruleset:
    change: dict[str, Any] = {path.column: cell}
    return with_row(rules, path.table, evolve(rules.tables[path.table][path.row], **change))


def with_row(rules: Ruleset, table: str, row: Row) -> Ruleset:
    rows = list({**rules.tables[table], row.name: row}.values())
    if isinstance(row, Trait) and row.name not in rules.tables[table]:
        # A sheet lists each run of one group under a heading.
        kin = [at for at, old in enumerate(rows[:-1], 1) if getattr(old, "group", "") == row.group]
        rows.insert(max(kin, default=len(rows)), rows.pop())
    return evolve(rules, tables={**rules.tables, table: {old.name: old for old in rows}})


def new_row(book: Ruleset, rules: Ruleset, table: str, name: str, given: Mapping[str, str]) -> Row:
    """``like`` names a row to copy: one of the book's, or an earlier one of the game's."""
    if table not in OPEN_TABLES:
        raise Refusal(f"Rows can be added only to {listed(OPEN_TABLES, 'and')}.")
    if slug(name) in rules.tables[table]:
        raise Refusal("That row exists. Rename this, or set its cells under [house_rules].")
    shape, known = type(next(iter(book.tables[table].values()))), columns(book, table)
    cells = _read_cells(rules, table, known, given)
    for field in fields(shape):
        if field.default is NOTHING and field.name not in ("name", *cells):
            raise BadCell(field.name, f'is missing. Give it, or copy a row with {LIKE} = "...".')
    return shape(name=slug(name), **cells)


def summary(row: Row, names: Iterable[str]) -> str:
    cells = ((name, getattr(row, name)) for name in names)
    return " ".join(f"{name}={cell_text(cell).replace(', ', ',')}" for name, cell in cells)


def _read_cells(
    rules: Ruleset, table: str, known: Mapping[str, Column], given: Mapping[str, str]
) -> dict[str, Any]:
    copied: dict[str, Any] = {}
    own: dict[str, Any] = {}
    for word, text in given.items():
        try:
            if keyword(word) == LIKE:
                model = find_row(rules, table, text, exact=True)
                copied = {c: getattr(model, c) for c in known if c not in ("aliases", "label")}
            elif keyword(word) == "name":
                raise Refusal("A row is named by its heading. Leave this out.")
            else:
                column = _pick(word, {c: c for c in (LIKE, *known)}, "column", exact=True)
                if column in own:
                    raise Refusal("is set twice.")
                own[column] = known[column].parse(text)
        except Refusal as refusal:
            raise BadCell(word, refusal) from None
    return copied | own


def _fixed(book: Ruleset, table: str, row: str, column: str) -> Refusal:
    return Refusal(with_choices(f"{column} is fixed here.", open_columns(book, table, row)))


def _pick(word: str, named: Mapping[str, str], what: str, exact: bool = False) -> str:
    """A file gives a name in full, since a later release could change what a short one means."""
    spelled = {keyword(spelling): name for spelling, name in named.items()}
    if keyword(word) in spelled:
        return spelled[keyword(word)]
    begun = [name for key, name in spelled.items() if key.startswith(keyword(word) or " ")]
    if begun and not exact:
        return choose(word, named, what)
    cause = f"No {what} {quoted(word)}."
    choices = with_choices(cause, dict.fromkeys(named.values()))
    if close := begun or [
        spelled[key] for key in get_close_matches(keyword(word), spelled, 1, 0.7)
    ]:
        raise Refusal(first_that_fits(f"{cause} Did you mean {close[0]}?", choices))
    raise Refusal(choices)
