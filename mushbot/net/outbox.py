"""Output that waits for the game's quota, for the next login, or for word that it was shown."""

import logging
from collections import deque

from attrs import evolve, frozen

from mushbot.app.messages import Message, Reply
from mushbot.engine.state.people import Person
from mushbot.net.dialect import Dialect
from mushbot.render.text import Span, uncoloured

log = logging.getLogger(__name__)

FULL_BYTES = 32_000
# More than the game takes in one command. Colour is a quarter of a roll's bytes.
BEHIND_BYTES = 8_000
MAX_UNCONFIRMED = 1000


@frozen
class _Call:
    text: str
    last_of: int = 0
    """The number of the log entry whose output it completes, if any."""


class Outbox:
    """Drops no result. It stays bounded because no command is run while it is full."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self._calls: deque[_Call] = deque()
        self._unconfirmed: deque[tuple[int, list[_Call]]] = deque(maxlen=MAX_UNCONFIRMED)
        self._serial = 0
        self._notices: set[tuple[str, str]] = set()

    def __bool__(self) -> bool:
        return bool(self._calls)

    @property
    def is_full(self) -> bool:
        return self._bytes >= FULL_BYTES

    @property
    def _bytes(self) -> int:
        return sum(len(call.text.encode()) for call in self._calls)

    @property
    def is_all_shown(self) -> bool:
        return not (self._calls or self._unconfirmed)

    def add(self, message: Message) -> None:
        self._calls.extend(map(_Call, self.dialect.encode(message)))

    def add_all(self, reply: Reply) -> None:
        """While the game's quota holds output back, it goes without colour, so that more fits."""
        messages = (
            map(_uncoloured, reply.messages) if self._bytes > BEHIND_BYTES else reply.messages
        )
        texts = [text for message in messages for text in self.dialect.encode(message)]
        self._calls.extend(map(_Call, texts[:-1]))
        self._calls.extend(_Call(text, reply.held) for text in texts[-1:])

    def add_call(self, call: str) -> None:
        self._calls.append(_Call(call))

    def notify(self, person: Person, room: str, text: str) -> None:
        """Add a private notice, unless this person has had it since the box was last empty."""
        if (person.id, text) not in self._notices:
            self._notices.add((person.id, text))
            self.add(Message(room, (person,), ((Span(text),),)))

    def take_command(self) -> str:
        self._serial += 1
        left = deque(call.text for call in self._calls)
        command = self.dialect.batch(left, self._serial)
        taken = [self._calls.popleft() for _ in range(len(self._calls) - len(left))]
        self._unconfirmed.append((self._serial, taken))
        if not self._calls:
            self._notices.clear()
        return command

    def confirm(self, serial: int) -> int:
        """Returns the newest log entry that is now known to have been shown, or 0."""
        shown = 0
        while self._unconfirmed and self._unconfirmed[0][0] <= serial:
            earlier, calls = self._unconfirmed.popleft()
            if earlier < serial:
                log.warning("The game skipped some output. It is still in the audit log")
            shown = max([shown, *(call.last_of for call in calls)])
        return shown

    def rewind(self) -> None:
        """What the game never confirmed goes out again."""
        while self._unconfirmed:
            self._calls.extendleft(reversed(self._unconfirmed.pop()[1]))


def _uncoloured(message: Message) -> Message:
    return evolve(message, lines=tuple(map(uncoloured, message.lines)))
