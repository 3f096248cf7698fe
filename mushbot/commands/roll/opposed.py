"""Opposed rolls. Each side types its own, so nobody rolls or reads another's sheet."""

from attrs import evolve, frozen

from mushbot.commands.roll import calls, open_rolls
from mushbot.commands.roll.arguments import ParsedRoll, RollText, parse, player_of, split, whose
from mushbot.commands.roll.expression import is_sum, parse_pool
from mushbot.commands.roll.open_rolls import CHALLENGE, OpenRoll
from mushbot.commands.roll.rolling import as_part, perform, try_out
from mushbot.engine import notes
from mushbot.engine.events import Asking, Audience
from mushbot.engine.names import find_nearby, nearby, people_called
from mushbot.engine.refusal import Overt, Refusal
from mushbot.engine.rolls import Outcome, Revision, Roll
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.scene import Scene
from mushbot.engine.state.people import Person, each_once
from mushbot.engine.text import wording
from mushbot.engine.text.parsing import split_at
from mushbot.engine.values import copy_with

LONGEST_SUGGESTION = 60

ANSWER = "answer"

COMMANDS = Commands()


@COMMANDS.add(
    "+roll/versus[/<switches>] <pool> [vs <difficulty>]=<name>[:<their pool>]",
    "Start an opposed roll, for them to answer. With /npc, one side is a walk-on with no sheet.",
    "+roll/versus wits+2=Bob",
    "+roll/versus strength+2=Bob:stamina+2",
    "+roll/versus/npc wits+2=Guard:5",
    "+roll/versus/npc Guard/5=Bob",
    aliases=("roll/opposed", "roll/contest"),
)
def challenge(scene: Scene, call: Call) -> None:
    typed = split(call)
    name, _, suggestion = split_at(typed.names or "", ":")
    if not name:
        raise Refusal("Name your opponent. Try +roll/versus wits+stealth=Bob")
    if "npc" in typed.switches and not whose(scene, typed.pool, sheetless=True)[0]:
        _against_walk_on(scene, typed, name, suggestion)
        return
    if is_sum(suggestion) and not people_called(name, nearby(scene)) and name.lower() != "me":
        raise Overt(f"Nobody called {wording.quoted(name)} is here. For a walk-on, add /npc.")
    rival = find_nearby(scene, name)
    parsed = parse(scene, evolve(typed, names=None))
    if rival.id == parsed.roller.id:
        raise Refusal("Name another player, or an NPC. Try +roll/versus wits+2=Bob")
    _check_suggestion(scene, suggestion)
    open_rolls.require_room(scene)
    audience = parsed.request.audience
    if audience:
        audience = each_once((*audience, player_of(scene, rival)))
    if not (opened := _open(scene, _opposed(parsed, audience), rival, suggestion)):
        return
    open_rolls.save(scene, opened)
    player = player_of(scene, rival)
    lead = rival.name if player == rival else f"{player.name}, for {rival.name}"
    how = f" rolls {suggestion}, or give another pool." if suggestion else " <pool>"
    asked = (player.id,) if suggestion else ()
    scene.emit(
        Asking(f"{lead}: +roll/answer{how}", asked=asked, answers=("+roll/answer",)), audience
    )


@COMMANDS.add(
    "+roll/answer[/<switches>] [<pool>] [vs <difficulty>][=<name>]",
    "Answer a called or an opposed roll, in private if it was. Say whose if several await you.",
    "+roll/answer wits+2",
)
def answer(scene: Scene, call: Call) -> None:
    typed = split(call)
    if called := _call_meant(scene, typed):
        calls.answer(scene, called, typed)
        return
    name, pool = whose(scene, typed.pool)
    opened = _awaiting(scene, name, typed.names)
    if not pool:
        if not opened.suggestion:
            raise Refusal("Give the pool that you answer with. Try +roll/answer wits+2")
        offered = split(Call((), opened.suggestion))
        pool, typed = offered.pool, evolve(typed, difficulty=typed.difficulty or offered.difficulty)
    parsed = parse(scene, evolve(typed, pool=pool, names=None), roller=opened.to)
    if parsed.sheetless:
        raise Refusal("That awaits your own roll. Leave out /npc.")
    audience = opened.audience
    if audience or parsed.request.audience:
        sides = (player_of(scene, opened.side), scene.actor, *(parsed.request.audience or ()))
        audience = each_once((*(audience or ()), *sides))
    roll = perform(scene, _opposed(parsed, audience, opened.score))
    open_rolls.drop(scene, [opened])
    _settle(scene, opened, roll, audience)


