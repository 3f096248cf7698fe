"""A whole sheet as named texts, the form in which it comes from a file or a game and goes out.

The names are those of traits, details and types of damage, ``<pool>-left``, ``<pool>-spent``,
``<track>-<type of damage>`` and those below. An empty text puts a trait or a detail back to
its default.
"""

from collections.abc import Mapping

from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import CONDITIONS, TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import (
    conditions,
    editing,
    health,
    known_powers,
    own_gear,
    pools,
    sheet,
    specialties,
    track_values,
)
from mushbot.engine.sheets.locks import require_unlinked
from mushbot.engine.sheets.sheet import find_trait
from mushbot.engine.state.character import Character, Condition
from mushbot.engine.text.parsing import parse_flag, parse_number
from mushbot.engine.values import copy_with

Values = Mapping[str, str]

SPECIALTIES, LASTING, DEAD, LOCKED = "specialties", "conditions", "dead", "locked"
POWERS = known_powers.POWERS
LEFT, SPENT = "-left", "-spent"
GEAR = "personal-gear"
NONE = "none"

_MOST = 999


def written_names(rules: Ruleset) -> list[str]:
    """What ``+sheet/set`` writes, as against what play does. Details first: traits follow them."""
    traits = (name for name, trait in rules.rows(TRAITS).items() if not trait.derived)
    listed = [POWERS] if known_powers.is_named(rules, POWERS) else []
    return [*sheet.open_details(rules), *traits, SPECIALTIES, *listed]


def all_names(rules: Ruleset) -> list[str]:
    points = (pool + suffix for pool in rules.pool_names() for suffix in (LEFT, SPENT))
    marks = (*rules.health.kinds, *track_values.names(rules))
    return [*written_names(rules), *points, *marks, GEAR, LASTING, DEAD, LOCKED]


def values_of(rules: Ruleset, character: Character) -> dict[str, str]:
    values = {name: sheet.detail(rules, character, name) for name in sheet.open_details(rules)}
    unrated = set(rules.pool_names()) - set(character.traits)
    for name, rating in sheet.ratings(rules, character).items():
        if not rules.rows(TRAITS)[name].derived and name not in unrated:
            values[name] = str(rating)
    held = [(t, name) for t in rules.rows(TRAITS) for name in character.specialties.get(t, ())]
    values[SPECIALTIES] = "; ".join(map(".".join, held)) or NONE
    if POWERS in written_names(rules) and POWERS not in values:
        values[POWERS] = "; ".join(character.powers) or NONE
    values |= {pool + LEFT: str(n) for pool, n in pools.points_left(rules, character).items()}
    values |= {kind: str(character.wounds.get(kind, 0)) for kind in rules.health.kinds}
    values |= track_values.values_of(rules, character)
    lasting = (f"{c.name}:{c.amount}:{c.note}" for c in _lasting(rules, character))
    values[LASTING] = (
        "; ".join(text.removesuffix(":").removesuffix(":0") for text in lasting) or NONE
    )
    values[GEAR] = own_gear.as_text(character)
    flags = {DEAD: character.dead, LOCKED: character.locked}
    return values | {name: "yes" if is_set else "no" for name, is_set in flags.items()}


def without_unused(rules: Ruleset, sheets: list[dict[str, str]]) -> list[dict[str, str]]:
    """Leaves out the hundreds of stock traits and words that none of the sheets has."""
    blank = values_of(rules, Character(id="", family=rules.family, name=""))
    used = {name for one in sheets for name, value in one.items() if value != blank.get(name)}
    unused = {*sheet.later_names(rules), *track_values.names(rules), GEAR} - used
    return [{name: value for name, value in one.items() if name not in unused} for one in sheets]


