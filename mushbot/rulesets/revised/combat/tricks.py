"""Taunts and dirty fighting."""

from attrs import evolve

from mushbot.engine import conditions, sheet
from mushbot.engine.character import Moment
from mushbot.engine.ruleset import FINISHED
from mushbot.engine.terms import Term
from mushbot.engine.wording import dice
from mushbot.rulesets.revised import nature
from mushbot.rulesets.revised.combat import pack, states
from mushbot.rulesets.revised.combat.attack import EFFECTS, REQUIREMENTS, VARIANTS, Attack, Outcome
from mushbot.rulesets.revised.combat.rolling import roll_action
from mushbot.rulesets.revised.dice import Check, throw
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import Move

RUINS_EYES = 5
SHRUG_DIFFICULTY = 8

OPTIONS.flag(
    "dirty_fighting",
    False,
    "close",
    "Blinding, body slam, curbstomp, low blow and pistol whip can be used.",
)
TAUNT_ABILITY = OPTIONS.choice(
    "taunt_ability",
    ("best", "by-target"),
    "close",
    "A taunt uses the better of Expression and Intimidation, or Expression only on shifters.",
)


@VARIANTS.named("taunt")
def _taunt_ability(attack: Attack, move: Move) -> Move:
    """A beast has no words that a human would follow."""
    at_shifter = nature.template(attack.rules, attack.target).shifter
    if attack.rules[TAUNT_ABILITY] == "by-target":
        return evolve(move, abilities=("expression" if at_shifter else "intimidation",))
    return (
        evolve(move, abilities=("intimidation",)) if attack.form.beast and not at_shifter else move
    )


@EFFECTS.named("taunt")
def _taunt(attack: Attack) -> Outcome:
    """A pack's taunts add up. Otherwise only the worst counts."""
    scene, target = attack.scene, attack.target
    lost = roll_action(attack, "taunt", kind="attack").successes // 2
    packmates = pack.members(scene, attack.who) if attack.move.pack else []
    for earlier in target.matching("taunted"):
        if earlier.source in packmates:
            lost += earlier.amount
        elif earlier.amount > lost:
            lost = earlier.amount
    if lost:
        conditions.remove(scene, target.id, "taunted")
        lasting = attack.until(Moment.TURN_END, int(not scene.fighter(target.id).actions))
        conditions.add(scene, target.id, "taunted", lasting, amount=lost, source=attack.who)
        scene.say(f"{target.name}'s next action loses {dice(lost)}.")
    return FINISHED


@EFFECTS.named("blind-trick")
def _blind_trick(attack: Attack) -> None:
    net = attack.tally["net"]
    states.blind(attack.scene, attack.target.id, net if net < RUINS_EYES else None, "trick")


@REQUIREMENTS.named("target-at-mercy")
def _target_at_mercy(attack: Attack) -> str | None:
    target = attack.target
    is_down = states.exposure(attack.scene, target.id) or states.is_helpless(attack.rules, target)
    return None if is_down else f"{target.name} must be stunned or immobilized first."


@EFFECTS.named("line-up")
def _line_up(attack: Attack) -> Outcome:
    scene, target = attack.scene, attack.target
    if target.has("placed", source=attack.who):
        conditions.remove(scene, target.id, "placed")
        return None
    lasting = attack.until(Moment.ROUND_END, 1)
    conditions.add(scene, target.id, "placed", lasting, source=attack.who)
    scene.say(f"{target.name} is put in place. The same attack next turn is the stamp.")
    return FINISHED


@EFFECTS.named("crack-skull")
def _crack_skull(attack: Attack) -> Outcome:
    return {"cracking": 1}


@EFFECTS.named("stun-by-levels")
def _stun_by_levels(attack: Attack) -> None:
    if attack.tally.get("taken"):
        _stun_unless_shrugged_off(attack, attack.tally["taken"])


@EFFECTS.named("stun-briefly")
def _stun_briefly(attack: Attack) -> None:
    _stun_unless_shrugged_off(attack, 1)


def _stun_unless_shrugged_off(attack: Attack, turns: int) -> None:
    scene, target = attack.scene, attack.target
    if states.is_helpless(attack.rules, target):
        return
    check = Check(
        kind="resist",
        verb="rolls to shrug it off:",
        dice=sheet.trait_terms(scene, target.id, "stamina"),
        difficulty=(Term(SHRUG_DIFFICULTY),),
    )
    if not scene.show(throw(scene, target.id, check)).successes:
        states.stun(scene, target.id, turns)
