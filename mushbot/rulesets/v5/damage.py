"""From a blow and its margin, through armor, to a wound."""

from math import ceil

from attrs import frozen

from mushbot.engine.scene import Scene
from mushbot.engine.sheets import gear, health
from mushbot.engine.terms import Term, counting, explain, total
from mushbot.engine.text.wording import spoken
from mushbot.rulesets.v5.options import OPTIONS
from mushbot.rulesets.v5.rows import ARMOR, Move, Weapon
from mushbot.rulesets.v5.sheet import is_vampire

ARMOR_MODE = OPTIONS.choice(
    "armor_mode",
    ("reduce", "difficulty", "soak"),
    "damage",
    "Armor takes its rating off damage, adds it to the difficulty, or soaks last of all.",
)
ARMOR_SOAK = OPTIONS.number(
    "armor_soak", 0, (0, 10), "damage", "What any armor soaks in the soak mode. 0: its rating."
)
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
    move: Move
    weapon: Weapon | None
    margin: int
    extra: int = 0
    aggravated: bool = False


def armor_difficulty(scene: Scene, who: str) -> Term:
    return Term(_armor(scene, who, "difficulty"), "for armor")


def land(scene: Scene, victim: str, blow: Blow) -> None:
    means, kind = blow.weapon or blow.move, _kind(scene, victim, blow)
    terms = (
        Term(means.damage, spoken(means.name), rating=True),
        Term(blow.extra, "extra"),
        Term(blow.margin, "margin"),
    )
    levels, working = total(terms), explain(counting(terms))
    if levels < scene.rules[MINIMUM_DAMAGE]:
        levels = scene.rules[MINIMUM_DAMAGE]
        working += f", raised to {levels}"
    if stopped := _armor(scene, victim, "reduce"):
        levels, working = levels - stopped, f"{working} - {stopped} armor"
    if kind == "superficial" and scene.rules[HALVE_SUPERFICIAL]:
        levels, working = ceil(levels / 2), f"{working}, halved"
    if rating := _armor(scene, victim, "soak"):
        soaked = scene.rules[ARMOR_SOAK] or rating
        levels, working = levels - soaked, f"{working}, {soaked} soaked"
    if levels > 0:
        health.harm(scene, victim, kind, levels, f" ({working})")
    else:
        scene.say(f"{scene.name(victim)} takes no damage ({working}).")


def _armor(scene: Scene, who: str, mode: str) -> int:
    """Its rating, if armor works in that way here."""
    armor = gear.worn(scene.rules, scene.character(who), ARMOR)
    return armor.rating if armor and scene.rules[ARMOR_MODE] == mode else 0


def _kind(scene: Scene, victim: str, blow: Blow) -> str:
    pierces = blow.weapon and blow.weapon.piercing and scene.rules[WEAPONS_AGGRAVATE_MORTALS]
    if blow.aggravated or (pierces and not is_vampire(scene, victim)):
        return "aggravated"
    return (blow.weapon or blow.move).kind
