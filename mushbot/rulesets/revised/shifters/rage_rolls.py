"""Rage rolls, the frenzies that they start, and the ways out of one."""

from collections.abc import Collection

from mushbot.engine.combat.exchanges import DEFENSE_TIMEOUT
from mushbot.engine.events import Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Outcome, Roll, RollRequest
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.rules.ruleset import Switch
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, durations, health, sheet
from mushbot.engine.sheets.pools import points_in
from mushbot.engine.terms import Term, total
from mushbot.engine.values import copy_with
from mushbot.rulesets.common import moon
from mushbot.rulesets.common.tags import Tag, has_tag
from mushbot.rulesets.revised import creature, frenzy, secrecy
from mushbot.rulesets.revised.action_modifiers import (
    act,
    inner_check,
    typed_difficulty,
    typed_successes,
)
from mushbot.rulesets.revised.combat import states
from mushbot.rulesets.revised.dice import Check, throw
from mushbot.rulesets.revised.frenzy import Kind
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import AUSPICES, MOONS, RANKS, Rank
from mushbot.rulesets.revised.shifters import forms

FRENZY_SUCCESSES, THRALL_SUCCESSES = 4, 6
EASIEST_RAGE = EASIEST_CALM = 3
THRALL_DIFFICULTY = 7
_UNRANKED = Rank(name="", successes=FRENZY_SUCCESSES)

TAUNT_RAGE_ROLL = OPTIONS.choice(
    "taunt_rage_roll",
    ("always", "on-success", "never"),
    "werewolves",
    "When a taunt calls for a shifter's Rage roll.",
)

RAGE_MODIFIERS_STACK = OPTIONS.flag(
    "rage_modifiers_stack",
    True,
    "werewolves",
    "The auspice moon and Crinos each ease a Rage roll. When off, only one counts.",
)

FRENZY_BY_RANK = OPTIONS.flag(
    "frenzy_by_rank",
    False,
    "werewolves",
    "From Rank 3 a Rage roll is harder, and from 5 a frenzy takes more successes.",
)

SWITCHES = (
    Switch("fox", "With rage: a frenzy is one of flight."),
    Switch("halt", "With rage: spend a Willpower to halt a frenzy before anyone sees it."),
)

COMMANDS = Commands()


def check(scene: Scene, who: str, *difficulty: Term) -> Check:
    return inner_check(scene, who, "rage", "", ("rage",), *difficulty)


def by_the_moon(scene: Scene, who: str, *modifiers: Term) -> tuple[Term, ...]:
    rules, character, phase = scene.rules, scene.character(who), moon.phase(scene)
    auspice = rules.rows(AUSPICES).get(character.details.get("auspice", ""))
    is_own = creature.template(rules, character).auspice_moon and auspice and auspice.moon == phase
    is_in_crinos = creature.form(rules, character).role == creature.WAR_FORM
    terms = (
        Term(rules.rows(MOONS)[phase].difficulty, f"{phase} moon"),
        Term(-bool(is_own), "auspice"),
        Term(-(is_in_crinos and (rules[RAGE_MODIFIERS_STACK] or not is_own)), "Crinos"),
        Term(_rank(scene, who).difficulty, "Rank"),
        *modifiers,
    )
    return *terms, Term(max(0, EASIEST_RAGE - total(terms)), f"to reach {EASIEST_RAGE}")


def _rank(scene: Scene, who: str) -> Rank:
    dots = sheet.trait(scene, who, "rank") if scene.rules[FRENZY_BY_RANK] else None
    return scene.rules.rows(RANKS).get(str(dots), _UNRANKED)


def answer_taunt(scene: Scene, who: str, successes: int, by_pack: bool) -> None:
    character, rule = scene.character(who), scene.rules[TAUNT_RAGE_ROLL]
    is_called_for = rule == "always" or (rule == "on-success" and successes)
    can_rage = has_tag(scene.rules, character, Tag.SHIFTS) and character.traits.get("rage")
    if is_called_for and can_rage and not (character.has("frenzied") or _is_down(scene, who)):
        difficulty = by_the_moon(scene, who, Term(-by_pack, "pack"))
        _follow(scene, who, scene.show(throw(scene, who, check(scene, who, *difficulty))))


def seize(scene: Scene, who: str, kind: Kind, *, can_halt: bool = False) -> None:
    _leave_choices(scene, who, can_halt)
    _take_hold(scene, who, kind)


def _take_hold(scene: Scene, who: str, kind: Kind) -> None:
    frenzy.begin(scene, who, kind)
    name, form = scene.name(who), creature.form(scene.rules, scene.character(who)).role
    if kind is Kind.FOX:
        scene.say(f"{name} is frenzied, and must flee.", Tone.BAD)
        forms.change(scene, who, creature.BEAST_FORM)
        return
    scene.say(f"{name} is frenzied, and goes berserk.", Tone.BAD)
    forms.change(scene, who, form if form in forms.WAR_FORMS else creature.WAR_FORM)
    if kind is Kind.THRALL:
        secrecy.confide(scene, who, "It is the Thrall of the Wyrm: nothing halts it.", Tone.BAD)
    elif not frenzy.knows_packmates(scene, who):
        text = f"{name} cannot tell friend from foe without +spend/lucid."
        secrecy.confide(scene, who, text)


def gloat_over_fallen(scene: Scene, who: str) -> None:
    """After they have killed or incapacitated someone."""
    if frenzy.kind_of(scene.character(who)) is not Kind.THRALL or not scene.is_fighting(who):
        return
    wits = inner_check(
        scene, who, "thrall", "against the Thrall", ("wits",), Term(THRALL_DIFFICULTY)
    )
    if scene.show(throw(scene, who, wits)).outcome is Outcome.BOTCH:
        scene.update_fighter(who, owed=scene.fighter(who).owed + 1)
        scene.say(f"{scene.name(who)} loses the next turn.", Tone.BAD)


