"""Knocking down, disarming and laming, and getting over it."""

from attrs import evolve

from mushbot.engine import conditions, gear, initiative, sheet
from mushbot.engine.character import Moment
from mushbot.engine.events import Tone
from mushbot.engine.ruleset import FINISHED
from mushbot.engine.terms import Term
from mushbot.engine.wording import spoken
from mushbot.rulesets.revised import armor, nature
from mushbot.rulesets.revised.actions import reflex
from mushbot.rulesets.revised.combat import states
from mushbot.rulesets.revised.combat.attack import EFFECTS, REQUIREMENTS, VARIANTS, Attack, Outcome
from mushbot.rulesets.revised.combat.damage import Blow, deal, strength_dice, weapon_blow
from mushbot.rulesets.revised.combat.rolling import roll_action
from mushbot.rulesets.revised.dice import STANDARD
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import Move

BALANCE = ("dexterity", "athletics")
LEAP_DIFFICULTY, DOGPILE_DIFFICULTY = 3, 4
LAME_STAND_DIFFICULTY, LAME_BALANCE_DIFFICULTY = 8, 7

TACKLE_ATTACK_ROLL = OPTIONS.flag(
    "tackle_attack_roll",
    True,
    "close",
    "A body tackle rolls to hit. When off, the attacker's balance roll is the attack.",
)
TACKLE_MIN_YARDS = OPTIONS.number(
    "tackle_min_yards", 0, (0, 20), "close", "The run-up that a body tackle needs."
)
TACKLE_BOTCH = OPTIONS.choice(
    "tackle_botch",
    ("bounce", "fall"),
    "close",
    "A botched tackle takes the target's Stamina in damage dice, or ends prone.",
)
TACKLE_CAN_BE_LETHAL = OPTIONS.flag(
    "tackle_can_be_lethal", False, "close", "Crinos or Hispo tackles an unarmored human lethally."
)
DISARM_THRESHOLD = OPTIONS.choice(
    "disarm_threshold",
    ("strength", "any"),
    "close",
    "A disarm needs successes to match the target's Strength, or just a hit.",
)
UNARMED_DISARM_FAILURE = OPTIONS.choice(
    "unarmed_disarm_failure",
    ("target", "hands"),
    "close",
    "A failed bare-handed disarm is a blow to the target, or cuts the attacker's hands.",
)
HAMSTRING_EFFECT = OPTIONS.choice(
    "hamstring_effect",
    ("cripple", "topple"),
    "close",
    "A hamstrung biped cannot move, or falls and has quarter speed. Four legs have half.",
)
OPTIONS.flag("blind_can_sense", False, "conditions", "The blind can spend an action to find a foe.")


@EFFECTS.named("knock-down")
def _knock_down(attack: Attack) -> None:
    states.knock_down(attack.scene, attack.target.id)


@VARIANTS.named("tackle")
def _tackle(attack: Attack, move: Move) -> Move:
    rules, target = attack.rules, attack.target
    is_frail = nature.is_human(rules, target) and not armor.working_suit(
        rules, target, bullet=False
    )
    if rules[TACKLE_CAN_BE_LETHAL] and attack.form.huge and is_frail:
        move = evolve(move, kind="lethal")
    if rules[TACKLE_ATTACK_ROLL]:
        return move
    return evolve(move, abilities=("athletics",), difficulty=STANDARD)


@REQUIREMENTS.named("run-up")
def _run_up(attack: Attack) -> str | None:
    needed = attack.rules[TACKLE_MIN_YARDS]
    is_grappling = states.holds(attack.scene, attack.who, attack.target.id)
    yards = 0 if is_grappling else int(attack.options.get("range", needed))
    return f"A tackle needs {needed} yards to run. Try another attack." if yards < needed else None


@EFFECTS.named("keep-balance")
def _keep_balance(attack: Attack) -> None:
    scene, target = attack.scene, attack.target.id
    rolls = [(attack.who, 0)] if attack.rules[TACKLE_ATTACK_ROLL] else []
    for who, harder in (*rolls, (target, attack.tally["net"])):
        character, difficulty = scene.character(who), (Term(STANDARD), Term(harder, "tackled"))
        if character.has("prone") or states.is_helpless(attack.rules, character):
            continue
        if not reflex(scene, who, "stay up", BALANCE, *difficulty).successes:
            states.knock_down(scene, who)


@EFFECTS.named("stumble")
def _stumble(attack: Attack) -> None:
    if not attack.rules[TACKLE_ATTACK_ROLL] and "dodged" not in attack.tally:
        states.knock_down(attack.scene, attack.who)


@EFFECTS.named("bounce-off")
def _bounce_off(attack: Attack) -> None:
    scene, target = attack.scene, attack.target
    if attack.rules[TACKLE_BOTCH] == "fall" or not attack.rules[TACKLE_ATTACK_ROLL]:
        states.knock_down(scene, attack.who)
        return
    scene.say(f"{attack.attacker.name} bounces off.")
    dice = sheet.trait_terms(scene, target.id, "stamina")
    deal(scene, Blow(attacker=target.id, victim=attack.who, kind="bashing", dice=dice))


@REQUIREMENTS.named("long-weapon")
def _long_weapon(attack: Attack) -> str | None:
    is_long = attack.weapon and attack.weapon.reach
    return None if is_long else "That weapon is too short to sweep with. Leave it out."


