"""Turns spent getting ready: standing up, seeing to a weapon, or finding one."""

from mushbot.engine import conditions, gear
from mushbot.engine.encounter import Exchange
from mushbot.engine.events import Tone
from mushbot.engine.ruleset import FINISHED, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.wording import spoken
from mushbot.rulesets.nocturne import weapons
from mushbot.rulesets.nocturne.deed import Deed
from mushbot.rulesets.nocturne.dice import botched
from mushbot.rulesets.nocturne.states import mark

IMPROVISE_DIFFICULTY = 12


def recover(scene: Scene, exchange: Exchange) -> StepResult:
    """The manoeuvre's effect is the condition that it ends."""
    deed = Deed(scene, exchange.action)
    conditions.remove(scene, deed.actor.id, deed.move.effect)
    scene.say(f"{deed.actor.name} takes the turn, and is no longer {spoken(deed.move.effect)}.")
    return FINISHED


def improvise(scene: Scene, exchange: Exchange) -> StepResult:
    deed = Deed(scene, exchange.action)
    who, name = deed.actor.id, deed.actor.name
    check = deed.check("improvise", "looks for a weapon:")
    roll = scene.show(check.against(scene, IMPROVISE_DIFFICULTY))
    if botched(roll):
        mark(scene, who, "ill-armed")
        scene.say(f"{name} is ill-armed: -10 on the next attack or defence.", Tone.BAD)
        return FINISHED
    if not roll.successes:
        scene.say(f"{name} finds nothing.")
        return FINISHED
    mark(scene, who, "improvising", roll.successes)
    gear.hold(scene, who, weapons.IMPROVISED)
    if found := weapons.wielded(scene, who, weapons.IMPROVISED):
        parry = f", +{found.parry} parry" if found.parry else ""
        scene.say(f"{name} finds a weapon: +{found.attack} attack{parry}, {found.kind}.", Tone.GOOD)
        scene.say("To use it: +combat/attack <name> with improvised")
    return FINISHED
