"""Output names each command as this game's players must type it."""

from collections.abc import Iterable, Iterator
from typing import TypeVar, cast

from mushbot.engine.events import Event, Page, Rows, Said
from mushbot.engine.values import copy_with
from mushbot.engine.verb_names import VerbNames

T = TypeVar("T")


def renamed(events: Iterable[Event], names: VerbNames) -> Iterator[Event]:
    """Rolls are left alone, since their comments are the players' own words."""
    if not names.changed:
        return iter(events)
    return (copy_with(event, content=_reworded(event.content, names)) for event in events)


def _reworded(part: T, names: VerbNames) -> T:
    new: object = part
    if isinstance(part, Said):
        new = copy_with(part, text=names.in_text(part.text))
    elif isinstance(part, Rows):
        rows = tuple(tuple(map(names.in_text, row)) for row in part.rows)
        new = copy_with(part, rows=rows, heading=names.in_text(part.heading))
    elif isinstance(part, Page):
        new = copy_with(part, blocks=tuple(_reworded(block, names) for block in part.blocks))
    return cast(T, new)
