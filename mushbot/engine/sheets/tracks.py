"""Marking and clearing the named tracks."""

from collections.abc import Mapping

from mushbot.engine.events import Track
from mushbot.engine.rules.ruleset import Ruleset, Wait
from mushbot.engine.rules.tables import CONDITIONS
from mushbot.engine.rules.tracks import TRACKS, TrackKind
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, health, severity, sheet
from mushbot.engine.sheets.severity import Severity
from mushbot.engine.state.character import Character, Recovery
from mushbot.engine.text.times import HOUR
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with

PLAIN = "marked"
"""The one kind of mark on a track that takes no types of damage."""
MOST_BOXES = 20


def of(rules: Ruleset, character: Character) -> list[TrackKind]:
    rows = rules.rows(TRACKS).values() if TRACKS.name in rules.tables else ()
    return [row for row in rows if row.is_for(character) and boxes(rules, character, row)]


def kinds(rules: Ruleset, row: TrackKind) -> tuple[str, ...]:
    """Lightest first."""
    return tuple(kind for kind in rules.health.kinds if kind in row.kinds) or (PLAIN,)


def boxes(rules: Ruleset, character: Character, row: TrackKind) -> int:
    if not (row.boxes or row.traits):
        return rules.health.boxes(rules, character)
    values = sheet.traits(rules, character)
    return max(0, min(MOST_BOXES, row.boxes + sum(values[trait] for trait in row.traits)))


def marks(rules: Ruleset, character: Character, row: TrackKind) -> dict[str, int]:
    """Worst first. If the track has become shorter, the lightest marks do not count."""
    saved, room, found = character.tracks.get(row.name, {}), boxes(rules, character, row), {}
    for kind in reversed(kinds(rules, row)):
        found[kind] = min(room, saved.get(kind, 0))
        room -= found[kind]
    if row.pool:
        found[kind] += room - min(room, character.pools.get(row.pool, room))
    return found


def mark(scene: Scene, who: str, row: TrackKind, kind: str, levels: int, cause: str = "") -> None:
    """A level that finds no box makes the lightest mark one step worse, or as bad as itself."""
    rules, character = scene.rules, scene.character(who)
    order, now = kinds(rules, row), marks(rules, character, row)
    for _ in range(levels):
        new = order.index(kind)
        if sum(now.values()) == boxes(rules, character, row):
            lightest = next(place for place, name in enumerate(order) if now[name])
            now[order[lightest]] -= 1
            new = max(new, min(lightest + 1, len(order) - 1))
        now[order[new]] += 1
    _save(
        scene, who, row, now, f"takes {amount(row.name, kind, levels)}{cause}", by_hand=bool(cause)
    )


def take(scene: Scene, who: str, track: str, kind: str, levels: int) -> None:
    """Mark an attack's or a power's damage, already soaked, within the fight's severity.

    Of a secret track the room hears the same, whether or not the victim has it.
    """
    rules, character = scene.rules, scene.character(who)
    row = rules.rows(TRACKS)[track]
    if sheet.detail(rules, character, "template") in row.wounds_for:
        health.harm(scene, who, kind, levels)
        return
    for hook in rules.hooks.diverted:
        hook(scene, who, track, levels)
    has_it, order = row in of(rules, character), kinds(rules, row)
    if severity.limit_of(scene, who) is Severity.SPAR and scene.action:
        room = boxes(rules, character, row) - sum(marks(rules, character, row).values())
        kind, levels = order[0], min(levels, room - 1)
    if row.secret:
        scene.say(f"{character.name} shows no wound.")
    if has_it and levels > 0:
        mark(scene, who, row, _nearest(rules, order, kind), levels)
    else:
        scene.say(
            f"{character.name} takes no damage.", to=scene.owners(who) if row.secret else None
        )


def _nearest(rules: Ruleset, order: tuple[str, ...], kind: str) -> str:
    """The worst of a track's types that is no worse than that, or else its lightest."""
    lighter = rules.health.kinds[: rules.health.kinds.index(kind) + 1]
    return next((one for one in reversed(order) if one in lighter), order[0])


