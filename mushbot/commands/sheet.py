"""+sheet"""

from collections.abc import Iterator
from itertools import groupby

from mushbot.engine import conditions, health, pools, sheet
from mushbot.engine.character import Character
from mushbot.engine.command import Call, Commands
from mushbot.engine.events import Block, Page, Pairs, Said
from mushbot.engine.expression import trait_spellings
from mushbot.engine.lookup import choose, choose_word, keyword, number
from mushbot.engine.naming import own_or_granted
from mushbot.engine.refusal import Refusal
from mushbot.engine.ruleset import Detail, Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.tables import TRAITS, Trait
from mushbot.engine.wording import quoted, spoken

LONGEST_DETAIL = 30

COMMANDS = Commands()


@COMMANDS.add("+sheet [<name>]", "See your sheet. Staff can see anyone's.", "+sheet")
def show(scene: Scene, call: Call) -> None:
    character = scene.character(own_or_granted(scene, call.text))
    scene.emit(sheet_page(scene.rules, character), (scene.actor,))


@COMMANDS.add(
    "+sheet/set [<name>/]<trait>=<value>[, ...]",
    "Set traits, armor and the like. Staff can set anyone's.",
    "+sheet/set dexterity=3, brawl=2",
)
def set_traits(scene: Scene, call: Call) -> None:
    head, equals, rest = call.text.partition("=")
    name, _, first = head.rpartition("/")
    who = own_or_granted(scene, name)
    before = scene.character(who)
    items = filter(str.strip, f"{first}{equals}{rest}".split(","))
    changes = [_set_one(scene, who, item) for item in items]
    if not changes:
        raise Refusal("Name a trait to set. Try +sheet/set dexterity=3, brawl=2")
    _fill_new_pools(scene, before)
    for hook in scene.rules.hooks.sheet_changed:
        hook(scene, who, before)
    lead = before.name if who == scene.actor.id else f"{scene.actor.name} sets for {before.name}"
    scene.say(f"{lead}: {', '.join(changes)}.", to=scene.confidants(who))


def sheet_page(rules: Ruleset, character: Character) -> Page:
    blocks = [*_facts(rules, character), health.track(rules, character, "Health")]
    if marked := conditions.visible(rules, character):
        blocks.append(Said(f"Conditions: {', '.join(map(spoken, marked))}."))
    return Page(f"{character.name} ({rules.name})", tuple(blocks))


def _facts(rules: Ruleset, character: Character) -> Iterator[Block]:
    details = [(d.name, sheet.detail(rules, character, d.name)) for d in rules.sheet.details]
    yield Pairs("", tuple((spoken(k).capitalize(), spoken(v)) for k, v in details if v != "none"))
    written, current = sheet.ratings(rules, character), sheet.traits(rules, character)
    sizes, left = rules.sheet.pool_sizes(rules, character), pools.points_left(rules, character)

    def value(trait: Trait) -> str:
        now = current[trait.name]
        if trait.name in left:
            return f"{left[trait.name]}/{sizes[trait.name]}"
        is_altered = not trait.derived and now != written[trait.name]
        return f"{written[trait.name]} ({now})" if is_altered else str(now)

    rows = [
        trait
        for trait in rules.rows(TRAITS).values()
        if current[trait.name] or written[trait.name] or trait.name in left
    ]
    for group, traits in groupby(rows, lambda trait: trait.group):
        yield Pairs(group, tuple((trait.title, value(trait)) for trait in traits))


def _set_one(scene: Scene, who: str, item: str) -> str:
    word, equals, value = (part.strip() for part in item.partition("="))
    if not equals or not value:
        raise Refusal(f"{quoted(word)} needs a value. Try +sheet/set dexterity=3, brawl=2")
    if "/" in word:
        raise Refusal("Name one sheet, at the start: +sheet/set Ann/wits=3, brawl=2")
    known: dict[str, Trait | Detail] = {detail.name: detail for detail in scene.rules.sheet.details}
    known |= trait_spellings(scene.book)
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
