"""Taking a weapon away, and getting it back."""

from mushbot.engine.rules.ruleset import FINISHED
from mushbot.engine.sheets import conditions, gear, sheet
from mushbot.engine.text.wording import spoken
from mushbot.rulesets.revised.combat import states
from mushbot.rulesets.revised.combat.attack import EFFECTS, REQUIREMENTS, Attack, Outcome
from mushbot.rulesets.revised.combat.damage import Blow, deal, strength_dice, weapon_blow
from mushbot.rulesets.revised.options import OPTIONS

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
