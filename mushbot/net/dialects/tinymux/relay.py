"""TinyMUX 2.12, through the relay in relay.mush."""

import re
from collections import deque
from collections.abc import Mapping, Sequence

from mushbot.app.messages import Message, Request
from mushbot.app.standings import Standing
from mushbot.net.dialect import SILENCE_SECONDS
from mushbot.net.dialects.softcode import (
    Reach,
    audiences,
    paragraphs,
    paste,
    plain_texts,
    printable,
)
from mushbot.net.events import Cut, Typed
from mushbot.net.frames import VERSION, FrameReader
from mushbot.render.text import Span, Style

# The server cuts input at 7991 bytes, or up to three short of that to spare a character.
MAX_INPUT_BYTES = 7987
# Half a buffer, since colour grows when the server turns it into ANSI codes.
MAX_TEXT_BYTES = 3800
# Older games allow a command only 2500 functions. A call runs some, and more for each id in it.
MAX_FUNCTIONS = 2000
_FUNCTIONS_A_CALL = 12
_FUNCTIONS_AN_ID = 8

_COLOURS = {Style.TAG: "%xc", Style.STRONG: "%xh", Style.GOOD: "%xh%xg", Style.BAD: "%xh%xr"}
_ID = re.compile(r"#[0-9]+:-?[0-9]")
_SPECIAL = re.compile(r"[\\%\[\]{}(),;]")
_FRAGILE_SPACE = re.compile(r"(?<![^ ]) | (?![^ ])")
_SPEECH_COMMAND = re.compile(r'[:;"]|\\\\?|\S*\s?')

# The installer leaves the relay's number on the bot. Should that number ever pass to a
# player's object, the owner gives it away.
_FIND_RELAY = "[setq(0,if(strmatch(owner(v(MUSHBOT_RELAY)),#1),v(MUSHBOT_RELAY),#-1))]"

_CALLS = {
    Reach.ROOM: "API.ROOM,{room},{text}",
    Reach.PLAYER: "API.TELL,{ids},{text}",
    Reach.ROOM_LISTED: "API.SOME,{ids},{text},1,{room}",
    Reach.ROOM_BUT: "API.SOME,{ids},{text},0,{room}",
    Reach.STAFF_LISTED: "API.STAFF,{ids},{text},1",
    Reach.STAFF_BUT: "API.STAFF,{ids},{text},0",
}

_ADVICE = """\
1. As a wizard, make the bot's character if it has none: @pcreate <name>=<password>
   It needs no flags or powers.
2. Log in as #1 and paste these lines, with your client's own parsing switched off.
3. Add the lines that the game then prints to its .conf file, or commands in poses will
   stop working at its next restart.
Paste again after each upgrade of mushbot."""


class TinyMux:
    title = "MUX"
    logout = "QUIT"
    charset_seconds = 2.0
    mends: Mapping[str, str] = {"relay": "Log in as #1 and paste the output of: mushbot softcode"}

    def softcode(self, bot_name: str, verbs: Sequence[str]) -> list[str]:
        values = {
            "BOT": escape(bot_name),
            "RELAY": "[v(MUSHBOT_SETUP)]",
            "SILENCE": str(SILENCE_SECONDS),
            "VERBS": "|".join(map(re.escape, verbs)),
            "VERSION": VERSION,
        }
        return paste(__package__, "relay.mush", values)

    def advice(self) -> str:
        return _ADVICE

    def login(self, name: str, password: str, nonce: str) -> list[str]:
        # Games that allow no spaces in names take the quotes as part of the name.
        quoted = f'"{name}"' if " " in name else name
        # These flags would put a tag before each frame, or pass it on to other listeners.
        unset = "[set(me,!nospoof)][set(me,!audible)][set(me,unicode)]"
        return [f"connect {quoted} {password}", f"think {unset}{nonce}", "INFO"]

    def is_logged_in(self, line: str, nonce: str) -> bool:
        return line == nonce

    def may_be_refusal(self, line: str) -> bool:
        return line == "### End INFO"

    def arrive(self, key: str) -> list[str]:
        return []

    def echo(self, text: str) -> str:
        return f"think {escape(text)}"

    def reader(self, key: str) -> FrameReader:
        return FrameReader(key)

    def hello(self, key: str, verbs: Sequence[str] = ()) -> str:
        call = f"[u(%q0/API.HELLO,{key},{VERSION},{'|'.join(verbs)})]"
        return f"think {_FIND_RELAY}{key}|{call}|{key}"

    def request(self, typed: Typed) -> Request | Cut:
        if len(typed.text.encode()) > MAX_INPUT_BYTES:
            return Cut(typed.sender, typed.room)
        text = typed.text
        if typed.kind != "command":
            mark = '"' if typed.kind == "say" else ":"
            text = mark + _SPEECH_COMMAND.sub("", text, count=1)
        return Request(typed.sender, typed.room, typed.present, text)

    def encode(self, message: Message) -> list[str]:
        # The server does not show an empty text.
        texts = [text or "%b" for text in paragraphs(message.lines, _coloured, MAX_TEXT_BYTES)]
        calls = (
            _CALLS[audience.reach].format(room=message.room, ids=" ".join(audience.ids), text=text)
            for audience in audiences(message)
            for text in texts
        )
        return [f"[u(%q0/{call})]" for call in calls]

    def read_attributes(self, who: str, token: str) -> str:
        return f"[u(%q0/API.READ,{who},{token})]"

    def write_standing(self, standing: Standing) -> str:
        texts = plain_texts(standing)
        dbref = standing.who.partition(":")[0]
        return f"[u(%q0/API.WRITE,{dbref},{standing.who},{','.join(texts)})]"

    def batch(self, calls: deque[str], serial: int) -> str:
        parts, receipt = [f"think {_FIND_RELAY}"], f"[u(%q0/API.DONE,{serial})]"
        room, functions = MAX_INPUT_BYTES - len(parts[0]) - len(receipt), 0
        while calls and (size := len(calls[0].encode())) <= room:
            functions += _FUNCTIONS_A_CALL + _FUNCTIONS_AN_ID * len(_ID.findall(calls[0]))
            if functions > MAX_FUNCTIONS and parts[1:]:
                break
            parts.append(calls.popleft())
            room -= size
        return "".join(parts) + receipt


def escape(text: str) -> str:
    """Softcode that gives this text after exactly one evaluation."""
    return _FRAGILE_SPACE.sub("%b", _SPECIAL.sub(r"\\\g<0>", printable(text)))


def _coloured(span: Span) -> str:
    colour = _COLOURS.get(span.style)
    return f"{colour}{escape(span.text)}%xn" if colour else escape(span.text)


DIALECT = TinyMux()
