"""What each game day does to a player's pools, where the house rules have it do anything.

A character waits for the day's end only while it would change something.
"""

import math

from mushbot.engine.rules.refills import DAILY_REGAIN, NIGHTLY_COSTS, day_length
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import pools
from mushbot.engine.state.character import Character
from mushbot.engine.text.times import HOUR
from mushbot.engine.values import copy_with


def have_effect(rules: Ruleset) -> bool:
    return bool(rules.settings.get(DAILY_REGAIN.key) or rules.settings.get(NIGHTLY_COSTS.key))


def scheduled(rules: Ruleset, character: Character, now: float) -> Character:
    """Days end at fixed times, so that nobody can put off a night or bring on a morning."""
    if character.clock.held_by:
        return character
    due = None
    if have_effect(rules) and (_changes(rules, character) or _wakes_hungrier(rules, character)):
        length = day_length(rules)
        due = (math.floor(round(now / length, 6)) + 1) * length
        due = min(due, character.day_ends or due)
    return character if due == character.day_ends else copy_with(character, day_ends=due)


def end(scene: Scene, rules: Ruleset, who: str, *, fighting: bool) -> None:
    """If it is due. A fight puts it off."""
    character = scene.character(who)
    if character.day_ends is None or character.day_ends > scene.now or character.clock.held_by:
        return
    if fighting:
        scene.update(who, day_ends=scene.now + HOUR)
        return
    changes = _changes(rules, character)
    scene.update(who, pools={**character.pools, **changes}, day_ends=None)
    if changes:
        now = " ".join(pools.in_words(scene, who, pool) for pool in changes)
        scene.say(f"A day passes. {now}", to=(scene.player_of(who),))
    if rules.sheet.waking and _wakes_hungrier(rules, character):
        rules.sheet.waking.pay(scene, who)


def _is_living(character: Character) -> bool:
    return not (character.npc or character.dead or character.at_deaths_door)


def _wakes_hungrier(rules: Ruleset, character: Character) -> bool:
    cost = rules.sheet.waking if rules[NIGHTLY_COSTS] and _is_living(character) else None
    return bool(cost and cost.is_owed(rules, character))


def _changes(rules: Ruleset, character: Character) -> dict[str, int]:
    """The clock never takes a last point, so nobody starves while their player is away."""
    changes, sizes = {}, rules.sheet.pool_sizes(rules, character)
    template = character.template
    for pool, left in pools.points_left(rules, character).items() if _is_living(character) else ():
        row, points = rules.rows(TRAITS)[pool], left
        if rules[DAILY_REGAIN] and row.burden:
            points = max(0, left - row.regain)
        elif rules[DAILY_REGAIN]:
            points = max(left, min(sizes[pool], left + row.regain))
        if rules[NIGHTLY_COSTS] and template in (row.nightly_for or (template,)):
            points = max(min(1, points), points - row.nightly)
        if points != left:
            changes[pool] = points
    return changes
