"""The one question that a roll asks: what applies to it?"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from mushbot.engine.effects import sources
from mushbot.engine.effects.profile import Entry, is_handicapped, of_sources, profile
from mushbot.engine.effects.sources import WOUNDED
from mushbot.engine.rules import tracks
from mushbot.engine.rules.effects import Source
from mushbot.engine.rules.phrases import ATTACK, ATTACKERS, UNARMED, Change, Phrase
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import CONDITIONS, WEAPONS
from mushbot.engine.rules.tracks import TrackKind
from mushbot.engine.state.character import Character, Condition
from mushbot.engine.terms import Term
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import Record, copy_with


class Occasion(Record):
    """What a roll is."""

    roll: str
    """One of ``phrases.ROLLS`` but ``attackers``. Any action that has no other word is ``roll``."""
    using: tuple[str, ...] = ()
    """What "with" can match: its traits, and its maneuver or defense."""
    weapon: str = ""
    """The one that it is made with. "with" matches this too, and its own effects count."""
    harm: tuple[str, ...] = ()
    """What "against" can match: the type of the damage in play, and its causes."""
    range: str = ""
    """``phrases.RANGED`` or ``CLOSE``, if it is part of an attack."""
    target: Character | None = None
    """Of an attack, whose ``attackers`` phrases count."""
    incidental: bool = False
    """It is no action, or no attack's damage, so only phrases whose "with" it matches count."""
    is_rolled: bool = True
    """If not, it is a fixed number that stands in for a roll, which ``roll +2`` leaves alone."""
    without: tuple[str, ...] = ()
    """The ids of the rows that a rule keeps out of this roll."""
    target_without: tuple[str, ...] = ()
    """The same, for the target's."""
    supposed: tuple[str, ...] = ()
    """Conditions that the roller counts as having, for this roll alone. A repeat adds a level."""


class Modifiers(Record):
    dice: tuple[Term, ...] = ()
    difficulty: tuple[Term, ...] = ()
    successes: tuple[Term, ...] = ()

    @property
    def as_dice(self) -> tuple[Term, ...]:
        """For a roll with no difficulty, where a point of it is worth a die."""
        return *self.dice, *(copy_with(term, value=-term.value) for term in self.difficulty)

    @property
    def as_bonus(self) -> tuple[Term, ...]:
        """For a plain sum, to which all three are simply added."""
        return *self.as_dice, *self.successes


NO_MODIFIERS = Modifiers()
_MEASURES = (Change.DICE, Change.DIFFICULTY, Change.SUCCESSES)


def modifiers(rules: Ruleset, character: Character, occasion: Occasion) -> Modifiers:
    entries = _applying(rules, character, occasion)
    if not entries:
        return NO_MODIFIERS
    terms: list[tuple[Term, ...]] = [(), (), ()]
    for phrase, term in entries:
        if phrase.amount:
            terms[_MEASURES.index(phrase.change)] += (term,)
    return Modifiers(*terms)


def damage_type(rules: Ruleset, character: Character, occasion: Occasion, usual: str) -> str:
    """The worst type named replaces a lighter one. Only naming the lightest makes a blow milder."""
    entries = _applying(rules, character, occasion)
    named = [phrase.what for phrase, _ in entries if phrase.change is Change.DAMAGE_TYPE]
    if not named:
        return usual
    kinds = rules.health.kinds
    worst = max(named, key=kinds.index)
    return worst if worst == kinds[0] else max(worst, usual, key=kinds.index)


def may_soak(rules: Ruleset, character: Character, occasion: Occasion, harm: str) -> bool:
    """Whether an effect lets Stamina soak that type or cause of damage."""
    entries = _applying(rules, character, occasion)
    return any(phrase.change is Change.MAY_SOAK and phrase.what == harm for phrase, _ in entries)


def rated(terms: Sequence[Term]) -> tuple[str, ...]:
    """The traits in a pool, for ``Occasion.using``."""
    return tuple([term.id for term in terms if term.rating and term.value >= 0])


