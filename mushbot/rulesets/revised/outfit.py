"""The effects of a character's template, form and gear, with those that other columns imply."""

from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve

from mushbot.engine.effects import sources
from mushbot.engine.rules.effects import Source
from mushbot.engine.rules.phrases import DAMAGE, ROLL, SOAK, Change, Phrase, parse
from mushbot.engine.rules.ruleset import EffectRules, Ruleset
from mushbot.engine.rules.tables import CONDITIONS
from mushbot.engine.state.character import Character
from mushbot.rulesets.common.tags import Tag
from mushbot.rulesets.revised import armor, celerity, creature
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import (
    ARMOR,
    FORMS,
    SHAPED,
    TEMPLATES,
    WEAPONS,
    Armor,
    Form,
    Template,
)

SILVER, BULLETS = "silver", "bullets"
ARMORED, TEETH = "armored", "natural-bite"
"""What a roll uses if it is to count armor's rating, or what a form does to a bite."""
SHIELD = "shield"
"""The id of a rating that must first be got in the way."""
FANGS_DIFFICULTY = 1
BOOSTS = ("boosted", "straining")

SHIFTER_STAMINA_SOAK = OPTIONS.choice(
    "shifter_stamina_soak",
    ("by-form", "lethal", "mortal"),
    "werewolves",
    "Shifters soak lethal and, outside breed form, aggravated; only lethal; or neither.",
)
MORTALS_SOAK_LETHAL = OPTIONS.flag(
    "mortals_soak_lethal", False, "damage", "Anyone's Stamina soaks lethal damage."
)
FRENZY_NUMBS_VAMPIRES = OPTIONS.flag(
    "frenzy_numbs_vampires", True, "vampires", "A frenzied vampire ignores wound penalties."
)
BITE_DIFFICULTY = OPTIONS.choice(
    "bite_difficulty",
    ("by-nature", "flat"),
    "close",
    "A bite is harder for vampires, and harder and weaker in Glabro, or it is not.",
)


def _outfit(rules: Ruleset, character: Character) -> tuple[Source, ...]:
    details = character.details
    suit, weapon = details.get("armor", ""), details.get("weapon", "")
    is_whole = bool(suit and armor.working_suit(rules, character))
    lined = sum([lining.rating for lining in armor.linings(rules, character)])
    if weapon and any(lost.note in ("", weapon) for lost in character.matching("disarmed")):
        weapon = ""
    template, form = creature.template(rules, character), creature.form(rules, character)
    is_changed = template.has(Tag.SHIFTS) and not creature.is_natural(rules, character)
    found = _sources(rules, template.name, form.name, is_changed, suit, is_whole, lined, weapon)
    for held in character.conditions:
        if held.name in BOOSTS:
            found += (_boost(held.note, held.amount),)
        elif held.name == "frenzied" and _is_numbed(rules, template):
            found += (sources.of_condition(rules, "numb", 1),)
    return found + celerity.unspent(rules, character)


@lru_cache(maxsize=1024)
def _sources(
    rules: Ruleset,
    template: str,
    form: str,
    is_changed: bool,
    suit: str,
    is_whole: bool,
    lined: int,
    weapon: str,
) -> tuple[Source, ...]:
    """Ruined armor still gets in the way."""
    nature, shape = rules.rows(TEMPLATES)[template], rules.rows(FORMS)[form]
    found = (
        sources.of_row(rules, TEMPLATES.name, template),
        _toughness(rules, nature, is_changed=is_changed),
        _shape(nature, shape),
        *_teeth(rules, nature, shape),
        sources.of_row(rules, FORMS.name, form) if nature.has(Tag.SHIFTS) else None,
        _hindrance(rules, suit),
        *_protection(rules, rules.rows(ARMOR)[suit] if is_whole else None, lined),
        sources.of_row(rules, ARMOR.name, suit) if is_whole else None,
        sources.of_row(rules, WEAPONS.name, weapon),
    )
    return sources.with_phrases(*found)


def _toughness(rules: Ruleset, template: Template, *, is_changed: bool) -> Source:
    """What their Stamina soaks besides bashing."""
    rule, found = rules[SHIFTER_STAMINA_SOAK], []
    is_tough = template.has(Tag.VAMPIRIC) or (template.has(Tag.SHIFTS) and rule != "mortal")
    if is_tough or rules[MORTALS_SOAK_LETHAL]:
        found.append(parse("soak lethal"))
    if is_changed and rule == "by-form":
        found.append(parse("soak aggravated"))
    return Source(table=TEMPLATES.name, id=template.name, label="", phrases=tuple(found))


def _shape(template: Template, form: Form) -> Source:
    """A roll names only the senses, since a change of rating shows in the rating."""
    amounts = [(sources.rating(name), getattr(form, name)) for name in SHAPED]
    senses = 0 if form.role == creature.HUMAN_FORM else template.senses or form.senses
    amounts.append((parse("roll difficulty -1 with perception"), -senses))
    return sources.implied(FORMS.name, form.name, "keen senses", amounts)


def _teeth(rules: Ruleset, template: Template, form: Form) -> Iterator[Source]:
    harder = FANGS_DIFFICULTY if template.has(Tag.FANGS) else form.bite_difficulty
    dice = form.bite_damage
    if rules[BITE_DIFFICULTY] == "flat":
        harder, dice = 0, max(0, dice)
    to_hit, to_wound = (parse(f"{what} +1 with {TEETH}") for what in ("attack difficulty", DAMAGE))
    yield sources.implied(FORMS.name, form.name, "to bite", [(to_hit, harder)])
    yield sources.implied(FORMS.name, form.name, "for jaws", [(to_wound, dice)])


@lru_cache(maxsize=64)
def _boost(attribute: str, dots: int) -> Source:
    return sources.implied(CONDITIONS.name, "boosted", "blood", [(sources.rating(attribute), dots)])


def _is_numbed(rules: Ruleset, template: Template) -> bool:
    return template.has(Tag.SHIFTS) or (template.has(Tag.VAMPIRIC) and rules[FRENZY_NUMBS_VAMPIRES])


def _hindrance(rules: Ruleset, name: str) -> Source | None:
    suit = rules.rows(ARMOR).get(name)
    if not suit or not suit.penalty:
        return None
    change = Change(rules[armor.PENALTY_MODE])
    amount = -suit.penalty if change is Change.DICE else suit.penalty
    phrase = Phrase(change=change, what=ROLL, amount=amount, using=("dexterity",))
    return Source(table=ARMOR.name, id=name, label="for armor", phrases=(phrase,))


def _protection(rules: Ruleset, suit: Armor | None, lined: int) -> Iterator[Source]:
    passing = () if rules[armor.SOAKS_AGGRAVATED] else ("aggravated",)
    dice = Phrase(change=Change.DICE, what=SOAK, using=(ARMORED,), excepting=passing)
    yield sources.implied(ARMOR.name, ARMOR.name, "Armor", [(dice, lined)])
    if suit:
        if suit.soft and not rules[armor.SOFT_STOPS_BULLETS]:
            dice = evolve(dice, excepting=(*passing, BULLETS))
        name = SHIELD if suit.shield else ARMOR.name
        yield sources.implied(ARMOR.name, name, "Armor", [(dice, suit.rating)])


EFFECT_RULES = EffectRules(
    causes=(SILVER, BULLETS),
    outfit=_outfit,
    set_by_rules=("blood",),
    inert=("engaged", "battered"),
)
