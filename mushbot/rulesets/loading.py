"""Reading what a ruleset's folder holds: its tables, and what its modules declare."""

import pkgutil
import tomllib
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import Any

from cattrs import Converter

from mushbot.engine.rules.command import Command
from mushbot.engine.rules.tables import Row, Table

_converter = Converter(forbid_extra_keys=True)


@cache
def load_commands(package: str) -> tuple[Command, ...]:
    """Gives the ``COMMANDS`` of every module in the folder.

    Importing them all also runs each declaration of a house rule, a sequence or an effect.
    """
    found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    modules = [import_module(each.name) for each in found if each.name != f"{package}.ruleset"]
    return tuple(command for module in modules for command in getattr(module, "COMMANDS", ()))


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
