"""RhostMUSH 5.8, through the relay in relay.mush."""

import re
import secrets
from collections import deque
from collections.abc import Mapping, Sequence

from attrs import evolve

from mushbot.app.messages import Message, Notice, Request
from mushbot.app.standings import Standing
from mushbot.engine.values import copy_with
from mushbot.net.dialects.notices import fields_of
from mushbot.net.dialects.output import Reach, audiences, plain_texts, take_fitting
from mushbot.net.dialects.rhostmush.server import (
    CHARSET_MEND,
    MAX_BATCH_BYTES,
    Server,
    objid,
)
from mushbot.net.dialects.rhostmush.text import (
    MAX_INPUT_BYTES,
    escape,
    stored_size,
    texts_of,
    unquote,
    with_letters,
)
from mushbot.net.dialects.softcode import at_once, checksums_of, evaluated, in_short_form, paste
from mushbot.net.events import Attributes, Cut, Event, Typed
from mushbot.net.frames import VERSION, FrameReader
from mushbot.net.signing import STAMP_BYTES, Seal

# Half a buffer, which leaves room for a list of readers and for ANSI codes.
MAX_TEXT_BYTES = 3400

_SPEECH_COMMAND = re.compile(r'[:;"]|\\\\|\S*\s?')

# The installer leaves the relay's objid on the bot. The pass proves a call to be the bot's:
# some functions hand on their own caller, and the bot calls any description that it looks at.
_CALLER = (
    "[if(streq(owner(v(MUSHBOT_RELAY)),#1),"
    "u([v(MUSHBOT_RELAY)]/API.CALL,v(MUSHBOT_PASS),%0,%1,%2,%3,%4,%5,%6,%7,%8))]"
)
_CALL = re.compile(r"(?<=\[u\(MUSHBOT_CALL,)[^)]*")

_CALLS = {
    Reach.ROOM: "ROOM,{room},{text}",
    Reach.PLAYER: "TELL,{ids},{text}",
    Reach.ROOM_LISTED: "LISTED,{room},{text},{ids}",
    Reach.ROOM_BUT: "OTHERS,{room},{text},{ids}",
    Reach.STAFF_LISTED: "STAFF_LISTED,{ids},{text}",
    Reach.STAFF_BUT: "STAFF_OTHERS,{ids},{text}",
}

_PASTE = "Log in as #1 and paste the output of: mushbot softcode"
_MENDS = {
    "relay": _PASTE,
    "charset": CHARSET_MEND,
    "halted": f"The relay is HALTed or NO_COMMAND, so typed commands do not work. {_PASTE}",
    "misplaced": f"The relay is not in the master room, so typed commands do not work. {_PASTE}",
    "altered": f"The relay's {{detail}} is missing or changed, so a flood could halt it. {_PASTE}",
    "hooks": f"Commands in poses do not work: {{detail}}. {_PASTE}"
    " and then do what its last lines say",
    "collision": "Another command answers one of the bot's: {detail}. Remove or rename it, "
    "or rename the bot's under [verbs] in the config and restart the bot",
}

_ADVICE = """\
1. As a wizard, make the bot's character if it has none: @pcreate <name>=<password>
   It needs no flags or powers.
2. Log in as #1 and paste these lines, with your client's own parsing switched off.
3. Read what the game prints last. It says if there is more to do.
Paste again after each upgrade of mushbot."""

_UNINSTALL_ADVICE = """\
1. Stop the bot.
2. Log in as #1 and paste these lines, with your client's own parsing switched off.
3. Read what the game prints last. It says if there is more to do."""

# No function tells whether a command is hooked, so the listing is caught in an attribute.
_SURVEY = (
    "&MUSHBOT_HOOKS me;@pipe/on/quiet MUSHBOT_HOOKS;"
    "@dolist/inline pose say @emit P S E={@hook/list %d0};@pipe/off/quiet"
)


class RelayReader:
    def __init__(self, key: str) -> None:
        self._frames = FrameReader(key, with_letters)

    def read(self, line: str) -> list[Event]:
        return [_with_letters(event) for event in self._frames.read(unquote(line))]


