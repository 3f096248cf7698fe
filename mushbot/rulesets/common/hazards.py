"""What a victim's nature makes of a hazard."""

from typing import Annotated

from attrs import evolve, frozen

from mushbot.engine.rules import harm
from mushbot.engine.rules.harm import Harm
from mushbot.engine.rules.holds import Word
from mushbot.engine.rules.tables import Table
from mushbot.engine.scene import Scene
from mushbot.engine.terms import Term, counting, explain, total
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.levels import as_cause
from mushbot.rulesets.common.tags import Tag, has_tag

_TAGS = Word(tuple(tag.value for tag in Tag))


@frozen(kw_only=True)
class Hazard(harm.Hazard):
    bane_of: Annotated[tuple[str, ...], _TAGS] = ()
    """To a template with one of these tags it does the worst type of damage."""
    spares_others: bool = False


HAZARDS = Table(harm.HAZARDS.name, Hazard)


def as_felt(scene: Scene, blow: Harm) -> Harm | None:
    """None, once the room has been told, if it does nothing to them."""
    hazard, victim = blow.hazard, scene.character(blow.victim)
    if not isinstance(hazard, Hazard):
        return blow
    if any(has_tag(scene.rules, victim, Tag(tag)) for tag in hazard.bane_of):
        return evolve(blow, kind=scene.rules.health.kinds[-1])
    if hazard.spares_others:
        scene.say(f"{victim.name} takes no damage.")
        return None
    return blow


def after_soak(scene: Scene, blow: Harm, stopped: tuple[Term, ...]) -> tuple[int, str]:
    """Where soak is a flat number: the levels left, and their working for ``health.harm``."""
    if not (blow.is_soaked and total(stopped)):
        return blow.levels, ""
    terms = counting((Term(blow.levels), *stopped))
    return total(terms), as_cause(scene, blow.victim, explain(terms), terms)


def with_armor_share(blow: Harm, stopped: tuple[Term, ...]) -> tuple[Term, ...]:
    """``stopped`` is what comes off the damage, of which armor may count only in part."""
    return tuple(
        copy_with(term, value=-blow.of_armor(-term.value)) if term.source == "armor" else term
        for term in stopped
    )
