"""Rounds, turns and the actions that they hold, whatever the flow."""

from typing import NamedTuple

from mushbot.engine.combat import exchanges, initiative, movement, typed_options
from mushbot.engine.events import Tone
from mushbot.engine.powers import using
from mushbot.engine.refusal import Overt, Refusal
from mushbot.engine.rules.tables import MANEUVERS, WEAPONS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, effects, health
from mushbot.engine.state.character import Moment
from mushbot.engine.state.encounter import Action, Fighter, Stage
from mushbot.engine.text.wording import counted, listed, spoken
from mushbot.engine.values import copy_with


class Position(NamedTuple):
    round: int
    extra_pass: int
    resolving: bool
    turn: str | None


def position(scene: Scene) -> Position:
    fight = scene.fight
    return Position(fight.round, fight.extra_pass, fight.resolving, fight.turn)


def is_present(scene: Scene, who: str) -> bool:
    """When the clock acts, who is present is not known."""
    return not scene.present or who in scene.present or scene.character(who).npc


def require_present(scene: Scene, who: str) -> None:
    if not is_present(scene, who):
        raise Refusal(f"{scene.name(who)} is not here to defend. Pick another target, or wait.")


def are_down(scene: Scene, targets: tuple[str, ...]) -> bool:
    return any(health.is_out(scene.rules, scene.character(who)) for who in targets)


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
    return fighter.actions > 0 or fighter.extra > 0 or not fighter.owed


def spare_actions(fighter: Fighter) -> int:
    """Those that no declared order has a claim on."""
    return fighter.actions - sum(order.cost or 0 for order in fighter.orders)


def stated_orders(scene: Scene, who: str) -> list[Action]:
    """Those that rules can look into. An NPC's order may only keep a place for its later choice."""
    rows = scene.rules.rows(MANEUVERS)
    orders = (order for order in scene.fighter(who).orders if order.is_maneuver)
    return [order for order in orders if not order.maneuver or order.maneuver in rows]


def must_abort(fighter: Fighter) -> bool:
    """Whether a defence could be paid for this round only by giving up a declared action."""
    return bool(fighter.orders) and spare_actions(fighter) <= 0 and not fighter.extra


def pay_for_reaction(scene: Scene, who: str, *, may_abort: bool = True) -> str:
    """Returns which action it took, as words."""
    fighter = scene.fighter(who)
    if fighter.extra and not (fighter.guarding and spare_actions(fighter) > 0):
        scene.update_fighter(who, extra=fighter.extra - 1)
        return "an extra action"
    if spare_actions(fighter) > 0:
        scene.update_fighter(who, actions=fighter.actions - 1)
        return "this round's action"
    if fighter.orders and fighter.actions and may_abort:
        scene.update_fighter(who, actions=fighter.actions - 1, orders=fighter.orders[:-1])
        return "the declared action"
    scene.update_fighter(who, owed=fighter.owed + 1)
    return "next round's action"


def plan(scene: Scene, action: Action, *, declaring: bool = False) -> Action:
    """The action with its manoeuvre and cost settled, or a refusal. Changes nothing."""
    for target in map(scene.character, action.targets):
        if not scene.find_fighter(target.id):
            raise Refusal(f"{target.name or 'The target'} is not in this fight.")
        if target.dead:
            raise Refusal(f"{target.name} is dead. Pick another target.")
    if action.to:
        return movement.plan(scene, action)
    if action.power:
        planned = using.plan(scene, action)
        movement.require_power_in_range(scene, planned, declaring=declaring)
        return planned
    if action.text:
        return copy_with(action, cost=1)
    return _plan_maneuver(scene, action, declaring=declaring)


def _plan_maneuver(scene: Scene, action: Action, *, declaring: bool) -> Action:
    for table, name in ((MANEUVERS, action.maneuver), (WEAPONS, action.weapon)):
        if name and name not in scene.rules.rows(table):
            raise Refusal(f"These rules no longer have the {table.name} {name}. Pick another.")
    if action.maneuver:
        scene.rules.require_offered(scene.rules.rows(MANEUVERS)[action.maneuver])
    action = movement.placed(
        scene, action if action.cost is None else copy_with(action, cost=None), declaring=declaring
    )
    row = scene.rules.rows(MANEUVERS)[action.maneuver]
    if len(action.targets) > row.targets:
        most = counted(row.targets, "target")
        raise Refusal(f"That takes at most {most}. See +combat/maneuvers.")
    return copy_with(action, cost=row.actions) if action.cost is None else action


def perform(scene: Scene, action: Action) -> None:
    """Pay for a planned action and start its steps. A long one runs into later rounds."""
    fighter, cost = scene.fighter(action.actor), action.cost or 0
    paid = min(fighter.actions, cost)
    bought = min(fighter.extra, cost - paid)
    scene.update_fighter(
        fighter.id,
        actions=fighter.actions - paid,
        extra=fighter.extra - bought,
        owed=fighter.owed + cost - paid - bought,
    )
    typed_options.flag(scene, action.actor, action)
    if action.power:
        using.perform(scene, action)
    elif action.to:
        movement.perform(scene, action)
    elif action.text:
        scene.say(f'{scene.name(fighter.id)} takes an action: "{action.text}"')
    else:
        sequence = scene.rules.rows(MANEUVERS)[action.maneuver].sequence
        exchanges.begin(scene, action, sequence, cost=paid)


def but_for_payment(scene: Scene, action: Action) -> object:
    """The fight and the action, alike before and after ``perform`` has paid for it and begun it."""
    at, fighters = scene.place_in_order(action.actor), scene.fight.fighters
    payer = copy_with(fighters[at], actions=0, extra=0, owed=0)
    fight = copy_with(scene.fight, serial=0, fighters=fighters[:at] + fighters[at + 1 :])
    return fight, at, payer, copy_with(action, cost=None)


