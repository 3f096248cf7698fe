"""Pools of points, such as Willpower. Each is also a row of the trait table."""

from collections.abc import Mapping
from typing import cast

from mushbot.engine.names import find_sheet
from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.authority import Right
from mushbot.engine.rules.refills import REFILL
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import TRAITS, with_aliases
from mushbot.engine.scene import Scene
from mushbot.engine.sheets.sheet import unrated_pools
from mushbot.engine.state.character import Character
from mushbot.engine.text.parsing import choose, parse_number
from mushbot.engine.values import copy_with

MOST_POINTS = 100
REFILLS = "refills"
"""In an entry's details: the name, pool, points and reason of each."""


def points_left(
    rules: Ruleset, character: Character, sizes: Mapping[str, int] | None = None
) -> dict[str, int]:
    """The points left in each pool that the character has. Give their ``sizes`` if known."""
    left, rows = {}, rules.rows(TRAITS)
    for pool, size in (sizes or rules.sheet.pool_sizes(rules, character)).items():
        if size:
            held = character.pools.get(pool, 0 if rows[pool].starts_empty else size)
            left[pool] = min(held, max(size, rows[pool].most))
    return left


def ceiling(rules: Ruleset, character: Character, pool: str) -> int:
    """The most that it can hold, which may be more than its rating."""
    row, size = rules.rows(TRAITS)[pool], rules.sheet.pool_sizes(rules, character)[pool]
    crowding = (other.name for other in unrated_pools(rules) if other.crowds == pool)
    taken = sum(character.pools.get(other, 0) for other in crowding) if row.unrated else 0
    return max(0, max(size, row.most) - taken) if size or row.unrated else 0


def betterment(rules: Ruleset, before: Character, after: Character) -> dict[str, int]:
    """How much better off each pool is. A burden is better for being less."""
    rows, had, has = rules.rows(TRAITS), points_left(rules, before), points_left(rules, after)
    kept = (pool for pool in had | has if rows[pool].unrated or (pool in had and pool in has))
    return {p: (has.get(p, 0) - had.get(p, 0)) * (-1 if rows[p].burden else 1) for p in kept}


def room_below_rating(scene: Scene, who: str, pool: str) -> int:
    rules, character = scene.rules, scene.character(who)
    size = rules.sheet.pool_sizes(rules, character)[pool] or ceiling(rules, character, pool)
    return max(0, min(size, ceiling(rules, character, pool)) - points_in(scene, who, pool))


def points_in(scene: Scene, who: str, pool: str) -> int:
    """0 for a pool that they lack."""
    return points_left(scene.rules, scene.character(who)).get(pool, 0)


def spend(
    scene: Scene, who: str, pool: str, points: int = 1, *, unchecked_by: object = None
) -> None:
    """``unchecked_by`` is one of the ruleset's spending hooks, which this payment is free of."""
    left = _left(scene, who, pool)
    if left < points:
        raise Refusal(
            f"{scene.name(who)} has {left} {pool.title()} left, and needs {points}. See +gain."
        )
    for hook in scene.rules.hooks.spending:
        if hook is not unchecked_by:
            hook(scene, who, pool, points)
    set_left(scene, who, pool, left - points)


def gain(scene: Scene, who: str, pool: str, points: int) -> int:
    """Returns how many points there was room for."""
    left = _left(scene, who, pool)
    if _harden(scene, who, pool, left + points) or _trade(scene, who, pool, left + points):
        return points
    gained = max(0, min(points, ceiling(scene.rules, scene.character(who), pool) - left))
    set_left(scene, who, pool, left + gained)
    return gained


