"""What the bot needs to know about a family of servers. A dialect does no I/O."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Protocol, runtime_checkable

from mushbot.app.messages import Message, Notice, Request
from mushbot.app.standings import Standing
from mushbot.harmless import one_line
from mushbot.net.events import Cut, Event, Trouble, Typed
from mushbot.net.signing import Seal

HELLO_SECONDS = 20
# After this long without a word from the other, the relay and the bot each give up.
SILENCE_SECONDS = 65


class Reader(Protocol):
    def read(self, line: str) -> list[Event]:
        """What one more line of a connection amounts to. It has no colour codes."""


class Dialect(Protocol):
    title: str
    """The family's name, as the ``Version:`` line of its answer to INFO begins."""

    logout: str

    charset_seconds: float
    """How long to wait for the server to offer UTF-8 before logging in."""

    mends: Mapping[str, str]
    """For the word of each trouble: what is wrong and what to do, with a place for ``{detail}``.

    ``relay`` is what to do when there is no usable relay, and ``charset`` when letters are lost.
    """

    def login(self, name: str, password: str, nonce: str) -> list[str]:
        """Commands that log in."""

    def is_logged_in(self, line: str, nonce: str) -> bool:
        """Whether this line proves that they worked."""

    def may_be_refusal(self, line: str) -> bool:
        """Whether the login has failed, unless proof that it worked comes within a second."""

    def arrive(self, key: str) -> list[str]:
        """Commands to send once after the login, before the first hello."""

    def hello(self, key: str, verbs: Sequence[str] = ()) -> str:
        """A command that gives the relay its key. A Hello or an Unusable always comes of it."""

    def checkup(self, key: str, verbs: Sequence[str]) -> list[str]:
        """Commands that bring one Hello, with verb collisions among its troubles, or an Unusable.

        They change nothing, so a bot that is running keeps its relay.
        """

    def echo(self, text: str) -> str:
        """A command that shows the text to the bot alone, as players would be shown it."""

    def reader(self, key: str) -> Reader:
        """For one connection."""

    def request(self, typed: Typed) -> Request | Cut:
        """A player's line in the form that the core reads."""

    def encode(self, message: Message) -> list[str]:
        """Calls that show the message literally, each small enough to arrive whole."""

    def batch(self, calls: deque[str], serial: int) -> str:
        """Take as many calls from the front as fit one command, and return that command.

        Once the game has run them, and only then, it answers with a Done of this serial.
        """


@runtime_checkable
class RelayDialect(Dialect, Protocol):
    advice: str
    """How to install the relay."""

    uninstall_advice: str

    encoding: str
    """That in which the server holds text, and so hashes it."""

    def softcode(self, bot_name: str, verbs: Sequence[str], secret: str = "") -> list[str]:
        """The relay, one game command a line."""

    def checksums(self, secret: str) -> dict[str, str]:
        """What a checkup's sums hold after a whole paste, by each part's name. One is SECRET."""

    def hello(self, key: str, verbs: Sequence[str] = (), signature: str = "") -> str:
        """A relay that has been given one good signature takes no hello without one."""

    def signed(self, batch: str, seal: Seal) -> str:
        """The same command, with each of its calls stamped in turn."""

    def uninstaller(self) -> list[str]:
        """Commands that undo all that the relay's install did."""

    def read_attributes(self, who: str, token: str) -> str:
        """A call that has the relay send a player's allow-listed attributes, with this token."""

    def write_standing(self, standing: Standing) -> str:
        """A call that has the relay put it in the bot's own attributes on that player."""

    def tell_code(self, notice: Notice) -> str:
        """A call that has the relay pass it to the game's own code."""

    def settle(self, number: int, waiting: Sequence[str]) -> str:
        """A call that says that lines up to this number are answered, but for these players'."""


@runtime_checkable
class RealmDialect(Protocol):
    def encode_as(self, message: Message, speaker: str) -> list[str]:
        """As ``encode``, but of a room only those who would hear this player's pose are told."""


@runtime_checkable
class BundlingDialect(Protocol):
    def bundled_batch(self, calls: deque[str], serial: int) -> str:
        """As ``batch``, with room for more calls. It works only once it has been signed."""


@runtime_checkable
class PartingDialect(Protocol):
    def parted(self, signed: str) -> tuple[str, str]:
        """A signed batch as two commands, so that its output need not wait for its Done.

        Should the first be lost, the gap in the calls' numbers tells the relay so.
        """


def mend(dialect: Dialect, trouble: Trouble) -> str:
    """The same words serve the doctor and the running bot's log."""
    unknown = f"The relay reports a trouble that this bot does not know. {dialect.mends['relay']}"
    # A detail may hold the name of a player's object.
    return dialect.mends.get(trouble.word, unknown).replace("{detail}", one_line(trouble.detail))


def version_in(line: str) -> str | None:
    """The server's name and version, if this is that line of its answer to INFO."""
    label, _, version = line.strip().partition(":")
    return version.strip() if label == "Version" else None
