"""Who is hidden from whom in a fight, where the relay has not said it of everyone.

What is not known is taken to be hidden.
"""

from collections.abc import Collection

from mushbot.app.entries import last_witnessed
from mushbot.app.messages import Sight
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.people import dbref_of
from mushbot.engine.state.records import REALMS


def of_typist(
    scene: Scene, unheard: Collection[str], unseen: Collection[str], told: Sight
) -> Sight:
    """Empty unless someone is hidden where there is a fight."""
    me, fight = scene.actor.id, scene.encounter or scene.saved_encounter
    if not fight:
        return ()
    if not scene.present:
        sight = remembered(scene)
    elif told:
        sight = _with_the_absent(scene, told, _people(fight))
    else:
        sight = _in_a_crowd(scene, unheard, unseen, _people(fight))
    if all(row[0] != me for row in sight):
        sight += ((me, *sorted(hidden_from_any(sight) - {me})),)
    return sight if hidden_from_any(sight) else ()


def remembered(scene: Scene) -> Sight:
    """The clock, and a typist in another room, go by the room's last result."""
    rows = last_witnessed(scene, scene.room).get(REALMS)
    return tuple(map(tuple, rows)) if isinstance(rows, list) else ()


def hidden_from_any(sight: Sight) -> set[str]:
    return {who for _, *hidden in sight for who in hidden}


def hidden_from_typist(scene: Scene, sight: Sight) -> set[str]:
    """Of the fight's people."""
    row = next((hidden for who, *hidden in sight if who == scene.actor.id), None)
    return set(row).intersection(_people(scene.fight)) if row else set()


def _with_the_absent(scene: Scene, told: Sight, people: Collection[str]) -> Sight:
    """One who walks off or disconnects stays hidden, and is hidden from any newcomer too."""
    absent = set(people).difference(row[0] for row in told)
    if not absent:
        return told
    before = remembered(scene)
    rows, from_any = {who: hidden for who, *hidden in before}, hidden_from_any(before)
    return tuple((*row, *sorted(absent.intersection(rows.get(row[0], from_any)))) for row in told)


def _in_a_crowd(
    scene: Scene, unheard: Collection[str], unseen: Collection[str], people: Collection[str]
) -> Sight:
    """All that is known is who misses the typist, and who is there in the typist's sight."""
    me = scene.actor.id
    readers = [who for who in dict.fromkeys((*scene.present, *people)) if who != me]
    missed = [who for who in people if who not in scene.present or dbref_of(who) in unseen]
    others = [who for who in people if who != me]
    return (
        (me, *(who for who in missed if who != me)),
        *(
            (
                reader,
                *[me] * (dbref_of(reader) in unheard),
                *(who for who in others if who != reader),
            )
            for reader in readers
        ),
    )


def _people(fight: Encounter) -> list[str]:
    players = (one.id for one in (*fight.fighters, *fight.departed) if not one.npc)
    return list(filter(None, dict.fromkeys((fight.storyteller.id, *players))))
