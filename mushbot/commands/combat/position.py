"""+combat: zones, moving between them, pursuit, and waiting for a later moment."""

import re

from mushbot.engine.combat import hiding, initiative, rounds, zones
from mushbot.engine.combat.flows.flow import flow
from mushbot.engine.combat.typed_moves import FARTHEST, go
from mushbot.engine.names import find_all_nearby, find_nearby
from mushbot.engine.refusal import Overt, Refusal
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.rules.movement import COVERS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import locks
from mushbot.engine.state.encounter import IN_THE_OPEN, Place
from mushbot.engine.text.parsing import choose_word, fold_name, keyword, parse_number
from mushbot.engine.text.wording import listed, quoted
from mushbot.engine.values import copy_with

COMMANDS = Commands()

_ZONE_NAME = re.compile(r"[^\W\d_][\w '-]{0,23}")


@COMMANDS.add(
    "+combat/zone[/cover|/clear] [<names>=<zone>]",
    "Put fighters in a zone. /cover gives a zone cover from shots, and /clear drops all zones.",
    "+combat/zone Bob=roof",
    "+combat/zone/cover roof=wall",
    aliases=("combat/zones",),
    right=Right.FIGHT_RULES,
)
def zone(scene: Scene, call: Call) -> None:
    scene.require_combat()
    switch = call.switches and choose_word("/".join(call.switches), ("cover", "clear"), "switch")
    head, equals, word = call.text.rpartition("=")
    if switch == "clear":
        _clear(scene)
    elif not equals:
        example = "/cover roof=wall" if switch else " Bob, Cy=roof"
        raise Refusal(f"Something is missing. Try +combat/zone{example}")
    elif switch:
        _give_cover(scene, head, word)
    else:
        _put(scene, head, word)


@COMMANDS.add(
    "+combat/distance <zone>,<zone>=<yards>",
    "Say how far apart two zones are.",
    "+combat/distance street,roof=80",
    right=Right.FIGHT_RULES,
)
def distance(scene: Scene, call: Call) -> None:
    scene.require_combat()
    head, equals, typed = call.text.rpartition("=")
    if not equals or head.count(",") != 1:
        raise Refusal("Give two zones and a number. Try +combat/distance street,roof=80")
    length = parse_number(typed, "The distance", 0, FARTHEST)
    one, other = (_add(scene, _zone_name(scene, word)) for word in head.split(","))
    if one == other:
        raise Refusal("Name two different zones. Try +combat/distance street,roof=80")
    scene.update_fight(distances={**scene.fight.distances, zones.pair(one, other): length})
    scene.say(f"From {one} to {other} is {zones.measured(scene, length)}.")


@COMMANDS.add(
    "+combat/move <zone>|<name>[=<yards>]",
    "Go to a zone or a fighter, or only so far. A long way takes your action.",
    "+combat/move roof",
)
def move(scene: Scene, call: Call) -> None:
    scene.require_fighting()
    if not scene.fight.zones:
        raise Overt("This fight has no zones, so everyone is in reach. See +combat/zone.")
    if not go(scene, call.text):
        choose_word(call.text.partition("=")[0], zones.names(scene), "zone")


@COMMANDS.add(
    "+combat/pursue <name>|none",
    "Give chase if they flee. It takes no action.",
    "+combat/pursue Bob",
    aliases=("combat/chase",),
)
def pursue(scene: Scene, call: Call) -> None:
    who = scene.require_fighting()
    if keyword(call.text) == "none":
        scene.update_fighter(who, quarry=None, pursues=False)
        scene.say(f"{scene.actor.name} will chase nobody.")
        return
    rounds.require_able(scene, who)
    quarry = scene.fighter(find_nearby(scene, call.text).id).id
    if quarry == who:
        raise Overt("Name someone else. Try +combat/pursue Bob")
    if rounds.are_down(scene, (quarry,)):
        raise Overt(f"{scene.name(quarry)} is down, and will not run. +combat shows who can.")
    scene.update_fighter(who, quarry=quarry)
    scene.say(f"{scene.actor.name} will give chase if {scene.name(quarry)} flees.")


