"""What the bot needs to know about a family of servers. A dialect does no I/O."""

from collections import deque
from collections.abc import Sequence
from typing import Protocol

from mushbot.app.messages import Message, Request
from mushbot.app.standings import Standing
from mushbot.net.events import Cut, Typed

HELLO_SECONDS = 20
# After this long without a word from the other, the relay and the bot each give up.
SILENCE_SECONDS = 65


class Dialect(Protocol):
    login_end: str
    """The line that the login commands end with, whether or not they worked."""

    logout: str

    def softcode(self, bot_name: str, verbs: Sequence[str]) -> list[str]:
        """The relay, one game command a line."""

    def advice(self) -> str:
        """How to install the relay."""

    def login(self, name: str, password: str, nonce: str) -> list[str]:
        """Commands that echo the nonce as a line only if the login works."""

    def hello(self, key: str, verbs: Sequence[str] = ()) -> str:
        """A command that gives the relay its key. One keyed line comes back, relay or not."""

    def request(self, typed: Typed) -> Request | Cut:
        """A player's line in the form that the core reads."""

    def encode(self, message: Message) -> list[str]:
        """Calls that show the message literally, each small enough to arrive whole."""

    def read_attributes(self, who: str, token: str) -> str:
        """A call that has the relay send a player's allow-listed attributes, with this token."""

    def write_standing(self, standing: Standing) -> str:
        """A call that has the relay put it in the bot's own attributes on that player."""

    def batch(self, calls: deque[str]) -> str:
        """Take as many calls from the front as fit one command, and return that command."""
