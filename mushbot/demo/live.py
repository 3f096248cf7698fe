"""The demo on a real game."""

from pathlib import Path

import click

from mushbot.demo.bot import running_bot
from mushbot.demo.client import HOST, LoginError
from mushbot.demo.fight import DemoError, play_fight
from mushbot.demo.game import NO_THROTTLE, boot
from mushbot.demo.room import Room
from mushbot.demo.seat import take_seat

# The stock hour would disconnect the demo's players while you play from a client of your own.
_SETTINGS = {**NO_THROTTLE, "idle_timeout": str(30 * 24 * 3600)}


def show_live(tinymux_root: Path, *, interactive: bool) -> None:
    with boot(_SETTINGS, root=tinymux_root) as game:
        click.echo(f"TinyMUX is up on {HOST} port {game.port}. Installing the relay and the bot.")
        try:
            with running_bot(game):
                room = Room(game)
                play_fight(room.narrate)
                if interactive:
                    take_seat(room, game.port)
        except (TimeoutError, EOFError, ConnectionResetError, LoginError) as error:
            raise DemoError(f"The game or the bot stopped answering: {error}") from error