def _open(scene: Scene, parsed: ParsedRoll, rival: Person, suggestion: str) -> OpenRoll | None:
    """Make the first roll. None if that settles it."""
    roll, rules = perform(scene, parsed), scene.rules.dice.contest
    _note_opposition(scene, roll.roller, None)
    opened = OpenRoll(
        kind=CHALLENGE,
        by=parsed.roller,
        to=rival,
        score=rules.score(roll),
        at=scene.now,
        ruleset=scene.book.name,
        audience=parsed.request.audience,
        suggestion=suggestion,
        if_won=_remark(scene, roll, won=True),
        if_lost=_remark(scene, roll, won=False),
        typist=scene.actor if parsed.sheetless else None,
    )
    if rules.favours_answer and roll.outcome.botched:
        open_rolls.drop(scene, [opened])
        scene.say(f"{rival.name} wins without a roll.", to=opened.audience)
        return None
    return opened


def _against_walk_on(scene: Scene, typed: RollText, name: str, dice: str) -> None:
    """Nobody has to answer, so both sides are rolled at once."""
    if not dice:
        raise Refusal("Give the walk-on's dice. Try +roll/versus/npc wits+2=Guard:5")
    offered = split(Call(("npc",), dice))
    theirs = parse(scene, evolve(offered, pool=f"{name}/{offered.pool}"))
    if not theirs.sheetless:
        raise Refusal(f"{theirs.roller.name} is no walk-on. Leave out /npc.")
    switches = tuple(switch for switch in typed.switches if switch != "npc")
    own = parse(scene, evolve(typed, switches=switches, names=None))
    audience = own.request.audience
    try_out(scene, theirs.request)
    if opened := _open(scene, _opposed(own, audience), theirs.roller, ""):
        roll = perform(scene, _opposed(theirs, audience, opened.score))
        _settle(scene, opened, roll, audience)


def _call_meant(scene: Scene, typed: RollText) -> calls.CalledRoll | None:
    """A pool, or another's name, is for a challenge if one awaits the actor."""
    called = calls.awaiting(scene)
    challenges = _challenges(scene) if called else []
    if typed.names:
        named = people_called(typed.names, [*(c.by for c in called), *(c.by for c in challenges)])
        called = [one for one in called if one.by in named]
        challenges = [one for one in challenges if one.by in named]
    if not called or (challenges and typed.pool):
        return None
    if len({one.by.id for one in called} | {one.side.id for one in challenges}) > 1:
        raise Refusal(f"Several rolls await you. Say whose: +roll/answer ={called[0].by.name}")
    return called[0]


def _opposed(parsed: ParsedRoll, audience: Audience, rival: int | None = None) -> ParsedRoll:
    request = copy_with(parsed.request, audience=audience, opposed=True, rival_score=rival)
    part = CHALLENGE if rival is None else ANSWER
    return as_part(evolve(parsed, request=request), "An opposed roll", walk_on=True, part=part)


def revise(scene: Scene, opened: OpenRoll, roll: Roll) -> None:
    """A reroll of a challenge that has no answer yet."""
    score = scene.rules.dice.contest.score(roll)
    won, lost = _remark(scene, roll, won=True), _remark(scene, roll, won=False)
    open_rolls.save(scene, evolve(opened, score=score, if_won=won, if_lost=lost))


