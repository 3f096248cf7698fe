"""Dodging, blocking and parrying, one at a time or in a full defence."""

from mushbot.engine.combat import rounds
from mushbot.engine.effects.query import Occasion
from mushbot.engine.events import Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.phrases import DEFENSE
from mushbot.engine.rules.ruleset import Ask
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, gear, sheet
from mushbot.engine.state.character import Expiry, Moment
from mushbot.engine.state.encounter import Answer
from mushbot.engine.terms import Term
from mushbot.engine.values import copy_with
from mushbot.rulesets.revised import creature
from mushbot.rulesets.revised.action_modifiers import act, best_of, prepare
from mushbot.rulesets.revised.combat import klaviskar, multiple_actions, occasions, states
from mushbot.rulesets.revised.combat.attack import EFFECTS, Attack, has_lost
from mushbot.rulesets.revised.dice import EASIEST, HARDEST, STANDARD, Check
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import MOVES, WEAPONS, Weapon

_DIFFICULTIES = (EASIEST, HARDEST)
DODGE_ABILITY = OPTIONS.choice(
    "dodge_ability", ("dodge", "athletics"), "defense", "The Ability for dodging and evading."
)
DODGE_DIFFICULTY = OPTIONS.number(
    "dodge_difficulty", 5, _DIFFICULTIES, "defense", "The difficulty of dodging a blow or a throw."
)
DODGE_GUN_DIFFICULTY = OPTIONS.number(
    "dodge_gun_difficulty", 9, _DIFFICULTIES, "defense", "The difficulty of dodging a shot."
)
BLOCK_ABILITY = OPTIONS.choice(
    "block_ability", ("brawl", "athletics"), "defense", "The Ability for blocking."
)
BLOCK_STOPS_WEAPONS = OPTIONS.flag(
    "block_stops_weapons", True, "defense", "A hand weapon can be blocked."
)
BLOCK_PARRY_DIFFICULTY = OPTIONS.number(
    "block_parry_difficulty", 6, _DIFFICULTIES, "defense", "The difficulty of a block or a parry."
)
OPTIONS.flag("full_defense", False, "defense", "An action can buy a defence against every attack.")
OPTIONS.flag(
    "one_dodge",
    False,
    "defense",
    "+combat/dodge=all 3, at difficulty 6 + 3, counts against three attackers for the round.",
)

ANSWERS = {
    "dodge": "Get out of the way of an attack. It costs an action.",
    "block": "Stop a close attack with your body. It costs an action.",
    "parry": "Stop a close attack with a hand weapon. It costs an action.",
    "take": "Make no defence against an attack, and keep your action.",
}
DEFENSES = ("dodge", "block", "parry")
_DUELING = {"klaviskar", "riposte"}
_DODGED_ALL, _DODGED = "dodged-all", "dodged-one"


def question(attack: Attack, proposed: Answer | None) -> Ask:
    unable = _unable(attack)
    reasons = {choice: unable or _barred(attack, choice, proposed) for choice in DEFENSES}
    barred = {choice: reason for choice, reason in reasons.items() if reason}
    choices = tuple(choice for choice in ANSWERS if choice not in barred)
    may_riposte = "parry" in choices and klaviskar.can_riposte(attack, actions=2)
    return Ask(
        who=attack.target.id,
        choices=choices,
        default=_best(attack, choices) if attack.target.has("defending") else "take",
        barred=barred,
        note="To strike back as well: /parry riposte" if may_riposte else "",
    )


def ready_answer(attack: Attack) -> Answer | None:
    """The defence that they chose beforehand, if it can be made. The others need no weighing."""
    fighter = attack.scene.fighter(attack.target.id)
    choice = fighter.braced or fighter.standing
    if choice in DEFENSES and not (_unable(attack) or _barred(attack, choice, None)):
        return Answer(choice=choice, asked=False)
    return None


def stance_end(attack: Attack, stance: str) -> Expiry:
    """One that the storyteller put on the target starts afresh each round."""
    expiry = attack.target.matching(stance)[0].expiry
    is_own = expiry and expiry.moment is Moment.TURN_START
    return expiry if expiry and is_own else attack.until(Moment.ROUND_END)


