"""mushbot play"""

import codecs
import io
import json
import secrets
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from mushbot import config
from mushbot.cli.mistakes import Mistake, as_mistake
from mushbot.play import transcript
from mushbot.play.rehearsal import Rehearsal
from mushbot.play.script import ScriptError, read_line
from mushbot.rulesets import catalog
from mushbot.store.records import StoreError

_WELCOME = "Type as any player, as in: Alice> +mushbot   (Ctrl-D quits)"


@click.command()
@click.argument(
    "file", required=False, type=click.Path(exists=True, dir_okay=False, allow_dash=True)
)
@click.option("--db", type=click.Path(path_type=Path), help="Keep the state in this file.")
@click.option(
    "--ruleset", type=click.Choice(catalog.names(), case_sensitive=False), help="[default: revised]"
)
@click.option("--seed", type=int, help="Make the unscripted dice repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each result.")
@click.option(
    "--config",
    "config_path",
    type=click.Path(path_type=Path),
    help="Take the ruleset and house rules from this settings file.",
)
def play(
    file: str | None,
    db: Path | None,
    ruleset: str | None,
    seed: int | None,
    as_json: bool,
    config_path: Path | None,
) -> None:
    """Run the same commands with no game, from FILE, standard input or a prompt."""
    with as_mistake(config.ConfigError):
        settings = config.load(config_path, need_password=False) if config_path else None
    if settings and ruleset not in (None, settings.ruleset):
        raise Mistake(f"{config_path} is for {settings.ruleset}. Leave out --ruleset.")
    is_prompt = file is None and sys.stdin.isatty()
    name = file if file not in (None, "-") else "standard input"
    lines = _prompted() if is_prompt else _read(file)
    with as_mistake(StoreError):
        rehearsal = Rehearsal(
            ruleset=ruleset or (settings.ruleset if settings else "revised"),
            house_rules=settings.house_rules if settings else {},
            seed=secrets.randbits(128) if seed is None else seed,
            now=time.time(),
            path=db,
        )
        with closing(rehearsal):
            for number, line in enumerate(lines, 1):
                with _located(f"{name}, line {number}", forgive=is_prompt):
                    _play_line(rehearsal, line, as_json=as_json, echo=not is_prompt)


def _play_line(rehearsal: Rehearsal, line: str, *, as_json: bool, echo: bool) -> None:
    instruction = read_line(line)
    result = rehearsal.run(instruction) if instruction else None
    if as_json:
        if result is not None:
            click.echo(json.dumps(transcript.as_json(line.strip(), result)))
        return
    if instruction and echo:
        click.echo("".join(letter if letter.isprintable() else " " for letter in line.strip()))
    if instruction and result is not None:
        for text in transcript.as_text(instruction, result):
            click.echo(text)


def _read(file: str | None) -> Iterable[str]:
    """A file is checked whole first, so a slip in it leaves the database alone."""
    if file in (None, "-"):
        return _decoded(sys.stdin.buffer, "standard input")
    with as_mistake(OSError), Path(str(file)).open("rb") as stream:
        lines = list(_decoded(stream, str(file)))
    for number, line in enumerate(lines, 1):
        with _located(f"{file}, line {number}"):
            read_line(line)
    return lines


def _decoded(stream: BinaryIO, name: str) -> Iterator[str]:
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    is_utf16 = buffered.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = io.TextIOWrapper(buffered, "utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    for number, line in enumerate(text, 1):
        if "\ufffd" in line or "\0" in line:
            raise Mistake(f"{name}, line {number}: this is not UTF-8. Save the file as UTF-8.")
        yield line


def _prompted() -> Iterator[str]:
    click.echo(_WELCOME, err=True)
    while True:
        try:
            yield input("play: ")
        except EOFError:
            return


@contextmanager
def _located(place: str, *, forgive: bool = False) -> Iterator[None]:
    try:
        yield
    except ScriptError as error:
        if not forgive:
            raise Mistake(f"{place}: {error}") from error
        click.echo(f"Error: {error}", err=True)
