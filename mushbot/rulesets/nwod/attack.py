"""One roll settles an attack. Each success is a point of damage, or a hold is won."""

from collections.abc import Callable
from functools import partial

from mushbot.engine.effects.query import modifiers
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Outcome, Roll
from mushbot.engine.rules.ruleset import FINISHED, Step, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import gear
from mushbot.engine.sheets.conditions import add_for_fight
from mushbot.engine.state.encounter import Action, Exchange
from mushbot.engine.terms import Term, total
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.levels import opposing
from mushbot.rulesets.common.sequences import Sequences
from mushbot.rulesets.common.storytelling.dice import throw
from mushbot.rulesets.common.storytelling.health import inflict
from mushbot.rulesets.nwod import death_rage, defense, essence, risk
from mushbot.rulesets.nwod.attack_pool import Attack
from mushbot.rulesets.nwod.options import OPTIONS
from mushbot.rulesets.nwod.rows import WEAPONS

SEQUENCES = Sequences()
"""Nobody is ever asked anything, so each is a single step."""
MINIMUM_DAMAGE = OPTIONS.number(
    "minimum_damage", 0, (0, 10), "attack", "The least damage that a hit does."
)


def _step(on_hit: Callable[[Attack, Roll], None]) -> Step:
    def attack_each(scene: Scene, exchange: Exchange) -> StepResult:
        action = exchange.action
        attacks = [Attack(scene, action, scene.character(who)) for who in action.targets]
        # One aim and one Willpower serve a whole burst, so every pool is fixed before paying.
        checks = [attack.check() for attack in attacks]
        attacks[0].commit()
        risk.stake(scene, action.actor, action.options)
        for attack, check in zip(attacks, checks, strict=True):
            name = attack.target.name
            if attack.meets_defense:
                defense.wear_down(scene, attack.target.id)
            purpose = f"against {name}" if len(attacks) > 1 else ""
            roll = scene.show(throw(scene, action.actor, copy_with(check, purpose=purpose)))
            risk.settle(scene, action.actor, action.options, roll)
            if roll.successes:
                on_hit(attack, roll)
        return FINISHED

    return attack_each


def _wound(attack: Attack, roll: Roll) -> None:
    scene, attacker, target = attack.scene, attack.action.actor, attack.target.id
    bonus = modifiers(scene.rules, attack.attacker, attack.blow).as_bonus
    least = scene.rules[MINIMUM_DAMAGE]
    hit = Term(max(roll.successes, least - total(bonus)), "for the hit")
    terms = (hit, *bonus, *opposing(target, attack.soak.successes))
    levels = total(terms)
    inflict(scene, attacker, target, {attack.blow.harm[0]: levels}, terms)
    if levels <= 0:
        return
    attack.maim(levels)
    if "devour" in attack.action.options:
        essence.devour(scene, attacker, levels)
    if roll.outcome is Outcome.EXCEPTIONAL:
        death_rage.warn(scene, attacker)
        death_rage.warn(scene, target)


SEQUENCES.add("attack", {"attack": _step(_wound)})


def _hold(condition: str, attack: Attack, roll: Roll) -> None:
    add_for_fight(attack.scene, attack.target.id, condition, source=attack.action.actor)
    attack.scene.say(f"{attack.target.name} is {condition}. +combat/escape breaks free.")


def _check_pin(scene: Scene, action: Action) -> None:
    if (target := scene.character(action.target)).has("immobilized"):
        raise Refusal(f"{target.name} is already pinned. Try +combat/attack/hurt.")


SEQUENCES.add("grapple", {"grapple": _step(partial(_hold, "grappled"))})
SEQUENCES.add("pin", {"pin": _step(partial(_hold, "immobilized"))}, check=_check_pin)


def _check_disarm(scene: Scene, action: Action) -> None:
    target = scene.character(action.target)
    if not gear.held(scene, target.id, WEAPONS) or target.has("disarmed"):
        raise Refusal(f"{target.name} holds no weapon. Try +combat/attack/hurt or /pin.")


def _disarm(attack: Attack, roll: Roll) -> None:
    add_for_fight(attack.scene, attack.target.id, "disarmed")
    attack.scene.say(f"{attack.target.name} is disarmed.")


SEQUENCES.add("disarm", {"disarm": _step(_disarm)}, check=_check_disarm)
