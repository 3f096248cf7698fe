"""TinyMUX 2.12, through the relay in relay.mush."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from mushbot.app.messages import Message, Notice
from mushbot.app.standings import Standing
from mushbot.engine.values import copy_with
from mushbot.net.dialects.notices import fields_of
from mushbot.net.dialects.output import Reach, plain_texts
from mushbot.net.dialects.packing import AS_FUNCTIONS
from mushbot.net.dialects.softcode import checksums_of, escape, evaluated, paste
from mushbot.net.dialects.tinymux import bundles
from mushbot.net.dialects.tinymux.server import (
    CHARSET_MEND,
    MAX_FUNCTIONS,
    Server,
    functions_of,
    take,
)
from mushbot.net.dialects.tinymux.text import MAX_INPUT_BYTES
from mushbot.net.frames import VERSION, FrameReader
from mushbot.net.signing import STAMP_BYTES, Seal

# The installer leaves the relay's number on the bot. Should that number ever pass to a
# player's object, the owner gives it away.
_FIND_RELAY = "[setq(0,if(strmatch(owner(v(MUSHBOT_RELAY)),#1),v(MUSHBOT_RELAY),#-1))]"
_HEAD, _SIGNED = f"think {_FIND_RELAY}", "[u(%q0/API.SIGNED,"
_CALL = re.compile(r"\[u\(%q0/API\.((?:[^\\)]++|\\.)*+)\)\]")
_SETTLED_AND_DONE = re.compile(
    r"\[u\(%q0/API\.RUN,SETTLE,([^)]*)\)\]\[u\(%q0/API\.RUN,DONE,([0-9]+)\)\]"
)

_ADVICE = """\
1. As a wizard, make the bot's character if it has none: @pcreate <name>=<password>
   It needs no flags or powers.
2. Log in as #1 and paste these lines, with your client's own parsing switched off.
3. Add the lines that the game then prints to its .conf file, or commands in poses will
   stop working at its next restart.
Paste again after each upgrade of mushbot."""

_UNINSTALL_ADVICE = """\
1. Stop the bot, and take the hook_ lines that you added out of the game's .conf file.
2. Log in as #1 and paste these lines, with your client's own parsing switched off."""

_PASTE = "Log in as #1 and paste the output of: mushbot softcode"
_MENDS = {
    "relay": _PASTE,
    "charset": CHARSET_MEND,
    "halted": "The relay is halted, so typed commands get Huh? Log in as #1 and type:"
    " @set {detail}=!halted",
    "no_command": "The relay is set NO_COMMAND, so typed commands get Huh? Log in as #1 and type:"
    " @set {detail}=!no_command",
    "misplaced": "The relay is not in the master room, so typed commands get Huh? Log in as #1"
    " and type: @tel {detail}",
    "altered": f"The relay's {{detail}} is missing or changed. {_PASTE}",
    "hooks": f"The game's hooks do not pass each pose to the relay exactly once. {_PASTE}"
    " and then add the lines that the game prints to its .conf file",
    "collision": "Something else answers {detail}. Remove it, or give the"
    " bot's command another name under [verbs] in the config and restart the bot",
}


def _call(*arguments: str) -> str:
    return f"[u(%q0/API.RUN,{','.join(arguments)})]"


class Relay(Server):
    advice, uninstall_advice = _ADVICE, _UNINSTALL_ADVICE
    mends: Mapping[str, str] = _MENDS
    encoding = "utf-8"
    calls: Mapping[Reach, str] = {
        Reach.ROOM: _call("ROOM", "{room}", "{text}"),
        Reach.PLAYER: _call("TELL", "{ids}", "{text}"),
        Reach.ROOM_LISTED: _call("SOME", "{ids}", "{text}", "1", "{room}"),
        Reach.ROOM_BUT: _call("SOME", "{ids}", "{text}", "0", "{room}"),
        Reach.STAFF_LISTED: _call("STAFF", "{ids}", "{text}", "1"),
        Reach.STAFF_BUT: _call("STAFF", "{ids}", "{text}", "0"),
    }

    def softcode(self, bot_name: str, verbs: Sequence[str], secret: str = "") -> list[str]:
        values = {"BOT": escape(bot_name), "VERBS": "|".join(verbs), "SECRET": secret}
        return paste(__package__, "relay.mush", AS_FUNCTIONS, **values)

    def checksums(self, secret: str) -> dict[str, str]:
        return checksums_of(self, secret)

    def uninstaller(self) -> list[str]:
        return paste(__package__, "uninstall.mush")

    def arrive(self, key: str) -> list[str]:
        return []

    def reader(self, key: str) -> FrameReader:
        return FrameReader(key)

    def hello(self, key: str, verbs: Sequence[str] = (), signature: str = "") -> str:
        return _ask("API.HELLO", key, verbs, signature)

    def checkup(self, key: str, verbs: Sequence[str]) -> list[str]:
        return [_ask("API.CHECKUP", key, verbs)]

    def encode_as(self, message: Message, speaker: str) -> list[str]:
        return self.encode(
            copy_with(message, room=f"{message.room} {speaker.split(':')[0]}".strip())
        )

    def read_attributes(self, who: str, token: str) -> str:
        return f"[u(%q0/API.READ,{who},{token})]"

    def write_standing(self, standing: Standing) -> str:
        return _call("WRITE", standing.who, *plain_texts(standing))

    def tell_code(self, notice: Notice) -> str:
        return _call("GAME", *fields_of(notice, escape))

    def settle(self, number: int, waiting: Sequence[str]) -> str:
        return _call("SETTLE", str(number), " ".join(waiting))

    def batch(self, calls: deque[str], serial: int) -> str:
        return _batch(partial(take, calls, beside=STAMP_BYTES), serial)

    def bundled_batch(self, calls: deque[str], serial: int) -> str:
        """A call that uses all of a command's functions goes alone."""
        if functions_of(calls[0]) > MAX_FUNCTIONS:
            return self.batch(calls, serial)
        return _batch(partial(bundles.take_bundled, calls), serial)

    def signed(self, batch: str, seal: Seal) -> str:
        def stamped(call: re.Match[str]) -> str:
            fields = evaluated(call[1])
            count = int(fields[1]) if fields[0] == bundles.NAME else 1
            return f"{_SIGNED}{seal.stamp(fields, count)},{call[1]})]"

        merged = _SETTLED_AND_DONE.sub(lambda calls: _call("DONE", calls[2], calls[1]), batch)
        return _CALL.sub(stamped, merged)

    def parted(self, signed: str) -> tuple[str, str]:
        output, start, done = signed.rpartition(_SIGNED)
        return output, _HEAD + start + done


def _batch(fitting: Callable[[int], Iterable[str]], serial: int) -> str:
    """``fitting`` gives the calls that fit in so many bytes."""
    tail = _call("DONE", str(serial))
    return _HEAD + "".join(fitting(MAX_INPUT_BYTES - len(_HEAD + tail) - STAMP_BYTES)) + tail


def _ask(api: str, key: str, verbs: Sequence[str], signature: str = "") -> str:
    """The relay answers later by itself. Any other result, or none, is framed here."""
    call = f"[setq(1,u(%q0/{api},{key},{VERSION},{'|'.join(verbs)},{signature}))]"
    return f"{_HEAD}{call}[if(comp(%q1,later),{key}|%q1|{key})]"


DIALECT = Relay()
