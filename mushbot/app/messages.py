"""What goes into the dispatcher and what comes out."""

import math
from collections.abc import Callable, Mapping
from enum import StrEnum

from attrs import frozen

from mushbot.app.standings import Standing
from mushbot.engine.rolls import Roll
from mushbot.engine.state.people import Person
from mushbot.engine.values import Record, cached_property, transient
from mushbot.render.text import Line, plain

Sight = tuple[tuple[str, ...], ...]
"""For each person in a room: their id, and then the ids of those whom the game hides from them."""


@frozen
class Ask:
    """The game's code has sent a line in a player's name."""

    by: str
    """What the log calls that code."""
    token: str = ""
    """Its answer goes back with this. A pose that was passed on has none."""
    expires: float = math.inf
    """After this the game may have stopped waiting, so the command must not be run."""


@frozen
class Notice:
    """A call of the game's own code. Only ``text`` may hold what a player wrote."""

    name: str
    subject: str
    words: str = ""
    text: str = ""


@transient
class Request:
    """One line from a player: a ``+command``, a ``:pose`` (emits too) or ``"speech``."""

    sender: Person
    room: str
    present: tuple[Person, ...]
    text: str
    commands: tuple[str, ...] = ()
    """Those still to be run, in a pose that has been begun."""
    ask: Ask | None = None
    is_muted: bool = False
    """The game would refuse the sender's speech."""
    unheard: tuple[str, ...] | None = None
    """In a game with realms: the dbrefs of those in the room who cannot hear the sender."""
    unseen: tuple[str, ...] = ()
    """And of those whom the sender cannot see."""
    sight: Sight = ()
    """A relay leaves it out in a great crowd."""
    is_trial: bool = False
    """The doctor typed it, and wants a roll that leaves no trace."""


MOST_SINGLED_OUT = 200
"""The most people that a message leaves out, or offers a form of their own."""


class Among(StrEnum):
    ROOM = "room"
    STAFF = "staff"


@frozen
class Voice:
    """In a game with realms, a room means its ``parties`` and whoever would hear ``speaker``."""

    speaker: str
    parties: tuple[Person, ...] = ()


class Message(Record, dict=True):
    """Lines for everyone in ``room`` if ``to`` is None, or else for those people anywhere."""

    room: str
    to: tuple[Person, ...] | None
    lines: tuple[Line, ...]
    without: tuple[Person, ...] = ()
    """Those of the room, or of the staff, who get another form of it instead."""
    among: Among | None = None
    """For that other form: it goes only to those in ``to`` whom the game finds in this group."""
    voice: Voice | None = None

    @cached_property
    def text(self) -> str:
        return "\n".join(map(plain, self.lines))


@frozen
class Aside:
    """Work on a request that changes nothing, and can be done on any thread."""

    request: Request
    work: Callable[[], "Reply"]


@transient
class Reply:
    """What to say. Unless it is only foreseen, all that it reports has been committed."""

    ok: bool = True
    messages: tuple[Message, ...] = ()
    rolls: tuple[Roll, ...] = ()
    odds: Mapping[str, float] | None = None
    verbs: tuple[str, ...] = ()
    """If any are given, they are all that the game should pass on from now."""
    standings: tuple[Standing, ...] = ()
    asides: tuple[Aside, ...] = ()
    held: int = 0
    """The newest log entry whose messages are stored until the game has shown them."""
    rest: Request | None = None
    """A pose that has more commands, to be handled again when its turn comes."""
    notices: tuple[Notice, ...] = ()

    def __add__(self, later: "Reply") -> "Reply":
        return Reply(
            self.ok and later.ok,
            self.messages + later.messages,
            self.rolls + later.rolls,
            later.odds or self.odds,
            later.verbs or self.verbs,
            self.standings + later.standings,
            self.asides + later.asides,
            max(self.held, later.held),
            later.rest or self.rest,
            self.notices + later.notices,
        )


Foresee = Callable[[Reply], None] | None
"""Is shown a reply just before its commit, which may yet fail. It must tell nobody."""
