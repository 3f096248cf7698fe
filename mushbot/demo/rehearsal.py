"""The demo with no game, on the script runner behind ``mushbot play``."""

import secrets
import time
from contextlib import closing
from functools import partial

import click

from mushbot.demo.fight import HOUSE_RULES, PLAYERS, play_fight
from mushbot.play import transcript
from mushbot.play.rehearsal import Rehearsal
from mushbot.play.script import Arrive, Speak


def show_rehearsal() -> None:
    rehearsal = Rehearsal(
        ruleset="revised", house_rules=HOUSE_RULES, seed=secrets.randbits(128), now=time.time()
    )
    with closing(rehearsal):
        rehearsal.run(Arrive(PLAYERS, staff=False))
        play_fight(partial(_narrate, rehearsal))
    click.echo("\nTo type such lines yourself, run: mushbot play (in a clone, it is in .venv/bin)")


def _narrate(rehearsal: Rehearsal, name: str, text: str) -> str:
    click.secho(f"\n{name}> {text}", bold=True)
    line = Speak(name, text)
    result = rehearsal.run(line)
    shown = "\n".join(transcript.as_text(line, result)) if result else ""
    click.echo(shown)
    return shown
