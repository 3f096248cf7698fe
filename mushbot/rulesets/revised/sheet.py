"""The classic sheet."""

from mushbot.engine import sheet
from mushbot.engine.character import Character
from mushbot.engine.refusal import Refusal
from mushbot.engine.ruleset import Detail, Ruleset, SheetRules
from mushbot.engine.scene import Scene
from mushbot.engine.tables import TRAITS
from mushbot.rulesets.revised import nature
from mushbot.rulesets.revised.rows import ARMOR, FORMS, TEMPLATES, WEAPONS

JOG_YARDS = 12


def keep_form_fitting(scene: Scene, who: str, before: Character) -> None:
    character = scene.character(who)
    form = character.details.get("form", "none")
    if nature.template(scene.rules, character).shifter:
        sheet.set_detail(scene, who, "form", nature.form(scene.rules, character).name)
    elif form not in ("none", before.details.get("form")):
        raise Refusal("Only a shifter has a form. Add template=garou.")
    elif form != "none":
        sheet.set_detail(scene, who, "form", "none")


def _adjust(rules: Ruleset, character: Character, values: dict[str, int]) -> None:
    values["initiative"] = values["dexterity"] + values["wits"]
    values["speed"] = JOG_YARDS + values["dexterity"]
    for lame in character.matching("crippled")[:1]:  # its amount is the quarters of speed left
        values["speed"] = values["speed"] * lame.amount // 4


def _pool_sizes(rules: Ruleset, character: Character) -> dict[str, int]:
    rows = rules.rows(TRAITS).values()
    return {row.name: character.traits.get(row.name, 0) for row in rows if row.group == "Pools"}


SHEET = SheetRules(
    details=(
        Detail("template", table=TEMPLATES, default="mortal"),
        Detail("breed", choices=tuple(nature.BREED_FORMS)),
        Detail("form", table=FORMS),
        Detail("pack"),
        Detail("armor", table=ARMOR),
        Detail("weapon", table=WEAPONS),
    ),
    adjust=_adjust,
    pool_sizes=_pool_sizes,
)