@COMMANDS.add("+spend/halt", "As a shifter's frenzy begins, spend a Willpower to halt it.")
def halt(scene: Scene, call: Call) -> None:
    who = scene.actor.id
    form = _form_before_frenzy(scene, who)
    _pay_to_halt(scene, who)
    frenzy.end(scene, who)
    scene.say(f"{scene.name(who)} is no longer frenzied.", Tone.GOOD)
    forms.change(scene, who, form)


@COMMANDS.add("+shift/fox", "As a berserk frenzy begins, make it a fox frenzy.")
def turn_fox(scene: Scene, call: Call) -> None:
    who = scene.actor.id
    _form_before_frenzy(scene, who)
    if frenzy.kind_of(scene.character(who)) is Kind.FOX:
        raise Refusal("Yours is a fox frenzy already. +spend/halt halts it.")
    scene.earn()
    _take_hold(scene, who, Kind.FOX)


@COMMANDS.add("+roll/calm", "Once its cause is gone, roll Willpower to leave a shifter's frenzy.")
def calm_down(scene: Scene, call: Call) -> None:
    who = scene.actor.id
    character = scene.character(who)
    creature.require_shifter(scene, who)
    frenzy.require_frenzied(character)
    if character.has("struggled"):
        raise Refusal("You have tried this round. Try again in the next.")
    difficulty = Term(max(EASIEST_CALM, sheet.trait(scene, who, "rage")))
    will = inner_check(scene, who, "calm", "to leave the frenzy", ("willpower",), difficulty)
    if scene.show(act(scene, who, will)).successes:
        scene.say(f"{character.name} is no longer frenzied.", Tone.GOOD)
        frenzy.end(scene, who)
    elif scene.is_fighting(who):
        conditions.add(scene, who, "struggled", durations.this_round(scene))


def _is_down(scene: Scene, who: str) -> bool:
    character = scene.character(who)
    return health.is_out(scene.rules, character) or character.has("unconscious")


def is_rage_roll(scene: Scene, who: str, request: RollRequest) -> bool:
    return request.traits == ("rage",) and has_tag(scene.rules, scene.character(who), Tag.SHIFTS)


def typed_roll(scene: Scene, who: str, request: RollRequest) -> Roll:
    if _is_down(scene, who):
        raise Refusal("You are down. Once a scene, +heal/rage may get you up.")
    if "halt" in request.switches:
        has_willed = scene.character(who).has("willed") or "wp" in request.switches
        if has_willed or not points_in(scene, who, "willpower"):
            raise Refusal("You have no Willpower free for /halt. Leave it out.")
    if request.difficulty is None:
        usual = check(scene, who, *by_the_moon(scene, who))
    else:
        usual = check(scene, who, typed_difficulty(scene, request))
    automatic, willpower = usual.automatic + typed_successes(request), "wp" in request.switches
    return act(
        scene, who, copy_with(usual, dice=request.terms, automatic=automatic, willpower=willpower)
    )


def after_typed_roll(scene: Scene, who: str, request: RollRequest, roll: Roll) -> None:
    if roll.kind == "rage":
        _follow(scene, who, roll, request.switches)


def _follow(scene: Scene, who: str, roll: Roll, switches: Collection[str] = ()) -> None:
    character = scene.character(who)
    needed = _rank(scene, who).successes
    if roll.successes >= max(needed, THRALL_SUCCESSES):
        seize(scene, who, Kind.THRALL)
    elif roll.successes < needed or character.has("frenzied"):
        return
    elif "halt" in switches:
        _pay_to_halt(scene, who)
        secrecy.confide(scene, who, "The frenzy is halted.", Tone.GOOD)
    else:
        seize(scene, who, Kind.FOX if "fox" in switches else Kind.BERSERK, can_halt=True)
        dire = creature.forms(scene.rules, character).get(creature.DIRE_FORM)
        choices = f"+shift/fox or +shift {dire.title.lower()}" if dire else "+shift/fox"
        others = "" if "fox" in switches else f" Or choose {choices}."
        secrecy.confide(scene, who, f"+spend/halt halts it.{others}", Tone.PROMPT)


def _leave_choices(scene: Scene, who: str, can_halt: bool) -> None:
    """Until their next turn is over or, with no fight, for as long as a defender has to answer."""
    form = creature.form(scene.rules, scene.character(who)).role if can_halt else ""
    conditions.remove(scene, who, "slipping")
    if scene.is_fighting(who):
        conditions.add(scene, who, "slipping", states.after_next_turn(scene, who), note=form)
    else:
        deadline = scene.now + scene.rules[DEFENSE_TIMEOUT]
        conditions.add(scene, who, "slipping", note=form, deadline=deadline)


def _form_before_frenzy(scene: Scene, who: str) -> str:
    character = scene.character(who)
    frenzy.require_frenzied(character)
    slipping = character.condition("slipping")
    if not slipping or not slipping.note:
        is_shifter = has_tag(scene.rules, character, Tag.SHIFTS)
        raise Refusal(f"This frenzy has you. Try {'+roll/calm' if is_shifter else '+spend/lucid'}.")
    return slipping.note


def _pay_to_halt(scene: Scene, who: str) -> None:
    secrecy.pay(scene, who, "willpower")
    if scene.is_fighting(who):
        scene.update_fighter(who, actions=0, extra=0, orders=())
        conditions.add(scene, who, "spent", durations.this_round(scene))
        scene.say(f"{scene.name(who)} takes no further action this round.")
