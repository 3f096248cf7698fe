"""Finds the rulesets: every folder here that has a ``ruleset.py`` with a ``RULESET``."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec

import mushbot.rulesets
from mushbot.engine.houserules import Game, exact_key, parse_value
from mushbot.engine.options import Setting, shown
from mushbot.engine.ruleset import Ruleset
from mushbot.engine.tables import MANEUVERS


class _Shelf(Mapping[str, Ruleset]):
    """Imports a ruleset when it is first wanted, so a game pays only for those it plays."""

    def __getitem__(self, name: str) -> Ruleset:
        if name not in names():
            raise KeyError(name)
        return _load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(names())

    def __len__(self) -> int:
        return len(names())


BOOKS: Mapping[str, Ruleset] = _Shelf()


@cache
def names() -> tuple[str, ...]:
    folders = [
        found.name for found in pkgutil.iter_modules(mushbot.rulesets.__path__) if found.ispkg
    ]
    return tuple(name for name in folders if find_spec(f"mushbot.rulesets.{name}.ruleset"))


def check_setting(ruleset: str, key: str, value: object) -> None:
    """Raises Refusal if a config file may not hold this house rule."""
    _configured(BOOKS[ruleset], key, value)


def make_game(ruleset: str, house_rules: Mapping[str, object]) -> Game:
    settings = (_configured(BOOKS[ruleset], key, value) for key, value in house_rules.items())
    return Game(BOOKS, ruleset, tuple(settings))


def _configured(book: Ruleset, word: str, value: object) -> Setting:
    key = exact_key(book, word)
    return Setting(key, parse_value(book, key, shown(value)), "the config file")


@cache
def _load(name: str) -> Ruleset:
    ruleset: Ruleset = import_module(f"mushbot.rulesets.{name}.ruleset").RULESET
    check_names(ruleset)
    return ruleset


def check_names(ruleset: Ruleset) -> None:
    """A misspelt name in a table fails at start-up, not in the middle of a fight."""
    for maneuver in ruleset.rows(MANEUVERS).values():
        if maneuver.sequence not in ruleset.combat.sequences:
            raise ValueError(f"{ruleset.name}: {maneuver.name} has no steps {maneuver.sequence!r}")
