"""A small game's database, the shell to read it with, and ways to tamper with it."""

import hashlib
import json
import sqlite3
from contextlib import closing, contextmanager
from functools import partial
from unittest.mock import patch

from click.testing import CliRunner

from mushbot.app.dispatcher import Dispatcher
from mushbot.cli.main import main

# One entry for each command. The fight is number 5, and a day passes before the last two.
SCRIPT = """
Alice> +sheet/set str=3, dex=5, melee=5
Bob> +roll 5 # Élodie watches from the very top of the old clock tower across the square
Cy> +roll/private 4 # hush
Sam> +rules/set minimum_damage=2
Sam> +combat/start
Sam> +init/set Alice=40
Sam> +init/set Bob=30
Bob> +roll/private 3 # hush
Alice> +combat/attack Bob with knife
Sam> +combat/stop
! wait 1d
Sam> +hurt Cy=2l
Sam> +heal Cy=1l
"""
ENTRIES = 12


@contextmanager
def in_room_mode(table):
    with patch("mushbot.play.rehearsal.Dispatcher", partial(Dispatcher, unverified=True)):
        table.do("! restart")
    yield
    table.do("! restart")


def shell(*arguments):
    """A traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def audit(path, *arguments):
    return shell("audit", *arguments, "--db", path)


def tamper(path, script):
    with closing(sqlite3.connect(path, isolation_level=None)) as sqlite:
        triggers = sqlite.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        for (trigger,) in triggers.fetchall():
            sqlite.execute(f"DROP TRIGGER {trigger}")
        sqlite.executescript(script)
        assert sqlite.total_changes


def rows(path, query):
    with closing(sqlite3.connect(path)) as sqlite:
        return sqlite.execute(query).fetchall()


def forge(path, script):
    """Tamper, then make every hash agree, by the manual's recipe."""
    tamper(path, script)
    last, updates = "0" * 64, []
    for entry in rows(path, "SELECT * FROM entries ORDER BY number"):
        images = rows(path, f"SELECT * FROM images WHERE entry = {entry[0]} ORDER BY position")
        text = json.dumps([last, entry[:-1], *images], ensure_ascii=False, separators=(",", ":"))
        last = hashlib.sha256(text.encode()).hexdigest()
        updates.append(f"UPDATE entries SET hash = '{last}' WHERE number = {entry[0]};")
    tamper(path, "".join(updates))


def head_of(path):
    return audit(path, "verify").stdout.split("Head: ")[1].strip()


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix != ".lock"}


def dump(path):
    with closing(sqlite3.connect(path)) as sqlite:
        return list(sqlite.iterdump())
