"""+combat: the storyteller's NPCs, and sides."""

import re
from itertools import count, islice

from attrs import evolve

from mushbot.commands.combat.turn_order import show_order
from mushbot.engine.combat import cast, initiative, npcs
from mushbot.engine.events import Page, Rows, Said
from mushbot.engine.names import find_all_nearby, find_nearby, find_sheet, nearby
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.scene import Scene
from mushbot.engine.state.people import Person
from mushbot.engine.text.parsing import (
    choose_word,
    fold_name,
    keyword,
    parse_flag,
    parse_number,
    split_at,
    split_at_last,
)
from mushbot.engine.text.wording import listed, quoted, spoken
from mushbot.engine.values import copy_with

LONGEST_NAME = 30
LARGEST_BATCH = 200
MOST_TEMPLATES = 100
_EVERY_ROUND = 10**9

COMMANDS = Commands()

_BATCH = re.compile(r"(?:([0-9-]\S*)\s+)?(.*)")


@COMMANDS.add(
    "+combat/npc[/hidden] [[<count>] <template>[=<name>]]",
    "Add NPCs from a template or your cast or, with nothing after it, list the templates.",
    "+combat/npc 3 thug",
    "+combat/npc thug=Big Joe",
    right=Right.NPCS,
)
def add(scene: Scene, call: Call) -> None:
    if not call.text:
        rows = Rows(tuple((name, row.help) for name, row in npcs.templates(scene).items()))
        scene.tell(Page("NPC templates", (rows, Said("+combat/npc 3 thug adds three."))))
        return
    scene.require_combat()
    table.require(scene, Right.STORYTELLER)
    head, _, name = call.text.partition("=")
    typed, word = next(_BATCH.finditer(head.strip())).groups()
    size = parse_number(typed, "The count", 1, LARGEST_BATCH) if typed else 1
    is_hidden = bool(call.switches and choose_word("/".join(call.switches), ["hidden"], "switch"))
    if is_hidden and not table.may(scene, Right.STORYTELLER):
        raise Denied("A storyteller who fights as an equal hides nothing. Leave out /hidden.")
    fight, key = scene.fight, cast.key_of(scene, scene.actor.id)
    if len(fight.fighters) + len(fight.hidden) + size > initiative.MAX_FIGHTERS:
        raise Refusal(f"An order holds at most {initiative.MAX_FIGHTERS}. Add fewer.")
    member = cast.members(scene, key).get(fold_name(word))
    if member and not (typed or name):
        names, steering = (
            [_bring_on_stage(scene, key, member)],
            cast.steering(member) | {"cast": key},
        )
    else:
        if member:  # a copy starts fresh, and is not kept
            member = cast.healed(member)
        else:
            template = npcs.find_template(scene, word)
            member = cast.of_template(template, spoken(template.name).title())
        names = _names(scene, name.strip() or member.name, size, numbered=bool(typed))
        steering = cast.steering(member)
    people = [initiative.make_npc(scene, each) for each in names]
    cast.embody(scene, people[0].id, member)
    for person in people[1:]:
        scene.save(copy_with(scene.character(people[0].id), id=person.id, name=person.name))
    joining = listed(names, "and") if size < 4 else f"{names[0]} to {names[-1]}"
    if is_hidden:
        scene.is_hushed = True
        scene.tell(f"Hidden until +combat/reveal: {joining}.")
        for person in people:
            initiative.enter_hidden(scene, person, **steering)
        return
    scene.say(f"{scene.actor.name} brings in {joining}.")
    initiative.enter(scene, people)
    for person in people:
        scene.update_fighter(person.id, **steering)
    show_order(scene)


def _bring_on_stage(scene: Scene, key: str, member: cast.Member) -> str:
    cast.require_offstage(scene, key, member)
    if member.dead:
        raise Refusal(f"{member.name} is dead. Try +combat/cast {member.name}=healed")
    check_name(scene, member.name)
    cast.save(scene, key, evolve(member, room=scene.room))
    return member.name


