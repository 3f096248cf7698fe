"""From a hit to a wound: damage, soak and stun."""

from mushbot.engine import conditions, gear, health, sheet
from mushbot.engine.character import Moment
from mushbot.engine.encounter import Exchange, Stage
from mushbot.engine.events import Tone
from mushbot.engine.ruleset import FINISHED, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.terms import Term
from mushbot.rulesets.revised.actions import wound_penalty
from mushbot.rulesets.revised.attack import Attack
from mushbot.rulesets.revised.dice import Check, throw
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import ARMOR

MINIMUM_DAMAGE = OPTIONS.number(
    "minimum_damage", 0, (0, 10), "damage", "Levels that any hit does at least, before soak."
)
ONES_CANCEL_DAMAGE = OPTIONS.flag(
    "ones_cancel_damage", False, "damage", "1s cancel hits on damage rolls."
)
ONES_CANCEL_SOAK = OPTIONS.flag(
    "ones_cancel_soak", False, "damage", "1s cancel hits on soak rolls."
)
WOUNDS_AFFECT_DAMAGE = OPTIONS.flag(
    "wounds_affect_damage", True, "damage", "The wound penalty comes off damage based on Strength."
)
ARMOR_SOAKS_AGGRAVATED = OPTIONS.flag(
    "armor_soaks_aggravated", True, "damage", "Armor's dice soak aggravated damage too."
)


def roll_damage(scene: Scene, exchange: Exchange) -> StepResult:
    attack = Attack(scene, exchange.action)
    dice = (*_base_damage(attack), Term(exchange.tally["net"] - 1, "extra"))
    check = Check(
        kind="damage",
        verb="rolls damage:",
        dice=dice,
        action=False,
        ones_cancel=scene.rules[ONES_CANCEL_DAMAGE],
    )
    levels = _successes(scene, attack.attacker.id, check)
    if levels < scene.rules[MINIMUM_DAMAGE]:
        levels = scene.rules[MINIMUM_DAMAGE]
        scene.say(f"A hit does at least {levels}.")
    if not levels:
        scene.say(f"{attack.target.name} takes no damage.")
        return FINISHED
    return exchange.noting(levels=levels)


def soak(scene: Scene, exchange: Exchange) -> StepResult:
    attack = Attack(scene, exchange.action)
    target, kind = attack.target, _kind(attack)
    dice = list(sheet.trait_terms(scene, target.id, "stamina") if kind == "bashing" else ())
    armor = gear.worn(scene.rules, target, ARMOR)
    if armor and (kind != "aggravated" or scene.rules[ARMOR_SOAKS_AGGRAVATED]):
        dice.append(Term(armor.rating, "Armor", rating=True))
    check = Check(
        kind="soak",
        verb="rolls to soak:",
        dice=tuple(dice),
        action=False,
        ones_cancel=scene.rules[ONES_CANCEL_SOAK],
    )
    levels = exchange.tally["levels"] - _successes(scene, target.id, check)
    if levels <= 0:
        scene.say(f"{target.name} soaks it all.")
        return FINISHED
    return exchange.noting(levels=levels)


def wound(scene: Scene, exchange: Exchange) -> StepResult:
    attack, levels = Attack(scene, exchange.action), exchange.tally["levels"]
    who = attack.target.id
    health.harm(scene, who, _kind(attack), levels)
    earlier = attack.target.amount("battered")
    this_round = conditions.until(scene, Moment.ROUND_END)
    conditions.add(scene, who, "battered", this_round, amount=earlier + levels)
    is_stunning = earlier <= sheet.trait(scene, who, "stamina") < earlier + levels
    if is_stunning and not attack.target_is_helpless:
        _stun(scene, who)
    return FINISHED


def _stun(scene: Scene, who: str) -> None:
    """It costs exactly one turn: this round's if that is still to come, or else the next."""
    fighter = scene.fighter(who)
    is_to_come = fighter.actions > 0 and fighter.stage is not Stage.OVER
    ends = Moment.TURN_START if is_to_come else Moment.ROUND_END
    conditions.add(scene, who, "stunned", conditions.until(scene, ends, rounds=1))
    scene.say(f"{scene.name(who)} is stunned: more damage in one round than Stamina.", Tone.BAD)


def _base_damage(attack: Attack) -> list[Term]:
    scene, weapon, who = attack.scene, attack.weapon, attack.attacker.id
    bonus = Term(weapon.damage, "weapon") if weapon else Term(attack.move.damage, attack.move.name)
    if attack.move.ranged:
        return [bonus]
    wounds = [wound_penalty(scene, who)] if scene.rules[WOUNDS_AFFECT_DAMAGE] else []
    return [*sheet.trait_terms(scene, who, "strength"), bonus, *wounds]


def _kind(attack: Attack) -> str:
    return attack.weapon.kind if attack.weapon else attack.move.kind


def _successes(scene: Scene, who: str, check: Check) -> int:
    return scene.show(throw(scene, who, check)).successes if check.pool else 0
