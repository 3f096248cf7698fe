"""Blinding, curbstomps, low blows and pistol whips."""

from mushbot.engine.rules.ruleset import FINISHED
from mushbot.engine.sheets import conditions
from mushbot.engine.state.character import Moment
from mushbot.engine.terms import Term
from mushbot.engine.values import copy_with
from mushbot.rulesets.revised.action_modifiers import inner_check
from mushbot.rulesets.revised.combat import blindness, states
from mushbot.rulesets.revised.combat.attack import EFFECTS, REQUIREMENTS, Attack, Outcome
from mushbot.rulesets.revised.dice import throw
from mushbot.rulesets.revised.options import OPTIONS

RUINS_EYES = 5
SHRUG_DIFFICULTY = 8

OPTIONS.flag(
    "dirty_fighting",
    False,
    "close",
    "Blinding, body slam, curbstomp, low blow and pistol whip can be used.",
)


@EFFECTS.named("blind-trick")
def _blind_trick(attack: Attack) -> None:
    net = attack.tally["net"]
    blindness.blind(attack.scene, attack.target.id, net if net < RUINS_EYES else None, "trick")


@REQUIREMENTS.named("target-at-mercy")
def _target_at_mercy(attack: Attack) -> str | None:
    target = attack.target
    placings = target.matching("placed", source=attack.who)
    if any(placing.amount == attack.scene.fight.round for placing in placings):
        return f"Placing {target.name} takes the turn. Stamp next round."
    is_down = states.exposure(attack.scene, target.id) or states.is_helpless(attack.rules, target)
    return None if is_down else f"{target.name} must be stunned or immobilized first."


@EFFECTS.named("line-up")
def _line_up(attack: Attack) -> Outcome:
    scene, target = attack.scene, attack.target
    if target.has("placed", source=attack.who):
        conditions.remove(scene, target.id, "placed")
        return None
    lasting = attack.until(Moment.ROUND_END, 1)
    conditions.add(scene, target.id, "placed", lasting, amount=scene.fight.round, source=attack.who)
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
    hard = Term(SHRUG_DIFFICULTY)
    check = inner_check(scene, target.id, "resist", "to shrug it off", ("stamina",), hard)
    if not scene.show(throw(scene, target.id, copy_with(check, unseen=False))).successes:
        states.stun(scene, target.id, turns)
