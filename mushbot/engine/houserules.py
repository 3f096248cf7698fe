"""House rules in layers: the book, the config file, staff, then one fight's storyteller."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

from attrs import evolve, frozen

from mushbot.engine.lookup import choose_word, keyword
from mushbot.engine.options import Setting, Value, shown
from mushbot.engine.refusal import Refusal
from mushbot.engine.ruleset import Ruleset


@frozen
class Game:
    """The rulesets on offer, and what the config file chose."""

    books: Mapping[str, Ruleset]
    ruleset: str
    configured: tuple[Setting, ...] = ()


def find_key(book: Ruleset, word: str) -> str:
    return choose_word(word, book.options, f"{book.name} house rule", "See +rules.")


def exact_key(book: Ruleset, word: str) -> str:
    """For files, where a short form could change its meaning in a later release."""
    key = find_key(book, word)
    if keyword(key) != keyword(word):
        raise Refusal(f"Write the house rule in full: {key}.")
    return key


def parse_value(book: Ruleset, key: str, text: str) -> Value:
    value: Value = book.options[key].parse(text)
    return value


def book_value(book: Ruleset, key: str) -> Value:
    value: Value = book.options[key].default
    return value


def in_force(book: Ruleset, layers: Iterable[Setting]) -> dict[str, Setting]:
    """The last setting of each key. One that this book cannot use is meant for another."""
    usable = {}
    for setting in layers:
        if setting.key in book.options:
            with suppress(Refusal):
                value = parse_value(book, setting.key, shown(setting.value))
                usable[setting.key] = evolve(setting, value=value)
    return usable


@lru_cache(maxsize=256)
def with_settings(book: Ruleset, layers: tuple[Setting, ...]) -> Ruleset:
    settings = {key: setting.value for key, setting in in_force(book, layers).items()}
    return evolve(book, settings=settings)
