"""TinyMUX 2.12, through the relay in tinymux.mush."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

from mushbot.app.messages import MOST_SINGLED_OUT, Among, Message, Request
from mushbot.app.standings import Standing
from mushbot.engine.people import STAFF, Person
from mushbot.net.dialect import SILENCE_SECONDS
from mushbot.net.events import Cut, Typed
from mushbot.net.frames import VERSION
from mushbot.render.text import Line, Span, Style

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
_NOT_PLAIN = re.compile(r"[^A-Za-z0-9 :|.-]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_FRAGILE_SPACE = re.compile(r"(?<![^ ]) | (?![^ ])")
_SPEECH_COMMAND = re.compile(r'[:;"]|\\\\?|\S*\s?')

# The installer leaves the relay's number on the bot. Should that number ever pass to a
# player's object, the owner gives it away.
_FIND_RELAY = "[setq(0,if(strmatch(owner(v(MUSHBOT_RELAY)),#1),v(MUSHBOT_RELAY),#-1))]"

_ADVICE = """\
1. As a wizard, make the bot's character if it has none: @pcreate <name>=<password>
   It needs no flags or powers.
2. Log in as #1 and paste these lines, with your client's own parsing switched off.
3. Add the lines that the game then prints to its .conf file, or commands in poses will
   stop working at its next restart.
Paste again after each upgrade of mushbot."""


class TinyMux:
    login_end = "### End INFO"
    logout = "QUIT"

    def softcode(self, bot_name: str, verbs: Sequence[str]) -> list[str]:
        source = files(__package__).joinpath("tinymux.mush").read_text(encoding="utf-8")
        values = {
            "BOT": escape(bot_name),
            "RELAY": "[v(MUSHBOT_SETUP)]",
            "SILENCE": str(SILENCE_SECONDS),
            "VERBS": "|".join(map(re.escape, verbs)),
            "VERSION": VERSION,
        }
        return [
            re.sub(r"\{\{([A-Z]+)\}\}", lambda name: values[name[1]], line)
            for line in re.sub(r"\n +", "", source).splitlines()
            if line and not line.startswith("@@")
        ]

    def advice(self) -> str:
        return _ADVICE

    def login(self, name: str, password: str, nonce: str) -> list[str]:
        # Games that allow no spaces in names take the quotes as part of the name.
        quoted = f'"{name}"' if " " in name else name
        # These flags would put a tag before each frame, or pass it on to other listeners.
        unset = "[set(me,!nospoof)][set(me,!audible)][set(me,unicode)]"
        return [f"connect {quoted} {password}", f"think {unset}{nonce}", "INFO"]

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
        texts = list(_paragraphs(row for line in message.lines for row in _rows(line)))
        return [f"[u(%q0/{head},{text}{tail})]" for head, tail in _calls(message) for text in texts]

    def read_attributes(self, who: str, token: str) -> str:
        return f"[u(%q0/API.READ,{who},{token})]"

    def write_standing(self, standing: Standing) -> str:
        texts = (_NOT_PLAIN.sub("", t) for t in (standing.health, standing.pools, standing.status))
        dbref = standing.who.partition(":")[0]
        return f"[u(%q0/API.WRITE,{dbref},{standing.who},{','.join(texts)})]"

    def batch(self, calls: deque[str]) -> str:
        parts = [f"think {_FIND_RELAY}"]
        room, functions = MAX_INPUT_BYTES - len(parts[0]), 0
        while calls and (size := len(calls[0].encode())) <= room:
            functions += _FUNCTIONS_A_CALL + _FUNCTIONS_AN_ID * len(_ID.findall(calls[0]))
            if functions > MAX_FUNCTIONS and parts[1:]:
                break
            parts.append(calls.popleft())
            room -= size
        return "".join(parts)


def escape(text: str) -> str:
    """Softcode that gives this text after exactly one evaluation."""
    # The server drops combining accents, but keeps the letters that they compose.
    text = _CONTROL.sub(" ", unicodedata.normalize("NFC", text))
    return _FRAGILE_SPACE.sub("%b", _SPECIAL.sub(r"\\\g<0>", text))


def _calls(message: Message) -> list[tuple[str, str]]:
    """What stands before and after the text in each. Staff who are named are told only once."""
    to, left_out = message.to or (), message.without
    if message.among is Among.STAFF:
        return [(f"API.STAFF,{_ids(to)}", ",1")]
    if message.among is Among.ROOM:
        return [(f"API.SOME,{_ids(to)}", f",1,{message.room}")]
    if message.to is None and left_out:
        return [(f"API.SOME,{_ids(left_out)}", f",0,{message.room}")]
    if message.to is None:
        return [(f"API.ROOM,{message.room}", "")]
    named = [person for person in to if person.id != STAFF.id]
    to_staff = [(f"API.STAFF,{_ids([*named, *left_out])}", ",0")] if len(named) < len(to) else []
    return [(f"API.TELL,{person.id}", "") for person in named] + to_staff


def _ids(people: Sequence[Person]) -> str:
    return " ".join(person.id for person in people[:MOST_SINGLED_OUT])


def _coloured(span: Span) -> str:
    colour = _COLOURS.get(span.style)
    return f"{colour}{escape(span.text)}%xn" if colour else escape(span.text)


def _rows(line: Line) -> Iterator[str]:
    """The line as softcode, broken only if it is too long to send."""
    row = ""
    for span in line:
        # Composing can turn one character into three, of four bytes each.
        step = MAX_TEXT_BYTES // 13
        for start in range(0, len(span.text), step):
            piece = _coloured(Span(span.text[start : start + step], span.style))
            if len((row + piece).encode()) > MAX_TEXT_BYTES:
                yield row
                row = ""
            row += piece
    yield row


def _paragraphs(rows: Iterable[str]) -> Iterator[str]:
    """Join rows into as few texts as will fit. The server does not show an empty text."""
    held: list[str] = []
    size = 0
    for row in rows:
        if held and size + len(row.encode()) > MAX_TEXT_BYTES:
            yield "%r".join(held) or "%b"
            held, size = [], 0
        held.append(row)
        size += len(row.encode()) + len("%r")
    if held:
        yield "%r".join(held) or "%b"
