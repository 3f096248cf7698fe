"""Checking an action before it is paid for. Nothing here changes the scene."""

from mushbot.engine.combat import typed_attacks
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.ruleset import WITH_WEAPON, ActionOption, Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, sheet
from mushbot.engine.state.encounter import Action
from mushbot.engine.terms import total
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.nocturne import grapple, modifiers, movement, weapons
from mushbot.rulesets.nocturne.attack import CALLED_PARTS, Attack
from mushbot.rulesets.nocturne.dice import DIFFICULTIES
from mushbot.rulesets.nocturne.health import HealthCounter
from mushbot.rulesets.nocturne.rows import MOVES, WEAPONS, Move
from mushbot.rulesets.nocturne.sequences import SEQUENCES
from mushbot.rulesets.nocturne.sheet import template

ACTION_OPTIONS = (
    *modifiers.BONUS_OPTIONS,
    *typed_attacks.OPTIONS,
    ActionOption("damage", "The type that a power deals.", choices=HealthCounter.kinds),
    *(ActionOption(part, f"A called attack at the {part}.") for part in CALLED_PARTS),
    ActionOption("auto", "Spray with an automatic weapon."),
    ActionOption(
        "vs", "The difficulty of an area attack or a teleport.", limits=DIFFICULTIES, by_hand=True
    ),
    ActionOption(
        "resist", "The difficulty of defending against an area.", limits=DIFFICULTIES, by_hand=True
    ),
    ActionOption("hollow-point", "Bullets that do full damage to any creature."),
    ActionOption("silenced", "The shot is not heard: a silencer, or indoors."),
)


def takes(rules: Ruleset, name: str) -> set[str]:
    if name in rules.combat.answers:
        taken = set() if name == "take" else {option.name for option in rules.combat.answer_options}
        return taken | {WITH_WEAPON} if name == "parry" else taken
    move = rules.rows(MOVES)[name]
    taken = {*move.options, *_typed_by_hand(move)}
    return taken | {WITH_WEAPON} if move.weapons else taken


def plan(scene: Scene, action: Action) -> Action:
    attack = Attack(scene, _with_weapon(scene, _with_maneuver(scene, action)))
    _check_options(attack)
    _check_freedom(attack)
    _check_means(attack)
    _check_holds(attack)
    if attack.action.targets:
        _check_targets(attack)
    SEQUENCES[attack.move.sequence].check(scene, attack.action)
    _check_taunts(attack)
    return attack.action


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
    return copy_with(action, maneuver=maneuver, options=options)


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
        example = next((w.name for w in fitting if w.automatic or move.sequence != "area"), "...")
        raise Refusal(f"/{move.name} needs its kind of weapon. Add: with {spoken(example)}")
    if fault := weapons.fault(scene, action.actor, weapon):
        raise Refusal(fault)
    return copy_with(action, weapon=weapon.name)


def _check_options(attack: Attack) -> None:
    move, weapon, options = attack.move, attack.weapon, attack.action.options
    if attack.called_parts and not weapon:
        raise Refusal(f"A called attack ({attack.called_parts[0]}) needs a weapon. Add: with knife")
    if len(attack.called_parts) > 1:
        raise Refusal("A called attack has one aim. Type one of arm, leg or head.")
    for option in options:
        if option not in (*move.options, *_typed_by_hand(move)):
            raise Refusal(f"The option {option} does not apply to /{move.name}. Leave it out.")
        if option in ("hollow-point", "silenced") and weapon and not weapon.bullets:
            raise Refusal(f"The option {option} is for guns. Leave it out.")
    modifiers.typed(attack.scene, attack.attacker.id, attack.action)
    if len(attack.action.targets) > 1 and move.targets == 1:
        raise Refusal("Only /spray and /area reach several targets. Name one.")


def _check_freedom(attack: Attack) -> None:
    if attack.move.travels or (attack.attacker.has("immobilized") and not attack.move.while_held):
        movement.require_footing(attack.attacker)
    if attack.move.style == "grapple" and attack.attacker.has("arm-disabled"):
        raise Refusal("A grapple needs two good arms. Try another attack.")


def _check_means(attack: Attack) -> None:
    """Whether they have the power, the weapon or the skill for it."""
    scene, actor, name = attack.scene, attack.attacker, attack.move.name
    values = sheet.traits(scene.rules, actor)
    if actor.has("basic") and name in ("claw", "area", "teleport", "side-step"):
        raise Refusal("Your handicap allows no powers. +combat/handicap off ends it.")
    if name == "claw" and not (values["claws"] or template(scene.rules, actor).claws):
        raise Refusal("You have no claws. If a power gives them: +sheet/set claws=<bonus>")
    if name == "side-step" and not movement.can_side_step(scene, actor.id):
        raise Refusal("You cannot side-step. With such a power: +sheet/set side-step=1")
    if name == "area" and "power" not in attack.action.options:
        raise Refusal("An area attack takes a power or an automatic gun. Add: =power 8")
    if name == "spray" and attack.weapon and not attack.weapon.automatic:
        raise Refusal("Only an automatic weapon can spray. Try: with smg")


def _check_holds(attack: Attack) -> None:
    scene, actor, move = attack.scene, attack.attacker, attack.move
    held = set(grapple.victims(scene, actor.id))
    if move.needs_hold and not (held and held.issuperset(attack.action.targets)):
        raise Refusal(f"/{move.name} needs a hold. +combat/attack/grapple <name> comes first.")
    if move.effect == "hold" and attack.target.id in held:
        raise Refusal(f"You already hold {attack.target.name}. Try +combat/hold, or an attack.")


def _check_targets(attack: Attack) -> None:
    scene = attack.scene
    for target in map(scene.character, attack.action.targets):
        movement.require_not_beyond(scene, attack.attacker.id, target)
        if target.has("out-of-reach") and attack.move.style and attack.style.close:
            raise Refusal(f"{target.name} is out of reach. Shoot, throw or +combat/pass.")


def _check_taunts(attack: Attack) -> None:
    """An action with no dots of its own is measured by the best of those that have some."""
    scene, lost = attack.scene, conditions.level_of(attack.attacker, "taunted")
    if not lost:
        return
    moves = [attack.move] if attack.move.traits else scene.rules.rows(MOVES).values()
    if lost >= max(total(sheet.trait_terms(scene, attack.attacker.id, *m.traits)) for m in moves):
        raise Refusal(f"Taunts (-{lost}) leave you no dots for that. +combat/pass ends the turn.")


def _typed_by_hand(move: Move) -> tuple[str, ...]:
    return (typed_attacks.NAMES if "damage" in move.options else ("pool",)) if move.style else ()
