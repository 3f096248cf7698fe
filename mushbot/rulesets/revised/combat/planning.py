"""Whether an action can be taken, and with which manoeuvre and weapon."""

from collections.abc import Callable

from attrs import evolve

from mushbot.engine import sheet
from mushbot.engine.encounter import Action
from mushbot.engine.refusal import Refusal
from mushbot.engine.ruleset import ActionOption
from mushbot.engine.scene import Scene
from mushbot.engine.wording import spoken
from mushbot.rulesets.revised.actions import require_dice
from mushbot.rulesets.revised.combat import (
    ammunition,
    budget,
    klaviskar,
    learning,
    pack,
    shooting,
    to_hit,
)
from mushbot.rulesets.revised.combat.attack import REQUIREMENTS, Attack, has_lost, in_hand
from mushbot.rulesets.revised.dice import EASIEST, HARDEST
from mushbot.rulesets.revised.rows import MOVES, WEAPONS, Move, Weapon

ROLL_OPTIONS = (
    ActionOption("wp", "Spend a Willpower for one success.", once=True),
    ActionOption("spec", "A specialty applies."),
    ActionOption("dice", "More or fewer dice.", limits=(-100, 100)),
    ActionOption("vs", "A base difficulty in place of the usual one.", limits=(EASIEST, HARDEST)),
)
_BLOW_OPTIONS = (
    ActionOption("flank", "From the side."),
    ActionOption("rear", "From behind."),
    ActionOption("head", "A called shot at the head.", needs="called_shots"),
    ActionOption("called", "A called shot anywhere else.", needs="called_shots"),
    ActionOption("heart", "Drive wood through the heart."),
    ActionOption("gnarl", "At the spot that a fur gnarl has stripped."),
    ActionOption("flurry", "That many blows in one action.", limits=(2, 10), needs="flurries"),
    ActionOption("both", "Once with such a weapon in each hand.", needs="two_weapons"),
    ActionOption("offhand", "With the weaker hand."),
)
_OWN_OPTIONS = (
    ActionOption("dex", "Escape by Dexterity."),
    ActionOption("leap", "The successes that a leaping rake's jump needs.", limits=(1, 10)),
    ActionOption("tackle", "Open a savage with a body tackle."),
    ActionOption("slow", "Pull a wishbone slowly, for bashing damage."),
    ActionOption("speedloader", "Reload a revolver as if it had a clip."),
    ActionOption("loose", "Reload by filling the clip."),
)
ACTION_OPTIONS = (*ROLL_OPTIONS, *_BLOW_OPTIONS, *shooting.SHOT_OPTIONS, *_OWN_OPTIONS)
ANSWER_OPTIONS = (
    *ROLL_OPTIONS,
    ActionOption("klaviskar", "Make it a Klaviskar parry.", needs="klaviskar"),
)


def plan(scene: Scene, action: Action) -> Action:
    attack = Attack(scene, _with_maneuver_and_weapon(scene, action))
    validate(attack)
    if (blows := budget.blows(attack.action)) > 1:
        require_dice(to_hit.check(evolve(attack, tally={"blow": blows - 1})))
    return evolve(attack.action, cost=attack.move.actions)


def validate(attack: Attack) -> None:
    move = attack.move
    for refusal in (*_ALWAYS, *(REQUIREMENTS[name] for name in move.requires)):
        if reason := refusal(attack):
            raise Refusal(reason)
    if move.targets and move.abilities and move.defenses:
        require_dice(to_hit.check(attack))


def _with_maneuver_and_weapon(scene: Scene, action: Action) -> Action:
    moves, weapons = scene.rules.rows(MOVES), scene.rules.rows(WEAPONS)
    weapon = weapons.get(action.weapon or "")
    move = moves[action.maneuver or "strike"]
    if weapon and move.name == "strike":
        move = moves[weapon.maneuver]
    elif weapon and move.armed:
        move = moves[move.armed]
    if not move.weapon:
        if weapon and move.targets:
            raise Refusal(f"A {spoken(move.name)} takes no weapon. Leave one of them out.")
        return evolve(action, maneuver=move.name)
    weapon = _fit(scene, move, weapon or in_hand(scene, action.actor))
    if weapon:
        return evolve(action, maneuver=move.name, weapon=weapon.name)
    if move.unarmed and not action.weapon:
        return evolve(action, maneuver=move.unarmed)
    fitting = (w for w in weapons.values() if w.maneuver == move.weapon)
    example = "klaive" if "duelist" in move.requires else next(fitting).name
    raise Refusal(f"That needs its kind of weapon. Add: with {spoken(example)}")


