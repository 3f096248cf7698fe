"""``revised``, with this book's defaults and cells."""

from typing import Any

from attrs import evolve

from mushbot.engine.rules.ruleset import option_table
from mushbot.engine.rules.tables import Row
from mushbot.rulesets.loading import read_table
from mushbot.rulesets.revised.ruleset import RULESET as REVISED

_CELLS = read_table(__package__, "cells")


def _changed(table: str, row: Row) -> Row:
    cells = _CELLS.get(table, {}).get(row.name, {})
    changes: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in cells.items()}
    return evolve(row, **changes)


RULESET = evolve(
    REVISED,
    name="w20",
    title="Werewolf: the Apocalypse, 20th Anniversary",
    options=option_table(REVISED.options.values(), **read_table(__package__, "house_rules")),
    tables={
        table: {name: _changed(table, row) for name, row in rows.items()}
        for table, rows in REVISED.tables.items()
    },
)
