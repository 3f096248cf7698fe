"""Whether an action can be taken."""

from collections.abc import Callable

from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet
from mushbot.engine.state.encounter import Action
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.revised import frenzy, natures
from mushbot.rulesets.revised.action_modifiers import require_dice
from mushbot.rulesets.revised.combat import (
    action_options,
    ammunition,
    klaviskar,
    learning,
    multiple_actions,
    pack,
    rolling,
    taunts,
    to_hit,
    weapon_choice,
)
from mushbot.rulesets.revised.combat.attack import REQUIREMENTS, Attack, has_lost
from mushbot.rulesets.revised.rows import WEAPONS

_SET_UP = (
    "holding-target",
    "upper-hand",
    "free-to-run",
    "target-at-mercy",
    "limb-to-grab",
    "after-riposte-or-bind",
    "reloadable",
)
"""The requirements that an earlier action of the same turn can bring about."""


def plan(scene: Scene, action: Action) -> Action:
    attack = Attack(scene, weapon_choice.settled(scene, action))
    validate(attack)
    if (blows := multiple_actions.blows(attack.action)) > 1 and attack.action.targets:
        require_dice(to_hit.check(copy_with(attack, tally={"blow": blows - 1}), planning=True))
    return copy_with(attack.action, cost=attack.move.actions)


def validate(attack: Attack) -> None:
    move = attack.move
    refusals = [*_ALWAYS, *(REQUIREMENTS[name] for name in move.requires)]
    if _follows_an_order(attack):
        put_off = (_tied_up, _unusable_weapon, _ranged_refusal, *map(REQUIREMENTS.get, _SET_UP))
        refusals = [refusal for refusal in refusals if refusal not in put_off]
    for refusal in refusals:
        if reason := refusal(attack):
            raise Refusal(reason)
    if not (move.targets and move.abilities):
        return
    if attack.is_speech:
        require_dice(taunts.at_best(attack))
    elif move.defenses:
        require_dice(to_hit.check(attack, planning=True))
    else:
        require_dice(rolling.plain_check(attack))


def _follows_an_order(attack: Attack) -> bool:
    """What is declared first may make way for this, which is checked again in its time."""
    fighter = attack.scene.fighter(attack.who)
    is_declaring = not attack.scene.fight.resolving and not fighter.declared
    return is_declaring and bool(fighter.orders) and attack.move.actions > 0


def _unusable_weapon(attack: Attack) -> str | None:
    weapon, scene = attack.weapon, attack.scene
    if not weapon:
        return None
    name = spoken(weapon.name)
    if not attack.form.hands:
        return "You have no hands in this form. Try +combat/attack/bite."
    kin = (w for w in attack.rules.rows(WEAPONS).values() if weapon.name in (w.name, w.thrown))
    if any(has_lost(attack.attacker, one) for one in kin) and "recover" not in attack.move.before:
        return f"You have lost the {name}. Take +combat/recover."
    if sheet.trait(scene, attack.who, "strength") < weapon.strength:
        return f"The {name} needs Strength {weapon.strength}. Pick another."
    if weapon.two_handed and attack.attacker.has("maimed"):
        return f"The {name} needs two hands. Pick another."
    if klaviskar.is_bound(scene, attack.who) and "blow" not in attack.tally:
        return "Your weapon is bound this round. Do something else."
    return None


def _tied_up(attack: Attack) -> str | None:
    attacker, move = attack.attacker, attack.move
    if attack.is_speech or "attacked" in move.requires or "shift" in move.before:
        return None
    if attacker.has("held") and "held" not in move.requires:
        return "You are held. Take +combat/escape or +combat/reverse."
    if attacker.has("binding") and "after-bind" not in move.options:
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
    action_options.misplaced,
    frenzy.refusal,
    _tied_up,
    taunts.refusal,
    _unusable_weapon,
    action_options.impossible,
    action_options.mistyped,
    _out_of_reach,
    lambda attack: next(filter(None, (why(attack) for why in natures.REFUSALS)), None),
    _ranged_refusal,
    to_hit.flanking_refusal,
    pack.too_few,
    learning.unlearned,
)
