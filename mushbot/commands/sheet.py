"""+sheet"""

from collections.abc import Iterator
from itertools import groupby

from mushbot.engine import conditions, health, pools, sheet
from mushbot.engine.character import Character
from mushbot.engine.command import Call, Commands
from mushbot.engine.editing import set_items
from mushbot.engine.events import Block, Page, Pairs, Said
from mushbot.engine.naming import own_or_granted
from mushbot.engine.ruleset import Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.tables import TRAITS, Trait
from mushbot.engine.wording import spoken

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
    changes = set_items(scene, who, f"{first}{equals}{rest}")
    name = scene.name(who)
    lead = name if who == scene.actor.id else f"{scene.actor.name} sets for {name}"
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
