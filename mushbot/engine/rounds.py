"""Rounds, turns and the actions that they hold, whatever the flow."""

from attrs import evolve

from mushbot.engine import conditions, exchanges, health
from mushbot.engine.character import Moment
from mushbot.engine.encounter import Action, Fighter, Stage
from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.tables import MANEUVERS
from mushbot.engine.wording import counted


def obstacle(scene: Scene, who: str) -> str | None:
    return conditions.obstacle(scene.rules, scene.character(who))


def require_able(scene: Scene, who: str) -> None:
    if cause := obstacle(scene, who):
        raise Refusal(f"{scene.name(who)} is {cause} and cannot act.")


def is_ready(scene: Scene, fighter: Fighter) -> bool:
    """Whether they can act and have not yet acted this round."""
    return fighter.actions > 0 and not fighter.guarding and not obstacle(scene, fighter.id)


def can_react(fighter: Fighter) -> bool:
    """Whether an action is left, this round or the next, to pay for a defence."""
    return fighter.actions > 0 or not fighter.owed


def pay_for_reaction(scene: Scene, who: str) -> str:
    """Returns which action it took, as words."""
    fighter = scene.fighter(who)
    if fighter.actions > 0:
        scene.update_fighter(who, actions=fighter.actions - 1)
        return "this round's action"
    scene.update_fighter(who, owed=fighter.owed + 1)
    return "next round's action"


def plan(scene: Scene, action: Action) -> Action:
    """The action with its manoeuvre settled, or a refusal. Changes nothing."""
    action = scene.rules.combat.plan(scene, action)
    most = scene.rules.rows(MANEUVERS)[action.maneuver].targets
    if len(action.targets) > most:
        raise Refusal(f"That takes at most {counted(most, 'target')}. See +combat/maneuvers.")
    return action


def perform(scene: Scene, action: Action) -> None:
    """Pay for a planned action and start its steps. A long one runs into later rounds."""
    maneuver = scene.rules.rows(MANEUVERS)[action.maneuver]
    fighter = scene.fighter(action.actor)
    paid = min(fighter.actions, maneuver.actions)
    scene.update_fighter(
        fighter.id, actions=fighter.actions - paid, owed=fighter.owed + maneuver.actions - paid
    )
    exchanges.begin(scene, action, maneuver.sequence, cost=paid)


def begin_turn(scene: Scene, who: str) -> None:
    if scene.fighter(who).stage is Stage.AHEAD:
        scene.update_fighter(who, stage=Stage.BEGUN)
        conditions.expire(scene, who, Moment.TURN_START)
        for hook in scene.rules.hooks.turn_start if scene.fight.combat else ():
            hook(scene, who)


def end_turn(scene: Scene, who: str) -> None:
    if scene.fighter(who).stage is Stage.BEGUN:
        scene.update_fighter(who, stage=Stage.OVER)
        conditions.expire(scene, who, Moment.TURN_END)
        for hook in scene.rules.hooks.turn_end if scene.fight.combat else ():
            hook(scene, who)


def stands_alone(scene: Scene, who: str) -> bool:
    others = (scene.character(other.id) for other in scene.fight.fighters if other.id != who)
    return all(health.is_out(scene.rules, other) for other in others)


def can_go_on(scene: Scene) -> bool:
    """Whether another round would ever give anyone a turn."""
    characters = (scene.character(fighter.id) for fighter in scene.fight.fighters)
    return any(conditions.will_recover(scene.rules, found, scene.room) for found in characters)


def next_round(scene: Scene) -> None:
    for fighter in scene.fight.fighters:
        conditions.expire(scene, fighter.id, Moment.ROUND_END)
    fight = scene.fight
    scene.update_fight(
        round=fight.round + 1,
        turn=None,
        fighters=tuple(map(_rested, fight.fighters)),
        departed=tuple(map(_rested, fight.departed)),
    )
    scene.say(f"Round {scene.fight.round}.")
    for hook in scene.rules.hooks.round_start if fight.combat else ():
        for fighter in fight.fighters:
            if scene.fight.find(fighter.id):
                hook(scene, fighter.id)


def _rested(fighter: Fighter) -> Fighter:
    return evolve(
        fighter,
        stage=Stage.AHEAD,
        guarding=False,
        actions=max(0, 1 - fighter.owed),
        owed=max(0, fighter.owed - 1),
    )
