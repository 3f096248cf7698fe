"""One folder for each family of servers, named as in the config.

    relay.py, room.py   a ``DIALECT`` for each mode
    server.py           what both modes say to the server
    text.py             its markup, and its limits on a line

The other files in a folder run in the game.
"""

from importlib import import_module

from mushbot.net.dialect import Dialect, RelayDialect


def dialect_for(server: str, mode: str = "relay") -> Dialect:
    dialect: Dialect = import_module(f"{__name__}.{server}.{mode}").DIALECT
    return dialect


def relay_for(server: str) -> RelayDialect:
    dialect: RelayDialect = import_module(f"{__name__}.{server}.relay").DIALECT
    return dialect
