"""Leave the person at the terminal in the game, as a player."""

import sys
from contextlib import suppress
from select import select

import click

from mushbot.demo.client import HOST
from mushbot.demo.fight import PLAYERS
from mushbot.demo.room import Room

_YOU, _OTHER = PLAYERS
_WELCOME = f"""
You are now {_YOU}, in the game. Try +roll dex+brawl, +sheet, +mushbot or look.
To act as {_OTHER}, start the line with his name:  {_OTHER}> +roll 5
Or point a MU* client at {HOST} port {{port}}, and type:  create <name> <password>
QUIT or Ctrl-C ends the demo, and the game is thrown away.
"""


def take_seat(room: Room, port: int) -> None:
    with suppress(KeyboardInterrupt):
        click.echo(_WELCOME.format(port=port))
        while line := _next_line(room):
            name, text = _addressed(line)
            if text.upper() in ("QUIT", "LOGOUT"):
                break
            room.type_as(name, text)
    click.echo()


def _addressed(line: str) -> tuple[str, str]:
    """Who types the line, and what they type."""
    name, prompt, text = line.partition(">")
    if prompt and name.strip().title() in PLAYERS:
        return name.strip().title(), text.strip()
    return _YOU, line.strip()


def _next_line(room: Room) -> str:
    """Show what happens in the game until a line is typed. Empty at the end of input."""
    sockets = [player.sock for player in room.players.values()]
    while True:
        click.secho(f"{_YOU}> ", bold=True, nl=False)
        ready, _, _ = select([sys.stdin, *sockets], [], [])
        if sys.stdin in ready:
            return sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
        click.echo()
        room.catch_up(_YOU)
