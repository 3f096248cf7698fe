"""Whether a ruleset's tables, as a game has changed them, can be played."""

from collections.abc import Iterator
from contextlib import suppress

from mushbot.engine.houserules.cells import BadCell, Path, with_cell
from mushbot.engine.houserules.columns import Column, cell_text, columns, items_of, with_choices
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import MANEUVERS, TRAITS, Maneuver, Row, Trait
from mushbot.engine.text.parsing import keyword
from mushbot.engine.text.wording import quoted

_NONSENSE = "no-such-thing"


def check(book: Ruleset, rules: Ruleset) -> None:
    """Raises Refusal. Given the same ruleset twice, it checks the shipped tables."""
    for table, rows in rules.tables.items():
        for name, row in rows.items():
            if row is not book.tables[table].get(name):
                check_row(book, rules, table, row)
    for maneuver in rules.rows(MANEUVERS).values():
        if maneuver.sequence not in rules.combat.sequences:
            raise Refusal(f"{maneuver.name} has no steps called {quoted(maneuver.sequence)}.")
    _run_own_checks(rules)


def check_row(book: Ruleset, rules: Ruleset, table: str, row: Row) -> None:
    """A changed or added row may do only what the book's rows show that the code can take."""
    peers = list(book.tables[table].values())
    if isinstance(row, Maneuver):
        peers = list(_check_maneuver(book, row))
    if isinstance(row, Trait):
        _check_trait(book, row)
    _check_spellings(book, rules, table, row)
    for column in columns(book, table).values():
        path = Path(table, row.name, column.name)
        items, theirs = items_of(path.read(rules)), [getattr(p, column.name) for p in peers]
        if not items and column.name != "aliases" and all(map(items_of, theirs)):
            choices = map(str, column.known) if column.is_word else [column.allowed]
            raise BadCell(column.name, with_choices(f"{column.name} cannot be empty.", choices))
        if column.kind is int and all(map(_rises, theirs)) and not _rises(items):
            raise BadCell(column.name, f"{column.name} runs from least to most. Reorder it.")
        if column.is_word:
            _check_words(book, rules, path, column)


def _check_maneuver(book: Ruleset, row: Maneuver) -> list[Maneuver]:
    """Gives the book's manoeuvres that walk the same steps."""
    shipped = book.rows(MANEUVERS).values()
    peers = [other for other in shipped if other.sequence == row.sequence]
    if not peers:
        raise BadCell("sequence", columns(book, MANEUVERS.name)["sequence"].refusal(row.sequence))
    counts = [peer.targets for peer in peers]
    low, high = min(*counts, 1), max(counts)
    if old := book.rows(MANEUVERS).get(row.name):
        low, high = (1, high) if old.targets else (0, 0)
    if not low <= row.targets <= high:
        span = f"{low} to {high}" if low < high else str(low)
        raise BadCell("targets", f"targets must be {span} for this kind of maneuver.")
    return [peer for peer in peers if bool(peer.targets) == bool(row.targets)]


def _check_trait(book: Ruleset, row: Trait) -> None:
    old = book.rows(TRAITS).get(row.name)
    if not old and row.derived:
        raise BadCell("derived", "Only the book's traits can be derived. Copy another.")
    if old and not old.low <= row.low <= row.high <= old.high:
        raise BadCell("high", f"low and high must be in order, within {old.low} to {old.high}.")
    is_as_shipped = old and (old.low, old.default, old.high) == (row.low, row.default, row.high)
    if not is_as_shipped and not row.low <= row.default <= row.high:
        cause = f"default ({row.default}) must be from low ({row.low}) to high ({row.high})."
        raise BadCell("default", cause)


def _check_spellings(book: Ruleset, rules: Ruleset, table: str, row: Row) -> None:
    others = [other for other in rules.tables[table].values() if other.name != row.name]
    taken = {keyword(word): other.name for other in others for _, word in _spellings(other)}
    taken["none"] = "nothing"
    if isinstance(row, Trait):
        taken |= {keyword(detail.name): detail.name for detail in rules.sheet.details}
    old = book.tables[table].get(row.name)
    for column, word in _spellings(row):
        if old and (column, word) in _spellings(old):
            continue
        if keyword(word) in taken:
            cause = f"{quoted(word)} already means {taken[keyword(word)]}. Use another."
            raise BadCell(column, cause)
        if isinstance(row, Trait) and not word[0].isalpha():
            raise BadCell(column, "A trait's name starts with a letter, or a roll would add it.")


def _spellings(row: Row) -> Iterator[tuple[str, str]]:
    yield "name", row.name
    yield from (("aliases", alias) for alias in row.aliases)
    if isinstance(row, Trait) and row.label:
        yield "label", row.label


def _check_words(book: Ruleset, rules: Ruleset, path: Path, column: Column) -> None:
    """A word new to its column must be the game's own row, or pass the ruleset's own check."""
    new = [word for word in items_of(path.read(rules)) if word not in column.known]
    if not new:
        return
    named = _table_named(book, column)
    own = _own_rows(book, rules, named, column) if named else []
    for word in (word for word in new if word not in own):
        # That a manoeuvre exists does not make it one that this column can use.
        if named == MANEUVERS.name or _is_at_fault(rules, path, column, str(word)):
            raise BadCell(column.name, column.refusal(cell_text(word)))


def _table_named(book: Ruleset, column: Column) -> str | None:
    """The table whose rows a column names."""
    tables = [name for name, rows in book.tables.items() if all(w in rows for w in column.known)]
    if column.name in tables:
        return column.name
    return tables[0] if len(tables) == 1 else None


def _own_rows(book: Ruleset, rules: Ruleset, table: str, column: Column) -> list[str]:
    """The game's rows that could stand where those that the column names do."""
    steps = {getattr(book.tables[table][word], "sequence", None) for word in column.known}
    added = (row for row in rules.tables[table].values() if row.name not in book.tables[table])
    return [row.name for row in added if getattr(row, "sequence", None) in steps]


def _is_at_fault(rules: Ruleset, path: Path, column: Column, word: str) -> bool:
    """The ruleset's checks speak for a column only if they refuse nonsense in it."""

    def passes_with(other: str) -> bool:
        items = tuple(other if item == word else item for item in items_of(path.read(rules)))
        with suppress(Refusal):
            _run_own_checks(with_cell(rules, path, items if column.many else other))
            return True
        return False

    if passes_with(word):
        return passes_with(_NONSENSE)
    # If a usual word fails too, the fault is elsewhere, and the ruleset's check will name it.
    return any(map(passes_with, column.known[:1]))


def _run_own_checks(rules: Ruleset) -> None:
    for own_check in rules.checks:
        own_check(rules)


def _rises(cell: object) -> bool:
    return not isinstance(cell, tuple) or list(cell) == sorted(cell)
