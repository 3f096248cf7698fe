"""Options that several commands take."""

from pathlib import Path

import click

CONFIG_NAME = "mushbot.toml"

config_option = click.option(
    "--config",
    "config_path",
    type=click.Path(path_type=Path, readable=False),
    default=CONFIG_NAME,
    show_default=True,
    help="The settings file.",
)