@COMMANDS.add(
    "+combat/template[/game] <template>=<name>|none",
    "Save your sheet, or your NPC's, as a template of your own. Staff can save it for the game.",
    "+combat/template rival=me",
)
def save_template(scene: Scene, call: Call) -> None:
    if call.switches not in ((), ("game",)):
        raise Refusal("The only switch is /game. Try +combat/template rival=Thug1")
    if call.switches and not table.may(scene, Right.STAFF):
        raise Denied("Only staff can save a template for the game. Leave out /game.")
    word, equals, source = split_at(call.text, "=")
    name = "-".join(fold_name(word).split())
    if not equals or not re.fullmatch(r"[^\W\d][\w-]{0,29}", name):
        raise Refusal("Give a short name and a sheet. Try +combat/template rival=Thug1")
    shelf = npcs.notebook_key(scene, "" if call.switches else scene.actor.id)
    if keyword(source) == "none":
        if name not in scene.notes(shelf):
            raise Refusal(f"No template {quoted(name)} is saved there. +combat/npc lists them.")
        scene.note(shelf, name, None)
        scene.tell(f"The template {name} is gone.")
        return
    if len({name, *scene.notes(shelf)}) > MOST_TEMPLATES:
        raise Refusal(f"You can keep {MOST_TEMPLATES} templates. Drop one by setting it to none.")
    sheet = cast.as_text(scene, scene.character(find_sheet(scene, source)))
    if not sheet:
        raise Refusal("That sheet is blank. Fill it in first with +sheet/set.")
    scene.note(shelf, name, sheet)
    scene.tell(f"Saved. In a fight: +combat/npc {name}")


@COMMANDS.add(
    "+combat/ai [on|off]",
    "Let the NPCs pick their own actions: for this round, or until you say off.",
    "+combat/ai",
    aliases=("combat/auto",),
    right=Right.NPCS,
)
def autopilot(scene: Scene, call: Call) -> None:
    scene.require_combat()
    if not call.text:
        scene.update_fight(npcs_act_until=max(scene.fight.npcs_act_until, scene.fight.round))
        scene.tell("The NPCs pick their own actions this round.")
    elif parse_flag("It", call.text):
        scene.update_fight(npcs_act_until=_EVERY_ROUND)
        scene.tell("The NPCs pick their own actions until you type +combat/ai off.")
    else:
        scene.update_fight(npcs_act_until=0)
        scene.tell("The NPCs wait for you, except in the free flow.")


@COMMANDS.add(
    "+combat/team <names>=<team>",
    "Put fighters on a side. They start as players or npcs, and NPCs fight the other sides.",
    "+combat/team Bob=npcs",
    right=Right.STORYTELLER,
)
def team(scene: Scene, call: Call) -> None:
    names, equals, side = split_at_last(call.text, "=")
    if not equals or not 0 < len(side) <= LONGEST_NAME:
        raise Refusal("Give names and a short team name. Try +combat/team Bob, Cy=red")
    people = find_all_nearby(scene, names)
    for person in people:
        scene.update_fighter(person.id, team=fold_name(side))
    for fighter in scene.fight.fighters:
        mark = scene.fight.find(fighter.target or "")
        if mark and mark.team == fighter.team:
            scene.update_fighter(fighter.id, target=None)
    scene.say(f"On the side of {fold_name(side)}: {listed((p.name for p in people), 'and')}.")


@COMMANDS.add(
    "+combat/target <npcs>=<name>",
    "Say whom some NPCs go for.",
    "+combat/target Thug1, Thug2=Bob",
    right=Right.NPCS,
)
def target(scene: Scene, call: Call) -> None:
    names, equals, name = call.text.rpartition("=")
    if not equals:
        raise Refusal("Give NPCs and their target. Try +combat/target Thug1, Thug2=Bob")
    mark = scene.fighter(find_nearby(scene, name).id)
    for person in find_all_nearby(scene, names):
        if not scene.fighter(person.id).npc or person.id == mark.id:
            raise Refusal(f"Name NPCs other than the target, not {person.name}.")
        scene.update_fighter(person.id, target=mark.id, routine=())
    scene.tell(f"They will go for {scene.name(mark.id)}.")


def check_name(scene: Scene, name: str) -> None:
    if any(fold_name(person.name) == fold_name(name) for person in _everyone(scene)):
        raise Refusal(f"There is already a {quoted(name)} here. Pick another name.")
    check_spelling(scene, name)


def check_spelling(scene: Scene, name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME or set(name) & set("=#/,"):
        raise Refusal(f"An NPC's name has 1 to {LONGEST_NAME} characters, and no = # / or comma.")
    if keyword(name) == "me":
        raise Refusal('"me" means whoever types it. Pick another name.')
    if any(not known.npc for known in scene.records.characters_called(name)):
        raise Refusal(f"A player is called {quoted(name)}. Pick another name.")


def _names(scene: Scene, stem: str, size: int, *, numbered: bool) -> list[str]:
    """Numbers go on from those in use. One alone needs none, unless its name is taken."""
    taken = {fold_name(person.name) for person in _everyone(scene)}
    free = (name for n in count(1) if fold_name(name := f"{stem}{n}") not in taken)
    is_plain = not numbered and not taken & {fold_name(stem), fold_name(f"{stem}1")}
    names = [stem] if is_plain else list(islice(free, size))
    check_name(scene, names[-1])
    return names


def _everyone(scene: Scene) -> list[Person]:
    return [*nearby(scene), *(Person(one.id, one.name) for one in scene.fight.hidden)]