def waits(rules: Ruleset, character: Character) -> list[Wait]:
    """No track needs treatment, and none gets worse."""
    found = []
    for row in of(rules, character) if character.tracks and rules.recovery else ():
        held = {kind: count for kind, count in marks(rules, character, row).items() if count}
        own = [Wait(kinds(rules, row), row.hours * HOUR)] if row.hours else []
        if row.as_wounds and rules.recovery and not own:
            tended = Recovery(treated=held, in_care=True)
            own = [*rules.recovery.waits(rules, copy_with(character, wounds=held, recovery=tended))]
        found += [
            Wait(wait.kinds, wait.length, way=f"{row.name}/{wait.way}", track=row.name)
            for wait in own
            if not (wait.worsens or wait.lacks) and not held.keys().isdisjoint(wait.kinds)
        ]
    return found


def clear(scene: Scene, who: str, row: TrackKind, kind: str, levels: int, cause: str = "") -> int:
    """Clear up to that many marks. Returns how many there were."""
    now = marks(scene.rules, scene.character(who), row)
    if cleared := min(levels, now[kind]):
        now[kind] -= cleared
        _save(
            scene,
            who,
            row,
            now,
            f"heals {amount(row.name, kind, cleared)}{cause}",
            by_hand=bool(cause),
        )
    return cleared


def settle(scene: Scene, who: str) -> None:
    """Gives each full track's condition, and lifts any other track's."""
    rules, character = scene.rules, scene.character(who)
    due = {
        (row.full, f"{TRACKS.name}.{row.name}")
        for row in of(rules, character)
        if row.full and sum(marks(rules, character, row).values()) == boxes(rules, character, row)
    }
    had = {(c.name, c.note) for c in character.conditions if c.note.startswith(f"{TRACKS.name}.")}
    if lifted := had - due:
        kept = tuple(c for c in character.conditions if (c.name, c.note) not in lifted)
        scene.update(who, conditions=kept)
    for name, note in sorted(due - had):
        conditions.add(scene, who, name, note=note)


def shown(rules: Ruleset, character: Character, row: TrackKind, lead: str = "") -> Track:
    now, size = marks(rules, character, row), boxes(rules, character, row)
    count = sum(now.values())
    label = f"{count} of {size}"
    if count == size and row.full and not rules.rows(CONDITIONS)[row.full].secret:
        label = spoken(row.full).capitalize()
    return Track(
        id=row.name,
        who=character.id,
        secret=character.npc,
        lead=lead or spoken(row.name).title(),
        looks="unhurt" if not count else "hurt" if count < size else "badly hurt",
        boxes=size,
        wounds=now,
        label=label,
        penalty=0,
    )


def all_shown(rules: Ruleset, character: Character) -> list[Track]:
    return [shown(rules, character, row) for row in of(rules, character)]


def healed(rules: Ruleset, before: Character, after: Character) -> list[str]:
    """The tracks that are better than they were. A mark that has become worse is no healing."""
    return [
        row.name
        for row in of(rules, before)
        if _worst_first(rules, after, row) < _worst_first(rules, before, row)
    ]


def _worst_first(rules: Ruleset, character: Character, row: TrackKind) -> list[int]:
    return list(marks(rules, character, row).values())


def amount(track: str, kind: str, levels: int) -> str:
    return f"{levels} {'' if kind == PLAIN else kind + ' '}{spoken(track)}"


def _save(
    scene: Scene, who: str, row: TrackKind, now: Mapping[str, int], news: str, *, by_hand: bool
) -> None:
    """Whoever marks a secret track by hand hears of it. An attacker does not."""
    character = scene.character(who)
    if row.pool:  # the lightest marks are kept as the points that are gone
        left = boxes(scene.rules, character, row) - sum(now.values())
        character = copy_with(character, pools={**character.pools, row.pool: left})
        now = {**now, kinds(scene.rules, row)[0]: 0}
    tracks = {**character.tracks, row.name: {kind: n for kind, n in now.items() if n}}
    scene.save(copy_with(character, tracks={name: held for name, held in tracks.items() if held}))
    settle(scene, who)
    track = shown(scene.rules, scene.character(who), row, f"{character.name} {news}")
    scene.emit(track, scene.owners(who, and_actor=by_hand) if row.secret else None)
