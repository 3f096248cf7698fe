"""From a blow and its margin, through armor, to a wound."""

from math import ceil

from attrs import frozen

from mushbot.engine.effects.query import Occasion, damage_type, modifiers
from mushbot.engine.rules.phrases import CLOSE, DAMAGE, RANGED
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import health
from mushbot.engine.terms import Term, counting, explain, total, with_automatic
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.levels import as_cause, set_apart, soaked
from mushbot.rulesets.v5.options import OPTIONS
from mushbot.rulesets.v5.outfit import LAST
from mushbot.rulesets.v5.rows import Move, Weapon
from mushbot.rulesets.v5.sheet import is_vampire

MINIMUM_DAMAGE = OPTIONS.number(
    "minimum_damage", 0, (0, 10), "damage", "The least damage of a hit, before armor."
)
HALVE_SUPERFICIAL = OPTIONS.flag(
    "halve_superficial", False, "damage", "Superficial damage from a hit is halved, rounding up."
)
WEAPONS_AGGRAVATE_MORTALS = OPTIONS.flag(
    "weapons_aggravate_mortals",
    False,
    "damage",
    "Blades and bullets deal aggravated damage to anyone but a vampire.",
)


@frozen(kw_only=True)
class Blow:
    attacker: str
    victim: str
    move: Move
    weapon: Weapon | None
    margin: int = 0
    extra: int = 0
    aggravated: bool = False
    typed: Term | None = None
    typed_kind: str = ""
    """These two take the place of the weapon's."""


def occasion_of(scene: Scene, blow: Blow) -> Occasion:
    """What its damage is to effects. Its harm is the type that it does, if it wounds at all."""
    move, weapon = blow.move, blow.weapon
    range = RANGED if weapon and weapon.maneuver == "shoot" else CLOSE
    occasion = Occasion(DAMAGE, (move.name, *move.pool), weapon.name if weapon else "", range=range)
    if move.sequence != "attack":
        return occasion
    usual, attacker = _kind(scene, blow), scene.character(blow.attacker)
    kind = damage_type(scene.rules, attacker, copy_with(occasion, harm=(usual,)), usual)
    return copy_with(occasion, harm=(kind,))


def land(scene: Scene, blow: Blow) -> None:
    rules, victim, means = scene.rules, blow.victim, blow.weapon or blow.move
    occasion = occasion_of(scene, blow)
    terms = (
        blow.typed or Term(means.damage, spoken(means.name), rating=True),
        Term(blow.extra, "extra"),
        *modifiers(rules, scene.character(blow.attacker), occasion).as_bonus,
        Term(blow.margin, "margin"),
    )
    levels, working = max(0, total(terms)), explain(counting(terms))
    if levels < rules[MINIMUM_DAMAGE]:
        levels = rules[MINIMUM_DAMAGE]
        working += f", raised to {levels}"
    stopped = soaked(scene, victim, occasion.harm, occasion.range)
    if stopped:
        levels, working = levels + total(stopped), with_automatic(working, stopped)
    (kind,) = occasion.harm
    if kind == "superficial" and rules[HALVE_SUPERFICIAL]:
        levels, working = ceil(levels / 2), f"{working}, halved"
    if last := total(set_apart(scene, victim, LAST)):
        levels, working = levels - last, f"{working}, {last} soaked"
    cause = as_cause(scene, blow.attacker, working, terms + stopped)
    if levels > 0:
        health.harm(scene, victim, kind, levels, cause)
    else:
        scene.say(f"{scene.name(victim)} takes no damage{cause}.")


def _kind(scene: Scene, blow: Blow) -> str:
    pierces = blow.weapon and blow.weapon.piercing and scene.rules[WEAPONS_AGGRAVATE_MORTALS]
    if blow.aggravated or (pierces and not is_vampire(scene, blow.victim)):
        return "aggravated"
    return blow.typed_kind or (blow.weapon or blow.move).kind
