"""Going from zone to zone, and what distance does to an attack."""

from contextlib import suppress

from mushbot.engine.combat import zones
from mushbot.engine.refusal import Overt, Refusal, first_that_fits
from mushbot.engine.rules import powers
from mushbot.engine.rules.movement import ARMS_LENGTH, Situation
from mushbot.engine.rules.tables import MANEUVERS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions
from mushbot.engine.state.encounter import IN_THE_OPEN, Action, Place
from mushbot.engine.values import copy_with

AT_MOST = "at-most"
"""The option of a move that goes only part of the way."""
_FIGHTER = "@"


class OutOfReach(Overt):
    pass


def toward(who: str) -> str:
    """The ``to`` of a move that goes wherever that fighter then is."""
    return _FIGHTER + who


def plan(scene: Scene, action: Action) -> Action:
    """A move costs the action only if it goes further than the ruleset gives for nothing."""
    who = action.actor
    if cause := conditions.obstacle(scene.rules, scene.character(who)):
        raise Overt(f"{scene.name(who)} is {cause} and cannot move.")
    pace, wanted = scene.rules.movement.pace(scene, who), _wanted(scene, action)
    if not wanted and scene.fighter(who).place == _goal(scene, action):
        raise Overt("You are there already. +combat shows who is where.")
    if wanted and not pace.run:
        raise Refusal("You can go no further this round. Move again in the next.")
    return copy_with(action, cost=int(wanted > pace.free and pace.run > pace.free))


def perform(scene: Scene, action: Action) -> None:
    who = action.actor
    place, length = _outcome(scene, action)
    scene.rules.movement.moved(scene, who, length, bool(action.cost))
    scene.update_fighter(who, place=place, moved=scene.fighter(who).moved + length)
    went = f"{scene.name(who)} {'runs' if action.cost else 'moves'} {zones.measured(scene, length)}"
    if left := zones.distance(scene, place, _goal(scene, action)):
        scene.say(f"{went} towards {_goal_name(scene, action)}: {left} to go.")
    else:
        scene.say(f"{went} to {_goal_name(scene, action)}.")


def describe(scene: Scene, action: Action) -> str:
    return f"{'run' if action.cost else 'move'} to {_goal_name(scene, action)}"


def take_stride(scene: Scene, who: str) -> None:
    """Make the move that was declared beside an action. It never grows into a run."""
    if stride := scene.fighter(who).stride:
        scene.update_fighter(who, stride=None)
        with suppress(Refusal), scene.all_or_nothing():
            if scene.rules.movement.pace(scene, who).free:
                perform(scene, copy_with(plan(scene, stride), cost=0))


def expected_place(scene: Scene, who: str) -> Place:
    """Where they will stand after the move that they have declared beside their action."""
    fighter = scene.fighter(who)
    with suppress(Refusal):
        if fighter.stride:
            return _outcome(scene, fighter.stride)[0]
    return fighter.place


def placed(scene: Scene, action: Action, *, declaring: bool = False) -> Action:
    """The ruleset's plan of an action, with the range and cover that the zones give it."""
    rules = scene.rules
    if not (scene.fight.zones and action.targets):
        return rules.combat.plan(scene, action)
    settled = rules.combat.plan(scene, action)
    row, me = rules.rows(MANEUVERS)[settled.maneuver], scene.fighter(action.actor)
    here = me.place if row.reaction or row.early else expected_place(scene, me.id)
    reach = rules.movement.reach(scene, settled)
    gaps = [_require_reach(scene, action, here, one, reach, declaring) for one in action.targets]
    targets = [scene.fighter(who) for who in action.targets]
    away = [one for one, gap in zip(targets, gaps, strict=True) if gap > ARMS_LENGTH]
    situation = Situation(
        distance=max(gaps),
        cover=max((zones.cover(scene, one.place) for one in away), default=0),
        own_cover=zones.cover(scene, here) if away else 0,
        moved=me.moved + zones.distance(scene, me.place, here),
        target_moved=max(one.moved for one in targets),
    )
    found = rules.movement.options(scene, settled, situation)
    if not found:
        return settled
    return rules.combat.plan(scene, copy_with(action, options={**action.options, **found}))


def require_power_in_range(scene: Scene, planned: Action, *, declaring: bool) -> None:
    """One that takes no action works at once, before any declared move."""
    who, reach = planned.actor, powers.rows(scene.rules)[planned.power].range
    here = expected_place(scene, who) if planned.cost else scene.fighter(who).place
    for target in planned.targets:
        _require_reach(scene, planned, here, target, reach, declaring)


def _require_reach(
    scene: Scene, action: Action, here: Place, target: str, reach: int | None, declaring: bool
) -> int:
    """Gives the distance. A declaration may count on a target who could yet come near."""
    other = scene.fighter(target)
    gap = zones.distance(scene, here, other.place)
    if reach is None or gap <= reach or target == action.actor:
        return gap
    if declaring and _may_close(scene, action.actor, here, target, reach):
        return reach
    name = scene.name(target)
    cause = f"{name} is {zones.measured(scene, gap)} away, out of reach."
    way = name if other.place.toward else other.place.zone
    raise OutOfReach(first_that_fits(f"{cause} Try +combat/move {way}", f"{cause} See +combat."))


def refuse_aimless_run(scene: Scene, action: Action) -> None:
    """For a ruleset's own run, which names no place."""
    if scene.fight.zones:
        raise Overt("Say where: +combat/move <zone> runs when it has to.")


def _may_close(scene: Scene, who: str, here: Place, target: str, reach: int) -> bool:
    """The target's speed is their secret, so the attacker's own stands in for it."""
    other = scene.fighter(target)
    if other.declared and not (other.stride or any(order.to for order in other.orders)):
        return False
    with suppress(Refusal):
        pace = scene.rules.movement.pace(scene, who)
        gap = zones.distance(scene, here, other.place)
        moves = (one for one in (other.stride, *other.orders) if one and one.to)
        if any(zones.distance(scene, here, _goal(scene, one)) <= reach for one in moves):
            return gap <= reach + pace.run
        return not other.declared and gap <= reach + pace.free
    return False


def _outcome(scene: Scene, action: Action) -> tuple[Place, int]:
    pace = scene.rules.movement.pace(scene, action.actor)
    length = min(_wanted(scene, action), pace.run if action.cost else pace.free)
    start = scene.fighter(action.actor).place
    return zones.advanced(scene, start, _goal(scene, action), length), length


def _wanted(scene: Scene, action: Action) -> int:
    whole = zones.distance(scene, scene.fighter(action.actor).place, _goal(scene, action))
    return min(whole, action.number(AT_MOST, whole))


def _goal(scene: Scene, action: Action) -> Place:
    if action.to.startswith(_FIGHTER) and (fighter := scene.find_fighter(action.to[1:])):
        return fighter.place
    if action.to not in scene.fight.zones and action.to != IN_THE_OPEN.zone:
        raise Overt("There is nowhere to go. +combat shows who is where.")
    return Place(action.to)


def _goal_name(scene: Scene, action: Action) -> str:
    if action.to.startswith(_FIGHTER):
        return scene.name(action.to.removeprefix(_FIGHTER)) or "nobody"
    return action.to
