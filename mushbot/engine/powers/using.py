"""One use of a power, in a fight or out of one, and who hears what of it."""

from contextlib import suppress

from attrs import evolve

from mushbot.dice.source import SeededDice
from mushbot.engine.events import Audience
from mushbot.engine.powers import checks, results, revising, rolling
from mushbot.engine.refusal import OnlyTried
from mushbot.engine.rolls import Roll
from mushbot.engine.rules import powers
from mushbot.engine.rules.powers import Power
from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import effects, pools
from mushbot.engine.state.character import Effect
from mushbot.engine.state.encounter import Action
from mushbot.engine.state.people import each_once
from mushbot.engine.text import wording
from mushbot.engine.values import copy_with


def plan(scene: Scene, action: Action) -> Action:
    """The action with its cost in actions, or a refusal. Changes nothing."""
    power = checks.row_of(scene, action)
    checks.require_usable(scene, action, power)
    for target in targets(action) if results.leaves_effect(power) else ():
        effects.require_room(scene.character(target), Effect(label=power.title, row=power.key))
    # Only paying and rolling can tell all that a ruleset would refuse.
    dice, scene.dice = scene.dice, SeededDice(b"never shown")
    try:
        with suppress(OnlyTried), scene.all_or_nothing():
            _pay_and_roll(scene, action, power)
            raise OnlyTried
    finally:
        scene.dice = dice
    return copy_with(action, cost=power.actions_taken)


def perform(scene: Scene, action: Action) -> None:
    """For a planned action, whose cost in actions has been paid."""
    power, who = checks.row_of(scene, action), action.actor
    audience = _witnesses(scene, action, power)
    if scene.is_fighting(who) and not power.actions_taken:
        scene.update_fighter(who, powers_used=(*scene.fighter(who).powers_used, power.name))
    with results.as_one_action(scene, who):
        if audience is None and (power.roll or not power.seen):
            scene.say(f"{scene.name(who)} uses {describe(scene, action)}.")
        made = _pay_and_roll(scene, action, power)
        answers: dict[str, int] = {}
        won = {t: rolling.successes_on(scene, made, power, t, answers) for t in targets(action)}
        if made:
            revising.keep(scene, action, made, answers, won, audience)
        if made and (action.targets or audience is None):
            scene.say(rolling.verdict(scene, made, won), to=audience)
        results.apply_to_all(scene, power, action, won)
        if made is None or made.outcome.won:
            results.burden(scene, power, action)
    scene.earn()


def targets(action: Action) -> tuple[str, ...]:
    return action.targets or (action.actor,)


def is_help(scene: Scene, action: Action) -> bool:
    return bool(action.power) and checks.row_of(scene, action).is_helpful


def describe(scene: Scene, action: Action, *, openly: bool = False) -> str:
    """Such as ``a power on Bob``."""
    power = powers.rows(scene.rules).get(action.power)
    name = power.title if power and (openly or not power.secret) else "a power"
    name += f" at level {action.level}" * (action.level > 1 and name != "a power")
    names = [scene.name(who) for who in action.targets]
    return f"{name} on {wording.listed(names, 'and')}" if names else name


def _pay_and_roll(scene: Scene, action: Action, power: Power) -> Roll | None:
    """A failure still costs."""
    who, coins, paid = action.actor, scene.rules.powers.coins, []
    costs = [evolve(cost, count=cost.count * action.level) for cost in power.cost]
    for cost in (
        cost for cost in costs if not (cost.name in coins or results.is_burden(scene, cost))
    ):
        pools.spend(scene, who, cost.name, cost.count)
        title = scene.rules.rows(TRAITS)[cost.name].title
        paid.append(f"{cost.count} {title} ({pools.points_in(scene, who, cost.name)} left)")
    if power.secret or paid:
        price = f", for {wording.listed(paid, 'and')}" if paid else ""
        text = f"{scene.name(who)} uses {describe(scene, action, openly=True)}{price}."
        scene.say(text, to=scene.owners(who))
    made = rolling.roll(scene, action, power) if power.roll else None
    for cost in (cost for cost in costs if cost.name in coins):
        coins[cost.name](scene, who, cost.count, power)
    return made


def _witnesses(scene: Scene, action: Action, power: Power) -> Audience:
    """The room notices a secret power only if it takes a turn, is aimed in a fight, or shows."""
    is_a_move = scene.is_fighting(action.actor) and (power.actions_taken or action.targets)
    if is_a_move or power.damage or power.heals or not power.secret:
        return None
    return each_once(one for who in (action.actor, *action.targets) for one in scene.owners(who))
