"""Output that waits for the game's quota, or for the next login."""

from collections import deque

from mushbot.app.messages import Message
from mushbot.app.standings import Standing
from mushbot.engine.people import Person
from mushbot.net.dialect import Dialect
from mushbot.render.text import Span

FULL_BYTES = 32_000


class Outbox:
    """Drops no result. It stays bounded because no command is run while it is full."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._calls: deque[str] = deque()
        self._notices: set[tuple[str, str]] = set()

    def __bool__(self) -> bool:
        return bool(self._calls)

    @property
    def is_full(self) -> bool:
        return sum(len(call.encode()) for call in self._calls) >= FULL_BYTES

    def add(self, message: Message) -> None:
        self._calls.extend(self._dialect.encode(message))

    def ask_for_attributes(self, who: str, token: str) -> None:
        self._calls.append(self._dialect.read_attributes(who, token))

    def write_standing(self, standing: Standing) -> None:
        self._calls.append(self._dialect.write_standing(standing))

    def notify(self, person: Person, room: str, text: str) -> None:
        """Add a private notice, unless this person has had it since the box was last empty."""
        if (person.id, text) not in self._notices:
            self._notices.add((person.id, text))
            self.add(Message(room, (person,), ((Span(text),),)))

    def take_command(self) -> str:
        command = self._dialect.batch(self._calls)
        if not self._calls:
            self._notices.clear()
        return command
