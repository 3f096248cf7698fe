"""+combat: a storyteller's say over the fighters."""

from collections.abc import Callable

from mushbot.commands.combat.acting_in_turn import act_for_all
from mushbot.commands.running import Parser, charge_if_slow
from mushbot.engine.events import Event
from mushbot.engine.names import find_all_nearby, find_nearby, find_sheet, names_in
from mushbot.engine.refusal import Denied, Overt, Refusal
from mushbot.engine.rights import eligibility, table
from mushbot.engine.rules.command import Call, Command, Commands, Right
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import locks
from mushbot.engine.state.people import Person, each_once
from mushbot.engine.text.parsing import parse_flag, parse_number, split_at
from mushbot.engine.text.wording import listed
from mushbot.engine.values import copy_with

LARGEST_MODIFIER = 20

COMMANDS = Commands()


def acting_for(parse: Parser) -> Command:
    def run(scene: Scene, call: Call) -> None:
        scene.require_combat()
        names, equals, typed = split_at(call.text, "=")
        if not equals or not typed:
            raise Refusal("Give a name and a command. Try +combat/as Thug1=attack Bob")
        text = typed if typed.startswith("+") else f"+combat/{typed.removeprefix('/')}"
        people = find_all_nearby(scene, names)
        place = {fighter.id: at for at, fighter in enumerate(scene.fight.fighters)}
        waiting = sorted(people, key=lambda person: place[scene.fighter(person.id).id])
        for person in waiting:
            right = Right.NPCS if scene.fighter(person.id).npc else Right.RULING
            table.require(scene, right, person.id)
        if not scene.awaited:  # a trial could tell a rival what the character can do
            act_for_all(
                scene, waiting, lambda one: _act_for(scene, one, lambda: parse(scene, text))
            )

    return Command(
        usage="+combat/as <names>=<command>",
        help="Act for NPCs, or for a fighter whose player is away.",
        run=run,
        examples=("+combat/as Thug1=attack Bob",),
        right=Right.RULING,
    )


@COMMANDS.add(
    "+combat/idle [<names>]",
    "Stop being waited for, or come back. The storyteller can do it for anyone.",
    "+combat/idle Bob",
)
def idle(scene: Scene, call: Call) -> None:
    scene.require_combat()
    for person in find_all_nearby(scene, call.text) if call.text else [scene.actor]:
        if person.id != scene.actor.id:
            table.require(scene, Right.RULING, person.id, "Marking others idle")
        is_idle = not scene.fighter(person.id).idle
        scene.update_fighter(person.id, idle=is_idle)
        state = "idle, until they type +combat/idle" if is_idle else "back"
        scene.say(f"{person.name} is {state}.")


@COMMANDS.add(
    "+combat/mod <names>=<dice>",
    "Add to, or take from, some fighters' action rolls, but not damage or soak. 0 ends it.",
    "+combat/mod Bob=-2",
    aliases=("combat/modifier",),
    right=Right.RULING,
)
def modify(scene: Scene, call: Call) -> None:
    scene.require_combat()
    names, equals, typed = call.text.rpartition("=")
    if not equals:
        raise Refusal("Give names and a number. Try +combat/mod Bob=-2")
    dice = parse_number(typed, "The modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER)
    people = find_all_nearby(scene, names)
    for person in people:
        table.require(scene, Right.RULING, person.id)
        locks.refuse_own_ruling(scene, person.id)
        scene.update_fighter(person.id, modifier=dice)
    given = f"{dice:+}" if dice else "no modifier"
    scene.say(f"{scene.actor.name} gives {listed((p.name for p in people), 'and')} {given}.")


@COMMANDS.add(
    "+combat/transfer <name>",
    "Make someone else the storyteller.",
    "+combat/transfer Bob",
    right=Right.STORYTELLER,
)
def transfer(scene: Scene, call: Call) -> None:
    person = find_nearby(scene, call.text)
    if person.id not in scene.present:
        raise Refusal(f"{person.name} is not a player who is here. Name one who is.")
    if person.id == scene.fight.storyteller.id:
        raise Refusal(f"{person.name} is already the storyteller.")
    if scene.fight.challenge:
        raise Refusal("That duel has not been accepted. +combat/stop drops it.")
    if scene.fight.combat:
        eligibility.require_storyteller(scene, person)
    scene.update_fight(storyteller=person)
    scene.say(f"{scene.actor.name} hands the fight to {person.name}.")


@COMMANDS.add(
    "+combat/storytellers [<names>[=on|off]]",
    "List, name or drop those who can run fights whatever the house rule storytellers says.",
    "+combat/storytellers Bob",
    right=Right.STAFF,
)
def name_storytellers(scene: Scene, call: Call) -> None:
    names, equals, word = call.text.partition("=")
    is_named = not equals or parse_flag("It", word)
    for name in names_in(scene, names) if call.text else ():
        person = scene.player_of(find_sheet(scene, name))
        scene.note(eligibility.NAMED_STORYTELLERS, person.id, person.name if is_named else None)
        if person.id != scene.actor.id:
            now = "names you a" if is_named else "says that you are no longer a"
            scene.say(f"{scene.actor.name} {now} storyteller.", to=(person,))
    named = sorted(scene.notes(eligibility.NAMED_STORYTELLERS).values())
    scene.tell(f"Named storytellers: {', '.join(named) or 'none'}.")


def _act_for(scene: Scene, person: Person, parse: Callable[[], tuple[Command, Call]]) -> None:
    typist, is_npc = scene.actor, scene.fighter(person.id).npc
    hears_causes = table.may(scene, Right.AUDIT)
    if not is_npc:
        scene.say(f"{typist.name} acts for {person.name}.")

    def readdress(event: Event) -> Event:
        """What an NPC is told goes to the typist. What a player is told stays theirs."""
        if not event.to or not is_npc:
            return event
        return copy_with(event, to=each_once(typist if p.id == person.id else p for p in event.to))

    with scene.acting_as(copy_with(person, staff=False)), scene.routing(readdress):
        command, call = parse()
        is_fighting = command.verb in ("combat", "init") and command.right is Right.ANYONE
        if not (is_fighting or (is_npc and command.verb != "combat")) or "template" in command.name:
            raise Denied(f"You cannot use +{command.name} for {person.name}. Only how they fight.")
        charge_if_slow(scene, command)
        try:
            command.run(scene, call)
        except Refusal as refusal:
            if is_npc or hears_causes or isinstance(refusal, Overt):
                raise
            # The cause may be what the character is, or how many points they have left.
            raise Denied(f"{person.name} cannot do that now. See +combat, or ask them.") from None
