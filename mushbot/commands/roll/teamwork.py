"""Teamwork: helpers roll first, and then whoever leads."""

from attrs import evolve

from mushbot.commands.roll import open_rolls
from mushbot.commands.roll.arguments import ParsedRoll, parse, player_of, split
from mushbot.commands.roll.open_rolls import HELP, OpenRoll
from mushbot.commands.roll.rolling import as_part, perform
from mushbot.engine.events import Tone
from mushbot.engine.names import find_nearby
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Roll
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.rules.ruleset import TeamRules
from mushbot.engine.scene import Scene
from mushbot.engine.terms import Term, explain, total
from mushbot.engine.text import wording
from mushbot.engine.values import copy_with

COMMANDS = Commands()


@COMMANDS.add(
    "+roll/assist[/<switches>] <pool> [vs <difficulty>]=<name>",
    "Roll to help someone, who then leads with +roll/team or makes an extended roll.",
    "+roll/assist wits+2=Bob",
)
def assist(scene: Scene, call: Call) -> None:
    typed = split(call)
    if not typed.names:
        raise Refusal("Name whom you help. Try +roll/assist wits+2=Bob")
    leader = find_nearby(scene, typed.names)
    parsed = as_part(parse(scene, evolve(typed, names=None)), "A helper's roll", part=HELP)
    helper = parsed.roller
    if parsed.request.audience:
        raise Refusal("Help is given in the open. Roll it without /private or /staff.")
    if leader.id == helper.id:
        raise Refusal("Name someone else. To lead, type +roll/team <pool>")
    for given in open_rolls.waiting(scene, HELP):
        if given.by.id == helper.id:
            raise Refusal(f"You are already helping {given.to.name}. +roll/cancel ends that.")
    open_rolls.require_room(scene)
    worth = _worth(scene.rules.dice.teamwork, perform(scene, parsed))
    open_rolls.save(
        scene,
        OpenRoll(
            kind=HELP, by=helper, to=leader, score=worth, at=scene.now, ruleset=scene.book.name
        ),
    )
    scene.say(f"{helper.name} gives {leader.name} {worth:+}.")
    player = player_of(scene, leader)
    pool = "<pool>" if player == leader else f"{leader.name}/<pool>"
    scene.say(f"{player.name}, once all have helped: +roll/team {pool}", Tone.PROMPT)


@COMMANDS.add(
    "+roll/team[/<switches>] <pool> [vs <difficulty>][=<names>]",
    "Lead a teamwork roll, with the help that you have been given.",
    "+roll/team wits+2",
    aliases=("roll/teamwork",),
)
def lead(scene: Scene, call: Call) -> None:
    parsed = as_part(parse(scene, split(call)), "A teamwork roll", part="team")
    if not _given(scene, parsed):
        raise Refusal(f"No help yet. Helpers first type +roll/assist <pool>={parsed.roller.name}")
    parsed, terms = with_help(scene, parsed)
    roll, request = perform(scene, parsed), parsed.request
    if not terms:
        return
    if roll.outcome.botched:
        scene.say("That wastes the team's work.", Tone.BAD, request.audience)
        return
    terms = (Term(roll.successes), *terms)
    count = wording.successes(total(terms))
    scene.say(f"Together: {explain(terms)} = {count}.", to=request.audience)


def with_help(scene: Scene, parsed: ParsedRoll) -> tuple[ParsedRoll, tuple[Term, ...]]:
    """Uses up the roller's help. Gives the roll to make, and what is to be added to its result."""
    given, request = _given(scene, parsed), parsed.request
    terms = tuple(Term(one.score, f"from {one.by.name}") for one in given)
    open_rolls.drop(scene, given)
    if scene.rules.dice.teamwork.pooled:
        return parsed, terms
    return evolve(parsed, request=copy_with(request, terms=(*request.terms, *terms))), ()


def _given(scene: Scene, parsed: ParsedRoll) -> list[OpenRoll]:
    return [one for one in open_rolls.waiting(scene, HELP) if one.to.id == parsed.roller.id]


def _worth(rules: TeamRules, roll: Roll) -> int:
    if roll.outcome.botched:
        return rules.botch
    return min(roll.successes, rules.most or roll.successes) if roll.outcome.won else 0


def revise(scene: Scene, given: OpenRoll, roll: Roll) -> None:
    worth = _worth(scene.rules.dice.teamwork, roll)
    open_rolls.save(scene, evolve(given, score=worth))
    scene.say(f"{roll.who}'s help for {given.to.name} is now worth {worth}.")
