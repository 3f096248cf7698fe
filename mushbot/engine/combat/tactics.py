"""What an NPC does when it is left to itself. Columns steer it: it knows no row by name."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from mushbot.engine.combat import movement, rounds, zones
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules import powers
from mushbot.engine.rules.movement import ARMS_LENGTH
from mushbot.engine.rules.powers import OTHER, SELF, Power
from mushbot.engine.rules.tables import MANEUVERS, WEAPONS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import gear, health, pools
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Action
from mushbot.engine.text.parsing import keyword
from mushbot.engine.values import copy_with

OWN_CHOICE = Action(actor="", maneuver="(its own choice)", cost=1)
"""An order that an NPC fills in when its moment comes, so that it never hits the fallen."""

_HINDERS_EVERY = 3
"""Rounds. One that hindered whenever it could would never strike a blow."""


def act(scene: Scene, who: str, take: Callable[[Action], None]) -> bool:
    """Take the first action that can be taken. False if there is none."""
    for action in _preferences(scene, who):
        with suppress(Refusal), scene.all_or_nothing():
            take(copy_with(action, spares_fallen=True))
            return True
    return False


def _preferences(scene: Scene, who: str) -> Iterator[Action]:
    rows, target = scene.rules.rows(MANEUVERS), choose_target(scene, who)
    me = scene.fighter(who)
    instincts = sorted((row for row in rows.values() if row.instinct), key=lambda row: row.instinct)
    yield from _maneuvers(scene, who, target, [row.name for row in instincts])
    if 0 < me.flees <= health.marked(scene.character(who)):
        yield from _maneuvers(scene, who, None, [row.name for row in rows.values() if row.flight])
    if target:
        yield from _powers(scene, who, target)
    habits = list(_maneuvers(scene, who, target, list(me.habits)))
    weapon = gear.held(scene, who, WEAPONS)
    if target and weapon:
        habits.append(Action(actor=who, maneuver="", targets=(target,), weapon=weapon.name))
    yield from habits
    if target and any(_is_too_far(scene, action) for action in habits):
        yield from _approach(scene, who, target)
    yield from _maneuvers(scene, who, target, [row.name for row in rows.values() if row.rearms])
    if target:
        yield Action(actor=who, maneuver="", targets=(target,))
        yield from _approach(scene, who, target)


def _maneuvers(scene: Scene, who: str, target: str | None, names: list[str]) -> Iterator[Action]:
    for row in filter(None, map(scene.rules.rows(MANEUVERS).get, names)):
        if not row.targets:
            yield Action(actor=who, maneuver=row.name)
        elif target:
            yield Action(actor=who, maneuver=row.name, targets=(target,))


def _is_too_far(scene: Scene, action: Action) -> bool:
    try:
        return bool(scene.fight.zones) and not rounds.plan(scene, action)
    except Refusal as refusal:
        return isinstance(refusal, movement.OutOfReach)


def _approach(scene: Scene, who: str, target: str) -> Iterator[Action]:
    """One that has declared a move and still cannot reach gives up its action to run."""
    gap = zones.apart(scene, who, target)
    if gap > ARMS_LENGTH and not scene.fighter(who).stride:
        with suppress(Refusal):
            free = scene.rules.movement.pace(scene, who).free
            most = {movement.AT_MOST: str(free)} if free < gap <= free + ARMS_LENGTH else {}
            yield Action(actor=who, maneuver="", to=movement.toward(target), options=most)


def _powers(scene: Scene, who: str, target: str) -> Iterator[Action]:
    """Those that its sheet lists. Once hurt, it gives an action only to harm or to heal."""
    me, foe = scene.character(who), scene.character(target)
    spellings, is_hurt = powers.spellings(scene.rules), bool(health.marked(me))
    listed = filter(None, (spellings.get(keyword(name)) for name in me.powers))
    for power in sorted(listed, key=lambda row: (row.actions_taken, bool(row.damage))):
        if not _can_spare(scene, me, power):
            continue
        is_worth_it = not (is_hurt and power.actions_taken)
        is_time = not power.actions_taken or scene.fight.round % _HINDERS_EVERY == 1
        if power.target == SELF or (power.is_helpful and power.target != OTHER):
            is_due = is_hurt if power.heals else is_worth_it and _is_new_to(me, power)
            if is_due and not power.damage:
                yield Action(actor=who, maneuver="", power=power.name)
        elif power.damage or (is_worth_it and is_time and _binds(foe, power)):
            yield Action(actor=who, maneuver="", power=power.name, targets=(target,))


def _can_spare(scene: Scene, me: Character, power: Power) -> bool:
    """It keeps a third of each pool, so as not to starve or fade by its own doing."""
    sizes, left = scene.rules.sheet.pool_sizes(scene.rules, me), pools.points_left(scene.rules, me)
    costs = (cost for cost in power.cost if left.get(cost.name))
    return all(left[cost.name] - cost.count >= sizes[cost.name] // 3 for cost in costs)


def _binds(foe: Character, power: Power) -> bool:
    hinders = power.conditions or any(phrase.hinders for phrase in power.effects)
    return bool(hinders) and _is_new_to(foe, power)


def _is_new_to(bearer: Character, power: Power) -> bool:
    """One that changes no number is for the storyteller to play."""
    if any(effect.row == power.key for effect in bearer.effects):
        return False
    return bool(power.effects) or not all(map(bearer.has, power.conditions))


def choose_target(scene: Scene, who: str) -> str | None:
    """They keep to one enemy while they can, or pick the nearest whom their side covers least."""
    me, fighters = scene.fighter(who), scene.fight.fighters
    if me.target and scene.find_fighter(me.target) and _can_be_fought(scene, me.target):
        return me.target
    covered = {one.id: 0 for one in fighters if one.team != me.team}
    for ally in fighters:
        if ally.target in covered and ally.team == me.team:
            covered[ally.target] += 1
    enemies = sorted(covered, key=covered.__getitem__)
    if scene.fight.zones:
        enemies.sort(key=partial(zones.apart, scene, who))
    target = next((enemy for enemy in enemies if _can_be_fought(scene, enemy)), None)
    scene.update_fighter(who, target=target)
    return target


def _can_be_fought(scene: Scene, who: str) -> bool:
    return rounds.is_present(scene, who) and not health.is_out(scene.rules, scene.character(who))