def defend(attack: Attack, answer: Answer) -> int:
    """The successes that come off the attack."""
    scene, target = attack.scene, attack.target
    if answer.choice != "parry" and (answer.weapon or answer.options.keys() & _DUELING):
        raise Refusal("Only a parry uses a weapon. Type +combat/parry, or leave that out.")
    if "all" in answer.options and answer.choice != "dodge":
        raise Refusal("Only a dodge serves against several. Leave out all.")
    if answer.choice == "dodge" and (in_hand := dodge_in_hand(attack)):
        _count_attacker(attack)
        scene.say(f"{target.name}'s dodge counts again: {in_hand}.", Tone.WORKING)
        return in_hand
    if answer.choice == "take":
        if answer.options:
            raise Refusal("Taking a hit rolls no defence, so it has no options. Type +combat/take.")
        if (unable := _unable(attack)) or answer.asked:
            scene.say(unable or f"{target.name} makes no defence.", Tone.WORKING)
        return 0
    check = _check(attack, answer)
    if answer.weapon:
        gear.hold(scene, target.id, answer.weapon)
    _pay(attack, answer, check)
    stopped = scene.show(act(scene, target.id, check)).successes
    states.lose_aim(scene, target.id)
    _keep_dodge(attack, stopped, answer.number("all"))
    if answer.choice != "dodge":
        conditions.remove(scene, target.id, "taunted")
    if answer.choice == "parry" and stopped >= attack.tally["net"]:
        klaviskar.after_parry(attack, stopped - attack.tally["net"], answer)
    return stopped


def dodge_in_hand(attack: Attack) -> int:
    """The successes of a dodge against several attackers, if it covers this attack."""
    made = attack.target.condition(_DODGED_ALL)
    if not made or "dodge" not in attack.move.defenses or cannot_move(attack, "dodge"):
        return 0
    others = sum(one.note != attack.who for one in attack.target.matching(_DODGED))
    return made.amount if others < int(made.note) else 0


def _keep_dodge(attack: Attack, stopped: int, most: int) -> None:
    scene, who, this_round = attack.scene, attack.target.id, attack.until(Moment.ROUND_END)
    if stopped and most:
        conditions.remove(scene, who, _DODGED_ALL, _DODGED)
        conditions.add(scene, who, _DODGED_ALL, this_round, amount=stopped, note=str(most))
        _count_attacker(attack)


def _count_attacker(attack: Attack) -> None:
    this_round = attack.until(Moment.ROUND_END)
    conditions.add(attack.scene, attack.target.id, _DODGED, this_round, note=attack.who)


def usual_pool(scene: Scene, who: str, choice: str) -> int:
    """Of a defence against an attack that has not been made yet."""
    traits = _traits(scene, who, Answer(choice=choice))
    check = Check(kind="defense", dice=sheet.trait_terms(scene, who, *traits))
    return prepare(scene, who, check, traits, (), Occasion(DEFENSE, (choice,))).pool


@EFFECTS.named("full-defense")
def _take_full_defense(attack: Attack) -> None:
    conditions.add(attack.scene, attack.who, "defending", attack.until(Moment.TURN_START, 1))
    attack.scene.say(f"{attack.attacker.name} takes full defence.")


def _best(attack: Attack, choices: tuple[str, ...]) -> str:
    """A full defence is paid for already, so it is made even if nobody answers."""
    usable = [choice for choice in choices if choice in DEFENSES]
    return max(
        usable, key=lambda choice: _check(attack, Answer(choice=choice)).pool, default="take"
    )


def _pay(attack: Attack, answer: Answer, check: Check) -> None:
    scene, target = attack.scene, attack.target
    if target.has("defending"):
        conditions.increase(scene, target.id, "defended", stance_end(attack, "defending"))
        return
    if _is_shared(attack):
        multiple_actions.note_use(scene, target.id, check)
    cost = rounds.pay_for_reaction(scene, target.id, may_abort=not _is_locked(attack))
    scene.say(f"{target.name} uses {cost} to {answer.choice}.")


def _is_locked(attack: Attack) -> bool:
    fighter = attack.scene.fighter(attack.target.id)
    return rounds.must_abort(fighter) and attack.rules[multiple_actions.CHANGE_ACTION] == "locked"


def _is_shared(attack: Attack) -> bool:
    """Whether a defence would come out of this round's own action."""
    fighter = attack.scene.fighter(attack.target.id)
    is_bought = fighter.extra and not fighter.guarding
    return bool(fighter.actions) and not is_bought and not _is_locked(attack)


def _incapacity(attack: Attack) -> str | None:
    cause = rounds.obstacle(attack.scene, attack.target.id)
    return cause or ("blinded" if attack.target.has("blinded") else None)


def _unable(attack: Attack) -> str | None:
    scene, target = attack.scene, attack.target
    if cause := _incapacity(attack):
        return f"{target.name} is {cause} and cannot defend."
    if not attack.move.defenses:
        return "There is no defence against that."
    if target.has("binding"):
        return f"{target.name} is keeping up a bind and cannot defend."
    fighter = scene.fighter(target.id)
    has_action = not fighter.owed if _is_locked(attack) else rounds.can_react(fighter)
    if not has_action and not target.has("defending"):
        return f"{target.name} has no action left to defend with."
    return None


