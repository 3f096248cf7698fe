"""A storyteller can give a locked sheet back what it has lost in their story, and no more."""

from collections.abc import Mapping, Sequence

from mushbot.engine.refusal import Denied
from mushbot.engine.rights import table
from mushbot.engine.rules.authority import Right
from mushbot.engine.rules.tables import CONDITIONS, TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import health, pools, recovery
from mushbot.engine.state.character import Character
from mushbot.engine.state.story import Member
from mushbot.engine.values import copy_with


def record(scene: Scene, changes: Sequence[tuple[Character, Character]]) -> None:
    """After any command or timer. Whatever a sheet regains, anywhere, is no longer lost."""
    real = [(old, new) for old, new in changes if not (old.before_mock or new.before_mock)]
    if not any(story.member(new.id) for _, new in real for story in scene.stories):
        return
    moves = [(new.id, *_moves(scene, old, new)) for old, new in real]
    # Points that bought healing, or went to someone else, have had their lasting return.
    is_trade = scene.command.startswith("heal") or any(
        change > 0 for _, points, levels in moves for change in (points | levels).values()
    )
    for who, points, levels in moves:
        for story in scene.stories if scene.is_locked(who) else ():
            if not (member := story.member(who)):
                continue
            is_inside, lost = scene.is_in_story(who) and story.room == scene.room, dict(member.lost)
            for name, change in (points | levels).items():
                if change > 0 or (is_inside and not (is_trade and name in points)):
                    lost[name] = lost.get(name, 0) - change
            now = copy_with(member, lost={name: count for name, count in lost.items() if count > 0})
            members = tuple(now if one is member else one for one in story.members)
            scene.save_story(copy_with(story, members=members))


def refuse_gifts(scene: Scene, before: Character, after: Character) -> None:
    """For a change that a story's storyteller has made by hand. A fight has limits of its own."""
    member = scene.story.member(after.id) if scene.story else None
    if not member or after.id == scene.actor.id or table.may(scene, Right.STAFF):
        return
    if after.before_mock or not scene.is_locked(after.id):
        return
    points, levels = _moves(scene, before, after)
    locked = f"{after.name}'s sheet is locked"
    _refuse_points(scene, before, after, member, points)
    if scene.is_fighting(after.id):
        return
    if any(change > member.lost.get(name, 0) for name, change in levels.items()):
        raise Denied(f"{locked}: heal only the wounds of this story.")
    kinds = scene.rules.rows(CONDITIONS)
    added, lifted = (
        [one for one in have.conditions if one not in lack.conditions and one.name in kinds]
        for have, lack in ((after, before), (before, after))
    )
    if after.wounds == before.wounds and any(not kinds[one.name].stops for one in added):
        raise Denied(f"{locked}, and that could help elsewhere. Try +effect.")
    if after.wounds == before.wounds and not added and any(not one.deadline for one in lifted):
        raise Denied(f"{locked}, and that condition is its own. Ask staff.")


def _refuse_points(
    scene: Scene, before: Character, after: Character, member: Member, points: Mapping[str, int]
) -> None:
    locked = f"{after.name}'s sheet is locked"
    for row in (one for one in scene.rules.rows(TRAITS).values() if one.hardens):
        if after.traits.get(row.name) != before.traits.get(row.name):
            raise Denied(f"{locked}. Ask staff to raise permanent {row.title}.")
    if any(change > member.lost.get(name, 0) for name, change in points.items()):
        if not pools.takes_reasons(scene):
            raise Denied(f"{locked}: give back only what this story cost.")
        if not pools.has_reason(scene):  # as its own player could
            raise Denied(f"{locked}, so end a +gain with: # <reason>")


def _moves(scene: Scene, old: Character, new: Character) -> tuple[dict[str, int], dict[str, int]]:
    """How its points and its health have changed, by name. More is better."""
    if not scene.game.home_book(new.family):
        return {}, {}
    rules = recovery.home_rules(scene, new)
    points = pools.betterment(rules, old, new)
    healed = map(int.__sub__, health.depths(rules, old.wounds), health.depths(rules, new.wounds))
    levels = dict(zip(reversed(rules.health.kinds), healed, strict=True))
    levels["life"] = (old.dead or old.at_deaths_door) - (new.dead or new.at_deaths_door)
    first, second = (
        {f"{new.family}/{name}": change for name, change in part.items() if change}
        for part in (points, levels)
    )
    return first, second
