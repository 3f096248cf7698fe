"""The half of a ruleset that is data: all that rows, columns and house rules know of it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any, Generic, TypeVar

from attrs import field, frozen

from mushbot.engine.rules.options import Option
from mushbot.engine.state.settings import Value
from mushbot.engine.values import cached_property

T = TypeVar("T", bound=Value)


@frozen(kw_only=True)
class Row:
    """``name`` is the row's key: lower case, with hyphens."""

    name: str
    aliases: tuple[str, ...] = ()

    def check(self, rules: RuleData) -> None:
        """Raises BadCell if cells that are each sound cannot be played together."""


R = TypeVar("R", bound=Row, covariant=True)


@frozen
class Table(Generic[R]):
    """The typed key to one of a ruleset's tables."""

    name: str
    row: type[R]
    formerly: str = ""
    """An older name, by which house rules still reach its rows."""


@frozen(kw_only=True)
class Vocabulary:
    """What a ruleset's code understands, and so what a cell may say."""

    damage_types: tuple[str, ...]
    causes: tuple[str, ...]
    details: tuple[str, ...]
    in_play: tuple[str, ...]
    sequences: tuple[str, ...]
    answers: tuple[str, ...]
    action_options: tuple[str, ...]
    lapsing: tuple[str, ...]
    """The conditions whose end sets off a rule."""
    coins: tuple[str, ...]
    difficulties: tuple[int, int]
    contests_have_difficulty: bool
    soak_difficulties: tuple[int, int] | None
    heals_with_time: bool


@frozen(kw_only=True, eq=False, slots=False)
class RuleData:
    """The base of ``Ruleset``. Rulesets of one ``family`` share their characters' sheets."""

    name: str
    title: str
    family: str
    options: Mapping[str, Option[Any]]
    tables: Mapping[str, Mapping[str, Row]]
    published: Mapping[str, Value] = field(factory=dict)
    """If its defaults follow some other text, the house rules that give the published game."""
    settings: Mapping[str, Value] = field(factory=dict)
    """The house rules in force."""

    def __getitem__(self, option: Option[T]) -> T:
        value: T = self._values[option.key]
        return value

    @cached_property
    def _values(self) -> dict[str, Any]:
        return {key: option.default for key, option in self.options.items()} | dict(self.settings)

    def rows(self, table: Table[R]) -> Mapping[str, R]:
        return self.tables[table.name]  # type: ignore[return-value]  # a cast would be a call

    @property
    def vocabulary(self) -> Vocabulary:
        raise NotImplementedError

    def pool_names(self) -> Collection[str]:
        raise NotImplementedError

    def check_tables(self) -> None:
        """Raises Refusal if a row, perhaps a game's own, names what does not exist."""
        raise NotImplementedError


Rules = TypeVar("Rules", bound=RuleData)
"""For code that needs only the data, and hands back the whole ruleset that it was given."""
