"""+sheet"""

from collections.abc import Iterator

from mushbot.engine.events import Block, Page, Pairs, Said
from mushbot.engine.names import find_sheet, names_in
from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import TRAITS, Trait
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import pools, sheet, specialties
from mushbot.engine.sheets.editing import set_items, set_left
from mushbot.engine.sheets.sheet import find_trait
from mushbot.engine.state.character import Character
from mushbot.engine.text.parsing import keyword
from mushbot.engine.text.wording import listed, spoken
from mushbot.engine.values import copy_with
from mushbot.engine.views.character import CharacterView, SheetView, character_view
from mushbot.engine.views.viewer import actor_of

COMMANDS = Commands()


@COMMANDS.add(
    "+sheet [<name>]",
    "See your sheet. Staff can see anyone's.",
    "+sheet",
    aliases=("sheet/show", "sheet/stats"),
)
def show(scene: Scene, call: Call) -> None:
    character = scene.character(find_sheet(scene, call.text))
    scene.tell(sheet_page(scene.rules, character_view(scene.rules, character, actor_of(scene))))


@COMMANDS.add(
    "+sheet/set [<name>/]<trait>=<value>[, ...]",
    "Set traits, armor and the like. Staff can set anyone's.",
    "+sheet/set dexterity=3, brawl=2",
    "+sheet/set str 2, dex 4, sta 3, brawl 4, brawl.claws",
    aliases=("sheet/setstat",),
)
def set_traits(scene: Scene, call: Call) -> None:
    who, items = _whose(scene, call.text)
    before = scene.character(who)
    _report(scene, who, set_items(scene, who, items))
    _announce_gear(scene, before)
    has_shifted = before.details.get("form") != scene.character(who).details.get("form")
    has_rules_for_it = any(command.name == "shift" for command in scene.book.commands)
    if (
        has_shifted
        and has_rules_for_it
        and scene.is_locked(who)
        and not table.may(scene, Right.OVERRIDE)
    ):
        raise Refusal("Your sheet is locked. A shifter changes form with +shift.")


@COMMANDS.add(
    "+sheet/specialty [<name>/]<trait>=<specialty>[, ...]",
    "List a trait's specialties, or none. Roll one as brawl.claws, or with /spec.",
    "+sheet/specialty brawl=claws, dirty fighting",
    aliases=("sheet/speciality", "sheet/setspecialty"),
)
def set_specialties(scene: Scene, call: Call) -> None:
    who, rest = _whose(scene, call.text)
    word, _, typed = rest.partition("=")
    trait = find_trait(scene, word)
    for name in scene.character(who).specialties.get(trait.name, ()):
        specialties.remove(scene, who, trait, name)
    for name in typed.split(",") if keyword(typed) != "none" else ():
        specialties.add(scene, who, trait, name)
    names = scene.character(who).specialties.get(trait.name, ("no specialty",))
    _report(scene, who, [f"{trait.title} ({', '.join(names)})"])


@COMMANDS.add(
    "+sheet/settemp [<name>/]<pool>=<points>",
    "Set the points left in a pool.",
    "+sheet/settemp willpower=2",
)
def set_points(scene: Scene, call: Call) -> None:
    head, _, typed = call.text.partition("=")
    who, pool, _ = pools.parse(scene, head)
    _report(scene, who, [set_left(scene, who, pool, typed)])


@COMMANDS.add(
    "+sheet/lock <names>",
    "Approve sheets. Their owners can then spend and be hurt, but gain only by the rules.",
    "+sheet/lock Bob",
    aliases=("sheet/approve",),
    right=Right.STAFF,
)
def lock(scene: Scene, call: Call) -> None:
    _set_locks(scene, call.text, locked=True)


@COMMANDS.add(
    "+sheet/unlock <names>",
    "Let owners change their sheets again.",
    "+sheet/unlock Bob",
    right=Right.STAFF,
)
def unlock(scene: Scene, call: Call) -> None:
    _set_locks(scene, call.text, locked=False)


def players_named(scene: Scene, text: str) -> list[Character]:
    ids = dict.fromkeys(find_sheet(scene, name) for name in names_in(scene, text))
    characters = [scene.character(who) for who in ids]
    if npc := next((found for found in characters if found.npc), None):
        raise Refusal(f"{npc.name} is an NPC. Name a player.")
    return characters


