"""Where fighters stand, and how far apart that is."""

from collections import Counter
from functools import lru_cache
from itertools import product

from mushbot.engine.rules.options import Options
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import IN_THE_OPEN, Place
from mushbot.engine.text.wording import counted

MOST_ZONES = 12

OPTIONS = Options()
ZONE_DISTANCE = OPTIONS.number(
    "zone_distance", 20, (1, 9999), "turns", "How far apart zones are until +combat/distance says."
)


def names(scene: Scene) -> list[str]:
    """Those that the room knows of. Fighters who have not been placed are in the open."""
    used = (zone for one in scene.fight.fighters for zone in (one.place.zone, one.place.toward))
    return list(dict.fromkeys([*scene.fight.zones, *filter(None, used)]))


def pair(one: str, other: str) -> str:
    """The key of a distance."""
    return ",".join(sorted((one, other)))


def between(scene: Scene, one: str, other: str) -> int:
    """As stated, or else by the shortest chain of stated distances, or else the usual."""
    if one == other:
        return 0
    stated = scene.fight.distances
    found = stated.get(pair(one, other), _chains(tuple(stated.items())).get((one, other)))
    return scene.rules[ZONE_DISTANCE] if found is None else found


def distance(scene: Scene, start: Place, end: Place) -> int:
    return 0 if start == end else _length(_route(scene, start, end))


def apart(scene: Scene, one: str, other: str) -> int:
    return distance(scene, scene.fighter(one).place, scene.fighter(other).place)


def advanced(scene: Scene, start: Place, end: Place, by: int) -> Place:
    """Where someone gets to who goes that far towards ``end``."""
    for zone, toward, begin, finish in _route(scene, start, end):
        if by < abs(finish - begin):
            gone, whole = begin + (by if finish > begin else -by), between(scene, zone, toward)
            if gone in (0, whole):
                return Place(toward if gone else zone)
            is_turned = finish < begin
            return Place(toward, zone, whole - gone) if is_turned else Place(zone, toward, gone)
        by -= abs(finish - begin)
    return end


def cover(scene: Scene, place: Place) -> int:
    return 0 if place.toward else scene.fight.zones.get(place.zone, 0)


def with_side(scene: Scene, team: str) -> Place:
    """Where a newcomer starts: in the zone that holds most of their side."""
    held = Counter(one.place.zone for one in scene.fight.fighters if one.team == team)
    return Place(held.most_common(1)[0][0]) if held else IN_THE_OPEN


def measured(scene: Scene, length: int) -> str:
    return counted(length, scene.rules.movement.unit)


def described(scene: Scene, place: Place) -> str:
    if not place.toward:
        return f"in {place.zone}"
    return f"{measured(scene, distance(scene, place, Place(place.toward)))} from {place.toward}"


_Leg = tuple[str, str, int, int]
"""Two zones, and where on the way from the first to the second the leg begins and ends."""


def _route(scene: Scene, start: Place, end: Place) -> list[_Leg]:
    if start.toward and {start.zone, start.toward} == {end.zone, end.toward}:
        mark = _gone(scene, end)
        if end.zone != start.zone:
            mark = between(scene, end.zone, end.toward) - mark
        return [(start.zone, start.toward, _gone(scene, start), mark)]
    routes = (
        [
            (start.zone, start.toward, _gone(scene, start), out),
            (first, last, 0, between(scene, first, last)),
            (end.zone, end.toward, back, _gone(scene, end)),
        ]
        for (first, out), (last, back) in product(_ends(scene, start), _ends(scene, end))
    )
    return min(routes, key=_length)


def _ends(scene: Scene, place: Place) -> list[tuple[str, int]]:
    far = [(place.toward, between(scene, place.zone, place.toward))] if place.toward else []
    return [(place.zone, 0), *far]


def _gone(scene: Scene, place: Place) -> int:
    """The storyteller may have shortened the way since."""
    return min(place.gone, between(scene, place.zone, place.toward)) if place.toward else 0


def _length(route: list[_Leg]) -> int:
    return sum(abs(finish - begin) for _, _, begin, finish in route)


@lru_cache(maxsize=64)
def _chains(stated: tuple[tuple[str, int], ...]) -> dict[tuple[str, str], int]:
    known: dict[tuple[str, str], int] = {}
    for key, length in stated:
        one, other = key.split(",")
        known[one, other] = known[other, one] = length
    for via, one, other in product({zone for zone, _ in known}, repeat=3):
        if (one, via) in known and (via, other) in known:
            length = known[one, via] + known[via, other]
            known[one, other] = min(length, known.get((one, other), length))
    return known
