"""Rules tables: named rows of data that a ruleset keeps beside its code."""

from collections.abc import Iterable
from functools import cached_property
from typing import Generic, TypeVar

from attrs import frozen


@frozen(kw_only=True)
class Row:
    """``name`` is the row's key: lower case, with hyphens."""

    name: str
    aliases: tuple[str, ...] = ()


R = TypeVar("R", bound=Row, covariant=True)


@frozen
class Table(Generic[R]):
    """The typed key to one of a ruleset's tables."""

    name: str
    row: type[R]


@frozen(kw_only=True, slots=False)
class Trait(Row):
    """A number on the sheet. A derived one is worked out, never set."""

    label: str = ""
    group: str
    default: int = 0
    low: int = 0
    high: int = 10
    derived: bool = False
    secret: bool = False
    """Having it gives away what a character is, so the bot never names it to the room."""

    @cached_property
    def title(self) -> str:
        return self.label or self.name.replace("-", " ").title()


@frozen(kw_only=True)
class Maneuver(Row):
    """Anything that takes a turn. One with no targets is typed as ``+combat/<name>``."""

    help: str
    sequence: str
    targets: int = 1
    """The most that it can have."""
    actions: int = 1
    needs: str = ""
    """A house rule that must be on."""
    early: bool = False
    """Once declared it comes before all else, as a stance must."""
    reaction: bool = False
    """It can be taken out of turn, with an action still in hand."""


@frozen(kw_only=True)
class ConditionKind(Row):
    """A hidden one is bookkeeping, such as damage taken this round."""

    help: str
    stops_action: bool = False
    hidden: bool = False
    secret: bool = False
    """It gives away what a character is, so only their own sheet shows it."""


@frozen(kw_only=True)
class NpcTemplate(Row):
    help: str
    sheet: str
    """As it would be typed after +sheet/set."""
    habits: tuple[str, ...] = ()
    """The manoeuvres that it tries before its weapon and its fists."""
    defense: str = ""
    wary: int = 0
    """The levels of damage from which it makes that defence, and not the ruleset's default."""


NPCS = Table("npc", NpcTemplate)
TRAITS = Table("trait", Trait)
MANEUVERS = Table("maneuver", Maneuver)
WEAPONS = Table("weapon", Row)
CONDITIONS = Table("condition", ConditionKind)


def with_aliases(rows: Iterable[R]) -> dict[str, R]:
    rows = list(rows)
    named = {row.name: row for row in rows}
    return named | {alias: row for row in rows for alias in row.aliases if alias not in named}
