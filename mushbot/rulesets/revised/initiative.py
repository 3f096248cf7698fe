"""Classic initiative: one d10 plus Dexterity and Wits."""

from mushbot.engine.combat.initiative import roll_one_die
from mushbot.engine.rolls import Roll
from mushbot.engine.rules.ruleset import InitiativeRules, Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet
from mushbot.engine.state.character import Character
from mushbot.engine.terms import Term
from mushbot.rulesets.revised.action_modifiers import wound_penalty
from mushbot.rulesets.revised.options import OPTIONS

WOUNDS_AFFECT_INITIATIVE = OPTIONS.flag(
    "wounds_affect_initiative", False, "turns", "The wound penalty comes off initiative."
)


def _roll(scene: Scene, who: str, terms: tuple[Term, ...]) -> tuple[Roll, int]:
    if scene.rules[WOUNDS_AFFECT_INITIATIVE]:
        terms += (wound_penalty(scene, who),)
    return roll_one_die(scene, who, 10, terms)


def _rating(rules: Ruleset, character: Character) -> int:
    return sheet.traits(rules, character)["initiative"]


INITIATIVE = InitiativeRules(traits=("dexterity", "wits"), roll=_roll, rating=_rating)
