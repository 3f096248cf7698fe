"""Evennia 5 with no relay: a plain player who reads the poses in one room.

Two options of its own connection let the bot see where each message begins, which is where the
game puts the speaker's name. RAW leaves the line break ``|/`` as typed, and the encoding
unicode_escape spells out any real one, so that each message is exactly one line.
"""

import re
from collections import deque
from collections.abc import Mapping, Sequence

from mushbot.app.messages import Message
from mushbot.engine.state.people import Person
from mushbot.net.dialects.evennia.server import Server
from mushbot.net.dialects.evennia.text import MAX_INPUT_BYTES, as_shown, literal, posed, told
from mushbot.net.dialects.output import Reach, audiences, paragraphs
from mushbot.net.events import Done, Event, Hello, Typed
from mushbot.render.text import Span

ROOM = "room"
MOST_PRESENT = 250
# A batch is several commands, and a stock game drops any past 80 in a second.
CALLS_A_BATCH = 3
PACE = Hello(burst=8, rate=8.0)

# It shows as nothing, and begins all that the bot says.
_OWN_MARK = "|n|h|n"
_MOST_TEXT_BYTES = MAX_INPUT_BYTES - 200

_NAME = r"\w[\w.@+-]{0,79}"
_ID = re.compile(rf"name:({_NAME})")
_MESSAGE = re.compile(rf"({_NAME})(?: |(?=[',:]))(.*)", re.DOTALL)
_SAY = re.compile(r'says, "(.*)"', re.DOTALL)
_WHISPER = re.compile(r'whispers: "\|n(\+.*)\|n"', re.DOTALL)
_LEAVING = re.compile(r"has left the game.*|is leaving .*, heading for .*")
_ARRIVING = re.compile(r"has entered the game\.|arrives to .*")
_LOOK = re.compile(r"\|c.*\n\|wCharacters:\|n ([^\n]*)", re.DOTALL)
_DONE = re.compile(r"\|rNo option named '\|wMUSHBOT DONE ([0-9]{1,18})\|r'\.")


class RoomReader:
    def __init__(self, key: str) -> None:
        self._key = key.upper()
        self._present: dict[str, Person] = {}
        self._looked: list[str] | None = None

    def read(self, line: str) -> list[Event]:
        if done := _DONE.fullmatch(line):
            return [Done(int(done[1]))]
        if f"LOOK {self._key}" in line:
            self._looked = []
        if f"HELLO {self._key}" in line:
            return [self._take_roll_call()]
        message = line.encode("ascii", "replace").decode("unicode_escape", "replace")
        message = message.encode(errors="replace").decode()  # no half characters
        if self._looked is not None and (look := _LOOK.match(message)):
            self._looked = re.split(r", and |, | and ", as_shown(look[1]))
        said = _MESSAGE.fullmatch(message)
        if not said or _OWN_MARK in message:
            return []
        return self._heard(_person(said[1]), said[2])

    def _take_roll_call(self) -> Hello:
        names = filter(None, (re.match(_NAME, name) for name in self._looked or ()))
        self._present, self._looked = {}, None
        for name in names:
            self._notice(_person(name[0]))
        return PACE

    def _heard(self, sender: Person, text: str) -> list[Event]:
        if _LEAVING.fullmatch(text):
            self._present.pop(sender.id, None)
        elif _ARRIVING.fullmatch(text):
            self._notice(sender)
        elif "+" in text:
            self._notice(sender)
            kind = "pose"
            if quoted := _SAY.fullmatch(text):
                kind, text = "say", quoted[1]
            elif quoted := _WHISPER.fullmatch(text):
                kind, text = "command", quoted[1]
            present = tuple({**self._present, sender.id: sender}.values())
            return [Typed(kind, sender, ROOM, present, text)]
        return []

    def _notice(self, person: Person) -> None:
        if len(self._present) < MOST_PRESENT:
            self._present[person.id] = person


class Room(Server):
    mends: Mapping[str, str] = {
        "relay": "Room mode needs Evennia's own option, look, pose, whisper and page commands",
        "charset": "Letters are lost on the way. Ask the game's staff to put utf-8 first in "
        "its ENCODINGS setting",
    }

    def arrive(self, key: str) -> list[str]:
        return ["option RAW=on", "option SCREENREADER=off", "option ENCODING=unicode_escape"]

    def hello(self, key: str, verbs: Sequence[str] = ()) -> str:
        return "\r\n".join([_receipt(f"look {key}"), "look", _receipt(f"hello {key}")])

    def checkup(self, key: str, verbs: Sequence[str]) -> list[str]:
        return [_receipt(f"hello {key}")]

    def echo(self, text: str) -> str:
        return f"whisper me={_OWN_MARK}{literal(Span(text))}|n"

    def reader(self, key: str) -> RoomReader:
        return RoomReader(key)

    def encode(self, message: Message) -> list[str]:
        calls = []
        for audience in audiences(message):
            names = [name[1] for id in audience.ids if (name := _ID.fullmatch(id))]
            if audience.reach in (Reach.ROOM, Reach.ROOM_BUT):
                openings, written = ["pose: "], posed
            elif audience.reach is Reach.ROOM_LISTED:
                openings, written = [f"whisper {name}=" for name in names], told
            elif audience.reach is Reach.PLAYER:
                # A whisper would go to anyone whose name begins so, if the player has left.
                openings, written = [f"page {name}=" for name in names], told
            else:
                continue
            for text in paragraphs(message.lines, written, _MOST_TEXT_BYTES, "|/"):
                # Below the name, the columns of a table still line up.
                start = _OWN_MARK + ("|/" if len(message.lines) > 1 else "")
                calls += [f"{opening}{start}{text}|n" for opening in openings]
        return calls

    def batch(self, calls: deque[str], serial: int) -> str:
        taken = [calls.popleft() for _ in range(min(CALLS_A_BATCH, len(calls)))]
        return "\r\n".join([*taken, _receipt(f"done {serial}")])


def _person(name: str) -> Person:
    return Person(f"name:{name.lower()}", name)


def _receipt(what: str) -> str:
    """The game answers that it has no such option, which shows how far it has got."""
    return f"option mushbot {what}=?"


DIALECT = Room()
