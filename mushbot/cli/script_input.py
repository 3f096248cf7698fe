"""Where ``mushbot play`` gets its lines: a file, standard input or a prompt."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from attrs import frozen

from mushbot.cli.mistakes import Mistake
from mushbot.play.script import ScriptError, read_line
from mushbot.textfile import NotText, read_lines, stream_lines

LARGEST_FILE = 20 * 2**20
_STDIN = "standard input"
_WELCOME = "Type as any player, as in: Alice> +mushbot   (Ctrl-D quits)"


@frozen
class ScriptInput:
    name: str
    lines: Iterable[str]
    is_prompt: bool = False

    @contextmanager
    def at_line(self, number: int) -> Iterator[None]:
        """A slip ends a script, but at the prompt it is only pointed out."""
        try:
            yield
        except ScriptError as error:
            if not self.is_prompt:
                raise Mistake(f"{self.name}, line {number}: {error}") from error
            click.echo(f"Error: {error}", err=True)


def open_script(file: str | None) -> ScriptInput:
    if file is not None and file != "-":
        return _checked(file)
    if sys.stdin is None:
        raise Mistake(f"{_STDIN} is closed. Name a script file.")
    if file is None and sys.stdin.isatty():
        return ScriptInput(_STDIN, _prompted(), is_prompt=True)
    return ScriptInput(_STDIN, _piped())


def _checked(file: str) -> ScriptInput:
    """A file is checked whole first, so a slip in it leaves the database alone."""
    with _reading(file):
        if Path(file).stat().st_size > LARGEST_FILE:
            raise Mistake(
                f"{file}: it is over {LARGEST_FILE // 2**20} MB. Split it, or pipe it in."
            )
        script = ScriptInput(file, read_lines(Path(file)))
    for number, line in enumerate(script.lines, 1):
        with script.at_line(number):
            read_line(line)
    return script


def _piped() -> Iterator[str]:
    with _reading(_STDIN):
        yield from stream_lines(sys.stdin.buffer)


def _prompted() -> Iterator[str]:
    click.echo(_WELCOME, err=True)
    while True:
        try:
            yield input("play: ")
        except EOFError:
            return
        except UnicodeDecodeError:
            click.echo(f"Error: that line is not {sys.stdin.encoding}", err=True)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except NotText as error:
        raise Mistake(f"{name}: {error}") from error
    except OSError as error:
        raise Mistake(f"{name}: cannot be read: {error.strerror}.") from error
