"""What a character is, and what shape they are in."""

from mushbot.engine.character import Character
from mushbot.engine.ruleset import Ruleset
from mushbot.rulesets.revised.rows import FORMS, TEMPLATES, Form, Template

HUMAN_FORM = "homid"
BREED_FORMS = {"homid": "homid", "metis": "crinos", "lupus": "lupus"}


def template(rules: Ruleset, character: Character) -> Template:
    rows = rules.rows(TEMPLATES)
    return rows.get(character.details.get("template", ""), rows["mortal"])


def form(rules: Ruleset, character: Character) -> Form:
    """Those who cannot shift have the human one."""
    rows = rules.rows(FORMS)
    name = character.details.get("form", "") if template(rules, character).shifter else ""
    return rows.get(name, rows[HUMAN_FORM])


def breed(character: Character) -> str:
    named = character.details.get("breed", "")
    return named if named in BREED_FORMS else "homid"


def is_natural(rules: Ruleset, character: Character) -> bool:
    """Whether a shifter is, for now, an ordinary human or wolf. A metis never is."""
    born = breed(character)
    return born != "metis" and form(rules, character).name == BREED_FORMS[born]


def is_human(rules: Ruleset, character: Character) -> bool:
    kind = template(rules, character)
    return not (kind.shifter or kind.undead)
