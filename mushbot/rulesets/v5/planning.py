"""Checking an action before it costs anything."""

from mushbot.engine.combat import typed_attacks
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.ruleset import WITH_WEAPON, ActionOption, Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import gear
from mushbot.engine.state.encounter import Action
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.v5 import decisive, frenzy, grapple
from mushbot.rulesets.v5.attack import Attack, check_to_hit
from mushbot.rulesets.v5.dice import EASIEST, HARDEST
from mushbot.rulesets.v5.hunger import MOST_CHECKS
from mushbot.rulesets.v5.rolling import REROLL_HELP, SPECIALTY_HELP, SURGE_HELP
from mushbot.rulesets.v5.rows import MOVES, WEAPONS
from mushbot.rulesets.v5.sequences import SEQUENCES

ROLL_OPTIONS = (
    ActionOption("wp", REROLL_HELP, once=True),
    ActionOption("spec", SPECIALTY_HELP),
    ActionOption("surge", SURGE_HELP, once=True, secret=True),
    typed_attacks.DICE,
)
ACTION_OPTIONS = (
    typed_attacks.versus(EASIEST, HARDEST),
    ActionOption(
        "cover",
        "The target's cover. All but heavy are partial.",
        choices=("partial", "heavy", "prone", "wall", "head"),
    ),
    ActionOption("concealment", "Add 1 or 2 to the difficulty.", limits=(1, 2)),
    ActionOption("careful", "In close: force a contest in which you cannot be hurt."),
    ActionOption("damage", "More or less damage.", limits=(-10, 10), by_hand=True),
    ActionOption("aggravated", "The damage is aggravated."),
    ActionOption("stealth", "Feed with Dexterity + Stealth."),
    ActionOption("outcome", "How a decisive attack ends.", choices=tuple(decisive.FATES)),
    ActionOption(
        "rouse", "The Rouse checks that a power costs.", limits=(0, MOST_CHECKS), secret=True
    ),
    *typed_attacks.OPTIONS,
    *ROLL_OPTIONS,
)


def takes(rules: Ruleset, name: str) -> set[str]:
    if name in rules.combat.answers:
        taken = set() if name == "take" else {option.name for option in rules.combat.answer_options}
        return taken | {WITH_WEAPON} if name == "counter" else taken
    move = rules.rows(MOVES)[name]
    taken = set(SEQUENCES[move.sequence].options)
    return taken | {WITH_WEAPON} if move.weapons else taken


def plan(scene: Scene, action: Action) -> Action:
    attack = Attack(scene, _with_maneuver_and_weapon(scene, action))
    move = attack.move
    for option in action.options:
        if option not in SEQUENCES[move.sequence].options:
            raise Refusal(f"/{move.name} has no use for the option {option}. Leave it out.")
    if attack.weapon and attack.attacker.has("disarmed"):
        raise Refusal("You are disarmed. Type +combat/retrieve, or attack bare-handed.")
    frenzy.require_allowed(scene, action.actor, move)
    if move.targets and not move.social:
        _check_reach(attack)
    SEQUENCES[move.sequence].check(scene, attack.action)
    if move.targets and move.pool:
        check_to_hit(attack)
    return attack.action


def _with_maneuver_and_weapon(scene: Scene, action: Action) -> Action:
    weapons = scene.rules.rows(WEAPONS)
    weapon = weapons.get(action.weapon or "")
    if action.maneuver == "strike" and weapon and weapon.maneuver == "shoot":
        raise Refusal("A blow cannot be a shot. Leave out the maneuver or the weapon.")
    if action.maneuver in ("", "strike"):
        return copy_with(action, maneuver=weapon.maneuver if weapon else "strike")
    move = scene.rules.rows(MOVES)[action.maneuver]
    if weapon and not move.weapons:
        raise Refusal(f"/{move.name} takes no weapon. Leave it out.")
    if not move.armed:
        return action
    weapon = weapon or gear.held(scene, action.actor, WEAPONS)
    if weapon and weapon.maneuver in move.weapons:
        return copy_with(action, weapon=weapon.name)
    example = next((w.name for w in weapons.values() if w.maneuver in move.weapons), "<weapon>")
    raise Refusal(f"/{move.name} needs its kind of weapon. Add: with {spoken(example)}")


def _check_reach(attack: Attack) -> None:
    target, options = attack.target, attack.action.options
    grapple.require_reach(attack)
    if "careful" in options and attack.is_shot:
        raise Refusal("Nobody can fight back against a shot. Leave out careful.")
    if options.get("cover") == "heavy":
        raise Refusal("Heavy cover blocks attacks. +combat/move, then attack without it.")
    if target.has("in-heavy-cover") and not target.has("outflanked", source=attack.action.actor):
        raise Refusal(f"Heavy cover blocks that. First: +combat/reposition {target.name}")
