"""Whether the classic tables, as a game has changed them, hold only what the code can play."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import cast

from mushbot.engine.refusal import Refusal, first_that_fits
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.text.parsing import some_of
from mushbot.rulesets.loading import load_tables
from mushbot.rulesets.revised.combat.action_options import ROW_OPTIONS
from mushbot.rulesets.revised.combat.attack import EFFECTS, REQUIREMENTS, VARIANTS
from mushbot.rulesets.revised.rows import ARMOR, FORMS, MOVES, RANGED_USES, WEAPONS, Move

_USES = ("melee", *RANGED_USES)
_RELIES_ON = {
    "struggle": "held",
    "reverse": "held",
    "recover": "disarmed",
    "klaviskar-parry": "attacked",
    "pull-apart": "limbs-held",
    "shift": "other-form",
    "cross": "can-cross",
    "hurl": "thrower-and-thrown",
}
"""Effects that take a requirement for granted."""


def check_tables(rules: Ruleset) -> None:
    weapons = rules.rows(WEAPONS)
    for move in rules.rows(MOVES).values():
        _check_names(rules, move)
        _check_behaviour(move)
    for weapon in weapons.values():
        _require(weapon.name, [weapon.maneuver], _USES)
        _require(weapon.name, [weapon.kind], rules.health.kinds)
        _require(weapon.name, filter(None, [weapon.thrown]), weapons)
    for suit in rules.rows(ARMOR).values():
        _require(suit.name, [suit.book], ("both", "revised", "w20"))
    for form in rules.rows(FORMS).values():
        _require(form.name, filter(None, [form.claws]), rules.health.kinds)


def _check_names(rules: Ruleset, move: Move) -> None:
    flags = [key for key, option in rules.options.items() if isinstance(option.default, bool)]
    alike = [row.name for row in rules.rows(MOVES).values() if row.sequence == move.sequence]
    _require(move.name, [move.sequence], ["attack" if move.targets else "deed"])
    _require(move.name, [move.base], ("strength", "weapon", "none"))
    _require(move.name, (move.attribute, *move.abilities, *move.against), rules.rows(TRAITS))
    for names, known in (
        ((move.lesson,), rules.rows(TRAITS)),
        ((move.armed, move.unarmed), alike),
        ((move.kind,), rules.health.kinds),
        ((move.weapon,), _USES),
        ((move.needs,), flags),
        (move.defenses, ("dodge", "block", "parry")),
        (move.options, ROW_OPTIONS),
    ):
        _require(move.name, filter(None, names), known)
    if move.targets and not move.abilities and not move.before:
        raise Refusal(f"{move.name} needs abilities to roll. Give it one.")
    if move.against and not move.targets:
        raise Refusal(f"{move.name} has no target to roll against. Leave that empty.")


def _check_behaviour(move: Move) -> None:
    """An effect can stand only where the book has it: elsewhere it may lack a target or a hit."""
    for place, names in _places(move):
        _require(move.name, names, _usable(move.sequence, place))
    if not move.targets and len(move.before) != 1:
        raise Refusal(f"{move.name} has no target, so it takes just one effect, in before.")
    for effect in move.before:
        if effect in _RELIES_ON and _RELIES_ON[effect] not in move.requires:
            raise Refusal(f"{effect} needs {_RELIES_ON[effect]} in requires. Keep them together.")


def _places(move: Move) -> Iterator[tuple[str, tuple[str, ...]]]:
    yield "requires", move.requires
    yield "variants", move.variants
    yield "before", move.before
    yield "hit", move.on_hit + move.after_damage
    yield "miss", move.on_miss + move.on_botch


@cache
def _usable(sequence: str, place: str) -> list[str]:
    """Whatever can be required with no target can be with one too."""
    written = {"requires": REQUIREMENTS, "variants": VARIANTS}.get(place, EFFECTS)
    sequences = (sequence, "deed") if place == "requires" else (sequence,)
    peers = (move for move in _shipped() if move.sequence in sequences)
    used = {name for move in peers for name in dict(_places(move))[place]}
    return sorted(name for name in used if name in cast(Collection[str], written))


@cache
def _shipped() -> list[Move]:
    rows = load_tables("mushbot.rulesets.revised", MOVES)[MOVES.name]
    return cast(list[Move], list(rows.values()))


def _require(row: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            cause = f"{row} cannot have {name or 'none'} there."
            hint = f"Try {some_of(list(known))}." if known else "Leave it empty."
            raise Refusal(first_that_fits(f"{cause} {hint}", cause))
