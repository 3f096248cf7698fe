"""A character's sources, worked out once into what the rules ask for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from attrs import frozen

from mushbot.engine.effects import sources
from mushbot.engine.rules import phrases
from mushbot.engine.rules.effects import Source
from mushbot.engine.rules.phrases import ATTACK, ATTACKERS, DEFENSE, MANEUVER, ROLL, Change, Phrase
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.state.character import Character
from mushbot.engine.terms import Term
from mushbot.engine.values import copy_with

MOST_EXTRA_ACTIONS = 10

_NUMB = Phrase(change=Change.WOUNDS_IGNORED)
_REACHES = {ROLL: (ROLL, MANEUVER, ATTACK, DEFENSE), MANEUVER: (MANEUVER, ATTACK)}
"""The rolls that a wider word covers."""


class Entry(NamedTuple):
    phrase: Phrase
    term: Term


@frozen(kw_only=True, eq=False)
class Profile:
    sources: tuple[Source, ...]
    on_rolls: Mapping[str, tuple[Entry, ...]]
    """By each of ``phrases.ROLLS``, in the order of the sources."""
    ratings: Mapping[str, int]
    """What is added to each trait. ``health`` and ``initiative`` are among them."""
    extra_actions: int
    numbed_by: frozenset[str]
    """The ids of the sources that say "wounds ignored"."""
    stopped_by: tuple[Source, ...]
    asks_harm: bool
    """Whether a phrase on attacks or defenses asks about the damage, so they must work it out."""

    @property
    def ignores_wounds(self) -> bool:
        return bool(self.numbed_by)


def profile(rules: Ruleset, character: Character) -> Profile:
    """An attack makes many versions of a character, and nearly all share one profile."""
    found: Profile | None = character.compiled.get(rules)
    if found is None:
        found = character.compiled[rules] = _gather(rules, character)
    return found


@lru_cache(maxsize=1024)
def of_sources(borne: tuple[Source, ...]) -> Profile:
    on_rolls, totals = defaultdict[str, list[Entry]](list), Counter[Change]()
    ratings, stopped_by = Counter[str](), list[Source]()
    for source in borne:
        for phrase in source.phrases:
            term = _term(source, phrase)
            if phrase.amount and not term.value:
                continue
            totals[phrase.change] += term.value or 1
            for roll in _REACHES.get(phrase.roll, (phrase.roll,)):
                on_rolls[roll].append(Entry(phrase, term))
            if phrase.change in (Change.RATING, Change.HEALTH):
                ratings[phrase.what or Change.HEALTH.value] += term.value
            elif phrase.roll == phrases.INITIATIVE and not phrase.using:
                ratings[phrase.roll] += as_bonus(phrase, term).value
            elif phrase.change is Change.CANNOT_ACT:
                stopped_by.append(source)
    early = (entry for roll in (ATTACK, DEFENSE, ATTACKERS) for entry in on_rolls.get(roll, ()))
    return Profile(
        sources=borne,
        on_rolls={roll: tuple(entries) for roll, entries in on_rolls.items() if roll},
        ratings=dict(ratings),
        extra_actions=min(MOST_EXTRA_ACTIONS, totals[Change.ACTIONS]),
        numbed_by=frozenset(source.id for source in borne if _NUMB in source.phrases),
        stopped_by=tuple(stopped_by),
        asks_harm=any(phrase.against or phrase.excepting for phrase, _ in early),
    )


def is_handicapped(rules: Ruleset, character: Character) -> bool:
    return bool(rules.effects.handicap) and character.has(rules.effects.handicap)


def as_bonus(phrase: Phrase, term: Term) -> Term:
    """A lower difficulty is a bonus."""
    return copy_with(term, value=-term.value) if phrase.change is Change.DIFFICULTY else term


def _gather(rules: Ruleset, character: Character) -> Profile:
    worn = (rules.effects.outfit or sources.outfit)(rules, character)
    worn = sources.with_own_gear(character, worn) if character.gear else worn
    passing = sources.of_powers(rules, character)
    passing += sources.of_conditions(rules, character) if character.conditions else []
    passing += [sources.of_effect(rules, effect) for effect in character.effects]
    written = character.traits
    dots = [(name, written.get(name, usual)) for name, usual in sources.traits_with_effects(rules)]
    found = _compile(rules, tuple(worn), tuple([pair for pair in dots if pair[1]]), tuple(passing))
    if is_handicapped(rules, character):
        return of_sources(tuple(map(sources.hindrances, found.sources)))
    return found


@lru_cache(maxsize=1024)
def _compile(
    rules: Ruleset,
    worn: tuple[Source, ...],
    dots: tuple[tuple[str, int], ...],
    passing: tuple[Source, ...],
) -> Profile:
    """A trait's effects go by its rating as other effects change it, one step deep."""

    def with_traits(rated: Iterable[tuple[str, int]]) -> Profile:
        traits = [sources.of_trait(rules, name, rating) for name, rating in rated if rating > 0]
        return of_sources(sources.in_order(worn, traits, passing))

    changes, written = with_traits(dots).ratings, dict(dots)
    names = (name for name, _ in sources.traits_with_effects(rules))
    return with_traits((name, written.get(name, 0) + changes.get(name, 0)) for name in names)


def _term(source: Source, phrase: Phrase) -> Term:
    """A trait that gives a die a dot reads as any rating does: ``Fortitude 2``."""
    counts = {
        phrases.PER_SUCCESS: source.successes,
        phrases.PER_DOT: source.dots,
        phrases.PER_LEVEL: source.level,
    }
    is_die_a_dot = (phrase.change, phrase.amount, phrase.per) == (Change.DICE, 1, phrases.PER_DOT)
    return Term(
        phrase.amount * counts.get(phrase.per, 1),
        source.label,
        rating=is_die_a_dot and source.table == TRAITS.name,
        source=source.table,
        id=source.id,
        secret=source.secret,
    )
