"""Labelled numbers. The list that makes a sum also explains it to the player."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from mushbot.engine.values import Record


class Term(Record):
    """A modifier such as ``-2 wounded``, or with ``rating`` a trait such as ``Brawl 2``."""

    value: int
    label: str = ""
    rating: bool = False
    source: str = ""
    id: str = ""
    """The table and the row that it comes from, such as ``trait`` and ``brawl``, if any does."""
    secret: bool = False
    """It gives a character away, so the room gets only the result of a roll that it is in."""
    owner: str = ""
    """The id of the character whose secret it is, if that is not the roller."""


_VALUE: Callable[[Term], int] = attrgetter("value")


def total(terms: Iterable[Term]) -> int:
    return sum(map(_VALUE, terms))


def counting(terms: Iterable[Term]) -> tuple[Term, ...]:
    """Drop modifiers of zero. A rating of zero stays, since it explains a small pool."""
    return tuple([term for term in terms if term.value or term.rating])


def secret_among(terms: Iterable[Term]) -> tuple[Term, ...]:
    """The secret terms that would be shown."""
    return tuple([term for term in terms if term.secret and (term.value or term.rating)])


def explain(terms: Iterable[Term]) -> str:
    """Write a sum out: ``Dexterity 3 + Brawl 2 - 2 wounded``."""
    text = ""
    for term in terms:
        size = abs(term.value)
        words = f"{term.label} {size}" if term.rating else f"{size} {term.label}".rstrip()
        if text:
            text += f" - {words}" if term.value < 0 else f" + {words}"
        else:
            text = f"-{words}" if term.value < 0 else words
    return text


def with_automatic(rolled: str, automatic: Iterable[Term]) -> str:
    """The working of a roll that has automatic successes: ``2 hits + 1 Potence``."""
    steps = [f"{'+' if t.value > 0 else '-'} {abs(t.value)} {t.label}" for t in automatic]
    return " ".join((rolled, *steps)) if steps else ""
