"""What both modes say to TinyMUX 2.12, and make of what it says."""

import re
from collections import deque
from collections.abc import Iterator, Mapping

from mushbot.app.messages import Message, Request
from mushbot.net.dialects.softcode import Reach, audiences, paragraphs, printable
from mushbot.net.events import Cut, Typed
from mushbot.render.text import Span, Style

# The server cuts input at 7991 bytes, or up to three short of that to spare a character.
MAX_INPUT_BYTES = 7987
# Half a buffer, since colour grows when the server turns it into ANSI codes.
MAX_TEXT_BYTES = 3800
# Older games allow a command only 2500 functions. A call runs some, and more for each id in it.
MAX_FUNCTIONS = 2000
_FUNCTIONS_A_CALL = 12
_FUNCTIONS_AN_ID = 8

CHARSET_MEND = (
    "The game lost letters on their way. Take off any flag but UNICODE that sets the bot's"
    " character set, such as with: @set *<bot>=!ascii"
)

_COLOURS = {Style.TAG: "%xc", Style.STRONG: "%xh", Style.GOOD: "%xh%xg", Style.BAD: "%xh%xr"}
_ID = re.compile(r"#[0-9]+:-?[0-9]")
_SPECIAL = re.compile(r"[\\%\[\]{}(),;]")
_FRAGILE_SPACE = re.compile(r"(?<![^ ]) | (?![^ ])")
_SPEECH_COMMAND = re.compile(r'[:;"“]|\\\\?|\S*\s?')


class Server:
    title = "MUX"
    logout = "QUIT"
    charset_seconds = 2.0

    calls: Mapping[Reach, str]
    """Softcode that shows {text} to each kind of audience, given its {room} and {ids}."""

    def login(self, name: str, password: str, nonce: str) -> list[str]:
        # Games that allow no spaces in names take the quotes as part of the name.
        quoted = f'"{name}"' if " " in name else name
        # These flags would put a tag before each frame, or let others overhear or read the key.
        unset = "[set(me,!nospoof)][set(me,!audible)][set(me,!visual)][set(me,unicode)]"
        return [f"connect {quoted} {password}", f"think {unset}{nonce}", "INFO"]

    def is_logged_in(self, line: str, nonce: str) -> bool:
        return line == nonce

    def may_be_refusal(self, line: str) -> bool:
        return line == "### End INFO"

    def echo(self, text: str) -> str:
        return f"think {escape(text)}"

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
        return [
            self.calls[audience.reach].format(
                room=message.room, ids=" ".join(audience.ids), text=text
            )
            for audience in audiences(message)
            for text in texts
        ]


def escape(text: str) -> str:
    """Softcode that gives this text after exactly one evaluation."""
    return _FRAGILE_SPACE.sub("%b", _SPECIAL.sub(r"\\\g<0>", printable(text)))


def take(calls: deque[str], room: int) -> Iterator[str]:
    """As many calls from the front as fit in so many bytes, and in one command's functions."""
    functions = 0
    while calls and (size := len(calls[0].encode())) <= room:
        cost = _FUNCTIONS_A_CALL + _FUNCTIONS_AN_ID * len(_ID.findall(calls[0]))
        if functions and functions + cost > MAX_FUNCTIONS:
            return
        room, functions = room - size, functions + cost
        yield calls.popleft()


def _coloured(span: Span) -> str:
    colour = _COLOURS.get(span.style)
    return f"{colour}{escape(span.text)}%xn" if colour else escape(span.text)
