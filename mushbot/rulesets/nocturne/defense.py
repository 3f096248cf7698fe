"""Dodging, bracing, parrying and blocking. None of them costs an action."""

from mushbot.engine.effects.query import Occasion
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.phrases import DEFENSE
from mushbot.engine.rules.ruleset import Ask, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import gear, health
from mushbot.engine.state.encounter import Answer, Exchange
from mushbot.engine.values import copy_with
from mushbot.rulesets.nocturne import botches, modifiers, teamwork, weapons
from mushbot.rulesets.nocturne.attack import Attack
from mushbot.rulesets.nocturne.dice import Check, capped
from mushbot.rulesets.nocturne.outfit import ARMORED
from mushbot.rulesets.nocturne.rows import DEFENSES, Defense, Weapon

TAKE = "take"

ANSWERS = {
    "dodge": "Dexterity + Athletics, against any attack.",
    "brace": "Stamina + Athletics + armor, against any attack but a touch or a grapple.",
    "parry": "Dexterity + Melee + a hand weapon, against brawl and melee.",
    "block": "Dexterity + Brawl + armor, against brawl. Against a grapple, Strength + Brawl.",
    TAKE: "Roll no defence, and let the attack land.",
}


def ask(scene: Scene, exchange: Exchange) -> StepResult:
    """Defences are free, so the default is the best of them. It assumes no unnamed weapon."""
    attack = Attack(scene, exchange.action)
    reasons = {choice: _barred(attack, choice, exchange.answer) for choice in ANSWERS}
    barred = {choice: reason for choice, reason in reasons.items() if reason}
    choices = tuple(choice for choice in ANSWERS if choice not in barred)
    best = max(
        (c for c in choices if c != TAKE and (c != "parry" or _weapon(attack, Answer(choice=c)))),
        key=lambda choice: capped(_check(attack, _as_proposed(choice, exchange.answer)).terms),
        default=TAKE,
    )
    return Ask(who=attack.target.id, choices=choices, default=best, barred=barred)


def begin(attack: Attack, answer: Answer | None) -> Check | None:
    """The roll that the answer calls for, if any, with its setbacks used up."""
    scene, target = attack.scene, attack.target
    if answer and answer.weapon and answer.choice != "parry":
        raise Refusal("Only a parry takes a weapon. Type +combat/parry, or leave it out.")
    if answer is None or answer.choice == TAKE:
        if answer and answer.options:
            raise Refusal("With no defence roll there is nothing to add to. Type +combat/take.")
        if answer and answer.asked:
            scene.say(f"{target.name} makes no defence.")
        return None
    check = _check(attack, answer)
    if answer.weapon:
        gear.hold(scene, target.id, answer.weapon)
    modifiers.use_up_setbacks(scene, target.id)
    return check


def suffer_botch(attack: Attack, answer: Answer) -> None:
    mishap, weapon = _row(attack, answer).botch, _weapon(attack, answer)
    if mishap == "disarm" and not weapon:
        botches.drop_unnamed_weapon(attack.scene, attack.target.id)
    else:
        botches.suffer(attack.scene, attack.target.id, mishap, weapon)


def _as_proposed(choice: str, proposed: Answer | None) -> Answer:
    return proposed if proposed and proposed.choice == choice else Answer(choice=choice)


def _barred(attack: Attack, choice: str, proposed: Answer | None) -> str | None:
    scene, target, answers = attack.scene, attack.target, attack.style.answers
    if target.has("immobilized") or health.is_out(scene.rules, target):
        return None if choice == ("brace" if "brace" in answers else TAKE) else "You cannot move."
    if choice != TAKE and choice not in answers:
        return f"You cannot {choice} that attack."
    if choice == "parry":
        weapon = _weapon(attack, _as_proposed(choice, proposed))
        if not weapon:
            return "You are disarmed." if target.has("disarmed") else None
        if weapon.maneuver != "melee":
            return "A parry needs a hand weapon, as in +combat/parry with knife."
        return weapons.fault(scene, target.id, weapon)
    return None


def _row(attack: Attack, answer: Answer) -> Defense:
    is_wrestling = answer.choice == "block" and attack.move.style == "grapple"
    return attack.scene.rules.rows(DEFENSES)["wrestle" if is_wrestling else answer.choice]


def _weapon(attack: Attack, answer: Answer) -> Weapon | None:
    """There is no inventory, so a parry can be made with one that was never named."""
    if answer.choice != "parry":
        return None
    weapon = weapons.named_or_held(attack.scene, attack.target.id, answer.weapon)
    return weapon if weapon and (answer.weapon or weapon.maneuver == "melee") else None


def _check(attack: Attack, answer: Answer) -> Check:
    scene, who, row = attack.scene, attack.target.id, _row(attack, answer)
    weapon, blow = _weapon(attack, answer), attack.blow
    using = (answer.choice, ARMORED) if row.armor else (answer.choice,)
    occasion = Occasion(DEFENSE, using, weapon.name if weapon else "", blow.harm, blow.range)
    if attack.style.close:
        occasion = copy_with(
            occasion, supposed=teamwork.bonus(scene, who, attack.attacker.id, "defense")
        )
    terms = (
        *modifiers.pool(scene, who, *row.traits, occasion=occasion),
        *([modifiers.of_weapon(scene, who, weapon, weapon.parry)] if weapon else ()),
        *modifiers.typed(scene, who, answer),
    )
    return Check(who, "defense", f"to {row.name}", terms)