def cannot_move(attack: Attack, choice: str) -> str | None:
    scene, target = attack.scene, attack.target
    if cause := _incapacity(attack):
        return f"You are {cause}."
    if choice == "dodge" and (cause := states.restraint(scene, target.id)):
        return f"You cannot dodge while {cause}."
    for commitment in target.matching("committed"):
        if choice in commitment.note.split() and commitment.source in (None, attack.who):
            return f"Your last move left you unable to {choice}."
    return None


def _barred(attack: Attack, choice: str, proposed: Answer | None) -> str | None:
    if reason := cannot_move(attack, choice):
        return reason
    if choice not in attack.move.defenses:
        return "That can only be dodged." if attack.move.ranged else f"You cannot {choice} that."
    if choice == "block" and attack.weapon and not attack.rules[BLOCK_STOPS_WEAPONS]:
        return "A weapon cannot be blocked."
    answer = proposed if proposed and proposed.choice == choice else Answer(choice=choice)
    if choice == "parry" and (reason := _cannot_parry(attack, answer)):
        return reason
    return None if _check(attack, answer).pool else f"You have no dice left to {choice} with."


def _cannot_parry(attack: Attack, answer: Answer) -> str | None:
    scene, target, weapon = attack.scene, attack.target, _parrying_weapon(attack, answer)
    if not creature.form(attack.rules, target).hands or (weapon and has_lost(target, weapon)):
        return "You cannot hold that weapon now."
    if not weapon or weapon.maneuver != "melee":
        return "A parry needs a hand weapon, as in +combat/parry with knife."
    if sheet.trait(scene, target.id, "strength") < weapon.strength:
        return f"That weapon needs Strength {weapon.strength}."
    if klaviskar.is_bound(scene, target.id):
        return "Your weapon is bound."
    return (
        klaviskar.untrained(scene, target.id, weapon) if answer.options.keys() & _DUELING else None
    )


def _parrying_weapon(attack: Attack, answer: Answer) -> Weapon | None:
    return attack.rules.rows(WEAPONS).get(answer.weapon or "") or attack.target_weapon


def _traits(scene: Scene, who: str, answer: Answer) -> tuple[str, str]:
    rules = scene.rules
    abilities: tuple[str, ...] = (rules[DODGE_ABILITY],)
    if answer.choice == "block":
        is_brawl = rules[BLOCK_ABILITY] == "brawl" or scene.character(who).has("defending")
        abilities = ("brawl", "martial-arts", "kailindo") if is_brawl else ("athletics",)
    elif answer.choice == "parry":
        abilities = ("melee", "klaviskar") if "klaviskar" in answer.options else ("melee",)
    return "dexterity", best_of(scene, who, abilities)


def _difficulty(attack: Attack, answer: Answer) -> int:
    rules = attack.rules
    if attackers := answer.number("all"):
        return STANDARD + attackers
    if attack.move.ranged and attack.move.weapon != "throw":
        return rules[DODGE_GUN_DIFFICULTY]
    if "klaviskar" in answer.options:
        return rules.rows(MOVES)["klaviskar-parry"].difficulty
    if attack.target.has("defending"):
        return rules.rows(MOVES)["full-defense"].difficulty
    return rules[DODGE_DIFFICULTY if answer.choice == "dodge" else BLOCK_PARRY_DIFFICULTY]


def _check(attack: Attack, answer: Answer) -> Check:
    """One step asks whether it has any dice, and the next rolls it."""
    key = attack.scene.fight, attack.action, attack.tally, copy_with(answer, asked=False)
    return attack.scene.once(key, lambda: _worked_out(attack, answer))


def _worked_out(attack: Attack, answer: Answer) -> Check:
    scene, target = attack.scene, attack.target
    traits = _traits(scene, target.id, answer)
    is_free = target.has("defending")
    is_aborting = not is_free and rounds.must_abort(scene.fighter(target.id))
    is_changing = is_aborting and attack.rules[multiple_actions.CHANGE_ACTION] == "penalty"
    check = Check(
        kind="defense",
        purpose=f"to {answer.choice}",
        dice=(
            *sheet.trait_terms(scene, target.id, *traits),
            Term(answer.number("dice")),
        ),
        difficulty=(Term(answer.number("vs", _difficulty(attack, answer))),),
    )
    occasion = occasions.of_defense(attack, answer.choice, answer.weapon)
    if is_changing and not target.has("changed"):
        occasion = copy_with(occasion, supposed=("changed",))
    check = prepare(scene, target.id, check, traits, answer.options, occasion)
    return multiple_actions.for_action(scene, target.id, check) if _is_shared(attack) else check