@COMMANDS.add(
    "+combat/delay [<name>]",
    "For this round, act after that fighter, or last.",
    "+combat/delay",
    aliases=("init/delay",),
)
def delay(scene: Scene, call: Call) -> None:
    fight, me = scene.fight, scene.fighter(scene.actor.id)
    rounds.require_able(scene, me.id)
    rounds.require_no_question(scene)
    if fight.halted or fight.resolving or not (me.has_turn_to_come and rounds.is_ready(scene, me)):
        raise Overt("It is too late to delay this round. +combat shows the order.")
    if scene.rules[initiative.HOLD_TO_TOP] and keyword(call.text) == "top":
        _hold_to_top(scene, me.id)
        return
    if me.after:
        raise Overt("You have delayed once this round. Act, or +combat/pass.")
    later = [one.id for one in fight.fighters[fight.fighters.index(me) + 1 :]]
    if not later:
        raise Overt("You are last already. Act, or +combat/pass.")
    after = scene.fighter(find_nearby(scene, call.text).id).id if call.text else later[-1]
    if after not in later:
        raise Overt("Name someone who acts after you. +combat shows the order.")
    initiative.delay(scene, me.id, after)
    scene.say(f"{me.name} delays until after {scene.name(after)}.")


def _hold_to_top(scene: Scene, who: str) -> None:
    if scene.rules[initiative.REROLL]:
        raise Overt("Initiative is rolled afresh each round here. Act, or +combat/delay.")
    if scene.fighter(who).orders:
        raise Overt("You have declared an action. Hold next round.")
    top = max(one.initiative + (one.id != who) for one in scene.fight.fighters)
    flow(scene).stand_by(scene, who, guard=False)
    scene.update_fighter(who, actions=0, extra=0, early=())  # or it would pay for a defence
    initiative.place(scene, who, top)
    scene.say(f"{scene.name(who)} holds back, and goes to the top of the order at {top}.")


def _put(scene: Scene, names: str, word: str) -> None:
    name, people = _zone_name(scene, word), find_all_nearby(scene, names)
    scene.is_hushed, seen = False, []
    for person in people:
        if lurking := scene.fight.find_hidden(person.id):
            hiding.change(scene, copy_with(lurking, place=Place(name)))
            one, many = f"{{}} is hidden in {name}.", f"{{}} are hidden in {name}."
            scene.say_of(person.name, one, many, to=(scene.actor,))
        else:
            locks.refuse_own_ruling(scene, person.id)
            scene.update_fighter(person.id, place=Place(name), stride=None)
            seen.append(person.name)
    if seen:
        scene.say(f"In {_add(scene, name)}: {listed(seen, 'and')}.")
    scene.is_hushed = not seen


def _give_cover(scene: Scene, word: str, kind: str) -> None:
    if not scene.rules.movement.has_cover:
        raise Refusal(f"Cover does nothing in {scene.rules.name}. Use +combat/mod.")
    level, name = (
        COVERS.index(choose_word(kind, COVERS, "cover")),
        _add(scene, _zone_name(scene, word)),
    )
    scene.update_fight(zones={**scene.fight.zones, name: level})
    scene.say(f"Cover in {name}: {COVERS[level]}.")


def _clear(scene: Scene) -> None:
    if not scene.fight.zones:
        raise Refusal("This fight has no zones. Make one: +combat/zone Bob=roof")
    for fighter in scene.fight.fighters:
        scene.update_fighter(fighter.id, place=IN_THE_OPEN, stride=None)
    hidden = tuple(copy_with(one, place=IN_THE_OPEN) for one in scene.fight.hidden)
    scene.update_fight(zones={}, distances={}, hidden=hidden)
    scene.say("There are no zones now, and everyone is in reach.")


def _zone_name(scene: Scene, word: str) -> str:
    name = fold_name(word)
    if not _ZONE_NAME.fullmatch(name):
        raise Refusal(f"{quoted(word)} is no name for a zone. Use up to 24 letters, such as roof.")
    return next((known for known in scene.fight.zones if keyword(known) == keyword(name)), name)


def _add(scene: Scene, name: str) -> str:
    if name not in scene.fight.zones:
        if len(scene.fight.zones) >= zones.MOST_ZONES:
            raise Refusal(f"A fight has at most {zones.MOST_ZONES} zones. Use one of them.")
        scene.update_fight(zones={**scene.fight.zones, name: 0})
    return name
