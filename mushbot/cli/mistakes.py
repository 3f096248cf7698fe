"""How a user's mistake ends the program: one line, and no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

import click


class Mistake(click.ClickException):
    """Bad usage, config or script."""

    exit_code = 2


@contextmanager
def as_mistake(*kinds: type[Exception]) -> Iterator[None]:
    """Report exceptions of these kinds, whose messages are already worded for the user."""
    try:
        yield
    except kinds as error:
        raise Mistake(str(error)) from error