def fill_in(scene: Scene, who: str, values: Values) -> None:
    """Changes only what is named, by the same checks as ``+sheet/set``."""
    before, kinds = scene.character(who), scene.rules.health.kinds
    wounds = {k: parse_number(values[k], k.title(), 0, _MOST) for k in kinds if k in values}
    if wounds:
        scene.update(who, wounds={})  # the old ones might not fit the new Health
    _write(scene, who, values)
    # A new template brings starting values, which may cover ones that seemed to need no change.
    _write(scene, who, {k: v for k, v in values.items() if k in scene.character(who).traits})
    if values.get(SPECIALTIES) not in (None, values_of(scene.rules, before)[SPECIALTIES]):
        _set_specialties(scene, who, values[SPECIALTIES])
    if GEAR in values:
        own_gear.set_from_text(scene, who, values[GEAR])
    _set_points(scene, who, values)
    if wounds:
        _set_wounds(scene, before, {**before.wounds, **wounds})
    if LASTING in values:
        _set_conditions(scene, who, values[LASTING])
    track_values.fill_in(scene, who, values)
    flags = {name: parse_flag(name, values[name]) for name in (DEAD, LOCKED) if name in values}
    now = scene.character(who)
    scene.update(who, dead=flags.get(DEAD, now.dead), locked=flags.get(LOCKED, now.locked))


def fill_in_what_fits(scene: Scene, who: str, values: Values) -> dict[str, str]:
    """Gives the reason for each value that was left out."""
    if not _attempt(scene, who, values):
        return {}
    pending = {name: "" for name in all_names(scene.rules) if name in values}
    while True:  # one may fit only after another, as a sixth dot does after Primal Urge
        tried = {name: _attempt(scene, who, {name: values[name]}) for name in pending}
        failed = {name: why for name, why in tried.items() if why}
        if len(failed) == len(pending):
            return failed
        pending = failed


def _attempt(scene: Scene, who: str, values: Values) -> str:
    try:
        with scene.all_or_nothing():
            fill_in(scene, who, values)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _write(scene: Scene, who: str, values: Values) -> None:
    rules, pairs = scene.rules, []
    now = values_of(rules, scene.character(who))
    for name in written_names(rules):
        value, trait = values.get(name), rules.rows(TRAITS).get(name)
        if value is not None and name != SPECIALTIES and value != now.get(name):
            means_none = trait and value == str(trait.default) and trait.default < trait.low
            pairs.append((name, "" if means_none else value))
    if pairs:
        editing.set_pairs(scene, who, pairs)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(";") if item.strip().lower() not in ("", NONE)]


def _set_specialties(scene: Scene, who: str, text: str) -> None:
    require_unlinked(scene, who, SPECIALTIES)
    scene.update(who, specialties={})
    for item in _items(text):
        trait, _, name = item.partition(".")
        specialties.add(scene, who, find_trait(scene, trait), name)


def _set_points(scene: Scene, who: str, values: Values) -> None:
    for pool, size in scene.rules.sheet.pool_sizes(scene.rules, scene.character(who)).items():
        if pool + LEFT in values:
            editing.set_left(scene, who, pool, values[pool + LEFT])
        elif pool + SPENT in values:
            spent = parse_number(values[pool + SPENT], f"{pool.title()} spent", 0, size)
            editing.set_left(scene, who, pool, str(size - spent))


def _set_wounds(scene: Scene, before: Character, wounds: Mapping[str, int]) -> None:
    rules, character = scene.rules, scene.character(before.id)
    wounds = {kind: levels for kind, levels in wounds.items() if levels}
    for kind in reversed(rules.health.kinds):
        if kind in wounds:
            character = rules.health.hurt(rules, character, kind, wounds[kind])
    if character.wounds != wounds:
        boxes = rules.health.boxes(rules, character)
        raise Refusal(f"{sum(wounds.values())} wounds do not fit {boxes} boxes. Give fewer.")
    scene.save(character)
    for hook in rules.hooks.healed if health.marked(character) < health.marked(before) else ():
        hook(scene, before.id)


def _set_conditions(scene: Scene, who: str, text: str) -> None:
    character = scene.character(who)
    old, new = _lasting(scene.rules, character), []
    for item in _items(text):
        word, amount, note = [*item.split(":", 2), "", ""][:3]
        name = conditions.find_visible(scene.rules, word)
        new.append(Condition(name, parse_number(amount or "0", name, 0, _MOST), note=note))
    if new != old:
        others = [found for found in character.conditions if found not in old]
        scene.save(copy_with(character, conditions=(*others, *dict.fromkeys(new))))


def _lasting(rules: Ruleset, character: Character) -> list[Condition]:
    """Those that depend on no fight, clock or other character."""
    kinds = rules.rows(CONDITIONS)
    return [
        found
        for found in character.conditions
        if found.name in kinds
        and not (kinds[found.name].hidden or found.expiry or found.deadline or found.source)
    ]
