"""Spending Willpower on a roll after seeing it."""

import json
from collections import Counter
from collections.abc import Callable

from attrs import asdict, frozen
from cattrs import structure

from mushbot.engine.combat.flows.flow import FLOW
from mushbot.engine.events import Audience
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Revision, Roll
from mushbot.engine.scene import Scene
from mushbot.engine.terms import Term
from mushbot.engine.text.parsing import parse_number
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.memory import remember
from mushbot.rulesets.v5.dice import MOST_REROLLED, SIDES, Faces, Thrown, handful, judge
from mushbot.rulesets.v5.options import OPTIONS
from mushbot.rulesets.v5.trackers import require_willpower, spend_willpower

WINDOW_SECONDS = 600
_KEY = "last-roll"

IN_A_FIGHT = "fight"
"""The part of a roll that an attack is waiting on."""

ASK_REROLL = OPTIONS.flag(
    "ask_reroll",
    False,
    "attack",
    "After a roll to attack, defend, escape or chase, a player is asked whether to reroll.",
)


@frozen(kw_only=True)
class LastRoll:
    """The field names are a stored format."""

    faces: Faces
    needed: int | None
    audience: Audience
    room: str
    at: float
    secret: bool = False
    """It had a secret term, so the room saw none of its dice."""
    part: str = ""


def is_in_free_round(scene: Scene) -> bool:
    """Nobody attends one, but it stops for a reroll all the same."""
    return scene.rules[FLOW] == "free" and scene.fight.resolving


def keep(scene: Scene, thrown: Thrown, audience: Audience, part: str = "") -> None:
    who, roll = thrown.roll.roller, thrown.roll
    last = LastRoll(
        faces=thrown.faces,
        needed=roll.difficulty,
        audience=audience,
        room=scene.room,
        at=scene.now,
        secret=bool(roll.secrets),
        part=part,
    )
    remember(scene, who, _KEY, json.dumps(asdict(last), separators=(",", ":")))


def forget(scene: Scene, who: str) -> None:
    remember(scene, who, _KEY, "")


def kept(scene: Scene, who: str) -> LastRoll | None:
    stored = scene.character(who).memory.get(_KEY)
    return structure(json.loads(stored), LastRoll) if stored else None


def of_typed_roll(scene: Scene, text: str, require_open: Callable[[str], None]) -> Revision:
    last = _recall(scene, scene.actor.id)
    require_open(last.part)
    roll, faces = throw_again(scene, scene.actor.id, last, text)
    whole = (handful(faces.plain), handful(faces.hunger, hungry=True))
    return Revision(copy_with(roll, handfuls=whole), last.part, last.audience)


def throw_again(scene: Scene, who: str, last: LastRoll, text: str) -> tuple[Roll, Faces]:
    """Pay for it and show it. Also gives the faces that now count."""
    blind = is_blind(scene, last.audience)
    if blind and text:
        raise Refusal("That roll was blind, so name no dice. Type +roll/reroll alone.")
    old = last.faces.worth_rerolling if blind else _chosen(last.faces, text)
    require_willpower(scene, who)
    spend_willpower(scene, who)
    forget(scene, who)
    terms = (Term(len(old), rating=True, secret=True),) if last.secret else ()
    dice = scene.dice_for(who, terms, hidden=last.audience is not None)
    with dice.throw("reroll", SIDES) as draw:
        new = draw(len(old))
    faces = last.faces.replacing(old, new)
    count = faces.count
    outcome, verdict = judge(count, last.needed)
    roll = Roll(
        roller=who,
        who=scene.name(who),
        kind="reroll",
        verb="spends a Willpower to reroll",
        terms=terms,
        pool=len(old),
        difficulty=last.needed,
        handfuls=(handful(new),),
        successes=count.successes,
        outcome=outcome,
        size=" ".join(map(str, old)) or "nothing",
        against=(Term(last.needed, secret=last.secret),) if last.needed else (),
        names_outcome=last.needed is not None,
        result=f"now {verdict}",
    )
    scene.show(roll, last.audience)
    if blind:
        scene.tell("You spend a Willpower and reroll blind.")
    return roll, faces


def is_blind(scene: Scene, audience: Audience) -> bool:
    return audience is not None and all(person.id != scene.actor.id for person in audience)


def _recall(scene: Scene, who: str) -> LastRoll:
    stored, last = scene.character(who).memory.get(_KEY), kept(scene, who)
    if not last or last.part == IN_A_FIGHT:
        raise Refusal("Your last roll allows no reroll now. For an attack, add the option wp.")
    if (real := scene.character(who).before_mock) and real.memory.get(_KEY) == stored:
        raise Refusal("That +roll was before this mock fight. +combat/leave to reroll it.")
    if last.room != scene.room or scene.now - last.at > WINDOW_SECONDS:
        raise Refusal("Your last +roll was too long ago, or elsewhere. Roll afresh.")
    return last


def _chosen(faces: Faces, text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not faces.plain:
        raise Refusal("Those were all Hunger dice, which cannot be rerolled.")
    if len(words) > MOST_REROLLED:
        raise Refusal(f"Willpower rerolls at most {MOST_REROLLED} dice. Name fewer.")
    old = [parse_number(word, "A face", 1, SIDES) for word in words] or faces.worth_rerolling
    if not old:
        raise Refusal(f"No ordinary die missed. To reroll a hit: +roll/reroll {faces.plain[0]}")
    if missing := Counter(old) - Counter(faces.plain):
        raise Refusal(f"No ordinary die is left showing {min(missing)}. Hunger dice must stand.")
    return old
