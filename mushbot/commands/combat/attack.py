"""+combat: attacking, answering an attack, and the other things that take a turn."""

from collections.abc import Iterator, Sequence
from functools import partial

from mushbot.engine.combat import exchanges, rounds
from mushbot.engine.combat.action_parser import find_weapon, parse_choices, parse_untargeted
from mushbot.engine.combat.flows.flow import flow
from mushbot.engine.events import Page, Rows
from mushbot.engine.names import find_all_nearby
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.command import Call, Command, Commands
from mushbot.engine.rules.ruleset import ActionOption, Ruleset
from mushbot.engine.rules.tables import MANEUVERS, WEAPONS, Maneuver
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import gear
from mushbot.engine.state.encounter import Action, Answer
from mushbot.engine.text.parsing import choose_word, keyword

COMMANDS = Commands()


@COMMANDS.add(
    "+combat/attack[/<maneuver>] [<target>] [with <weapon>][=<options>]",
    "Attack on your turn: with the weapon that you name or wield, or else bare-handed.",
    "+combat/attack Bob",
    "+combat/attack Bob with knife",
)
def attack(scene: Scene, call: Call) -> None:
    row = named_maneuver(scene, call)
    if row and not row.targets:
        _act_alone(row.name, scene, call)
        return
    action = parse_action(scene, row.name if row else "", call, scene.rules.combat.options)
    flow(scene).submit(scene, action)


@COMMANDS.add(
    "+combat/wield <weapon>|none",
    "Choose what your attacks use in this fight when you name nothing. It takes no action.",
    "+combat/wield knife",
)
def wield(scene: Scene, call: Call) -> None:
    who = scene.require_fighting()
    rounds.require_able(scene, who)
    rounds.require_no_question(scene)
    if keyword(call.text) == "none":
        name, text = "none", "fights bare-handed"
    else:
        name = find_weapon(scene, call.text)
        title = gear.weapon_title(scene, who, scene.rules.rows(WEAPONS)[name])
        text = f"wields: {title}"
    scene.update_fighter(who, weapon=name, wielded=name)
    scene.say(f"{scene.name(who)} {text}.")


@COMMANDS.add(
    "+combat/defense <answer>|ask [<answer>]",
    "Answer every attack the same way. With ask, the second word is for when time runs out.",
    "+combat/defense take",
    "+combat/defense ask",
    aliases=("combat/defence",),
)
def set_defense(scene: Scene, call: Call) -> None:
    scene.require_combat()
    answers = scene.rules.combat.answers
    if not answers:
        raise Refusal(f"In {scene.rules.name} a defender is never asked, so there is none to set.")
    first, _, rest = call.text.replace(",", " ").strip().partition(" ")
    choice = choose_word(first, [*answers, "ask"], "defence")
    if rest and choice != "ask":
        raise Refusal(f"Give one answer. Try +combat/defense {choice}")
    fallback = choose_word(rest, answers, "defence") if rest else None
    scene.update_fighter(
        scene.actor.id, standing=None if choice == "ask" else choice, fallback=fallback
    )
    if choice == "ask":
        late = f", and /{fallback} if time runs out" if fallback else ""
        scene.tell(f"You will be asked how to meet each attack{late}.")
    else:
        scene.tell(f"You will answer /{choice} when you can. To stop: +combat/defense ask")


@COMMANDS.add(
    "+combat/maneuvers",
    "List the maneuvers.",
    "+combat/maneuvers",
    aliases=("combat/manoeuvres",),
)
def maneuvers(scene: Scene, call: Call) -> None:
    rows = list(filter(scene.rules.offers, scene.rules.rows(MANEUVERS).values()))
    lists = [
        Rows(tuple((row.name, row.help) for row in rows if bool(row.targets) is aimed), heading)
        for aimed, heading in ((True, "+combat/attack/<name> <target>"), (False, "+combat/<name>"))
    ]
    lists.append(Rows(tuple(scene.rules.combat.answers.items()), "When attacked: +combat/<name>"))
    page = Page(f"Maneuvers ({scene.rules.name})", tuple(lists))
    scene.tell(page)


def commands_from(book: Ruleset) -> Iterator[Command]:
    """One for each of the ruleset's answers, and for each manoeuvre with no target."""
    for choice, help in book.combat.answers.items():
        usage = f"+combat/{choice} [with <weapon>][=<options>]"
        yield Command(usage=usage, help=help, run=partial(_answer, choice))
    for row in book.rows(MANEUVERS).values():
        if not row.targets:
            yield Command(
                usage=f"+combat/{row.name} [with <weapon>][=<options>]",
                help=row.help,
                run=partial(_act_alone, row.name),
                aliases=tuple(f"combat/{alias}" for alias in row.aliases),
            )


def named_maneuver(scene: Scene, call: Call) -> Maneuver | None:
    scene.require_combat()
    if len(call.switches) > 1:
        raise Refusal("Name one maneuver. Options go after the target: +combat/attack Bob=+1")
    if not call.switches:
        return None
    return scene.rules.find(MANEUVERS, call.switches[0], "+combat/maneuvers lists them.")


def parse_action(scene: Scene, maneuver: str, call: Call, known: Sequence[ActionOption]) -> Action:
    scene.fighter(scene.actor.id)
    names, choices = parse_choices(scene, call.text, known)
    if not names:
        example = f"/{maneuver} Bob" if maneuver else " Bob with knife"
        raise Refusal(f"Name a target first. Try +combat/attack{example}")
    targets = tuple(person.id for person in find_all_nearby(scene, names))
    for target in targets:
        _check_target(scene, target)
    return Action(
        actor=scene.actor.id,
        maneuver=maneuver,
        targets=targets,
        weapon=choices.weapon or (None if maneuver else gear.usual(scene, scene.actor.id)),
        options=choices.options,
    )


def _check_target(scene: Scene, who: str) -> None:
    target = scene.character(who)
    if who == scene.actor.id:
        raise Refusal("You cannot attack yourself. +hurt marks your own damage.")
    if not scene.find_fighter(who):
        if scene.fight.is_duel:
            raise Refusal(f"{target.name} is not in this duel. +combat shows who is.")
        raise Refusal(f"{target.name} is not in this fight. Invite: +combat/join {target.name}")
    rounds.require_present(scene, who)


def _act_alone(maneuver: str, scene: Scene, call: Call) -> None:
    scene.require_combat()
    choices = parse_untargeted(scene, call.text, scene.rules.combat.options)
    action = Action(
        actor=scene.actor.id, maneuver=maneuver, weapon=choices.weapon, options=choices.options
    )
    flow(scene).submit(scene, action)


def _answer(choice: str, scene: Scene, call: Call) -> None:
    scene.require_combat()
    waiting = exchanges.awaiting(scene, scene.actor.id)
    if not waiting and (call.text or choice == scene.rules.combat.no_defense):
        raise Refusal(f"No attack awaits your answer. For later: +combat/defense {choice}")
    if not waiting:
        flow(scene).stand_by(scene, scene.actor.id, guard=True, answer=choice)
        return
    choices = parse_untargeted(scene, call.text, scene.rules.combat.answer_options)
    answer = Answer(choice=choice, weapon=choices.weapon, options=choices.options)
    exchanges.answer(scene, waiting[0], answer)
