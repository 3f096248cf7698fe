"""The roll that an action is for, with all that the fight adds to it."""

from collections.abc import Sequence

from mushbot.engine.combat import typed_attacks
from mushbot.engine.effects.query import Occasion
from mushbot.engine.rolls import Roll
from mushbot.engine.sheets import conditions, sheet
from mushbot.engine.terms import Term
from mushbot.engine.values import copy_with
from mushbot.rulesets.revised.action_modifiers import act, best_of, prepare
from mushbot.rulesets.revised.combat import multiple_actions, occasions
from mushbot.rulesets.revised.combat.attack import Attack
from mushbot.rulesets.revised.dice import Check


def traits_of(attack: Attack) -> tuple[str, ...]:
    move = attack.move
    if not move.abilities:
        return (move.attribute,)
    return move.attribute, best_of(attack.scene, attack.who, move.abilities)


def action_check(
    attack: Attack,
    verb: str,
    traits: Sequence[str],
    difficulty: Sequence[Term],
    kind: str = "action",
) -> Check:
    check = unshared_check(attack, verb, traits, difficulty, kind=kind)
    return multiple_actions.for_attack(attack, check)


def unshared_check(
    attack: Attack,
    verb: str,
    traits: Sequence[str],
    difficulty: Sequence[Term],
    dice: Sequence[Term] = (),
    kind: str = "action",
    occasion: Occasion | None = None,
) -> Check:
    """Before it is cut to its share of several actions.

    The first term of the difficulty is its base, which the option ``vs`` replaces.
    """
    scene, action = attack.scene, attack.action
    base, *harder = difficulty
    check = Check(
        kind=kind,
        purpose=f"to {verb}",
        dice=(
            *typed_attacks.pool(scene, attack.who, action, *traits),
            Term(action.number("dice")),
            *dice,
        ),
        difficulty=(Term(action.number("vs")) if "vs" in action.options else base, *harder),
    )
    occasion = occasion or occasions.of_maneuver(attack)
    if "overswing" in attack.move.before:
        occasion = copy_with(occasion, without=(*occasion.without, "overswung"))
    rolled = typed_attacks.rolled(action, *traits)
    return prepare(scene, attack.who, check, rolled, action.options, occasion)


def plain_check(attack: Attack) -> Check:
    """Its row's roll, with nothing for position or weapons."""
    return action_check(attack, "act", traits_of(attack), row_difficulty(attack))


def make(attack: Attack, check: Check) -> Roll:
    """Roll it, show it, and use up what applied only to the next action."""
    scene = attack.scene
    roll = scene.show(act(scene, attack.who, check))
    multiple_actions.note_use(scene, attack.who, check, attack.action)
    conditions.remove(scene, attack.who, "taunted", "aiming")
    return roll


def roll_action(
    attack: Attack, verb: str, *difficulty: Term, traits: Sequence[str] = (), kind: str = "action"
) -> Roll:
    """With no traits or difficulty given, those of its row."""
    traits = traits or traits_of(attack)
    check = action_check(attack, verb, traits, difficulty or row_difficulty(attack), kind=kind)
    return make(attack, check)


def row_difficulty(attack: Attack) -> tuple[Term, ...]:
    move = attack.move
    if not move.against:
        return (Term(move.difficulty),)
    theirs = sum(sheet.trait(attack.scene, attack.action.target, name) for name in move.against)
    return (Term(move.difficulty + theirs),)
