"""Reading the tables that ship beside a ruleset's code."""

import tomllib
from importlib.resources import files
from typing import Any

from cattrs import Converter

from mushbot.engine.tables import Row, Table

_converter = Converter(forbid_extra_keys=True)


def load_tables(package: str, *tables: Table[Row]) -> dict[str, dict[str, Row]]:
    """Each table from ``tables/<its name>.toml`` in that package, one TOML table a row."""
    return {
        table.name: {
            name: _converter.structure({"name": name, **cells}, table.row)
            for name, cells in read_table(package, table.name).items()
        }
        for table in tables
    }


def read_table(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / "tables" / f"{name}.toml").read_text("utf-8"))
