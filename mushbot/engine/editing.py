"""Changing a sheet from typed text, such as ``dex=3, armor=kevlar``."""

from mushbot.engine import pools, sheet
from mushbot.engine.character import Character
from mushbot.engine.expression import trait_spellings
from mushbot.engine.lookup import choose, choose_word, keyword, number
from mushbot.engine.refusal import Refusal
from mushbot.engine.ruleset import Detail, Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.tables import Trait
from mushbot.engine.wording import quoted, spoken

LONGEST_DETAIL = 30


def set_items(scene: Scene, who: str, text: str) -> list[str]:
    """Gives each change in words."""
    before = scene.character(who)
    changes = [_set_one(scene, who, item) for item in filter(str.strip, text.split(","))]
    if not changes:
        raise Refusal("Name a trait to set. Try +sheet/set dexterity=3, brawl=2")
    _fill_new_pools(scene, before)
    for hook in scene.rules.hooks.sheet_changed:
        hook(scene, who, before)
    return changes


def _set_one(scene: Scene, who: str, item: str) -> str:
    word, equals, value = (part.strip() for part in item.partition("="))
    if not equals or not value:
        raise Refusal(f"{quoted(word)} needs a value. Try +sheet/set dexterity=3, brawl=2")
    if "/" in word:
        raise Refusal("Name one sheet, at the start: +sheet/set Ann/wits=3, brawl=2")
    known: dict[str, Trait | Detail] = {detail.name: detail for detail in scene.rules.sheet.details}
    known |= trait_spellings(scene.rules)
    found = choose(word, known, "trait", "+mushbot traits lists them.")
    if isinstance(found, Detail):
        chosen = _detail_value(scene.rules, found, value)
        sheet.set_detail(scene, who, found.name, chosen)
        return f"{spoken(found.name)} {spoken(chosen)}"
    if found.derived:
        raise Refusal(f"{found.title} follows from other traits. Set those instead.")
    rating = number(value, found.title, found.low, found.high)
    scene.update(who, traits={**scene.character(who).traits, found.name: rating})
    return f"{found.title} {rating}"


def _detail_value(rules: Ruleset, detail: Detail, word: str) -> str:
    if keyword(word) in ("none", "0") and detail.default == "none":
        return "none"
    if detail.table:
        return rules.find(detail.table, word, f"+mushbot {detail.table.name} lists them.").name
    if detail.choices:
        return choose_word(word, detail.choices, detail.name)
    if len(word) > LONGEST_DETAIL:
        raise Refusal(f"A {detail.name}'s name has at most {LONGEST_DETAIL} characters.")
    return word


def _fill_new_pools(scene: Scene, before: Character) -> None:
    had = pools.points_left(scene.rules, before)
    drawn_on = scene.character(before.id).pools
    scene.update(before.id, pools={name: left for name, left in drawn_on.items() if name in had})
