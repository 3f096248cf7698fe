"""A sheet's traits, as written and as they count now, and its details."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from mushbot.engine.effects.profile import profile
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.phrases import Change
from mushbot.engine.rules.ruleset import Detail, Ruleset
from mushbot.engine.rules.tables import POOLS, TRAITS, Trait, own_names, own_words, with_aliases
from mushbot.engine.scene import Scene
from mushbot.engine.state.character import Character
from mushbot.engine.terms import Term
from mushbot.engine.text.established import established
from mushbot.engine.text.parsing import choose, keyword
from mushbot.engine.text.wording import quoted

T = TypeVar("T")

WHERE_LISTED = "+mushbot traits lists them."


class NoTrait(Refusal):
    def __init__(self, word: str, guess: str) -> None:
        self.cause = f"No trait {quoted(word)}." + (f" Did you mean {guess}?" if guess else "")
        super().__init__(self.cause if guess else f"{self.cause} {WHERE_LISTED}")


def ratings(rules: Ruleset, character: Character) -> dict[str, int]:
    """Every trait as it is written on the sheet."""
    defaults = _defaults(rules)
    return defaults | {name: dots for name, dots in character.traits.items() if name in defaults}


@lru_cache(maxsize=64)
def _defaults(rules: Ruleset) -> dict[str, int]:
    return {name: trait.default for name, trait in rules.rows(TRAITS).items()}


def traits(rules: Ruleset, character: Character) -> Mapping[str, int]:
    """Every trait as it counts now, derived ones included."""
    if rules not in character.counted:
        values = ratings(rules, character)
        for pool in unrated_pools(rules):
            values[pool.name] = character.pools.get(pool.name, 0)
        changes, late = profile(rules, character).ratings, _worked_out(rules)
        _change(values, changes, changes.keys() - late)
        rules.sheet.adjust(rules, character, values)
        _change(values, changes, changes.keys() & late)
        character.counted[rules] = values
    return character.counted[rules]


@lru_cache(maxsize=64)
def _worked_out(rules: Ruleset) -> frozenset[str]:
    derived = (name for name, row in rules.rows(TRAITS).items() if row.derived)
    return frozenset((*derived, *rules.effects.set_by_rules))


def _change(values: dict[str, int], changes: Mapping[str, int], names: Iterable[str]) -> None:
    """No effect takes a trait below 0, or takes away the last health level."""
    for name in names:
        if name in values:
            values[name] = max(1 if name == Change.HEALTH else 0, values[name] + changes[name])


@lru_cache(maxsize=256)
def in_groups(rules: Ruleset, *groups: str) -> tuple[Trait, ...]:
    return tuple(row for row in rules.rows(TRAITS).values() if row.group in groups)


def rated_pools(rules: Ruleset, character: Character) -> dict[str, int]:
    sizes = {row.name: character.traits.get(row.name, 0) for row in in_groups(rules, POOLS)}
    for row in unrated_pools(rules):
        sizes[row.name] = row.most if character.pools.get(row.name) else 0
    return sizes


@lru_cache(maxsize=64)
def unrated_pools(rules: Ruleset) -> tuple[Trait, ...]:
    return tuple(row for row in in_groups(rules, POOLS) if row.unrated)


def trait(scene: Scene, who: str, name: str) -> int:
    return traits(scene.rules, scene.character(who))[name]


def trait_terms(scene: Scene, who: str, *names: str) -> tuple[Term, ...]:
    values, rows = traits(scene.rules, scene.character(who)), scene.rules.rows(TRAITS)
    return tuple([trait_term(rows[name], values[name]) for name in names])


def trait_term(row: Trait, value: int, label: str = "", *, rating: bool = True) -> Term:
    return Term(value, label or row.title, rating, TRAITS.name, row.name, row.secret)


def detail(rules: Ruleset, character: Character, name: str) -> str:
    """One that names a row which these rules lack counts as unset."""
    known = _details(rules)[name]
    value = character.details.get(name, known.default)
    return known.default if known.table and value not in rules.rows(known.table) else value


@lru_cache(maxsize=64)
def _details(rules: Ruleset) -> dict[str, Detail]:
    return {known.name: known for known in rules.sheet.details}


@lru_cache(maxsize=64)
def open_details(rules: Ruleset) -> dict[str, Detail]:
    """Those that can be set: a game's own trait takes a word's name."""
    taken = own_words(rules.rows(TRAITS))
    return {name: known for name, known in _details(rules).items() if keyword(name) not in taken}


@lru_cache(maxsize=64)
def later_names(rules: Ruleset) -> frozenset[str]:
    """The stock traits and words that came after 0.1.0, whose files did not expect them."""
    rows, names = rules.rows(TRAITS), (*rules.rows(TRAITS), *open_details(rules))
    old = established(frozenset(map(keyword, (*names, *trait_spellings(rules)))))
    return frozenset(n for n in names if old and keyword(n) not in old) - set(own_names(rows))


def set_trait(scene: Scene, who: str, name: str, rating: int) -> None:
    scene.update(who, traits={**scene.character(who).traits, name: rating})


def set_detail(scene: Scene, who: str, name: str, value: str) -> None:
    scene.update(who, details={**scene.character(who).details, name: value})


def find_trait(scene: Scene, word: str) -> Trait:
    return _found(scene.rules, word)


@lru_cache(maxsize=2048)
def _found(rules: Ruleset, word: str) -> Trait:
    return _choose(rules, word, trait_spellings(rules))


@lru_cache(maxsize=2048)
def find_key(rules: Ruleset, word: str) -> Trait | Detail:
    """Anything that ``+sheet/set`` sets."""
    known: dict[str, Trait | Detail] = {**open_details(rules), **trait_spellings(rules)}
    return _choose(rules, word, known)


def _choose(rules: Ruleset, word: str, known: Mapping[str, T]) -> T:
    start = keyword(word)
    if start and not any(keyword(name).startswith(start) for name in known):
        # Few slips are in the first letter, and weighing hundreds of names is slow.
        alike = {keyword(name): name for name in known if keyword(name)[0] in start[:2]}
        close = get_close_matches(start, alike, 1, 0.7)
        raise NoTrait(word, alike[close[0]] if close else "")
    return choose(word, known, "trait", WHERE_LISTED, own_words(rules.rows(TRAITS)))


@lru_cache(maxsize=2048)
def begins_trait(rules: Ruleset, start: str, *, later: bool = True) -> bool:
    """Without ``later``, the stock traits that came after 0.1.0 do not count."""
    hidden = () if later else later_names(rules)
    spelt = (word for word, row in trait_spellings(rules).items() if row.name not in hidden)
    return any(keyword(word).startswith(keyword(start)) for word in spelt)


@lru_cache(maxsize=64)
def trait_spellings(rules: Ruleset) -> dict[str, Trait]:
    """Titles first, since errors offer those."""
    rows, own = rules.rows(TRAITS), own_names(rules.rows(TRAITS))
    spelt = {row.title: row for row in sorted(rows.values(), key=lambda row: row.name in own)} | {
        name: row
        for name, row in with_aliases(rows.values()).items()
        if keyword(name) != keyword(row.title)
    }
    taken = own_words(rows)
    return {word: r for word, r in spelt.items() if r.name in own or keyword(word) not in taken}
