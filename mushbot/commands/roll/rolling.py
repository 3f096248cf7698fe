"""Making a roll that has been read, and showing it to those who may see it."""

from contextlib import suppress

from attrs import evolve

from mushbot.commands.roll.arguments import ParsedRoll
from mushbot.dice.source import SeededDice
from mushbot.engine.combat import initiative
from mushbot.engine.refusal import OnlyTried, Refusal
from mushbot.engine.rolls import Roll, RollRequest
from mushbot.engine.scene import Scene
from mushbot.engine.state.people import STAFF, Person
from mushbot.engine.text.wording import listed
from mushbot.engine.values import copy_with

_INITIATIVE = "initiative"


def perform(scene: Scene, parsed: ParsedRoll) -> Roll:
    dice, who, request = scene.rules.dice, parsed.roller.id, parsed.request
    announce_proxy(scene, parsed)
    if _INITIATIVE in request.traits:
        return _initiative(scene, parsed)
    with scene.seen_only_by(request.audience):
        roll = dice.roll(scene, who, request)
    _show(scene, parsed, roll)
    # What follows from a blind roll would tell its result, so that is left to those who saw it.
    if dice.after and not parsed.blind:
        dice.after(scene, who, request, roll)
    if parsed.sheetless:
        scene.discard(who)
    return roll


def try_out(scene: Scene, request: RollRequest) -> None:
    """Refuse now what the rules would refuse later, of someone with no sheet. Nothing is rolled."""
    dice, nobody = scene.dice, Person("stand-in:", "Anyone")
    scene.introduce(nobody)
    scene.dice = SeededDice(b"never shown")
    try:
        with suppress(OnlyTried), scene.all_or_nothing():
            scene.rules.dice.roll(scene, nobody.id, request)
            raise OnlyTried
    finally:
        scene.dice = dice


def announce_proxy(scene: Scene, parsed: ParsedRoll) -> None:
    roller, audience = parsed.roller, parsed.request.audience
    if roller.id != scene.actor.id and not parsed.sheetless and not scene.character(roller.id).npc:
        scene.say(f"{scene.actor.name} rolls for {roller.name}.", to=audience)


def _initiative(scene: Scene, parsed: ParsedRoll) -> Roll:
    """As on joining a fight, though it gives no place in the order."""
    request = parsed.request
    if request.traits[1:] or request.switches or request.final or request.difficulty is not None:
        raise Refusal("Initiative takes only a number added to it. Try +roll initiative+1")
    typed = tuple(term for term in request.terms if term.id != _INITIATIVE)
    with scene.seen_only_by(request.audience):
        roll, _ = initiative.throw(scene, parsed.roller.id, typed)
    _show(scene, parsed, roll)
    scene.tell("That gives no place in a turn order. +init/roll does.")
    return roll


def as_part(parsed: ParsedRoll, what: str, *, walk_on: bool = False, part: str = "") -> ParsedRoll:
    """One of several rolls that are added up or compared."""
    if parsed.blind:
        raise Refusal(f"{what} cannot be blind. Leave out /blind.")
    if parsed.sheetless and not walk_on:
        raise Refusal(f"{what} needs a sheet. +init/npc or +combat/npc makes one.")
    return evolve(parsed, request=copy_with(parsed.request, final=True, part=part))


def _show(scene: Scene, parsed: ParsedRoll, roll: Roll) -> None:
    audience = parsed.request.audience
    if not audience:
        scene.show(roll, None, parsed.comment)
        return
    readers = _readers(scene, parsed, roll, audience)
    roll = scene.show(roll, readers, parsed.comment)
    told = {person.id for person in readers}
    if others := tuple(person for person in audience if person.id not in told):
        comment = f" # {parsed.comment}" if parsed.comment else ""
        scene.say(f"{roll.subject} rolls in private: {roll.result}.{comment}", to=others)
    if parsed.blind:
        scene.tell(f"You roll blind, for {listed((one.name for one in audience), 'and')} to see.")


def _readers(
    scene: Scene, parsed: ParsedRoll, roll: Roll, audience: tuple[Person, ...]
) -> tuple[Person, ...]:
    """Who sees the working of a private roll. The rest of its audience gets only the result."""
    request = parsed.request
    if parsed.blind:
        return audience
    if scene.character(roll.roller).npc or (request.opposed and (roll.secrets or roll.unseen)):
        return (scene.actor,)
    if set(roll.secrets) <= set(request.terms):  # whoever types a secret trait means to show it
        return audience
    trusted = {person.id for person in (*scene.may_see(roll), scene.actor, STAFF)}
    return tuple(person for person in audience if person.id in trusted)
