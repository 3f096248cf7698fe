"""What a victim's nature makes of a wound: its type, the dice to soak it, and what is left."""

from attrs import frozen

from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet
from mushbot.engine.terms import Term
from mushbot.rulesets.revised import creature
from mushbot.rulesets.revised.dice import STANDARD
from mushbot.rulesets.revised.options import OPTIONS

RAW_ARETE_DIFFICULTY = 8

SHIFTER_STAMINA_SOAK = OPTIONS.choice(
    "shifter_stamina_soak",
    ("by-form", "lethal", "mortal"),
    "werewolves",
    "Shifters soak lethal and, outside breed form, aggravated; only lethal; or neither.",
)


@frozen
class Soak:
    kind: str
    dice: tuple[Term, ...]
    """The body's own, without armor."""
    difficulty: int = STANDARD
    halved: bool = False


def of(scene: Scene, who: str, kind: str, *, bullet: bool, silver: bool) -> Soak:
    """A ``bullet`` is an ordinary one, anywhere but in the head."""
    rules, character = scene.rules, scene.character(who)
    template, values = creature.template(rules, character), sheet.traits(rules, character)
    is_changed = template.shifter and not creature.is_natural(rules, character)
    if silver and is_changed:
        return Soak("aggravated", ())
    if template.crossing == "spirit" and character.has("sideways") and values["arete"]:
        difficulty = STANDARD if values["spirit"] else RAW_ARETE_DIFFICULTY
        return Soak(kind, sheet.trait_terms(scene, who, "arete"), difficulty)
    if bullet and template.undead:
        kind = "bashing"
    rule = rules[SHIFTER_STAMINA_SOAK]
    by_stamina = {
        "lethal": template.undead or (template.shifter and rule != "mortal"),
        "aggravated": is_changed and rule == "by-form",
    }
    traits = ["stamina"] * by_stamina.get(kind, True) + ["fortitude"] * bool(values["fortitude"])
    is_halved = template.undead and kind == "bashing"
    return Soak(kind, sheet.trait_terms(scene, who, *traits), halved=is_halved)
