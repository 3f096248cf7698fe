"""What a power that has worked does."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from attrs import evolve

from mushbot.engine.powers import checks
from mushbot.engine.rules import harm, powers, spans
from mushbot.engine.rules.harm import MOST_LEVELS, Amount
from mushbot.engine.rules.phrases import PER_DOT, PER_LEVEL, PER_SUCCESS
from mushbot.engine.rules.power_cells import Counted
from mushbot.engine.rules.powers import Power
from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, durations, effects, health, pools, soaking
from mushbot.engine.state.character import Duration, Effect
from mushbot.engine.state.encounter import Action
from mushbot.engine.state.people import each_once
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with


def apply_to_all(scene: Scene, power: Power, action: Action, won: Mapping[str, int]) -> None:
    if power.seen and any(won.values()):
        scene.say(f"{scene.name(action.actor)} {power.seen.rstrip('.')}.")
    for target in filter(won.get, won):
        apply(scene, power, action, target, won[target])


def burden(scene: Scene, power: Power, action: Action) -> None:
    for cost in (cost for cost in power.cost if is_burden(scene, cost)):
        grant(scene, action.actor, cost.name, cost.count * action.level)


def is_burden(scene: Scene, cost: Counted) -> bool:
    row = scene.rules.rows(TRAITS).get(cost.name)
    return bool(row and row.burden)


def apply(scene: Scene, power: Power, action: Action, target: str, successes: int) -> None:
    user = action.actor
    dots = powers.dots(scene.rules, scene.character(user), power)
    times = {"": 1, PER_SUCCESS: successes, PER_DOT: dots, PER_LEVEL: action.level}
    is_trusted = checks.may_give(scene, user, target)
    if power.damage:
        levels = min(MOST_LEVELS, power.damage.count * times[power.damage.per])
        dealt = harm.read(scene.rules, evolve(power.damage, count=levels), target)
        soaking.suffer(scene, evolve(dealt, by=user))
    if scene.character(target).dead:
        return
    if power.heals:
        levels = power.heals.count * times[power.heals.per]
        _heal(scene, target, evolve(power.heals, count=levels), only_new=not is_trusted)
    if drains := power.drains:
        taken = _drain(scene, target, drains.words, drains.count * times[drains.per])
        if power.steals and checks.may_give(scene, target, user):
            grant(scene, user, drains.words, taken)
    if (grants := power.grants) and is_trusted:
        grant(scene, target, grants.words, grants.count * times[grants.per])
    lasts = Duration()
    if power.lasts and power.lasts.duration:
        lasts = power.lasts.duration
        lasts = copy_with(lasts, count=lasts.count * times[power.lasts.per])
    effect = Effect(
        label=power.title,
        row=power.key,
        successes=successes,
        dots=action.level if any(one.per == PER_LEVEL for one in power.effects) else dots,
        by=user,
        secret=power.secret,
        lasts=lasts,
    )
    effect = effects.within_limits(scene, target, effect, is_trusted=is_trusted)
    if leaves_effect(power):
        _leave(scene, power, target, effect)
    for name in power.conditions:
        expiry, deadline = durations.ending(scene, target, effect.lasts)
        conditions.add(scene, target, name, expiry, deadline=deadline, seen_in=scene.room)
        text = f"{scene.name(target)} is {spoken(name)} for {spans.worded(effect.lasts)}."
        scene.say(text, to=conditions.audience(scene, target, name) and scene.owners(target))


def leaves_effect(power: Power) -> bool:
    """One with a time and nothing else to time leaves only its name, for the players to honour."""
    return bool(power.effects or power.once or (power.lasts and not power.conditions))


def grant(scene: Scene, who: str, pool: str, points: int) -> None:
    """Only a burden passes its rating."""
    is_burden = scene.rules.rows(TRAITS)[pool].burden
    room = pools.room_below_rating(scene, who, pool)
    if is_burden:
        room = pools.ceiling(scene.rules, scene.character(who), pool)
    gained = room and pools.gain(scene, who, pool, min(points, room))
    _tell_points(scene, who, pool, f"gains {gained or 'no'}")


def _drain(scene: Scene, who: str, pool: str, points: int) -> int:
    """It is not spent, so no limit of a turn applies."""
    had = pools.points_in(scene, who, pool)
    if taken := min(had, points):
        pools.set_left(scene, who, pool, had - taken)
    _tell_points(scene, who, pool, f"loses {taken or 'no'}")
    return taken


def _tell_points(scene: Scene, who: str, pool: str, change: str) -> None:
    title, now = scene.rules.rows(TRAITS)[pool].title, pools.points_in(scene, who, pool)
    scene.say(f"{scene.name(who)} {change} {title} (now {now}).", to=scene.owners(who))


def _leave(scene: Scene, power: Power, target: str, effect: Effect) -> None:
    user, name = effect.by, scene.name(target)
    to = each_once((*scene.owners(user), *scene.owners(target))) if power.secret else None
    for old in effects.replaced(scene.character(target), effect):
        # Or a feeble use would be a way to weaken a friend, or to lift a curse.
        is_stronger = old.successes > effect.successes or old.dots > effect.dots
        if old.by != user and (is_stronger or not old.row):
            scene.say(f"{name} keeps the {old.label} that they had.", to=to)
            return
    effect = effects.add(scene, target, effect)
    scene.say(f"{name} has {effects.worded(scene, effect)}.", to=to)


def _heal(scene: Scene, who: str, amount: Amount, *, only_new: bool) -> None:
    """The lightest wounds go first."""
    kinds, left = scene.rules.health.kinds, amount.count
    worst = harm.read(scene.rules, amount).kind if amount.words else kinds[-1]
    kept = scene.fighter(who).wounds_brought if only_new and not scene.fight.mock else {}
    for kind in kinds[: kinds.index(worst) + 1]:
        open_to_it = scene.character(who).wounds.get(kind, 0) - kept.get(kind, 0)
        left -= health.heal(scene, who, kind, max(0, min(left, open_to_it)))
    if left == amount.count:
        scene.say(f"It heals none of {scene.name(who)}'s wounds.")


@contextmanager
def as_one_action(scene: Scene, who: str) -> Iterator[None]:
    """A fight's severity binds only what an action does."""
    outer = scene.action
    scene.action = outer or (scene.next_serial() if scene.is_fighting(who) else 0)
    try:
        yield
    finally:
        scene.action = outer
