"""What the audit log keeps of a command."""

from collections.abc import Iterable

from mushbot.app.delivery import Delivery
from mushbot.app.messages import Message, Reply
from mushbot.engine.encounter import Encounter
from mushbot.engine.rolls import Roll
from mushbot.engine.ruleset import Ruleset
from mushbot.engine.scene import Scene


def details(rules: Ruleset, reply: Reply, said: Delivery) -> dict[str, object]:
    return {
        "ruleset": rules.name,
        "house_rules": dict(rules.settings),
        "rolls": [
            roll_record(roll)
            | {"terms": [[term.value, term.label] for term in roll.terms], "setup": roll.setup}
            for roll in reply.rolls
        ],
        "messages": [_message_record(message) for message in said.in_full],
        **({"in_full": said.left_out} if said.left_out else {}),
    }


def messages_only(messages: Iterable[Message]) -> dict[str, object]:
    return {"messages": [_message_record(message) for message in messages]}


def witnesses(scene: Scene, fight: Encounter | None) -> list[str]:
    """Who saw what the room was told. When the clock acts, those in the fight are taken to."""
    if scene.present or not fight:
        return list(scene.present)
    return [fight.storyteller.id, *(fighter.id for fighter in fight.fighters if not fighter.npc)]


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


def _message_record(message: Message) -> dict[str, object]:
    to = "room" if message.to is None else [person.id for person in message.to]
    return {"to": to, "text": message.text}