def restate(scene: Scene, revision: Revision) -> None:
    """A reroll of either side, after the verdict."""
    roll, score = revision.roll, scene.rules.dice.contest.score(revision.roll)
    if not (faced := _last_opposition(scene, roll.roller)):
        return
    if (other := _last_opposition(scene, faced.rival)) and other.rival == roll.roller:
        _note_opposition(scene, faced.rival, evolve(other, score=score))
    lead = score - faced.score
    result = f"{roll.who} now {'wins' if lead > 0 else 'loses'} by {abs(lead)}."
    text = f"{result if lead else 'That is now a tie.'} {_remark(scene, roll, won=lead > 0)}"
    scene.say(text.strip(), to=revision.audience or ((scene.actor,) if faced.private else None))


@frozen
class _Opposition:
    """What a side of a settled contest was up against. The field names are a stored format."""

    rival: str
    score: int
    private: bool


def _last_opposition(scene: Scene, who: str) -> _Opposition | None:
    return notes.read(scene, f"contests:{scene.room}", who, _Opposition)


def _note_opposition(scene: Scene, who: str, faced: _Opposition | None) -> None:
    if scene.rules.dice.reroll:
        notes.write(scene, f"contests:{scene.room}", who, faced)


def _settle(scene: Scene, opened: OpenRoll, roll: Roll, audience: Audience) -> None:
    score, is_private = scene.rules.dice.contest.score(roll), audience is not None
    _note_opposition(scene, opened.by.id, _Opposition(roll.roller, score, is_private))
    _note_opposition(scene, roll.roller, _Opposition(opened.by.id, opened.score, is_private))
    scene.say(_verdict(scene, opened, roll), to=audience)


def _check_suggestion(scene: Scene, text: str) -> None:
    """Against the typist's own sheet, so that no refusal tells of the opponent's."""
    if not text:
        return
    offered = split(Call((), text))
    if len(text) > LONGEST_SUGGESTION or not is_sum(offered.difficulty or "0"):
        raise Refusal("After the colon comes a short pool, as in =Bob:wits+2")
    parse_pool(scene, scene.actor.id, offered.pool)


def _challenges(scene: Scene) -> list[OpenRoll]:
    """Those that the actor can answer."""
    here = {person.id for person in nearby(scene)}
    return [
        opened
        for opened in open_rolls.waiting(scene, CHALLENGE)
        if {opened.to.id, opened.side.id} <= here
        and scene.actor.id in (opened.to.id, player_of(scene, opened.to).id)
    ]


def _awaiting(scene: Scene, own_name: str, rival_name: str | None) -> OpenRoll:
    found = _challenges(scene)
    if found and own_name:
        found = [one for one in found if one.to.id == find_nearby(scene, own_name).id]
    if found and rival_name:
        walk_ons = people_called(rival_name, (one.by for one in found if one.typist))
        rivals = {person.id for person in walk_ons or [find_nearby(scene, rival_name)]}
        found = [one for one in found if one.by.id in rivals]
    if not found:
        raise Refusal("No such roll awaits you. +roll/versus <pool>=<name> starts one.")
    if len(found) > 1:
        raise Refusal(f"Several rolls await you. Say whose: +roll/answer <pool>={found[0].by.name}")
    return found[0]


def _verdict(scene: Scene, opened: OpenRoll, roll: Roll) -> str:
    rules = scene.rules.dice.contest
    first, second = opened.score, rules.score(roll)
    if first <= second and rules.favours_answer:
        return f"{roll.who} holds off {opened.by.name}."
    if first == second:
        text = "A tie: nothing changes."
    else:
        high, low = max(first, second), min(first, second)
        winner = opened.by.name if first > second else roll.who
        count = wording.successes(rules.successes(scene, high, low))
        text = f"{winner} wins by {high - low}: {count}."
    remarks = (
        opened.if_won if first > second else opened.if_lost,
        _remark(scene, roll, won=second > first),
    )
    return " ".join(filter(None, (text, *remarks)))


def _remark(scene: Scene, roll: Roll, *, won: bool) -> str:
    """An outcome that the roll's own line could not yet tell."""
    outcome = scene.rules.dice.contest.outcome(roll, won)
    is_told = outcome is roll.outcome and roll.names_outcome
    if is_told or outcome in (Outcome.SUCCESS, Outcome.FAILURE):
        return ""
    return f"{roll.who}: {outcome.replace('_', ' ').upper()}."
