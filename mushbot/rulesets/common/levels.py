"""Damage and soak as flat numbers, for the rulesets that roll neither."""

from collections.abc import Sequence
from math import ceil

from mushbot.engine.effects.profile import profile
from mushbot.engine.effects.query import NO_MODIFIERS, Modifiers, Occasion, may_soak, modifiers
from mushbot.engine.events import Tone
from mushbot.engine.rules.phrases import SOAK
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet
from mushbot.engine.terms import Term, secret_among, total
from mushbot.engine.values import copy_with


def soak_of(scene: Scene, who: str, harm: tuple[str, ...], range: str = "") -> Modifiers:
    """Their ``soak`` phrases. Stamina is the first of the dice if one of them lets it soak."""
    rules, character = scene.rules, scene.character(who)
    if SOAK not in profile(rules, character).on_rolls:
        return NO_MODIFIERS
    occasion = Occasion(SOAK, ("stamina",), harm=harm, range=range)
    if not any(may_soak(rules, character, occasion, word) for word in harm):
        return modifiers(rules, character, copy_with(occasion, using=()))
    found = modifiers(rules, character, occasion)
    stamina = Term(sheet.trait(scene, who, "stamina"), "Stamina")
    return copy_with(found, dice=(stamina, *found.dice))


def soaked(scene: Scene, who: str, harm: tuple[str, ...], range: str = "") -> tuple[Term, ...]:
    """The levels that come off a wound. Stamina stops half its dots, as dice would on average."""
    terms = [
        term if term.source else copy_with(term, value=ceil(term.value / 2))
        for term in soak_of(scene, who, harm, range).as_bonus
    ]
    return opposing(who, terms) if total(terms) > 0 else ()


def set_apart(scene: Scene, who: str, word: str, harm: tuple[str, ...] = ()) -> tuple[Term, ...]:
    """Soak that has its own place in a sum, as armor may. Its phrases are "with" that word."""
    occasion = Occasion(SOAK, (word,), harm=harm, incidental=True)
    return modifiers(scene.rules, scene.character(who), occasion).dice


def opposing(who: str, terms: Sequence[Term]) -> tuple[Term, ...]:
    """A target's terms, as they count in the attacker's sum."""
    return tuple([copy_with(term, value=-term.value, rating=False, owner=who) for term in terms])


def as_cause(scene: Scene, attacker: str, working: str, terms: Sequence[Term]) -> str:
    """What follows "takes 2 lethal". A sum with a secret term is told apart, to those in on it."""
    whose = {term.owner or attacker for term in secret_among(terms)}
    if not whose:
        return f" ({working})"
    if readers := scene.owners_of_all(sorted(whose)):
        scene.say(f"The damage is {working}.", Tone.WORKING, readers)
    return ""
