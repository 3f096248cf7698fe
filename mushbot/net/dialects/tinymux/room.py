"""TinyMUX 2.12 with no wizard's help, through the listener in room.mush."""

import re
from collections import deque
from collections.abc import Mapping, Sequence
from itertools import takewhile

from attrs import frozen

from mushbot.net.dialects.output import Reach
from mushbot.net.dialects.softcode import STOCK_QUOTA, paste
from mushbot.net.dialects.tinymux.server import CHARSET_MEND, Server, take
from mushbot.net.dialects.tinymux.text import MAX_INPUT_BYTES
from mushbot.net.events import Cut, Event, Typed
from mushbot.net.frames import VERSION, FrameReader

ECHO_SECONDS = 2

_HELLO = f"hello|{STOCK_QUOTA}"
_NOTHING = "[null()]"
_CANNOT_BUILD = "cand(lt(money(me),30),not(hasattr(me,MUSHBOT.TRAY)))"

_MENDS = {
    "relay": "The game would not run the bot's softcode. Check that its character is no guest",
    "charset": CHARSET_MEND,
    "deaf": "The bot cannot keep its Dice Tray in this room, so it hears no poses. It needs 30"
    " pennies, leave to @create two objects, and a room with no drop-to",
}


@frozen
class _Heard:
    line: Typed | Cut
    second: int
    functions_run: int

    def echoes(self, first: "_Heard") -> bool:
        """Audible things can bring a pose round again, later in the same command."""
        is_later = self.functions_run > first.functions_run
        return self.line == first.line and is_later and self.second - first.second <= ECHO_SECONDS


class RoomReader:
    """Holds back each player's line until the server's own tag shows that they spoke it.

    An @odesc or an emit can also reach the listener in a player's name, but never with that tag.
    """

    def __init__(self, key: str) -> None:
        self._frames = FrameReader(key)
        self._tagged = re.compile(rf"(,saypose)?\] {key}\|(\d+)\|(\d+)\|")
        self._held: Typed | Cut | None = None
        self._last: _Heard | None = None

    def read(self, line: str) -> list[Event]:
        if tag := self._tagged.search(line):
            held, self._held = self._held, None
            return self._release(_Heard(held, int(tag[2]), int(tag[3]))) if held and tag[1] else []
        events = self._frames.read(line)
        for event in events:
            if isinstance(event, Typed | Cut):
                self._held = event
        return [event for event in events if not isinstance(event, Typed | Cut)]

    def _release(self, heard: _Heard) -> list[Event]:
        if self._last and heard.echoes(self._last):
            return []
        self._last = heard
        return [heard.line]


class Room(Server):
    mends: Mapping[str, str] = _MENDS
    calls: Mapping[Reach, str] = {
        Reach.ROOM: "[u(MUSHBOT.ROOM,{room},{text})]",
        Reach.PLAYER: "[u(MUSHBOT.TELL,{ids},{text})]",
        Reach.ROOM_LISTED: "[u(MUSHBOT.SOME,1,{room},{ids},{text})]",
        Reach.ROOM_BUT: "[u(MUSHBOT.SOME,0,{room},{ids},{text})]",
        Reach.STAFF_LISTED: _NOTHING,
        Reach.STAFF_BUT: _NOTHING,
    }

    def arrive(self, key: str) -> list[str]:
        return [*paste(__package__, "room.mush"), f"&MUSHBOT.KEY me={key}"]

    def reader(self, key: str) -> RoomReader:
        return RoomReader(key)

    def hello(self, key: str, verbs: Sequence[str] = ()) -> str:
        # The key is left out: whatever hears the tray move can read this command.
        words = "|".join(verbs) or r"\\w+"
        mention = rf"[set(me,MUSHBOT.MENTION:\\+\({words}\)\\b)]"
        frame = f"u(MUSHBOT.FRAME,{_HELLO}[if(v(MUSHBOT.DEAF),|deaf)])"
        return f"think [set(me,!halted)]{mention}[u(MUSHBOT.FIT)][{frame}]"

    def checkup(self, key: str, verbs: Sequence[str]) -> list[str]:
        is_deaf = f"cor({_CANNOT_BUILD},v(MUSHBOT.DEAF))"
        return [f"think {key}|{VERSION}|{_HELLO}[if({is_deaf},|deaf)]|{key}"]

    def batch(self, calls: deque[str], serial: int) -> str:
        """Whatever hears a message can read the whole command, so a batch has one audience."""
        receipt, audience = f"[u(MUSHBOT.FRAME,done|{serial})]", _audience(calls[0])
        alike = deque(takewhile(lambda call: _audience(call) == audience, calls))
        taken = [calls.popleft() for _ in take(alike, MAX_INPUT_BYTES - len(f"think {receipt}"))]
        return f"think {''.join(taken)}{receipt}"


def _audience(call: str) -> list[str]:
    """All of a call but its last argument, the text, whose own commas are escaped."""
    return re.split(r"(?<!\\),", call)[:-1]


DIALECT = Room()
