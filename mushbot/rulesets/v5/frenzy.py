"""Resisting frenzy, and what a frenzy allows."""

import re

from mushbot.engine.events import Audience, Tone
from mushbot.engine.names import find_sheet
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Outcome
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, sheet
from mushbot.engine.sheets.pools import points_in
from mushbot.engine.state.character import Expiry, Moment
from mushbot.engine.state.encounter import Stage
from mushbot.engine.terms import Term
from mushbot.engine.text.parsing import choose_word, is_number, parse_number
from mushbot.engine.values import copy_with
from mushbot.rulesets.v5 import reroll
from mushbot.rulesets.v5.action_budget import has_major_action
from mushbot.rulesets.v5.dice import Check, throw
from mushbot.rulesets.v5.modifiers import NO_ACTION, with_effects
from mushbot.rulesets.v5.options import OPTIONS
from mushbot.rulesets.v5.rows import Move
from mushbot.rulesets.v5.sheet import require_vampire

DIFFICULTIES = (2, 5)
TRIGGERS = {
    "rage": ("fight", "withdrawn"),
    "terror": ("flee", "shaken"),
    "hunger": ("feed", "fixated"),
    "protect": ("protect", "fixated"),
}
"""What each drives a vampire to do, and what holding it off leaves."""
_DRIVES = {amount: drive for amount, (drive, _) in enumerate(TRIGGERS.values(), 1)}
"""By the amount of the condition. One that was added by hand or imported may have another."""
_AMOUNTS = {drive: amount for amount, drive in _DRIVES.items()}

FRENZY_DIFFICULTY = OPTIONS.number(
    "frenzy_difficulty", 3, DIFFICULTIES, "blood", "The difficulty of a frenzy roll with no vs."
)
FRENZY_POOL = OPTIONS.choice(
    "frenzy_pool",
    ("resolve", "willpower"),
    "blood",
    "Resolve + Composure with Hunger dice, or Willpower left + Humanity / 3 without.",
)

COMMANDS = Commands()

_TRIGGER_AND_DIFFICULTY = re.compile(r"([a-z]*?)\s*(?:vs\.?(.*)|([0-9]+))?", re.IGNORECASE)


@COMMANDS.add(
    "+roll/frenzy [<name>=][rage|terror|hunger|protect] [vs <2-5>]",
    "Resist a frenzy: of rage, unless you say.",
    "+roll/frenzy terror vs 4",
)
def frenzy(scene: Scene, call: Call) -> None:
    name, _, rest = call.text.rpartition("=")
    if name and is_number(rest):
        name, rest = "", f"{name} vs {rest}"
    who = find_sheet(scene, name)
    parts = _TRIGGER_AND_DIFFICULTY.fullmatch(rest.strip())
    if not parts:
        raise Refusal("Give a trigger and a difficulty. Try +roll/frenzy terror vs 4")
    trigger = choose_word(parts[1] or "rage", TRIGGERS, "trigger")
    typed, difficulty = parts[3] or parts[2], scene.rules[FRENZY_DIFFICULTY]
    if typed is not None:
        difficulty = parse_number(typed, "Difficulty", *DIFFICULTIES)
    require_vampire(scene, who, "frenzy")
    resist(scene, who, trigger, difficulty)


def resist(scene: Scene, who: str, trigger: str, difficulty: int, to: Audience = None) -> None:
    drive, mark = TRIGGERS[trigger]
    with scene.seen_only_by(to):
        outcome = scene.show(throw(scene, who, _check(scene, who, difficulty)).roll, to).outcome
    reroll.forget(scene, who)  # it allows none, and an older roll must not be taken for it
    name, fighting = scene.name(who), scene.is_fighting(who)
    if outcome.won:
        expiry = conditions.until(scene, Moment.FIGHT_END) if fighting else None
        scene.say(f"{name} holds on, but is {mark}.", to=to)
    else:
        mark, expiry = "frenzied", _after_next_action(scene, who) if fighting else None
        scene.say(f"{name} is frenzied: the next action must be to {drive}.", Tone.BAD, to)
    conditions.add(scene, who, mark, expiry, amount=_AMOUNTS[drive])
    if outcome is Outcome.BESTIAL_FAILURE:
        scene.say("The storyteller makes it public, violent or costly.", to=to)
    if not fighting:
        scene.say(f"When it passes: +combat/lift {name}={mark}", to=scene.player_and_actor(who))


def require_allowed(scene: Scene, who: str, move: Move) -> None:
    if frenzied := scene.character(who).condition("frenzied"):
        drive = _DRIVES.get(frenzied.amount)
        if not (drive in move.drives if drive else move.drives):
            urge = f"to {drive}" if drive else "on"
            raise Refusal(f"The frenzy drives you {urge}. Pick another action, or +combat/pass.")


def end_if_brought_in(scene: Scene, who: str) -> None:
    """A frenzy from before the fight has no expiry, and drives only the first turn."""
    frenzied = scene.character(who).condition("frenzied")
    if frenzied and not frenzied.expiry:
        conditions.remove(scene, who, "frenzied")
        scene.say(f"{scene.name(who)} is no longer frenzied.")


def _after_next_action(scene: Scene, who: str) -> Expiry:
    fighter = scene.fighter(who)
    has_acted = fighter.stage is Stage.OVER or not has_major_action(fighter)
    return conditions.until(scene, Moment.TURN_END, int(has_acted))


def _check(scene: Scene, who: str, difficulty: int) -> Check:
    dice = sheet.trait_terms(scene, who, "resolve", "composure")
    hunger = sheet.trait(scene, who, "hunger")
    if scene.rules[FRENZY_POOL] == "willpower":
        left = points_in(scene, who, "willpower")
        humanity = Term(sheet.trait(scene, who, "humanity") // 3, "for Humanity")
        dice, hunger = (Term(left, "Willpower", rating=True), humanity), 0
    needed = (Term(difficulty),)
    check = Check(
        kind="frenzy", purpose="to keep control", dice=dice, difficulty=needed, hunger=hunger
    )
    using = ("willpower", "humanity") if scene.rules[FRENZY_POOL] == "willpower" else ()
    return with_effects(scene, who, check, copy_with(NO_ACTION, using=using))
