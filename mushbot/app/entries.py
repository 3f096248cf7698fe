"""What the audit log keeps of a command."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

from mushbot.app.delivery import Delivery
from mushbot.app.messages import Among, Message
from mushbot.engine.rolls import Roll
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.records import REALMS
from mushbot.store.filing import is_named
from mushbot.store.records import PEOPLE

ELSEWHERE = "elsewhere"
"""In a message's record: it went to another room than the entry's."""
ALOUD = "aloud"
"""In a message's record: it is what these people heard in place of what the room was told."""
_ID_AND_NAME = attrgetter("id", "name")
_LOOK_BACK = 20  # entries, since a few kinds list no witnesses


def details(rules: Ruleset, rolls: Iterable[Roll], said: Delivery, room: str) -> dict[str, object]:
    return {
        "ruleset": rules.name,
        "house_rules": dict(rules.settings),
        "rolls": list(map(_logged_roll, rolls)),
        "messages": [
            _message_record(message) | ({ELSEWHERE: True} if room and message.room != room else {})
            for message in said.in_full
        ],
        **({"in_full": said.left_out} if said.left_out else {}),
    }


def denial(rules: Ruleset, messages: Iterable[Message]) -> dict[str, object]:
    return {
        "ruleset": rules.name,
        "house_rules": dict(rules.settings),
        "messages": [_message_record(message) for message in messages],
    }


def witnesses(scene: Scene, fight: Encounter | None) -> list[str]:
    """Who saw what the room was told.

    The clock does not know who is there, so it takes the fight and whoever was there last.
    """
    if scene.present:
        return sorted(scene.present)  # so that the log stores one list, whoever types
    told = dict.fromkeys(event.room or scene.room for event in scene.events if event.to is None)
    people = [who for room in told for who in last_witnessed(scene, room).get("witnesses", ())]
    if fight:
        people += [fight.storyteller.id, *(one.id for one in fight.fighters if not one.npc)]
    return sorted(set(people))


def people(scene: Scene, command: str, messages: Iterable[Message]) -> dict[str, object]:
    """Whom an entry names, targets or rolls for. The index adds those whom it changed or told."""
    fight = scene.encounter or scene.saved_encounter
    fighters = fight.departed + fight.fighters if fight else ()
    known = (*scene.characters_read(), *fighters, *scene.present.values())
    names: dict[str, str] = dict(map(_ID_AND_NAME, known))
    names.pop(scene.actor.id, None)
    # A line may have been wrapped in the middle of a name.
    lines = [line for message in messages for line in message.text.split("\n")] if names else []
    shown = " ".join(map(str.strip, lines))
    typed = command.lower()
    found = {
        who
        for who, name in names.items()
        if name and (name in shown or name.lower() in typed)
        if is_named(name, shown) or is_named(name.lower(), typed)
    }
    found.update(roll.roller for roll in scene.rolls)
    found.update(who for event in scene.events for who in event.parties)
    return {PEOPLE: sorted(found - {scene.actor.id, ""})}


def last_witnessed(scene: Scene, room: str) -> Mapping[str, Any]:
    """The details of the room's latest entry that says who was there."""
    known = (past.details for past in scene.records.history(room, _LOOK_BACK))
    return next((details for details in known if details.get("witnesses") or REALMS in details), {})


def roll_record(roll: Roll) -> dict[str, object]:
    return {
        "who": roll.who,
        "kind": roll.kind,
        "pool": roll.pool,
        "difficulty": roll.difficulty,
        "faces": list(roll.faces),
        "successes": roll.successes,
        "outcome": roll.outcome.value,
    }


def _logged_roll(roll: Roll) -> dict[str, object]:
    terms = [[term.value, term.label] for term in roll.terms]
    return {**roll_record(roll), "terms": terms, "setup": roll.setup(), "roller": roll.roller}


def _message_record(message: Message) -> dict[str, object]:
    to = "room" if message.to is None else [person.id for person in message.to]
    record: dict[str, object] = {"to": to, "text": message.text}
    return record | {ALOUD: True} if message.among is Among.ROOM else record
