"""A game's attributes: plain ones, and the layouts of SGP and GMCCG."""

import re

from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.sheets import sheet_values
from mushbot.sheetfiles.filed import Filed
from mushbot.sheetfiles.vocabulary import DBREF, ID, NAME, RULESET, clean, meaning

OWN_PREFIX = "_MUSHBOT."

_GMCCG = re.compile(
    r"_(?:ATTRIBUTE|SKILL|ADVANTAGE|MERIT|RENOWN|DISCIPLINE|BIO|HEALTH)\.(.+)", re.IGNORECASE
)
_LAID_OUT = re.compile(r"_\w+\.|STATLIST-|STRING-|LIST-", re.IGNORECASE)
_BASE_AND_OFFSET = re.compile(r"(derived|-?[0-9]{1,9})(?:\.([+-]?[0-9]{1,9})?)?", re.IGNORECASE)
_PLAIN_PREFIX = re.compile(r"_?(?:stats?|attr(?:ibute)?s?|skills?|ability|string|list)[-_.`]", re.I)
# A game may use these names for anything, and the holder may have set them.
_NEVER_ATTRIBUTES = (
    NAME,
    ID,
    DBREF,
    RULESET,
    sheet_values.LOCKED,
    sheet_values.DEAD,
    sheet_values.LASTING,
)
_GENERATION_WITH_NO_DOTS = 13
_SGP_RACES = {"shifter": "garou", "mortal+": "mortal"}


def is_of_a_layout(name: str) -> bool:
    """Whether SGP or GMCCG would call an attribute that."""
    return bool(_LAID_OUT.match(name))


def take_attributes(filed: Filed, attributes: list[tuple[str, str, str]]) -> None:
    """Each is a name, a value and a place."""
    cleaned = [(clean(name), clean(value), place) for name, value, place in attributes]
    held = {name.upper(): value for name, value, _ in cleaned}
    for name, value, place in cleaned:
        if not value or name.upper().startswith(OWN_PREFIX):
            continue
        if name.upper().startswith("STATLIST-"):
            _take_sgp_list(filed, name.upper(), value, place)
        elif name.upper() == "STRING-RACE":
            _take_sgp_race(filed, value, held.get("STRING-TYPE", ""), place)
        elif grouped := _GMCCG.fullmatch(name):
            _take_gmccg(filed, name, grouped[1], value, place, f"{name.upper()}_MAXIMUM" in held)
        else:
            word = name[prefix.end() :] if (prefix := _PLAIN_PREFIX.match(name)) else name
            _take_known(filed, name, word, value, place)


def _take_known(filed: Filed, name: str, word: str, value: str, place: str) -> None:
    """It may also be a specialty, as in ``BRAWL.CLAWS``."""
    known = meaning(filed.rules, word)
    is_specialty = meaning(filed.rules, word.partition(".")[0]) and value in ("0", "1")
    if known in _NEVER_ATTRIBUTES or not (known or is_specialty):
        filed.skip(name, place)
    else:
        filed.take(word if known else word.replace("_", " ").title(), value, place)


def _take_sgp_list(filed: Filed, name: str, value: str, place: str) -> None:
    """``strength:2:2|wits:4:3`` is name, permanent and temporary."""
    for item in filter(str.strip, value.split("|")):
        word, *numbers = item.split(":")
        known = meaning(filed.rules, word)
        if len(numbers) not in (1, 2) or known in (None, *_NEVER_ATTRIBUTES):
            filed.skip(f"{word if len(numbers) in (1, 2) else item} in {name}", place)
        elif known == "generation" and name.endswith("BACKGROUNDS") and numbers[0] in set("012345"):
            filed.take(word, str(_GENERATION_WITH_NO_DOTS - int(numbers[0])), place)
        else:
            filed.take_rated(word, numbers[0], "".join(numbers[1:]), place)


def _take_sgp_race(filed: Filed, race: str, kind: str, place: str) -> None:
    """SGP names a shifter's or a ghoul's kind apart."""
    if race.lower() == "shifter" and kind:
        race = kind
    filed.take("template", _SGP_RACES.get(race.lower(), race), place)


def _take_gmccg(
    filed: Filed, name: str, word: str, value: str, place: str, has_maximum: bool
) -> None:
    """The dot in ``3.-1`` parts a base from an offset, and a third part is a specialty."""
    trait, _, specialty = word.partition(".")
    known, rated = meaning(filed.rules, trait), _BASE_AND_OFFSET.fullmatch(value)
    if specialty and known in filed.rules.rows(TRAITS) and name.upper().startswith("_SKILL"):
        named = f"{known}.{specialty.replace('_', ' ').title()}"
        filed.take(sheet_values.SPECIALTIES, named if value != "0" else sheet_values.NONE, place)
    elif specialty or not known or not rated:
        _take_known(filed, name, word, value, place)
    else:
        base, offset = rated[1].lower(), int(rated[2] or 0)
        is_pool = known in sheet_values.pool_names(filed.rules)
        if is_pool and not trait.upper().endswith("_MAXIMUM"):
            _take_gmccg_points(filed, known, base, offset, place, has_maximum)
        elif base != "derived":
            _take_known(filed, name, word, str(int(base) + offset), place)
        elif offset:
            filed.skip(f"{name}'s offset of {offset}; the bot works that out itself", place)


def _take_gmccg_points(
    filed: Filed, pool: str, base: str, offset: int, place: str, has_maximum: bool
) -> None:
    if base == "derived":
        filed.put(pool + sheet_values.SPENT, str(-offset), place)
        return
    if not has_maximum:
        filed.take(pool, base, place)
    filed.put(pool + sheet_values.LEFT, str(int(base) + offset), place)
