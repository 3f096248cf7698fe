"""Dodging, blocking and parrying."""

from mushbot.engine import gear, rounds, sheet
from mushbot.engine.encounter import Answer, Exchange
from mushbot.engine.refusal import Refusal
from mushbot.engine.ruleset import FINISHED, Ask, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.terms import Term
from mushbot.engine.wording import successes
from mushbot.rulesets.revised.actions import act, best_of, prepare
from mushbot.rulesets.revised.attack import Attack
from mushbot.rulesets.revised.dice import EASIEST, HARDEST, Check
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import WEAPONS

_DIFFICULTIES = (EASIEST, HARDEST)
DODGE_DIFFICULTY = OPTIONS.number(
    "dodge_difficulty", 5, _DIFFICULTIES, "defense", "The difficulty of dodging a close attack."
)
DODGE_GUN_DIFFICULTY = OPTIONS.number(
    "dodge_gun_difficulty", 9, _DIFFICULTIES, "defense", "The difficulty of dodging a shot."
)
BLOCK_PARRY_DIFFICULTY = OPTIONS.number(
    "block_parry_difficulty", 6, _DIFFICULTIES, "defense", "The difficulty of a block or a parry."
)

ANSWERS = {
    "dodge": "Get out of the way of an attack. It costs an action.",
    "block": "Stop a close attack with your body. It costs an action.",
    "parry": "Stop a close attack with a hand weapon. It costs an action.",
    "take": "Make no defence against an attack, and keep your action.",
}
_ABILITIES = {
    "dodge": ("dodge",),
    "block": ("brawl", "martial-arts", "kailindo"),
    "parry": ("melee",),
}


def ask(scene: Scene, exchange: Exchange) -> StepResult:
    attack, proposed = Attack(scene, exchange.action), exchange.answer
    reasons = {choice: _barred(attack, choice, proposed) for choice in _ABILITIES}
    barred = {choice: reason for choice, reason in reasons.items() if reason}
    choices = tuple(choice for choice in ANSWERS if choice not in barred)
    return Ask(who=attack.target.id, choices=choices, default="take", barred=barred)


def defend(scene: Scene, exchange: Exchange) -> StepResult:
    attack, answer = Attack(scene, exchange.action), exchange.answer
    target = attack.target
    if answer and answer.choice != "parry" and answer.weapon:
        raise Refusal("Only a parry takes a weapon. Type +combat/parry, or leave it out.")
    if answer is None or answer.choice == "take":
        if answer and answer.options:
            raise Refusal("Taking a hit rolls no defence, so it has no options. Type +combat/take.")
        scene.say(_unable(attack) or f"{target.name} makes no defence.")
        return exchange
    if answer.weapon:
        gear.hold(scene, target.id, answer.weapon)
    cost = rounds.pay_for_reaction(scene, target.id)
    scene.say(f"{target.name} uses {cost} to {answer.choice}.")
    stopped = scene.show(act(scene, target.id, _check(attack, answer))).successes
    net = exchange.tally["net"] - stopped
    if net <= 0:
        scene.say(f"{attack.attacker.name} misses.")
        return FINISHED
    if stopped:
        scene.say(f"It hits with {exchange.tally['net']} - {stopped} = {successes(net)}.")
    return exchange.noting(net=net)


def _unable(attack: Attack) -> str | None:
    scene, target = attack.scene, attack.target
    if cause := rounds.obstacle(scene, target.id):
        return f"{target.name} is {cause} and cannot defend."
    if not rounds.can_react(scene.fighter(target.id)):
        return f"{target.name} has no action left to defend with."
    return None


def _barred(attack: Attack, choice: str, proposed: Answer | None) -> str | None:
    if unable := _unable(attack):
        return unable
    if choice != "dodge" and attack.move.ranged:
        return "A shot can only be dodged."
    answer = proposed if proposed and proposed.choice == choice else Answer(choice=choice)
    if choice == "parry":
        named = attack.scene.rules.rows(WEAPONS).get(answer.weapon or "")
        weapon = named or gear.held(attack.scene, attack.target.id, WEAPONS)
        if not weapon or weapon.maneuver != "melee":
            return "A parry needs a hand weapon, as in +combat/parry with knife."
    if not _check(attack, answer).pool:
        return f"You have no dice left to {choice} with."
    return None


def _check(attack: Attack, answer: Answer) -> Check:
    scene, who = attack.scene, attack.target.id
    if answer.choice == "dodge":
        usual = scene.rules[DODGE_GUN_DIFFICULTY if attack.move.ranged else DODGE_DIFFICULTY]
    else:
        usual = scene.rules[BLOCK_PARRY_DIFFICULTY]
    traits = ("dexterity", best_of(scene, who, _ABILITIES[answer.choice]))
    check = Check(
        kind="defense",
        verb=f"rolls to {answer.choice}:",
        dice=(*sheet.trait_terms(scene, who, *traits), Term(answer.number("dice"))),
        difficulty=(Term(answer.number("vs", usual)),),
    )
    return prepare(scene, who, check, traits, answer.options)
