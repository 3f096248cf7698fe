"""Declarations made ahead of their moment. Only their own player knows of them until it comes."""

from mushbot.engine.combat import rounds, undo
from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import Action, Fighter, Intent
from mushbot.engine.values import copy_with


def plan(scene: Scene, action: Action) -> Action:
    """From where a move that they have given early would leave them."""
    fighter = scene.fighter(action.actor)
    strides = [one.action for one in fighter.early if _is_stride(one) and not action.to]
    scene.update_fighter(fighter.id, stride=next(iter(strides), fighter.stride))
    try:
        return rounds.plan(scene, action, declaring=True)
    finally:
        scene.update_fighter(fighter.id, stride=fighter.stride)


def has_room(fighter: Fighter) -> bool:
    """Whether they have an action this round that nothing is declared for."""
    if any(one.action is None for one in fighter.early):
        return False
    spare = 0 if fighter.declared else rounds.spare_actions(fighter)
    return spare + fighter.extra > sum(one.action.cost or 0 for one in fighter.early if one.action)


def keep_action(scene: Scene, action: Action, planned: Action) -> None:
    """It is kept as typed, since it is planned afresh when its time comes."""
    is_for_the_standing = not rounds.are_down(scene, action.targets)
    kept = copy_with(action, cost=planned.cost, spares_fallen=is_for_the_standing)
    keep(scene, action.actor, Intent(action=kept))


def keep(scene: Scene, who: str, intent: Intent) -> None:
    """It follows the others while there are actions for it. After that it starts them afresh."""
    fighter = scene.fighter(who)
    strides = [one for one in fighter.early if _is_stride(one)]
    others = [one for one in fighter.early if not _is_stride(one)]
    if intent.action and intent.action.to:
        strides = []
    if _is_stride(intent):
        kept = (intent, *others)
    elif has_room(fighter):
        kept = (*strides, *others, intent)
    elif scene.is_one_declaration:
        raise Refusal("That is more actions than you have this round. Leave one out.")
    else:
        kept = (*strides, intent)
    scene.update_fighter(who, early=kept)
    scene.for_the_log[undo.UNSEEN] = True
    if not scene.is_one_declaration:
        acknowledge(scene, who)


def acknowledge(scene: Scene, who: str) -> None:
    if text := describe(scene, scene.fighter(who)):
        of_one, of_many = (
            f"Kept private until {{}}'s turn: {text}.",
            f"Kept private for {{}}: {text}.",
        )
        scene.say_of(scene.name(who), of_one, of_many, to=(scene.player_of(who),))


def describe(scene: Scene, fighter: Fighter) -> str:
    return "; ".join(
        rounds.describe(scene, one.action)
        if one.action
        else one.answer or ("guard" if one.guard else "pass")
        for one in fighter.early
    )


def take_next(scene: Scene, who: str) -> Intent:
    first, *rest = scene.fighter(who).early
    scene.update_fighter(who, early=tuple(rest))
    return first


def _is_stride(intent: Intent) -> bool:
    return bool(intent.action and intent.action.to and not intent.action.cost)
