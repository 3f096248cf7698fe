"""Turns spent getting ready: standing up, seeing to a weapon, or finding one."""

from mushbot.engine.events import Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.ruleset import FINISHED, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, gear, sheet
from mushbot.engine.sheets.conditions import add_for_fight
from mushbot.engine.state.encounter import Action, Exchange
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.nocturne import weapons
from mushbot.rulesets.nocturne.attack import Attack
from mushbot.rulesets.nocturne.dice import botched
from mushbot.rulesets.nocturne.sequences import SEQUENCES

IMPROVISE_DIFFICULTY = 12


def _check_recover(scene: Scene, action: Action) -> None:
    attack = Attack(scene, action)
    if not attack.attacker.has(attack.move.effect):
        raise Refusal(f"You are not {spoken(attack.move.effect)}. Use the turn for something else.")


def recover(scene: Scene, exchange: Exchange) -> StepResult:
    """The manoeuvre's effect is the condition that it ends."""
    attack = Attack(scene, exchange.action)
    conditions.remove(scene, attack.attacker.id, attack.move.effect)
    scene.say(
        f"{attack.attacker.name} takes the turn, and is no longer {spoken(attack.move.effect)}."
    )
    return FINISHED


SEQUENCES.add("recover", {"recover": recover}, check=_check_recover)


def _check_improvise(scene: Scene, action: Action) -> None:
    if not all(sheet.trait(scene, action.actor, name) for name in ("melee", "dexterity")):
        raise Refusal("An improvised weapon needs Melee 1 and Dexterity 1. Fight without.")


def improvise(scene: Scene, exchange: Exchange) -> StepResult:
    attack = Attack(scene, exchange.action)
    who, name = attack.attacker.id, attack.attacker.name
    check = attack.check("improvise", "for a weapon")
    roll = scene.show(copy_with(check.against(scene, IMPROVISE_DIFFICULTY), verb="looks"))
    if botched(roll):
        add_for_fight(scene, who, "ill-armed")
        scene.say(f"{name} is ill-armed: -10 on the next attack or defence.", Tone.BAD)
        return FINISHED
    if not roll.successes:
        scene.say(f"{name} finds nothing.")
        return FINISHED
    add_for_fight(scene, who, "improvising", roll.successes)
    gear.hold(scene, who, weapons.IMPROVISED)
    if found := weapons.wielded(scene, who, weapons.IMPROVISED):
        parry = f", +{found.parry} parry" if found.parry else ""
        scene.say(f"{name} finds a weapon: +{found.attack} attack{parry}, {found.kind}.", Tone.GOOD)
        scene.say("To use it: +combat/attack <name> with improvised")
    return FINISHED


SEQUENCES.add("improvise", {"improvise": improvise}, check=_check_improvise)
