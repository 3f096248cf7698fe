"""Willpower and Humanity as tracks: what they roll, what is spent, and what a full one does."""

from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.tracks import TRACKS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import health, pools, sheet, tracks
from mushbot.engine.terms import Term
from mushbot.engine.values import copy_with
from mushbot.rulesets.v5.options import OPTIONS

TRACKERS = frozenset({"willpower", "humanity", "health"})
"""A pool with one of these takes no Hunger dice, surge or reroll."""
HUMANITY_BOXES = 10

WILLPOWER_DAMAGE = OPTIONS.flag(
    "willpower_damage",
    False,
    "health",
    "Social pressure damages Willpower. A full track impairs, and a reroll then aggravates a box.",
)


def as_rolled(scene: Scene, who: str, term: Term) -> Term:
    """Willpower and Health roll only their undamaged boxes."""
    if not term.rating or term.id not in ("willpower", "health"):
        return term
    left = pools.points_in(scene, who, "willpower")
    if term.id == "health":
        left = max(0, abs(term.value) - health.marked(scene.character(who)))
    return copy_with(term, value=-left if term.value < 0 else left)


def has_willpower(scene: Scene, who: str) -> bool:
    if scene.rules[WILLPOWER_DAMAGE]:
        return pools.ceiling(scene.rules, scene.character(who), "willpower") > 0
    return pools.points_in(scene, who, "willpower") > 0


def require_willpower(scene: Scene, who: str) -> None:
    if not has_willpower(scene, who):
        raise Refusal(f"{scene.name(who)} has no Willpower left for a reroll. See +gain.")


def spend_willpower(scene: Scene, who: str) -> None:
    if pools.points_in(scene, who, "willpower"):
        pools.spend(scene, who, "willpower")
    else:
        damage_willpower(scene, who, "superficial", 1)


def damage_willpower(scene: Scene, who: str, kind: str, levels: int) -> None:
    row = scene.rules.rows(TRACKS)["willpower"]
    if levels > 0 and row in tracks.of(scene.rules, scene.character(who)):
        tracks.mark(scene, who, row, kind, levels)


def clear_humanity(scene: Scene, who: str) -> int:
    """The boxes that hold neither Humanity nor a Stain. Below 0, they are degenerating."""
    return HUMANITY_BOXES - sheet.trait(scene, who, "humanity") - sheet.trait(scene, who, "stains")


def impairment_of_mind(scene: Scene, who: str) -> tuple[str, ...]:
    """The condition that they count as having, if any."""
    if clear_humanity(scene, who) < 0:
        return ("degenerating",)
    is_spent = scene.rules[WILLPOWER_DAMAGE] and not pools.points_in(scene, who, "willpower")
    return ("will-spent",) * is_spent
