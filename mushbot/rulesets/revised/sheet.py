"""The classic sheet."""

from mushbot.engine.character import Character
from mushbot.engine.ruleset import Detail, Ruleset, SheetRules
from mushbot.engine.tables import TRAITS
from mushbot.rulesets.revised.rows import ARMOR, WEAPONS


def _adjust(rules: Ruleset, character: Character, values: dict[str, int]) -> None:
    values["initiative"] = values["dexterity"] + values["wits"]


def _pool_sizes(rules: Ruleset, character: Character) -> dict[str, int]:
    rows = rules.rows(TRAITS).values()
    return {row.name: character.traits.get(row.name, 0) for row in rows if row.group == "Pools"}


SHEET = SheetRules(
    details=(
        Detail("template", choices=("mortal",), default="mortal"),
        Detail("armor", table=ARMOR),
        Detail("weapon", table=WEAPONS),
    ),
    adjust=_adjust,
    pool_sizes=_pool_sizes,
)
