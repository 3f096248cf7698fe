"""Checking the names in one table that must be found in another."""

from collections.abc import Container, Iterable

from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.tables import Row
from mushbot.engine.text.wording import quoted


def require_known(row: Row, what: str, names: Iterable[str], known: Container[str]) -> None:
    """An empty cell names nothing."""
    for name in filter(None, names):
        if name not in known:
            raise Refusal(f"{row.name} names no known {what}: {quoted(name)}. Correct it.")
