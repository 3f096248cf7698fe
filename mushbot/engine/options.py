"""House rules: typed options, each with a default and a sentence of help."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from attrs import frozen

from mushbot.engine.lookup import keyword, number
from mushbot.engine.refusal import Refusal
from mushbot.engine.wording import listed, quoted

Value = bool | int | str
T = TypeVar("T", bound=Value)

_FLAGS = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@frozen
class Setting:
    """A house rule as somebody set it."""

    key: str
    value: Value
    by: str
    family: str = ""
    """The only family of rules that it is for, if it is not for all."""


@frozen
class StaffSettings:
    """The house rules that staff have set for the whole game."""

    settings: tuple[Setting, ...] = ()


@frozen
class Option(Generic[T]):
    key: str
    default: T
    group: str
    help: str
    allowed: str
    parse: Callable[[str], T]


def shown(value: object) -> str:
    """A value as a player would type it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def parse_flag(key: str, text: str) -> bool:
    if keyword(text) not in _FLAGS:
        raise Refusal(f"{key} is on or off, not {quoted(text)}.")
    return _FLAGS[keyword(text)]


def parse_choice(key: str, text: str, choices: tuple[str, ...]) -> str:
    for choice in choices:
        if keyword(choice) == keyword(text):
            return choice
    raise Refusal(f"{key} is {listed(choices)}, not {quoted(text)}.")


class Options:
    """Collects a ruleset's options, so that each can be declared beside the rule it changes."""

    def __init__(self) -> None:
        self._declared: list[Option[Any]] = []

    def __iter__(self) -> Iterator[Option[Any]]:
        return iter(self._declared)

    def flag(self, key: str, default: bool, group: str, help: str) -> Option[bool]:
        return self._add(
            Option(key, default, group, help, "on or off", lambda text: parse_flag(key, text))
        )

    def number(
        self, key: str, default: int, limits: tuple[int, int], group: str, help: str
    ) -> Option[int]:
        allowed = "{} to {}".format(*limits)
        return self._add(
            Option(key, default, group, help, allowed, lambda text: number(text, key, *limits))
        )

    def choice(self, key: str, choices: tuple[str, ...], group: str, help: str) -> Option[str]:
        """The first choice is the default."""

        def parse(text: str) -> str:
            return parse_choice(key, text, choices)

        return self._add(Option(key, choices[0], group, help, listed(choices), parse))

    def _add(self, option: Option[T]) -> Option[T]:
        self._declared.append(option)
        return option