def is_reaction(scene: Scene, action: Action) -> bool:
    row = scene.rules.rows(MANEUVERS).get(action.maneuver)
    return bool(row and row.reaction)


def react(scene: Scene, action: Action) -> None:
    """Take a reaction out of turn."""
    fighter = scene.fighter(action.actor)
    require_able(scene, fighter.id)
    require_no_question(scene, unless_for=None if action.targets else fighter.id)
    planned = plan(scene, action)
    if planned.cost and spare_actions(fighter) + fighter.extra < 1:
        raise Refusal("You have no action in hand for that. Wait for the next round.")
    perform(scene, planned)


def require_no_question(scene: Scene, unless_for: str | None = None) -> None:
    for _, question in exchanges.open_questions(scene):
        if question.who != unless_for:
            if question.who in scene.unseen:
                raise Overt("The fight is waiting for something that you cannot see.")
            name = scene.name(question.who)
            raise Overt(f"{name} has an attack to answer first. +combat shows it.")


def explain_lost_turn(scene: Scene, who: str) -> None:
    character = scene.character(who)
    if health.is_out(scene.rules, character):
        return
    cause = obstacle(scene, who)
    if cause and scene.fighter(who).actions:
        scene.say_of(
            character.name, f"{{}} loses the turn ({cause}).", f"{{}} lose the turn ({cause})."
        )
    elif not cause:
        left = "no action left this round"
        scene.say_of(character.name, f"{{}} has {left}.", f"{{}} have {left}.")


def describe(scene: Scene, action: Action) -> str:
    """Such as ``kick on Bob``."""
    if action.to:
        return movement.describe(scene, action)
    if not action.is_maneuver:
        return using.describe(scene, action) if action.power else f'"{action.text}"'
    means = spoken(action.maneuver or "attack")
    if weapon := scene.rules.rows(WEAPONS).get(action.weapon or ""):
        is_plain = action.maneuver in ("", getattr(weapon, "maneuver", ""))
        means = spoken(weapon.name) if is_plain else f"{means} ({spoken(weapon.name)})"
    names = [scene.name(who) for who in action.targets]
    text = f"{means} on {listed(names, 'and')}" if names else means
    options = "" if scene.character(action.actor).npc else typed_options.shown(scene, action)
    return f"{text} ({options})" if options else text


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


def special_hint(scene: Scene, who: str) -> str:
    """The end of the prompt for someone's turn, if the usual one would not help."""
    fighter, fighters = scene.fighter(who), scene.fight.fighters
    if len(fighters) == 1:
        return ", once someone else types +combat/join."
    if all(health.is_out(scene.rules, scene.character(f.id)) for f in fighters if f is not fighter):
        return ", and nobody else is standing. +combat/stop ends it."
    foes = [other.id for other in fighters if other.team != fighter.team]
    if foes and all(health.is_out(scene.rules, scene.character(foe)) for foe in foes):
        return ", and nobody on the other side is standing. +combat/stop ends it."
    if fighter.npc:
        return f": +combat/as {scene.name(who)}=attack <name>, or +combat/ai."
    return ""


def has_players(scene: Scene) -> bool:
    """Whether the fight will come to a player. If not, nothing may run on by itself for ever."""
    players = (scene.character(f.id) for f in scene.fight.fighters if not (f.npc or f.idle))
    return any(conditions.will_recover(scene.rules, found, scene.room) for found in players)


def can_go_on(scene: Scene) -> bool:
    """Whether another round would ever give anyone a turn."""
    characters = (scene.character(fighter.id) for fighter in scene.fight.fighters)
    return any(conditions.will_recover(scene.rules, found, scene.room) for found in characters)


def next_pass(scene: Scene) -> bool:
    """Hand out one extra action to each who has some. False if nobody has."""
    quick = [f for f in scene.fight.fighters if f.extra and not obstacle(scene, f.id)]
    for fighter in quick:
        scene.update_fighter(
            fighter.id, actions=1, extra=fighter.extra - 1, guarding=False, declared=False
        )
    if quick:
        scene.update_fight(extra_pass=scene.fight.extra_pass + 1, turn=None)
        scene.say("Extra actions.", Tone.HEADING)
    return bool(quick)


def next_round(scene: Scene) -> None:
    for fighter in scene.fight.fighters:
        conditions.expire(scene, fighter.id, Moment.ROUND_END)
    effects.end_with_round(scene)
    fight = scene.fight
    scene.update_fight(
        round=fight.round + 1,
        extra_pass=0,
        turn=None,
        resolving=False,
        unattended=False,
        reminded=(),
        fighters=tuple(map(_rested, fight.fighters)),
        hidden=tuple(map(_rested, fight.hidden)),
        departed=tuple(map(_rested, fight.departed)),
    )
    scene.say(f"Round {scene.fight.round}.", Tone.HEADING)
    initiative.open_round(scene, was_delayed=any(one.after for one in fight.fighters))
    for fighter in fight.fighters:
        effects.grant_actions(scene, fighter.id)
    for hook in scene.rules.hooks.round_start if fight.combat else ():
        for fighter in fight.fighters:
            if scene.find_fighter(fighter.id):
                hook(scene, fighter.id)


def _rested(fighter: Fighter) -> Fighter:
    return copy_with(
        fighter,
        stage=Stage.AHEAD,
        guarding=False,
        braced=None,
        orders=(),
        declared=False,
        early=(),
        powers_used=(),
        moved=0,
        stride=None,
        after=None,
        extra=0,
        actions=max(0, 1 - fighter.owed),
        owed=max(0, fighter.owed - 1),
    )
