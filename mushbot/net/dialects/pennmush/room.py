"""PennMUSH 1.8.8 with no relay: the bot sets room.mush on itself and hears its own room."""

from collections.abc import Mapping, Sequence

from mushbot.app.messages import Message, Request
from mushbot.net.dialects.output import Reach, audiences
from mushbot.net.dialects.pennmush.server import (
    CHARSET_MEND,
    OPEN_COLLISIONS,
    STOCK_HELLO,
    HaltAwareReader,
    Server,
    calls_for,
)
from mushbot.net.dialects.pennmush.text import may_be_cut
from mushbot.net.dialects.softcode import as_if_typed, paste
from mushbot.net.events import Cut, Typed
from mushbot.net.frames import VERSION

_TROUBLES = "[if(not(strmatch(config(function_side_effects),yes)),|effects)][if(v(MUTED),|muted)]"
_FOR_STAFF = (Reach.STAFF_LISTED, Reach.STAFF_BUT)


class Room(Server):
    find_api = "[setq(0,%!)]"

    mends: Mapping[str, str] = {
        "relay": "If this lasts, restart the bot, which sets its character up afresh",
        "charset": CHARSET_MEND,
        "muted": "The room refused the bot's last result. Let the bot pass its speech lock",
        "collision": "Typed by itself, something else answers {detail}. It works in a pose; or"
        " rename the bot's verb under [verbs] in the config and restart the bot",
        "effects": "The bot cannot work while the game's function_side_effects is off",
    }

    def arrive(self, key: str) -> list[str]:
        return paste(__package__, "room.mush", RELAY="me", TROUBLES=_TROUBLES)

    def hello(self, key: str, verbs: Sequence[str] = ()) -> str:
        # A halted player's functions do not run. This clears the flag even then, and the
        # server quotes the rest back as a flag that it does not know.
        call = f"[u(API.HELLO,{key},{VERSION},{'|'.join(verbs)})]"
        return f"@set me=!halt [pemit(me,{key}|{call}|{key})]"

    def checkup(self, key: str, verbs: Sequence[str]) -> list[str]:
        collisions = f"[iter({' '.join(verbs)},{OPEN_COLLISIONS},%b,)]"
        return [f"think {key}|{STOCK_HELLO}{_TROUBLES}{collisions}|{key}"]

    def reader(self, key: str) -> HaltAwareReader:
        return HaltAwareReader(key, f"[pemit(me,{key}|", "The bot's character was halted")

    def request(self, typed: Typed) -> Request | Cut:
        text = typed.text if typed.kind == "command" else as_if_typed(typed, "says,")
        if may_be_cut(text):
            return typed.as_cut()
        return typed.as_request(text)

    def encode(self, message: Message) -> list[str]:
        reachable = (one for one in audiences(message) if one.reach not in _FOR_STAFF)
        return [call for audience in reachable for call in calls_for(message, audience)]


DIALECT = Room()
