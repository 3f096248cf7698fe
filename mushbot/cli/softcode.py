"""mushbot softcode"""

from pathlib import Path

import click

from mushbot.cli.mistakes import as_mistake
from mushbot.cli.options import config_option
from mushbot.commands.catalog import verbs
from mushbot.config import ConfigError, load
from mushbot.engine.verbs import VerbNames
from mushbot.net.dialects import DIALECTS


@click.command()
@config_option
def softcode(config_path: Path) -> None:
    """Print the relay, ready to paste into the game as #1."""
    with as_mistake(ConfigError):
        config = load(config_path, need_password=False)
    game = config.game
    dialect = DIALECTS[game.server]
    for line in dialect.softcode(game.name, VerbNames(config.verbs).typed(verbs())):
        click.echo(line)
    click.echo(dialect.advice(), err=True)