@REQUIREMENTS.named("prone")
def _prone(attack: Attack) -> str | None:
    return None if attack.attacker.has("prone") else "You are already on your feet."


@EFFECTS.named("stand")
def _stand(attack: Attack) -> None:
    scene, character = attack.scene, attack.attacker
    is_lame = character.has("crippled") and attack.form.legs == 2
    if packmates := character.amount("savaged"):
        difficulty = Term(DOGPILE_DIFFICULTY), Term(packmates, "attackers")
        stands = roll_action(
            attack, "stand", *difficulty, traits=("strength", "athletics")
        ).successes
    elif is_lame and attack.rules[HAMSTRING_EFFECT] == "topple":
        stands = roll_action(attack, "stand", Term(LAME_STAND_DIFFICULTY), traits=BALANCE).successes
    else:
        stands = True
    if stands:
        conditions.remove(scene, attack.who, "prone", "savaged")
    scene.say(f"{character.name} {'stands' if stands else 'stays down'}.")


@REQUIREMENTS.named("armed-target")
def _armed_target(attack: Attack) -> str | None:
    return None if attack.target_weapon else f"{attack.target.name} has no weapon in hand."


@EFFECTS.named("disarm")
def _disarm(attack: Attack) -> Outcome:
    scene, target = attack.scene, attack.target
    is_by_strength = attack.rules[DISARM_THRESHOLD] == "strength"
    if is_by_strength and attack.tally["net"] < sheet.trait(scene, target.id, "strength"):
        scene.say(f"{target.name} keeps hold of the weapon.")
        return None
    states.disarm(scene, target.id)
    return FINISHED


@EFFECTS.named("cut-hands")
def _cut_hands(attack: Attack) -> Outcome:
    scene, weapon, target = attack.scene, attack.target_weapon, attack.target.id
    if attack.rules[UNARMED_DISARM_FAILURE] == "target" or not weapon:
        return None
    scene.say(f"The {spoken(weapon.name)} catches {attack.attacker.name}'s hands.")
    blow = Blow(
        attacker=target, victim=attack.who, kind="bashing", dice=strength_dice(scene, target)
    )
    deal(scene, weapon_blow(scene, target, weapon, attack.who) if not weapon.clip else blow)
    return FINISHED


@EFFECTS.named("drop-weapon")
def _drop_weapon(attack: Attack) -> None:
    states.disarm(attack.scene, attack.who)


@REQUIREMENTS.named("disarmed")
def _disarmed(attack: Attack) -> str | None:
    return None if attack.attacker.has("disarmed") else "You have no lost weapon to pick up."


@EFFECTS.named("recover")
def _recover(attack: Attack) -> None:
    scene, lost = attack.scene, attack.attacker.matching("disarmed")[-1].note
    conditions.remove(scene, attack.who, "disarmed")
    if lost:
        gear.hold(scene, attack.who, lost)
    scene.say(f"{attack.attacker.name} picks up the {spoken(lost or 'weapon')}.")


@EFFECTS.named("cripple")
def _cripple(attack: Attack) -> None:
    scene, target = attack.scene, attack.target
    topples = attack.rules[HAMSTRING_EFFECT] == "topple"
    is_biped = nature.form(attack.rules, target).legs == 2
    quarters_of_speed = int(topples) if is_biped else 2
    lasting = None if attack.tally.get("taken") else attack.until(Moment.FIGHT_END)
    conditions.add(scene, target.id, "crippled", lasting, amount=quarters_of_speed)
    scene.say(f"{target.name} is crippled.", Tone.BAD)
    if not topples or states.is_helpless(attack.rules, target):
        return
    difficulty = Term(LAME_BALANCE_DIFFICULTY)
    if is_biped or not reflex(scene, target.id, "stay up", BALANCE, difficulty).successes:
        states.knock_down(scene, target.id)


@EFFECTS.named("leap")
def _leap(attack: Attack) -> Outcome:
    scene, name = attack.scene, attack.attacker.name
    jump = reflex(scene, attack.who, "leap", BALANCE, Term(LEAP_DIFFICULTY))
    if jump.successes < attack.action.number("leap", 1):
        conditions.add(scene, attack.who, "changed", attack.until(Moment.ROUND_END))
        scene.say(f"{name} falls short, and any further action this round is at +1.")
        return FINISHED
    lasting = attack.until(Moment.ROUND_END)
    conditions.add(scene, attack.who, "distant", lasting, source=attack.target.id)
    scene.say(f"{name} will land out of {attack.target.name}'s reach.")
    return None


@REQUIREMENTS.named("blind")
def _blind(attack: Attack) -> str | None:
    return None if attack.attacker.has("blinded") else "You are not blind. Just attack."


@EFFECTS.named("sense")
def _sense(attack: Attack) -> None:
    if roll_action(attack, "sense").successes:
        conditions.add(attack.scene, attack.who, "sensing", attack.until(Moment.TURN_END, 1))
        attack.scene.say(f"{attack.attacker.name}'s next attack ignores the blindness.")


@EFFECTS.named("flee")
def _flee(attack: Attack) -> Outcome:
    attack.scene.say(f"{attack.attacker.name} flees the fight.")
    initiative.leave(attack.scene, attack.who)
    return FINISHED
