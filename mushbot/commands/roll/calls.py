"""Called rolls: a storyteller names a pool, each player rolls their own, and one line sums up."""

import re
from collections.abc import Mapping

from attrs import evolve, field, frozen

from mushbot.commands.roll.arguments import (
    SHARED_SWITCHES,
    ParsedRoll,
    RollText,
    parse,
    parse_switches,
    split,
)
from mushbot.commands.roll.expression import count_specialties
from mushbot.commands.roll.rolling import perform, try_out
from mushbot.engine import notes
from mushbot.engine.events import Asking, Tone
from mushbot.engine.names import find_all_nearby
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rights import table
from mushbot.engine.rolls import Revision
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import own_rules
from mushbot.engine.state.people import Person, each_once
from mushbot.engine.terms import Term
from mushbot.engine.text.wording import listed
from mushbot.engine.values import copy_with

LIFE_SECONDS = 86400
LONGEST_POOL = 60

COMMANDS = Commands()

_CALLERS_OWN = {"tn", "auto"}


@frozen(kw_only=True)
class CalledRoll:
    """The field names are a stored format. A storyteller has one in a room at most."""

    by: Person
    at: float
    ruleset: str
    title: str
    pool: str
    difficulty: str | None
    switches: tuple[str, ...]
    blind: bool
    secret: bool
    """It names a secret trait, which would tell the room what those who are called are."""
    people: tuple[Person, ...]
    results: Mapping[str, str] = field(factory=dict)

    def awaits(self, who: str) -> bool:
        return who not in self.results and any(person.id == who for person in self.people)


@COMMANDS.add(
    "+roll/call[/blind] [<pool> [vs <difficulty>][=<names>]]",
    "Ask the players of your story or fight for a roll, which only you see if it is blind. "
    "Bare, it sums up without waiting for the rest.",
    "+roll/call wits+2",
    "+roll/call/blind wits+2=Bob",
)
def call_for(scene: Scene, call: Call) -> None:
    me, typed = scene.actor, split(call)
    earlier = next((one for one in _standing(scene) if one.by.id == me.id), None)
    if not typed.pool:
        if not earlier or call.text:
            raise Refusal("Give the pool to call for. Try +roll/call wits+2")
        _sum_up(scene, earlier)
        return
    blind = "blind" in typed.switches
    switches = tuple(switch for switch in typed.switches if switch != "blind")
    people = _called(scene, typed.names, Right.SECRETS if blind else Right.CALL)
    parsed = _checked(scene, evolve(typed, switches=switches, names=None))
    title = _title(parsed, typed.pool, switches)
    if earlier:
        _sum_up(scene, earlier)
    called = CalledRoll(
        by=me,
        at=scene.now,
        ruleset=scene.book.name,
        title=title,
        pool=typed.pool,
        difficulty=typed.difficulty,
        switches=switches,
        blind=blind,
        secret=any(term.secret for term in parsed.request.terms),
        people=people,
    )
    _save(scene, called)
    names, comment = (
        listed((p.name for p in people), "and"),
        typed.comment and f" # {typed.comment}",
    )
    to = each_once((me, *people)) if called.secret else None
    scene.say(f"{me.name} calls for {title}{', blind' * blind}.{comment}", to=to)
    asked = tuple(person.id for person in people)
    scene.emit(Asking(f"{names}: +roll/answer", asked=asked, answers=("+roll/answer",)), to)


def awaiting(scene: Scene) -> list[CalledRoll]:
    return [one for one in _standing(scene) if one.awaits(scene.actor.id)]


def answer(scene: Scene, called: CalledRoll, typed: RollText) -> None:
    """They may add switches of their own, such as /wp."""
    me = scene.actor
    own = parse_switches(scene.rules, typed.switches)
    if SHARED_SWITCHES & set(own):
        raise Refusal(f"{called.by.name} has chosen who sees it. Type +roll/answer alone.")
    for name in _CALLERS_OWN & set(own):
        raise Refusal(f"Only the one who calls for a roll gives /{name}. Leave it out.")
    is_same = "".join(typed.pool.lower().split()) in ("", "".join(called.pool.lower().split()))
    if not is_same or typed.difficulty not in (None, called.difficulty):
        raise Refusal(f"{called.by.name} has set the pool. Type +roll/answer alone.")
    is_trusted = called.by.staff or any(p.id == called.by.id for p in scene.referees_of(me.id))
    if called.blind and not is_trusted:
        raise Refusal(f"{called.by.name} no longer sees your secrets. +roll/cancel declines.")
    asked = RollText((*typed.switches, *called.switches), called.pool, called.difficulty)
    parsed = _read(scene, evolve(asked, comment=typed.comment))
    parsed = evolve(parsed, request=copy_with(parsed.request, part=_part(called)))
    if called.blind:
        request = copy_with(parsed.request, audience=(called.by,))
        parsed = evolve(parsed, request=request, blind=True)
    roll = perform(scene, parsed)
    result = roll.result + "".join(f" with /{switch}" for switch in own)
    result = "rolled in secret" if roll.unseen and not called.blind else result
    _record_result(scene, called, result + " (mock)" * own_rules.is_apart(scene, me.id))


