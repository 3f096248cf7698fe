"""Checking an action before it is paid for. Nothing here changes the scene."""

from attrs import evolve

from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.ruleset import ActionOption
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet
from mushbot.engine.state.encounter import Action
from mushbot.engine.terms import total
from mushbot.engine.text.wording import spoken
from mushbot.rulesets.nocturne import grapple, modifiers, movement, weapons
from mushbot.rulesets.nocturne.deed import CALLED_PARTS, Deed
from mushbot.rulesets.nocturne.dice import DIFFICULTIES
from mushbot.rulesets.nocturne.health import HealthCounter
from mushbot.rulesets.nocturne.rows import MOVES, WEAPONS
from mushbot.rulesets.nocturne.sequences import SEQUENCES
from mushbot.rulesets.nocturne.sheet import template

ACTION_OPTIONS = (
    *modifiers.BONUS_OPTIONS,
    ActionOption("damage", "The type that a power deals.", choices=HealthCounter.kinds),
    *(ActionOption(part, f"A called attack at the {part}.") for part in CALLED_PARTS),
    ActionOption("auto", "Spray with an automatic weapon."),
    ActionOption("vs", "The difficulty of an area attack or a teleport.", limits=DIFFICULTIES),
    ActionOption("resist", "The difficulty of defending against an area.", limits=DIFFICULTIES),
    ActionOption("hollow-point", "Bullets that do full damage to any creature."),
    ActionOption("silenced", "The shot is not heard: a silencer, or indoors."),
)


def plan(scene: Scene, action: Action) -> Action:
    deed = Deed(scene, _with_weapon(scene, _with_maneuver(scene, action)))
    _check_options(deed)
    _check_freedom(deed)
    _check_means(deed)
    _check_holds(deed)
    if deed.action.targets:
        _check_targets(deed)
    SEQUENCES[deed.move.sequence].check(scene, deed.action)
    _check_taunts(deed)
    return deed.action


def _with_maneuver(scene: Scene, action: Action) -> Action:
    """Settle those that depend on the weapon."""
    maneuver, options = action.maneuver or "strike", action.options
    if maneuver == "called":
        action = _with_weapon(scene, action)
        maneuver = "strike"
        if not CALLED_PARTS.keys() & options:
            options = {**options, "arm": ""}
    if maneuver == "strike" and action.weapon:
        maneuver = scene.rules.rows(WEAPONS)[action.weapon].maneuver
        if action.maneuver == "strike" and maneuver == "shoot":
            raise Refusal("A blow cannot be a shot. Leave out the maneuver or the weapon.")
    if (maneuver == "shoot" and "auto" in options) or (maneuver == "area" and action.weapon):
        maneuver = "spray"
    return evolve(action, maneuver=maneuver, options=options)


def _with_weapon(scene: Scene, action: Action) -> Action:
    move = scene.rules.rows(MOVES)[action.maneuver]
    if action.weapon and move.style == "claw":
        raise Refusal("Claws do not stack with a weapon. Use one or the other.")
    if action.weapon and not move.weapons:
        raise Refusal(f"/{move.name} takes no weapon. Leave it out.")
    # One with a damage type of its own can do without a weapon.
    if not move.weapons or (move.kind and not action.weapon):
        return action
    weapon = weapons.named_or_held(scene, action.actor, action.weapon)
    if not weapon or weapon.maneuver not in move.weapons:
        fitting = (w for w in scene.rules.rows(WEAPONS).values() if w.maneuver in move.weapons)
        example = next(w for w in fitting if w.automatic or move.sequence != "area")
        raise Refusal(f"/{move.name} needs its kind of weapon. Add: with {spoken(example.name)}")
    if fault := weapons.fault(scene, action.actor, weapon):
        raise Refusal(fault)
    return evolve(action, weapon=weapon.name)


def _check_options(deed: Deed) -> None:
    move, weapon, options = deed.move, deed.weapon, deed.action.options
    if deed.called_parts and not weapon:
        raise Refusal(f"A called attack ({deed.called_parts[0]}) needs a weapon. Add: with knife")
    if len(deed.called_parts) > 1:
        raise Refusal("A called attack has one aim. Type one of arm, leg or head.")
    for option in options:
        if option not in move.options:
            raise Refusal(f"The option {option} does not apply to /{move.name}. Leave it out.")
        if option in ("hollow-point", "silenced") and weapon and not weapon.bullets:
            raise Refusal(f"The option {option} is for guns. Leave it out.")
    modifiers.typed(deed.scene, deed.actor.id, deed.action)
    if len(deed.action.targets) > 1 and move.targets == 1:
        raise Refusal("Only /spray and /area reach several targets. Name one.")


def _check_freedom(deed: Deed) -> None:
    if deed.move.travels or (deed.actor.has("immobilized") and not deed.move.while_held):
        movement.require_footing(deed.actor)
    if deed.move.style == "grapple" and deed.actor.has("arm-disabled"):
        raise Refusal("A grapple needs two good arms. Try another attack.")


def _check_means(deed: Deed) -> None:
    """Whether they have the power, the weapon or the skill for it."""
    scene, actor, name = deed.scene, deed.actor, deed.move.name
    values = sheet.traits(scene.rules, actor)
    if actor.has("basic") and name in ("claw", "area", "teleport", "side-step"):
        raise Refusal("Your handicap allows no powers. +combat/handicap off ends it.")
    if name == "claw" and not (values["claws"] or template(scene.rules, actor).claws):
        raise Refusal("You have no claws. If a power gives them: +sheet/set claws=<bonus>")
    if name == "side-step" and not movement.can_side_step(scene, actor.id):
        raise Refusal("You cannot side-step. With such a power: +sheet/set side-step=1")
    if name == "area" and "power" not in deed.action.options:
        raise Refusal("An area attack takes a power or an automatic gun. Add: =power 8")
    if name == "spray" and deed.weapon and not deed.weapon.automatic:
        raise Refusal("Only an automatic weapon can spray. Try: with smg")


def _check_holds(deed: Deed) -> None:
    scene, actor, move = deed.scene, deed.actor, deed.move
    held = set(grapple.victims(scene, actor.id))
    if move.needs_hold and not (held and held.issuperset(deed.action.targets)):
        raise Refusal(f"/{move.name} needs a hold. +combat/attack/grapple <name> comes first.")
    if move.effect == "hold" and deed.target.id in held:
        raise Refusal(f"You already hold {deed.target.name}. Try +combat/hold, or an attack.")


def _check_targets(deed: Deed) -> None:
    scene = deed.scene
    for target in map(scene.character, deed.action.targets):
        if target.has("side-stepped") and not movement.can_side_step(scene, deed.actor.id):
            raise Refusal(f"{target.name} has side-stepped beyond you. Pick another target.")
        if target.has("out-of-reach") and deed.move.style and deed.style.close:
            raise Refusal(f"{target.name} is out of reach. Shoot, throw or +combat/pass.")


def _check_taunts(deed: Deed) -> None:
    """An action with no dots of its own is measured by the best of those that have some."""
    scene, lost = deed.scene, -modifiers.taunts(deed.actor).value
    if not lost:
        return
    moves = [deed.move] if deed.move.traits else scene.rules.rows(MOVES).values()
    if lost >= max(total(sheet.trait_terms(scene, deed.actor.id, *m.traits)) for m in moves):
        raise Refusal(f"Taunts (-{lost}) leave you no dots for that. +combat/pass ends the turn.")
