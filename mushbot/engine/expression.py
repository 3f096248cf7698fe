"""A typed dice pool, such as ``dex + primal-urge - 1``."""

import re
from functools import lru_cache

from mushbot.engine import specialties
from mushbot.engine.lookup import choose, keyword
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import MAX_POOL
from mushbot.engine.ruleset import Ruleset, spellings
from mushbot.engine.scene import Scene
from mushbot.engine.sheet import traits
from mushbot.engine.tables import TRAITS, Trait
from mushbot.engine.terms import Term

_MOST_TERMS = 20
_SIGNED = re.compile(r"([+-]?)([^+-]*)")


def parse_pool(scene: Scene, who: str, text: str) -> tuple[tuple[Term, ...], tuple[str, ...]]:
    """The terms of the sum, and the names of the traits that it adds."""
    pieces = [(sign, word.strip()) for sign, word in _SIGNED.findall(text.strip()) if sign or word]
    if not pieces or not all(word for _, word in pieces):
        raise Refusal(f"Part of the pool is missing. Try +roll {scene.rules.dice.example}")
    if len(pieces) > _MOST_TERMS:
        raise Refusal(f"A pool has at most {_MOST_TERMS} parts. Add some of them up.")
    terms, named = [], []
    while pieces:
        sign, word = pieces.pop(0)
        direction = -1 if sign == "-" else 1
        if word.isascii() and word.isdigit():
            terms.append(Term(direction * _dice(word)))
            continue
        if pieces and pieces[0][0] == "-" and _begins_trait(scene, word, pieces[0][1]):
            word += "-" + pieces.pop(0)[1]
        word, specialty = specialties.split(word)
        found = find_trait(scene, word)
        value, label = traits(scene.rules, scene.character(who))[found.name], found.title
        if specialty is not None:
            label += f" ({_specialty(scene, who, found, specialty, pieces)})"
        terms.append(Term(direction * value, label, rating=True))
        if direction > 0:
            named.append(found.name)
    return tuple(terms), tuple(named)


def names_specialty(text: str) -> bool:
    """Whether a typed pool adds one, as ``dex+brawl.claws`` does."""
    added = (word for sign, word in _SIGNED.findall(text) if sign != "-")
    return any(specialties.split(word)[1] is not None for word in added)


def find_trait(scene: Scene, word: str) -> Trait:
    return choose(word, trait_spellings(scene.rules), "trait", "+mushbot traits lists them.")


@lru_cache(maxsize=64)
def trait_spellings(rules: Ruleset) -> dict[str, Trait]:
    """Titles first, since errors offer those."""
    rows = rules.rows(TRAITS).values()
    return {row.title: row for row in rows} | {
        name: row for name, row in spellings(rows).items() if keyword(name) != keyword(row.title)
    }


def check_pool_size(size: int) -> None:
    if size > MAX_POOL:
        raise Refusal(f"A pool has at most {MAX_POOL} dice. Roll fewer.")


def _dice(digits: str) -> int:
    size = int(digits) if len(digits.lstrip("0")) < 9 else MAX_POOL + 1
    check_pool_size(size)
    return size


def _specialty(scene: Scene, who: str, trait: Trait, word: str, rest: list[tuple[str, str]]) -> str:
    """Takes from ``rest`` what goes on with a hyphenated name."""
    character = scene.character(who)
    held = [keyword(name) for name in character.specialties.get(trait.name, ())]
    while rest and rest[0][0] == "-":
        if not any(name.startswith(keyword(word + rest[0][1])) for name in held):
            break
        word += rest.pop(0)[1]
    return specialties.find(character, trait, word)


def _begins_trait(scene: Scene, first: str, second: str) -> bool:
    """Whether the hyphen between two words is part of a trait's name, not a minus."""
    joined = f"{first}-{second}".casefold()
    return any(name.startswith(joined) for name in scene.rules.rows(TRAITS))