def _part(called: CalledRoll) -> str:
    return f"call/{called.by.id}/{called.at}"


def revise(scene: Scene, revision: Revision) -> None:
    """A reroll of an answer to a call that others have yet to answer."""
    for called in _standing(scene):
        if _part(called) == revision.part and scene.actor.id in called.results:
            mock = " (mock)" * own_rules.is_apart(scene, scene.actor.id)
            _record_result(scene, called, revision.roll.result + mock)


def cancel(scene: Scene) -> bool:
    """End the actor's own call, and decline any other. False if there was none."""
    found = [
        one for one in _standing(scene) if one.by.id == scene.actor.id or one in awaiting(scene)
    ]
    for called in found:
        if called.by.id == scene.actor.id:
            _sum_up(scene, called)
        else:
            text = f"{scene.actor.name} declines {called.by.name}'s call."
            scene.say(text, to=(scene.actor, called.by))
            _record_result(scene, called, "declined")
    return bool(found)


def _called(scene: Scene, names: str | None, right: Right) -> tuple[Person, ...]:
    me = scene.actor.id
    if names is not None:
        people = find_all_nearby(scene, names)
        for person in people:
            if person.id not in scene.present:
                raise Refusal(f"{person.name} is not a player who is here. Name those who are.")
            table.require(scene, Right.CALL, person.id)
            if not table.may(scene, right, person.id) or (person.id == me and right != Right.CALL):
                raise Denied(f"You cannot see a blind roll of {person.name}'s. Leave out /blind.")
        return tuple(people)
    others = [p for p in scene.present.values() if p.id != me and table.may(scene, right, p.id)]
    playing = [p for p in others if scene.is_in_story(p.id) or scene.is_fighting(p.id)]
    if not others:
        raise Denied("Nobody here is in a story or fight that you rule on. See +story.")
    return tuple(sorted(playing or others, key=lambda person: person.name))


def _checked(scene: Scene, typed: RollText) -> ParsedRoll:
    """It is tried on the caller's own sheet, so a refusal tells no secret."""
    if len(typed.pool) > LONGEST_POOL or "/" in typed.pool or count_specialties(typed.pool):
        raise Refusal("Call for a short pool of traits and numbers. Try +roll/call wits+2")
    chosen = parse_switches(scene.rules, typed.switches)
    if SHARED_SWITCHES & set(chosen):
        raise Refusal("A call is open or /blind. Try +roll/call/blind wits+2")
    if spent := [
        one.name for one in scene.rules.dice.switches if one.spends and one.name in chosen
    ]:
        raise Refusal(f"Each player chooses /{spent[0]} for themselves. Leave it out.")
    parsed = _read(scene, typed)
    try_out(scene, copy_with(parsed.request, terms=(Term(9),), traits=()))
    return parsed


def _title(parsed: ParsedRoll, typed: str, switches: tuple[str, ...]) -> str:
    """Traits by their whole names, unless one is taken away: a rating of 0 has no sign."""
    request = parsed.request
    pool = " + ".join(term.label or str(term.value) for term in request.terms)
    pool = typed if re.search(r"-\s*[^\W\d]", typed) else pool.replace("+ -", "- ")
    difficulty = "" if request.difficulty is None else f" vs {request.difficulty}"
    return pool + difficulty + "".join(f", /{switch}" for switch in switches)


def _read(scene: Scene, typed: RollText) -> ParsedRoll:
    """With no macros, which would let a player give a trait's short name another meaning."""
    parsed = parse(scene, typed, with_macros=False)
    return evolve(parsed, request=copy_with(parsed.request, final=True))


def _record_result(scene: Scene, called: CalledRoll, result: str) -> None:
    called = evolve(called, results={**called.results, scene.actor.id: result})
    if len(called.results) < len(called.people):
        _save(scene, called)
    else:
        _sum_up(scene, called)


def _sum_up(scene: Scene, called: CalledRoll) -> None:
    scene.note(_key(scene), called.by.id, None)
    parts = (f"{one.name}: {called.results.get(one.id, 'no answer')}" for one in called.people)
    to = (called.by,) if called.blind or called.secret else None
    scene.say(f"Called roll, {called.title}. {'; '.join(parts)}.", Tone.NOTE, to)


def _standing(scene: Scene) -> list[CalledRoll]:
    return [one for one in _saved(scene) if _stands(scene, one)]


def _stands(scene: Scene, called: CalledRoll) -> bool:
    return scene.now - called.at <= LIFE_SECONDS and called.ruleset == scene.book.name


def _saved(scene: Scene) -> list[CalledRoll]:
    return notes.read_all(scene, _key(scene), CalledRoll)


def _save(scene: Scene, called: CalledRoll) -> None:
    for stale in (one for one in _saved(scene) if not _stands(scene, one)):
        scene.note(_key(scene), stale.by.id, None)
    notes.write(scene, _key(scene), called.by.id, called)


def _key(scene: Scene) -> str:
    return f"called-rolls:{scene.room}"
