"""mushbot demo"""

import signal
import sys
from types import FrameType

import click

from mushbot.demo.fight import DemoError
from mushbot.demo.game import BootError
from mushbot.demo.live import show_live
from mushbot.demo.rehearsal import show_rehearsal
from mushbot.demo.tinymux import Unavailable, locate

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@click.command()
def demo() -> None:
    """Play a short fight on a throwaway game, then join in."""
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    for ending in _ENDINGS:
        signal.signal(ending, _unwind)
    try:
        _show(interactive)
    except DemoError as error:
        raise click.ClickException(str(error)) from error


def _show(interactive: bool) -> None:
    try:
        click.echo("Looking for TinyMUX. If it is not here, Debian's package will be fetched.")
        show_live(locate(), interactive=interactive)
    except (Unavailable, BootError) as reason:
        click.echo(f"No TinyMUX: {reason}\nHere is the same fight in mushbot play, with no game.")
        show_rehearsal()


def _unwind(number: int, frame: FrameType | None) -> None:
    """End by way of the clean-up that stops the game and the bot, and let nothing cut it short."""
    for ending in _ENDINGS:
        signal.signal(ending, signal.SIG_IGN)
    raise KeyboardInterrupt
