"""What the audit log keeps of a command."""

from mushbot.app.delivery import Delivery
from mushbot.app.messages import Message, Reply
from mushbot.engine.rolls import Roll
from mushbot.engine.ruleset import Ruleset


def details(rules: Ruleset, reply: Reply, said: Delivery) -> dict[str, object]:
    return {
        "ruleset": rules.name,
        "house_rules": dict(rules.settings),
        "rolls": [
            roll_record(roll) | {"terms": [[term.value, term.label] for term in roll.terms]}
            for roll in reply.rolls
        ],
        "messages": [_message_record(message) for message in said.in_full],
        **({"in_full": said.left_out} if said.left_out else {}),
    }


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