def _fit(scene: Scene, move: Move, weapon: Weapon | None) -> Weapon | None:
    if weapon and move.weapon == "throw" and weapon.thrown:
        weapon = scene.rules.rows(WEAPONS)[weapon.thrown]
    return weapon if weapon and weapon.maneuver == move.weapon else None


def _misplaced_option(attack: Attack) -> str | None:
    move = attack.move
    allowed = {*(option.name for option in ROLL_OPTIONS), *move.options}
    if move.targets and move.defenses:
        allowed.update(option.name for option in _BLOW_OPTIONS)
    if move.ranged:
        allowed.update(option.name for option in shooting.SHOT_OPTIONS)
    shots_only = {option.name for option in shooting.SHOT_OPTIONS}
    for name in attack.options:
        if name not in allowed:
            cause = "applies only to shots" if name in shots_only else f"is not for {move.name}"
            return f"The option {name} {cause}. Leave it out."
    return None


def _impossible_option(attack: Attack) -> str | None:
    options, weapon, attacker = attack.options, attack.weapon, attack.attacker
    several = options.keys() & {"flurry", "shots", "both"}
    if len(several) > 1 or (several and attacker.has("multiple")):
        return "Take several actions in one way only. Leave out an option."
    if several and (attack.move.actions > 1 or attack.move.pack or attack.move.reaction):
        return f"A {spoken(attack.move.name)} cannot be repeated in one action."
    if "both" in options and (not weapon or attacker.has("maimed")):
        return "That needs two weapons, and two hands to hold them."
    if "heart" in options and not (weapon and weapon.wooden):
        return "Only wood is driven through a heart. Use a bow or a stake."
    if "gnarl" in options and not attack.target.has("gnarled"):
        return f"No fur gnarl has stripped {attack.target.name}. Leave out gnarl."
    return None


def _unusable_weapon(attack: Attack) -> str | None:
    weapon, scene = attack.weapon, attack.scene
    if not weapon:
        return None
    name = spoken(weapon.name)
    if not attack.form.hands:
        return "You have no hands in this form. Try +combat/attack/bite."
    if has_lost(attack.attacker, weapon) and "recover" not in attack.move.before:
        return f"You have lost the {name}. Take +combat/recover."
    if sheet.trait(scene, attack.who, "strength") < weapon.strength:
        return f"A {name} needs Strength {weapon.strength}. Pick another."
    if klaviskar.is_bound(scene, attack.who) and "blow" not in attack.tally:
        return "Your weapon is bound this round. Do something else."
    return None


def _tied_up(attack: Attack) -> str | None:
    attacker, move = attack.attacker, attack.move
    is_speech = "taunt" in move.before
    if attacker.has("held") and "held" not in move.requires and not is_speech:
        return "You are held. Take +combat/escape or +combat/reverse."
    if attacker.has("binding") and "after-bind" not in move.options and not is_speech:
        return "You are keeping up a bind. Taunt, disarm or take the prise d'argent."
    return None


def _out_of_reach(attack: Attack) -> str | None:
    attacker, move = attack.attacker, attack.move
    for target in map(attack.scene.character, attack.action.targets):
        if target.has("sideways") != attacker.has("sideways") and not pack.can_step_out(attack):
            return f"{target.name} is on the other side of the Gauntlet."
        if target.has("distant", source=attacker.id) and move.defenses and not move.ranged:
            return f"{target.name} is out of your reach this round."
    return None


def _ranged_refusal(attack: Attack) -> str | None:
    return ammunition.refusal(attack) if attack.move.ranged else None


_ALWAYS: tuple[Callable[[Attack], str | None], ...] = (
    _misplaced_option,
    _tied_up,
    _unusable_weapon,
    _impossible_option,
    _out_of_reach,
    _ranged_refusal,
    to_hit.flanking_refusal,
    pack.too_few,
    learning.unlearned,
)