def supposing(character: Character, condition: str, level: int = 0) -> Character:
    """A copy for one roll, when what was typed or the state of the fight stands for a condition."""
    others = (found for found in character.conditions if found.name != condition)
    return copy_with(character, conditions=(*others, Condition(condition, level)))


def _wielded(rules: Ruleset, character: Character, weapon: str) -> Iterator[Source]:
    own = sources.own_gear(character, WEAPONS.name, weapon, wielded=True)
    return filter(None, (own, sources.of_wielded(rules, weapon)))


def _applying(rules: Ruleset, character: Character, occasion: Occasion) -> Sequence[Entry]:
    own = profile(rules, character)
    for weapon in _wielded(rules, character, occasion.weapon) if occasion.weapon else ():
        held = sources.hindrances(weapon) if is_handicapped(rules, character) else weapon
        own = of_sources(sources.with_gear(own.sources, held))
    entries = own.on_rolls.get(occasion.roll, ())
    # Wounds stay out of the profile, since the length of the track depends on it.
    is_hurting = (character.wounds or character.tracks) and not own.ignores_wounds
    if is_hurting and _of_condition(rules, WOUNDED, occasion.roll, 1):
        entries = _of_wounds(rules, character, occasion.roll) + entries
    for name in dict.fromkeys(occasion.supposed) if occasion.supposed else ():
        entries += _of_condition(rules, name, occasion.roll, occasion.supposed.count(name))
    if occasion.without and entries:
        entries = _except(entries, occasion.without)
    if occasion.roll == ATTACK and (target := occasion.target):
        theirs = profile(rules, target).on_rolls.get(ATTACKERS, ())
        for phrase, term in theirs and _except(theirs, occasion.target_without):
            entries += (Entry(phrase, copy_with(term, owner=target.id)),)
    return entries and [entry for entry in entries if _fits(entry.phrase, occasion)]


def worst_penalty(rules: Ruleset, character: Character) -> tuple[int, TrackKind | None]:
    """The wound penalty, and the track that it comes from if that is not the wounds' own."""
    worst, cause = rules.health.status(rules, character).penalty, None
    for name, marks in character.tracks.items():
        row = tracks.rows(rules).get(name)
        if row and row.as_wounds and row.is_for(character):
            penalty = rules.health.status(rules, copy_with(character, wounds=marks)).penalty
            if penalty < worst:
                worst, cause = penalty, row
    return worst, cause


def _of_wounds(rules: Ruleset, character: Character, roll: str) -> tuple[Entry, ...]:
    penalty, track = worst_penalty(rules, character)
    entries = _of_condition(rules, WOUNDED, roll, -penalty)
    if not track:
        return entries
    label = f"for {spoken(track.name)}"
    return tuple(
        Entry(e.phrase, copy_with(e.term, label=label, secret=track.secret)) for e in entries
    )


@lru_cache(maxsize=512)
def _of_condition(rules: Ruleset, name: str, roll: str, level: int) -> tuple[Entry, ...]:
    if not level or name not in rules.rows(CONDITIONS):
        return ()
    return of_sources((sources.of_condition(rules, name, level),)).on_rolls.get(roll, ())


def _except(entries: tuple[Entry, ...], ids: tuple[str, ...]) -> tuple[Entry, ...]:
    """A ruling's id is its label, which may happen to be the name of a row."""
    return tuple([e for e in entries if e.term.id not in ids or e.term.source == sources.RULING])


def _fits(phrase: Phrase, occasion: Occasion) -> bool:
    if phrase.using:
        means = occasion.weapon or (UNARMED if occasion.range else "")
        if set(phrase.using).isdisjoint((*occasion.using, means)):
            return False
    elif occasion.incidental:
        return False
    if phrase.against:
        foe = sources.as_foe(occasion.target.id) if occasion.target else ""
        if set(phrase.against).isdisjoint((*occasion.harm, foe)):
            return False
    if phrase.excepting and not set(phrase.excepting).isdisjoint(occasion.harm):
        return False
    if not occasion.is_rolled and phrase.roll != occasion.roll:
        return False
    return not phrase.range or phrase.range == occasion.range