class Relay(Server):
    advice, uninstall_advice = _ADVICE, _UNINSTALL_ADVICE
    mends: Mapping[str, str] = _MENDS
    encoding = "utf-8"

    def softcode(self, bot_name: str, verbs: Sequence[str], secret: str = "") -> list[str]:
        return paste(
            __package__,
            "relay.mush",
            # A name has no markup, and would not match with any.
            BOT=re.sub(r"[^\w `$.'-]", lambda found: "\\" + found[0], bot_name),
            SHOWN_BOT=escape(bot_name),
            SURVEY=_SURVEY,
            SECRET=secret,
            VERBS="|".join(verbs),
        )

    def checksums(self, secret: str) -> dict[str, str]:
        return checksums_of(self, secret)

    def signed(self, batch: str, seal: Seal) -> str:
        def stamped(call: re.Match[str]) -> str:
            # As one argument, since a function is given at most ten.
            return f"SIGNED,{seal.stamp(evaluated(call[0])).replace(',', ':')},{call[0]}"

        return _CALL.sub(stamped, batch)

    def uninstaller(self) -> list[str]:
        return paste(__package__, "uninstall.mush")

    def arrive(self, key: str) -> list[str]:
        # Room mode may have left these.
        listening = ["@set me=!bounce", "@infilter me", "&SPEECH_PREFIX me", "&SPEECH_SUFFIX me"]
        return [*_prepare(), at_once(listening)]

    def hello(self, key: str, verbs: Sequence[str] = (), signature: str = "") -> str:
        return _ask(key, f"HELLO,{key},{VERSION},{'|'.join(verbs)},{signature}")

    def checkup(self, key: str, verbs: Sequence[str]) -> list[str]:
        return [*_prepare(), _ask(key, f"CHECKUP,{key},{' '.join(verbs)}")]

    def reader(self, key: str) -> RelayReader:
        return RelayReader(key)

    def request(self, typed: Typed) -> Request | Cut:
        if stored_size(typed.text) > MAX_INPUT_BYTES:
            return typed.as_cut()
        return typed.as_request(in_short_form(typed, _SPEECH_COMMAND))

    def encode(self, message: Message) -> list[str]:
        room = " ".join(map(objid, message.room.split()))
        texts = texts_of(message, MAX_TEXT_BYTES)
        return [
            _hidden_call(
                _CALLS[to.reach].format(room=room, ids=" ".join(map(objid, to.ids)), text=text)
            )
            for to in audiences(message)
            for text in texts
        ]

    def encode_as(self, message: Message, speaker: str) -> list[str]:
        return self.encode(copy_with(message, room=f"{message.room} {speaker.split(':')[0]}"))

    def read_attributes(self, who: str, token: str) -> str:
        return _hidden_call(f"READ,{objid(who)},{token},{who}")

    def write_standing(self, standing: Standing) -> str:
        return _hidden_call(f"WRITE,{objid(standing.who)},{','.join(plain_texts(standing))}")

    def tell_code(self, notice: Notice) -> str:
        return _hidden_call(f"GAME,{','.join(fields_of(notice, escape))}")

    def settle(self, number: int, waiting: Sequence[str]) -> str:
        return _hidden_call(f"SETTLE,{number},{' '.join(waiting)}")

    def batch(self, calls: deque[str], serial: int) -> str:
        done = f"think {_call(f'DONE,{serial}')}"
        taken = take_fitting(calls, MAX_BATCH_BYTES, STAMP_BYTES)
        return at_once([*taken, "&MUSHBOT_OUT me", done])


def _prepare() -> list[str]:
    """The pass is read afresh at each call, so a second login may change it."""
    return [f"&MUSHBOT_PASS me={secrets.token_hex(16)}", f"&MUSHBOT_CALL me={_CALLER}"]


def _call(arguments: str) -> str:
    return f"[u(MUSHBOT_CALL,{arguments})]"


def _hidden_call(arguments: str) -> str:
    """Two commands, so that the one that makes the call does not hold it.

    A listener's lock is evaluated as it hears, and can read the running command, in which others'
    messages would be. It can also use up that command's functions, so each call has its own.
    """
    return f"&MUSHBOT_OUT me=[lit({_call(arguments)})];think u(MUSHBOT_OUT)"


def _ask(key: str, arguments: str) -> str:
    """Any answer but a frame, or the promise of one, becomes a frame with no version."""
    is_answer = f"cor(strmatch(%q0,{key}|*),streq(%q0,Checking.))"
    return f"think [setq(0,{_call(arguments)})][if({is_answer},%q0,{key}||{key})]"


def _with_letters(event: Event) -> Event:
    if not isinstance(event, Attributes):
        return event
    values = {name: with_letters(value) for name, value in event.reading.attributes.items()}
    return evolve(event, reading=evolve(event.reading, attributes=values))


DIALECT = Relay()
