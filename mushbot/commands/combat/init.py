"""+init"""

from mushbot.commands.combat import severity
from mushbot.commands.combat.combat import enter, withdraw
from mushbot.commands.combat.npcs import check_name
from mushbot.commands.combat.pacing import move_on
from mushbot.commands.combat.turn_order import order_page, show_order
from mushbot.engine.combat import initiative
from mushbot.engine.combat.flows.flow import flow
from mushbot.engine.names import find_nearby, is_nearby
from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.terms import Term
from mushbot.engine.text.parsing import parse_number, split_at, split_at_last
from mushbot.engine.values import copy_with
from mushbot.engine.views.fight import waited_for

_SCORES = (-99, 999)
_NO_ORDER = "There is no turn order here. +init/roll starts one."

COMMANDS = Commands()


@COMMANDS.add("+init", "See the turn order.", "+init", aliases=("init/view",))
def show(scene: Scene, call: Call) -> None:
    if scene.encounter:
        scene.tell(order_page(scene))
    else:
        scene.tell(_NO_ORDER)


@COMMANDS.add(
    "+init/roll [<modifier>]",
    "Roll into the turn order. Whoever starts one runs it.",
    "+init/roll",
    "+init/roll +2",
)
def roll(scene: Scene, call: Call) -> None:
    modifier = parse_number(call.text, "The modifier", -99, 99) if call.text else 0
    _open(scene)
    if fighter := scene.fight.find(scene.actor.id):
        raise Refusal(f"You are already in the order, at {fighter.initiative}. +init shows it.")
    enter(scene, [scene.actor], (Term(modifier),))
    if scene.fight.combat:
        scene.tell("That puts you in a fight, where you can be hurt. To get out: +combat/leave")


@COMMANDS.add(
    "+init/next",
    "End your turn. The storyteller can move past anyone, or an unanswered attack.",
    "+init/next",
)
def next_turn(scene: Scene, call: Call) -> None:
    _order(scene)
    is_awaited = scene.actor.id in waited_for(scene)
    if table.may(scene, Right.PACE) or (table.verdict(scene, Right.PACE) and not is_awaited):
        table.require(scene, Right.PACE)
        move_on(scene)
    else:
        flow(scene).stand_by(scene, scene.actor.id, guard=False)


@COMMANDS.add(
    "+init/new",
    "Reroll everyone in the order, or with no order roll the room. Who has acted stays so.",
    "+init/new",
    aliases=("init/all",),
    right=Right.STORYTELLER,
)
def new(scene: Scene, call: Call) -> None:
    _open(scene)
    if scene.fight.fighters:
        initiative.reroll(scene)
    elif scene.fight.combat:
        raise Refusal("Nobody has joined this fight. +combat/join rolls you in.")
    else:
        initiative.enter(scene, list(scene.present.values()))
    show_order(scene)


@COMMANDS.add(
    "+init/set <name>[/<rating>]=<score>",
    "Give someone a place in the order. With a rating, it can be a new NPC.",
    "+init/set Bob=12",
    "+init/set Guard/5=12",
    right=Right.STORYTELLER,
)
def set_score(scene: Scene, call: Call) -> None:
    name, equals, typed = call.text.rpartition("=")
    if not equals:
        raise Refusal("Give a name and a score. Try +init/set Bob=12")
    score = parse_number(typed, "Initiative", *_SCORES)
    _open(scene)
    name, slash, rating = split_at(name, "/")
    if slash and not is_nearby(scene, name):
        _add_npc(scene, name, rating, score)
    person = find_nearby(scene, name)
    if not scene.fight.find(person.id):
        if scene.fight.combat and not table.may(scene, Right.RETURN, person.id):
            raise Refusal(f"{person.name} has not joined. Invite them: +combat/join {person.name}")
        initiative.enter(scene, [person], score=score)
    initiative.place(scene, person.id, score)
    scene.say(f"{scene.actor.name} sets {person.name}'s initiative to {score}.")
    show_order(scene)


@COMMANDS.add(
    "+init/npc <name>/<rating>",
    "Roll an NPC into the order, with that initiative rating and a blank sheet.",
    "+init/npc Guard/5",
    right=Right.STORYTELLER,
)
def npc(scene: Scene, call: Call) -> None:
    name, slash, typed = split_at_last(call.text, "/")
    if not slash:
        raise Refusal("Give a name and a rating. Try +init/npc Guard/5")
    _open(scene)
    _add_npc(scene, name, typed)
    show_order(scene)


@COMMANDS.add(
    "+init/remove <name>",
    "Take yourself out of the order. The storyteller can take out anyone.",
    "+init/remove Bob",
)
def remove(scene: Scene, call: Call) -> None:
    _order(scene)
    person = find_nearby(scene, call.text)
    if person.id == scene.actor.id:
        withdraw(scene)
        return
    table.require(scene, Right.STORYTELLER, what="Removing others")
    lurking = scene.fight.find_hidden(person.id)
    scene.say(f"{scene.actor.name} takes {person.name} out of the order.")
    if lurking:
        initiative.drop_hidden(scene, lurking)
    else:
        initiative.leave(scene, person.id)
        severity.prompt_if_unopposed(scene, person.id)


@COMMANDS.add("+init/clear", "Empty the turn order.", "+init/clear", right=Right.STORYTELLER)
def clear(scene: Scene, call: Call) -> None:
    fight = _order(scene)
    scene.say(f"{scene.actor.name} clears the turn order.")
    for fighter in fight.fighters:
        initiative.leave(scene, fighter.id)
    for fighter in fight.hidden:
        initiative.drop_hidden(scene, fighter)
    # A storyteller who has fought stays on record, since that can make them an equal.
    own = tuple(one for one in scene.fight.departed if one.id == fight.storyteller.id)
    departed = () if scene.referee else own
    cleared = copy_with(scene.fight, round=1, turn=None, departed=departed)
    scene.encounter = cleared if fight.combat else None


def _add_npc(scene: Scene, name: str, typed: str, score: int | None = None) -> None:
    rating = parse_number(typed, "The rating", 0, 30)
    check_name(scene, name)
    initiative.enter_rated(scene, initiative.make_npc(scene, name), rating, score)


def _open(scene: Scene) -> None:
    if not scene.encounter:
        initiative.open_order(scene, scene.game.ruleset, combat=False)


def _order(scene: Scene) -> Encounter:
    if not scene.encounter:
        raise Refusal(_NO_ORDER)
    return scene.encounter