def _harden(scene: Scene, who: str, pool: str, points: int) -> bool:
    row, traits = scene.rules.rows(TRAITS)[pool], scene.character(who).traits
    rating = traits.get(pool, 0)
    dots = min(row.high - rating, points // row.most) if row.hardens and row.most else 0
    if dots > 0:
        scene.update(who, traits={**traits, pool: rating + dots})
        set_left(scene, who, pool, min(row.most, points - dots * row.most))
        text = f"{scene.name(who)}'s permanent {row.title} rises to {rating + dots}."
        scene.say(text, to=scene.owners(who))
    return dots > 0


def _trade(scene: Scene, who: str, pool: str, points: int) -> bool:
    rows = scene.rules.rows(TRAITS)
    row, other = rows[pool], rows.get(rows[pool].becomes)
    if not other:
        return False
    room = ceiling(scene.rules, scene.character(who), other.name)
    due = min(points // row.most, room - points_in(scene, who, other.name))
    if due <= 0 or points - due * row.most > row.most:
        return False
    gain(scene, who, other.name, due)
    set_left(scene, who, pool, points - due * row.most)
    now = points_in(scene, who, other.name)
    text = f"{due * row.most} {row.title} become {due} {other.title} (now {now})."
    scene.say(text, to=scene.player_and_actor(who))
    return True


def set_left(scene: Scene, who: str, pool: str, left: int) -> None:
    character = scene.character(who)
    scene.save(copy_with(character, pools={**character.pools, pool: left}))
    rows = scene.rules.rows(TRAITS)
    if (other := rows[pool].crowds) and rows[other].unrated:
        room = ceiling(scene.rules, scene.character(who), other)
        if (lost := points_in(scene, who, other) - room) > 0:
            scene.update(who, pools={**scene.character(who).pools, other: room})
            text = f"That pushes out {lost} {rows[other].title}."
            scene.say(text, to=(scene.player_of(who),))


def _left(scene: Scene, who: str, pool: str) -> int:
    left = points_left(scene.rules, scene.character(who))
    if pool in left:
        return left[pool]
    row = scene.rules.rows(TRAITS).get(pool)
    if row and row.unrated:
        return 0
    mend = f"Type +sheet/set {pool}=<rating>." if row and not row.derived else "See +sheet."
    raise Refusal(f"{scene.name(who)} has no {pool.title()}. {mend}")


def parse(scene: Scene, text: str) -> tuple[str, str, int]:
    """Whose pool, which and how many points, from ``[name/]pool[=points]``."""
    head, equals, typed = text.partition("=")
    name, _, word = head.rpartition("/")
    who = find_sheet(scene, name)
    pool = find(scene, who, word)
    return who, pool, parse_number(typed, "Points", 1, MOST_POINTS) if equals else 1


def find(scene: Scene, who: str, word: str) -> str:
    rows = scene.rules.rows(TRAITS)
    sizes = scene.rules.sheet.pool_sizes(scene.rules, scene.character(who))
    return choose(word, with_aliases(rows[name] for name in sizes), "pool").name


def refill(scene: Scene, who: str, pool: str, points: int, reason: str = "") -> None:
    """Gain points on a player's word, and report it."""
    gained = gain(scene, who, pool, points)
    if not gained:
        raise Refusal(f"{scene.name(who)}'s {pool.title()} is already full.")
    is_burden = scene.rules.rows(TRAITS)[pool].burden
    if not is_burden:
        account_for(scene, who, pool, gained, reason)
    report(scene, who, pool, f"{'gains' if is_burden else 'regains'} {gained}", reason)


def account_for(scene: Scene, who: str, pool: str, points: int, reason: str) -> None:
    """Note a change for the better, for staff's list. A reason may get it past a lock."""
    reason, is_own = reason.strip(), who == scene.actor.id == scene.typist.id
    if is_own and takes_reasons(scene) and scene.is_locked(who) and not scene.earned:
        if reason:
            scene.earn()
        elif not table.may(scene, Right.STAFF):
            raise Refusal("Your sheet is locked, so end the command with: # <reason>")
    noted = cast("list[object]", scene.for_the_log.setdefault(REFILLS, []))
    noted.append([scene.name(who), scene.rules.rows(TRAITS)[pool].title, points, reason])


def has_reason(scene: Scene) -> bool:
    """Whether this command's refills are in staff's list with one."""
    noted = cast("list[list[object]]", scene.for_the_log.get(REFILLS, []))
    return bool(noted) and all(reason for *_, reason in noted)


def takes_reasons(scene: Scene) -> bool:
    rules = scene.game_rules
    return REFILL.key in rules.options and rules[REFILL] == "reason"


def report(scene: Scene, who: str, pool: str, change: str, reason: str = "") -> None:
    """The room hears of the change; only its owners, if it is secret. What is left is private."""
    character, trait = scene.character(who), scene.rules.rows(TRAITS)[pool]
    by = scene.by_actor(who)
    is_public = not trait.secret and (who in scene.present or character.npc)
    why = f" # {reason.strip()}" if reason.strip() else ""
    if why and not why.endswith((".", "!", "?")):  # another sentence may follow it on the line
        why += "."
    text = f"{character.name} {change} {trait.title}{by}.{why}"
    scene.say(text, to=None if is_public else scene.owners(who, and_actor=True))
    scene.say(in_words(scene, who, pool), to=scene.player_and_actor(who))


def in_words(scene: Scene, who: str, pool: str) -> str:
    row = scene.rules.rows(TRAITS)[pool]
    size = scene.rules.sheet.pool_sizes(scene.rules, scene.character(who))[pool] or row.most
    return f"{row.title}: {_left(scene, who, pool)} of {size}{'' if row.burden else ' left'}."
