"""+combat: starting, joining and ending a fight."""

from mushbot.commands.combat.turn_order import order_page, show_order, show_places
from mushbot.engine.combat import exchanges, initiative
from mushbot.engine.events import Tone
from mushbot.engine.names import find_all_nearby
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.scene import Scene
from mushbot.engine.state.people import Person
from mushbot.engine.text.parsing import choose_word
from mushbot.engine.text.wording import as_typed, listed

COMMANDS = Commands()


@COMMANDS.add(
    "+combat", "See the fight, and who it is waiting for.", "+combat", aliases=("combat/status",)
)
def show(scene: Scene, call: Call) -> None:
    if scene.encounter:
        scene.tell(order_page(scene))
    else:
        scene.tell("There is no fight here. +combat/start begins one.")


@COMMANDS.add(
    "+combat/start[/mock] [<ruleset>]",
    "Start a fight in this room, as its storyteller. A mock one leaves every sheet as it was.",
    "+combat/start",
    "+combat/start/mock",
)
def start(scene: Scene, call: Call) -> None:
    words = [*call.switches, *call.text.lower().split()]
    mock, named = "mock" in words, [word for word in words if word != "mock"]
    ruleset = scene.game.ruleset
    if named:
        ruleset = choose_word(" ".join(named), scene.game.books, "ruleset")
    order = scene.encounter
    if order and order.combat:
        raise Refusal("There is already a fight here. +combat/join brings you in.")
    if order and order.ruleset != ruleset:
        raise Refusal(f"The turn order here is for {order.ruleset}. +init/clear it first.")
    if order and mock:
        raise Refusal("A mock fight starts afresh. +init/clear the turn order first.")
    scene.say(f"{scene.actor.name} starts a {'mock ' * mock}fight ({ruleset}) as its storyteller.")
    if order:
        _adopt_order(scene)
    else:
        initiative.open_order(scene, ruleset, combat=True, mock=mock)
        scene.say("To take part: +combat/join", Tone.PROMPT)


@COMMANDS.add(
    "+combat/join [<names>]",
    "Join the fight and roll initiative. Names are invited; staff put them in.",
    "+combat/join",
)
def join(scene: Scene, call: Call) -> None:
    scene.require_combat()
    people = find_all_nearby(scene, call.text) if call.text else [scene.actor]
    for person in people:
        if scene.fight.find(person.id):
            raise Refusal(f"{person.name} is already in this fight. +combat shows it.")
    joining = [one for one in people if scene.actor.staff or one.id == scene.actor.id]
    if joining:
        if put_in := [one.name for one in joining if one.id != scene.actor.id]:
            scene.say(f"{scene.actor.name} brings {listed(put_in, 'and')} into the fight.")
        initiative.enter(scene, joining)
        show_places(scene, joining)
        tell_scene_rules(scene, joining)
    _invite(scene, [one.name for one in people if one not in joining])


@COMMANDS.add("+combat/leave", "Leave the fight. Your wounds stay.", "+combat/leave")
def leave(scene: Scene, call: Call) -> None:
    withdraw(scene)


@COMMANDS.add(
    "+combat/stop", "End the fight. Wounds stay.", "+combat/stop", right=Right.STORYTELLER
)
def stop(scene: Scene, call: Call) -> None:
    dropped = " Unanswered attacks are dropped." if scene.fight.exchanges else ""
    dropped += " Every sheet is as it was." if scene.fight.mock else ""
    scene.say(f"{scene.actor.name} ends the {'fight' if scene.fight.combat else 'order'}.{dropped}")
    initiative.close(scene)


@COMMANDS.add("+combat/end", "Does nothing, as games disagree on it: use /pass or /stop.")
def end(scene: Scene, call: Call) -> None:
    raise Refusal("Which? +combat/pass ends your turn; +combat/stop ends the fight.")


def withdraw(scene: Scene) -> None:
    who = scene.fighter(scene.actor.id).id
    for exchange in scene.fight.exchanges:
        if exchange in exchanges.awaiting(scene, who):
            raise Refusal(f"Answer the attack first: {exchanges.answers_to(scene, exchange)}.")
        if exchange.question and who == exchange.action.actor:
            raise Refusal("Your attack is still unanswered. Leave once it is over.")
    scene.say(f"{scene.actor.name} leaves the {'fight' if scene.fight.combat else 'order'}.")
    initiative.leave(scene, who)


def tell_scene_rules(scene: Scene, people: list[Person]) -> None:
    if changed := [f"{s.key}={as_typed(s.value)}" for s in scene.fight.scene_settings]:
        scene.say(f"This fight's own rules: {', '.join(changed)}. See +rules.", to=tuple(people))


def _adopt_order(scene: Scene) -> None:
    """Keep a bare order's places, except for those who never agreed to a fight."""
    unwilling = [fighter for fighter in scene.fight.fighters if not fighter.willing]
    for fighter in unwilling:
        initiative.leave(scene, fighter.id)
    scene.update_fight(combat=True, storyteller=scene.actor, game_settings=scene.game_settings)
    _invite(scene, [scene.name(fighter.id) for fighter in unwilling])
    if scene.fight.fighters:
        show_order(scene)


def _invite(scene: Scene, names: list[str]) -> None:
    if names:
        text = f"{scene.actor.name} invites {listed(names, 'and')} to fight: +combat/join"
        scene.say(text, Tone.PROMPT)
