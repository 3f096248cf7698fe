"""A waiting sheet finds its owner by dbref. A name alone never does: names change hands."""

from contextlib import suppress

from mushbot.engine import waiting
from mushbot.engine.lookup import same_name
from mushbot.engine.people import Person
from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene


def adopt_waiting_sheets(scene: Scene) -> None:
    """For everyone in the room, so that a target who has typed nothing has their traits."""
    labels = waiting.labels(scene)
    for person in scene.present.values() if labels else ():
        for label in labels.keys() & {person.id, person.id.partition(":")[0]}:
            if _is_theirs(waiting.under(scene, label), person):
                with suppress(Refusal):  # it waits on, and +sheet/claim tells staff why
                    waiting.hand_over(scene, label, person.id)
                    scene.say("Your imported sheet is ready. See +sheet.", to=(person,))


def _is_theirs(sheet: waiting.Waiting, person: Person) -> bool:
    """A dbref can be recycled, so it needs the name too, or a holder older than the import."""
    if sheet.given_id == person.id:
        return True
    if sheet.name:
        return same_name(sheet.name) == same_name(person.name)
    return float(person.id.partition(":")[2] or "inf") <= sheet.since
