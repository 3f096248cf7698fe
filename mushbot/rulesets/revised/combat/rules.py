"""Classic combat put together, and the check that its tables name only what exists."""

from collections.abc import Collection, Iterable

from mushbot.engine.lookup import some_of
from mushbot.engine.refusal import Refusal
from mushbot.engine.ruleset import CombatRules, Ruleset
from mushbot.engine.tables import TRAITS
from mushbot.rulesets.revised.combat import (  # noqa: F401 (some only register their effects)
    body,
    defense,
    grappling,
    planning,
    steps,
    tactics,
    takedowns,
    tricks,
)
from mushbot.rulesets.revised.combat.attack import EFFECTS, REQUIREMENTS, VARIANTS
from mushbot.rulesets.revised.rows import ARMOR, MOVES, RANGED_USES, WEAPONS, Move

COMBAT = CombatRules(
    plan=planning.plan,
    sequences=steps.SEQUENCES,
    options=planning.ACTION_OPTIONS,
    answers=defense.ANSWERS,
    answer_options=planning.ANSWER_OPTIONS,
)
_USES = ("melee", *RANGED_USES)


def check_tables(rules: Ruleset) -> None:
    weapons = rules.rows(WEAPONS)
    for move in rules.rows(MOVES).values():
        _check_move(rules, move)
    for weapon in weapons.values():
        _require(weapon.name, [weapon.maneuver], _USES)
        _require(weapon.name, [weapon.kind], rules.health.kinds)
        _require(weapon.name, filter(None, [weapon.thrown]), weapons)
    for suit in rules.rows(ARMOR).values():
        _require(suit.name, [suit.book], ("both", "revised", "w20"))


def _check_move(rules: Ruleset, move: Move) -> None:
    effects = move.before + move.on_hit + move.after_damage + move.on_miss + move.on_botch
    traits = (move.attribute, *move.abilities, *move.against, move.lesson)
    flags = [key for key, option in rules.options.items() if isinstance(option.default, bool)]
    for names, known in (
        (effects, EFFECTS),
        (move.requires, REQUIREMENTS),
        (move.variants, VARIANTS),
        (traits, rules.rows(TRAITS)),
        ((move.armed, move.unarmed), rules.rows(MOVES)),
        ((move.kind,), rules.health.kinds),
        ((move.weapon,), _USES),
        ((move.needs,), flags),
        (move.defenses, ("dodge", "block", "parry")),
    ):
        _require(move.name, filter(None, names), known)
    _require(move.name, [move.base], ("strength", "weapon", "none"))
    _require(move.name, [move.sequence], ["attack" if move.targets else "deed"])
    if move.targets and not move.abilities and not move.before:
        raise Refusal(f"{move.name} needs abilities to roll.")


def _require(row: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise Refusal(f"{row} cannot have {name}. Try {some_of(list(known))}.")