def _set_locks(scene: Scene, text: str, *, locked: bool) -> None:
    verb = "lock" if locked else "unlock"
    characters = players_named(scene, text)
    changing = [found for found in characters if scene.is_locked(found.id) != locked]
    if not changing:
        raise Refusal(f"{characters[0].name}'s sheet is already {verb}ed.")
    for character in changing:
        scene.update(character.id, locked=locked)
        for other in () if locked else scene.sheets_of(character.id):
            if other.locked:
                scene.save(copy_with(other, locked=False))
        told = scene.player_and_actor(character.id)
        scene.say(f"{scene.actor.name} {verb}s {character.name}'s sheet.", to=told)


def _announce_gear(scene: Scene, before: Character) -> None:
    """In each fight that they are in. What is put on after a roll cannot answer it."""
    rules, after = scene.rules, scene.character(before.id)
    gear = (found.name for found in rules.sheet.details if found.name in rules.sheet.in_play)
    changes = [
        f"{name} to {spoken(sheet.detail(rules, after, name))}"
        for name in gear
        if sheet.detail(rules, before, name) != sheet.detail(rules, after, name)
    ]
    has_new_gear = bool(changes)
    # So that nobody can try one pack's name after another unseen. The name stays private.
    shared = (found.name for found in rules.sheet.details if found.shared)
    changes += (name for name in shared if before.details.get(name) != after.details.get(name))
    for room in after.fights if changes and not after.npc else ():
        fight = scene.encounter_in(room)
        if not fight or not fight.combat:
            continue
        actions = (exchange.action for exchange in fight.exchanges)
        is_under_way = any(after.id in (action.actor, *action.targets) for action in actions)
        if is_under_way and has_new_gear and not table.may(scene, Right.OVERRIDE):
            raise Refusal("An attack has been rolled. Change gear once it is answered.")
        with scene.heard_in(room):
            scene.say(f"{after.name} changes {listed(changes, 'and')}{scene.by_actor(after.id)}.")


def _whose(scene: Scene, text: str) -> tuple[str, str]:
    """The sheet that ``[name/]`` picks, and what follows."""
    head, equals, rest = text.partition("=")
    name, _, first = head.rpartition("/")
    return find_sheet(scene, name), f"{first}{equals}{rest}"


def _report(scene: Scene, who: str, changes: list[str]) -> None:
    name = scene.name(who)
    lead = name if who == scene.actor.id else f"{scene.actor.name} sets for {name}"
    scene.say(f"{lead}: {', '.join(changes)}.", to=scene.player_and_actor(who))


def sheet_page(rules: Ruleset, character: CharacterView) -> Page:
    track, seen = character.whole()
    blocks = [*_facts(rules, seen)]
    named = [
        f"{trait.title} ({', '.join(seen.specialties[name])})"
        for name, trait in rules.rows(TRAITS).items()
        if name in seen.specialties
    ]
    if named:
        blocks.append(Said(f"Specialties: {', '.join(named)}."))
    if seen.powers:
        blocks.append(Said(f"Powers: {'; '.join(seen.powers.values())}."))
    if seen.gear:
        blocks.append(Said(f"Gear: {'; '.join(seen.gear)}."))
    blocks += track, *seen.tracks
    if character.conditions:
        blocks.append(Said(f"Conditions: {', '.join(map(spoken, character.conditions))}."))
    if character.effects:
        blocks.append(Said(f"Effects: {', '.join(character.effects)}."))
    standing = ", locked" * seen.locked + ", linked" * seen.linked
    return Page(f"{character.name} ({rules.name}{standing})", tuple(blocks))


def _facts(rules: Ruleset, seen: SheetView) -> Iterator[Block]:
    free = {detail.name for detail in rules.sheet.details if detail.is_free}
    words = {k: v if k in free else spoken(v) for k, v in seen.details.items() if v != "none"}
    yield Pairs("", tuple((spoken(name).capitalize(), word) for name, word in words.items()))
    written, current, points = seen.written, seen.traits, seen.pools

    def value(trait: Trait) -> str:
        now = current[trait.name]
        if trait.name in points:
            return "/".join(map(str, points[trait.name]))
        is_altered = not trait.derived and now != written[trait.name]
        return f"{written[trait.name]} ({now})" if is_altered else str(now)

    rows = [
        trait
        for trait in rules.rows(TRAITS).values()
        if current[trait.name] or written[trait.name] or trait.name in points
    ]
    groups: dict[str, list[Trait]] = {trait.group: [] for trait in rows}
    for trait in rows:
        groups[trait.other_group if trait.other_group in groups else trait.group].append(trait)
    for group, traits in (pair for pair in groups.items() if pair[1]):
        yield Pairs(group, tuple((trait.title, value(trait)) for trait in traits))
