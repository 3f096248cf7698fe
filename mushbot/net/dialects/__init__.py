"""One folder for each family of servers, named as in the config.

Each has a module for each mode, ``relay`` and ``room``, that defines ``DIALECT``.
"""

from importlib import import_module

from mushbot.net.dialect import Dialect, RelayDialect


def dialect_for(server: str, mode: str = "relay") -> Dialect:
    dialect: Dialect = import_module(f"{__name__}.{server}.{mode}").DIALECT
    return dialect


def relay_for(server: str) -> RelayDialect:
    dialect: RelayDialect = import_module(f"{__name__}.{server}.relay").DIALECT
    return dialect
