"""Resisting frenzy and Rötschreck: extended rolls, each of which buys a turn a success."""

from functools import partial

from mushbot.engine.events import Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, durations, health, sheet
from mushbot.engine.state.character import Condition, Moment
from mushbot.engine.terms import Term
from mushbot.engine.text.parsing import choose_word, is_number, parse_number
from mushbot.engine.text.wording import counted
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.tags import Tag, has_tag
from mushbot.rulesets.revised import creature, frenzy, secrecy
from mushbot.rulesets.revised.action_modifiers import act, inner_check
from mushbot.rulesets.revised.dice import EASIEST, HARDEST, Check, throw
from mushbot.rulesets.revised.frenzy import Kind
from mushbot.rulesets.revised.rows import PROVOCATIONS

SUCCESSES_NEEDED = 5
_VIRTUES = {Kind.BERSERK: "self-control", Kind.FEAR: "courage"}
_OF_A_PATH = {"self-control": "instinct", "conscience": "conviction"}
_NAMES = {Kind.BERSERK: "frenzy", Kind.FEAR: "Rötschreck"}

COMMANDS = Commands()


def _resist(kind: Kind, scene: Scene, call: Call) -> None:
    who = scene.actor.id
    character = scene.character(who)
    if has_tag(scene.rules, character, Tag.SHIFTS):
        raise Refusal("A shifter's frenzy comes of a Rage roll. Type +roll rage")
    creature.require_vampire(scene, who, Tag.BEAST)
    switches = [choose_word(word, ("wp",), "switch") for word in call.switches]
    kind, difficulty = _read(scene, who, call.text, kind)
    if health.is_out(scene.rules, character) or character.has("torpor"):
        raise Refusal("You are down, and past provoking. See +health.")
    if frenzy.kind_of(character) is kind:
        raise Refusal("The Beast has you already. +spend/lucid buys one action.")
    if scene.is_fighting(who) and character.has("holding-out", note=kind):
        raise Refusal("You are holding out. The next roll is made for you when it is due.")
    if not sheet.trait(scene, who, _virtue(scene, who, _VIRTUES[kind])):
        raise Refusal(f"That needs a Virtue. Type +sheet/set {_VIRTUES[kind]}=<rating>.")
    check = copy_with(_check(scene, who, kind, difficulty), willpower=bool(switches))
    _count(scene, who, kind, scene.show(act(scene, who, check)).successes, difficulty, scene.room)


COMMANDS.add(
    "+roll/frenzy[/wp] <provocation>|<difficulty>",
    "Resist frenzy with Self-Control or Instinct. +mushbot provocations lists them.",
    "+roll/frenzy sight of blood",
)(partial(_resist, Kind.BERSERK))
COMMANDS.add(
    "+roll/rotschreck[/wp] <provocation>|<difficulty>",
    "As a vampire, resist the fear of fire or sunlight with Courage.",
    "+roll/rotschreck 6",
    aliases=("roll/rötschreck", "roll/rotschrek", "roll/rötschrek", "roll/fear"),
)(partial(_resist, Kind.FEAR))


def roll_when_due(scene: Scene, who: str, lapsed: Condition | None = None) -> None:
    """At the start of their turn, or when the clock ends the turns that they had won."""
    if lapsed and scene.is_fighting(who):
        return
    for kind in _VIRTUES:
        character = scene.character(who)
        if not character.has("provoked", note=kind) or character.has("holding-out", note=kind):
            continue
        if health.is_out(scene.rules, character):
            _forget(scene, who, kind)
            continue
        difficulty = character.amount("provoked", note=kind)
        successes = scene.show(throw(scene, who, _check(scene, who, kind, difficulty))).successes
        _count(scene, who, kind, successes, difficulty, lapsed.seen_in if lapsed else scene.room)


def settle(scene: Scene, who: str) -> None:
    """On leaving a fight, which ends the scene and so the provocation."""
    for kind in _VIRTUES if scene.fight.combat else ():
        _forget(scene, who, kind)


def _read(scene: Scene, who: str, text: str, kind: Kind) -> tuple[Kind, int]:
    """A provocation's name says which of the two it causes."""
    text = text.lower().removeprefix("vs").lstrip(" =")
    if is_number(text):
        return kind, parse_number(text, "Difficulty", EASIEST, HARDEST)
    row = scene.rules.find(PROVOCATIONS, text, "+mushbot provocations lists them.")
    conscience = sheet.trait(scene, who, _virtue(scene, who, "conscience"))
    difficulty = row.difficulty - row.less_conscience * conscience
    return Kind.FEAR if row.fear else Kind.BERSERK, difficulty


def _virtue(scene: Scene, who: str, usual: str) -> str:
    """A Path's own Virtue stands in, on a sheet that lacks the usual one."""
    other, values = _OF_A_PATH.get(usual, usual), sheet.traits(scene.rules, scene.character(who))
    return other if values.get(other) and not values[usual] else usual


def _check(scene: Scene, who: str, kind: Kind, difficulty: int) -> Check:
    template = creature.template(scene.rules, scene.character(who))
    name, virtue = (
        "rotschreck" if kind is Kind.FEAR else "frenzy",
        _virtue(scene, who, _VIRTUES[kind]),
    )
    terms = Term(difficulty), Term(template.frenzy_difficulty, template.name.title())
    return inner_check(scene, who, name, f"to resist {_NAMES[kind]}", (virtue,), *terms)


def _count(scene: Scene, who: str, kind: Kind, successes: int, difficulty: int, room: str) -> None:
    name, total = scene.name(who), scene.character(who).amount("resisted", note=kind) + successes
    _forget(scene, who, kind)
    if not successes:
        frenzy.begin(scene, who, kind)
        scene.say(f"{name} is frenzied{', and must flee' * (kind is Kind.FEAR)}.", Tone.BAD)
        secrecy.confide(scene, who, "+spend/lucid buys one action.", Tone.PROMPT)
    elif total >= SUCCESSES_NEEDED:
        secrecy.confide(scene, who, f"{name} overcomes the {_NAMES[kind]}.", Tone.GOOD)
    else:
        conditions.add(scene, who, "provoked", amount=difficulty, note=kind)
        conditions.add(scene, who, "resisted", amount=total, note=kind)
        respite = Condition("holding-out", note=kind, seen_in=room)
        durations.for_turns(scene, who, respite, successes, Moment.TURN_START)
        text = f"{total} of {SUCCESSES_NEEDED}: {name} holds out for {counted(successes, 'turn')}"
        secrecy.confide(scene, who, f"{text}, then rolls again.")


def _forget(scene: Scene, who: str, kind: Kind) -> None:
    conditions.remove(scene, who, "provoked", "resisted", "holding-out", note=kind)
