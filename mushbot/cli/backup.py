"""mushbot backup"""

import os
import time
from pathlib import Path

import click

from mushbot.cli.audit_shell import database_options, database_path, output
from mushbot.cli.mistakes import Mistake, as_mistake
from mushbot.harmless import one_line
from mushbot.store import log, reading
from mushbot.store.backup import copy, unused_name
from mushbot.store.connection import sqlite_of
from mushbot.store.records import StoreError


@click.command()
@click.argument("to", required=False, type=click.Path(readable=False))
@database_options
def backup(to: str | None, db: Path | None, config_path: Path | None) -> None:
    """Copy the database, even while the bot runs.

    TO is a new file, or a folder for a dated one. The default is the database's own folder.
    """
    path = database_path(db, config_path)
    target = Path(to) if to else path.parent
    if to == "-":
        raise Mistake("A backup cannot go to standard output. Name a file or a folder.")
    with as_mistake(StoreError), reading.snapshot(path, or_older=True) as connection:
        if os.path.isdir(target) or (to and to.endswith(os.sep)):  # noqa: PTH112 - never raises
            target = unused_name(target, f"{path.name}.{time.strftime('%Y-%m-%d', time.gmtime())}")
        number, head = log.head(connection)
        copy(sqlite_of(connection), path, target)
    with output() as file:
        file.write(one_line(f"Wrote {target}, up to entry {number}.") + "\n")
        file.write(one_line(f"Head: {head}") + "\n")
