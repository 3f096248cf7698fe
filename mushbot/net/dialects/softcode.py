"""What TinyMUX, PennMUSH and RhostMUSH have in common."""

import re
from functools import lru_cache
from importlib.resources import files
from itertools import repeat

from mushbot.net.dialect import SILENCE_SECONDS, RelayDialect
from mushbot.net.dialects.output import printable
from mushbot.net.dialects.packing import AS_COMMANDS, Packing, unpacked
from mushbot.net.events import Typed
from mushbot.net.frames import VERSION
from mushbot.net.game_code import ASK_SECONDS
from mushbot.net.signing import checksum
from mushbot.render.text import Style

# Mortals cannot read a game's command quota, as a hello gives it. This is a stock game's.
STOCK_QUOTA = "100|1"

X_COLOURS = {Style.TAG: "%xc", Style.STRONG: "%xh", Style.GOOD: "%xh%xg", Style.BAD: "%xh%xr"}

_FIXED = {
    # While a paste runs, this attribute of the paster's holds the relay's number.
    "RELAY": "[v(MUSHBOT_SETUP)]",
    "ASK_SECONDS": str(ASK_SECONDS),
    "SILENCE": str(SILENCE_SECONDS),
    "STOCK_QUOTA": STOCK_QUOTA,
}
_INCLUDE = re.compile(r"^\{\{(\.\./)?(\w+\.mush)\}\}$", re.MULTILINE)
_DEFINITION = re.compile(r"^&((?:FN|API|DO)\.\S+) ", re.MULTILINE)
_SETTING = re.compile(r"(?:&|@(?=startup|ufail|listen|amhear))(\S+) \[v\(MUSHBOT_SETUP\)\]=(.*)")
_MARKUP = re.compile(r"(\\.|%[brt]|(?:%x.)+|\[ansi\(\w+,|\)\]|,)")
_MAY_BE_MARKUP = re.compile(r"[\\%\[\]]")
_SPECIAL = str.maketrans({mark: f"\\{mark}" for mark in "\\%[]{}(),;#"})
_FRAGILE_SPACE = re.compile(r"(?<![^ ]) | (?![^ ])")


class SoftcodeServer:
    logout = "QUIT"

    settling_in: tuple[str, ...]
    """The commands that follow a login. One of them shows the {nonce}."""

    def login(self, name: str, password: str, nonce: str) -> list[str]:
        # Games that allow no spaces in names take the quotes as part of the name.
        quoted = f'"{name}"' if " " in name else name
        settling_in = (command.format(nonce=nonce) for command in self.settling_in)
        # "think" answers only after a login, and INFO either way.
        return [f"connect {quoted} {password}", *settling_in, "INFO"]

    def is_logged_in(self, line: str, nonce: str) -> bool:
        return line == nonce

    def may_be_refusal(self, line: str) -> bool:
        return line == "### End INFO"


def paste(package: str, file: str, packing: Packing = AS_COMMANDS, /, **values: str) -> list[str]:
    """A .mush file as commands: no comments, each indented line joined to the one before.

    {{other.mush}} or {{../shared.mush}} stands for that file, {{DEFINED}} for the names of all its
    code, {{DEFINED_ODD}} and {{DEFINED_EVEN}} for half each, and any other {{NAME}} for a value.
    """

    def read(name: str, folder: str = package) -> str:
        return files(folder).joinpath(name).read_text(encoding="utf-8")

    source = _INCLUDE.sub(
        lambda name: read(name[2], __package__ if name[1] else package), read(file)
    )
    names = _DEFINITION.findall(source)
    lists = {"DEFINED": names, "DEFINED_ODD": names[::2], "DEFINED_EVEN": names[1::2]}
    known = {**_FIXED, "VERSION": VERSION, **{key: " ".join(lists[key]) for key in lists}, **values}
    lines = [
        re.sub(r"\{\{([A-Z_]+)\}\}", lambda name: known[name[1]], line)
        for line in re.sub(r"\n +", "", source).splitlines()
        if line and not line.startswith("@@")
    ]
    return packing.pack(lines)


def checksums_of(relay: RelayDialect, secret: str) -> dict[str, str]:
    """For each attribute that a paste sets on the relay, but those that list the verbs."""
    settings = map(_SETTING.fullmatch, unpacked(relay.softcode("", ["<verbs>"], secret)))
    values = {found[1].upper(): found[2] for found in settings if found}
    return {name: checksum(name, value) for name, value in values.items() if "<verbs>" not in value}


def evaluated(arguments: str, newline: str = "\r\n") -> list[str]:
    """What a function is given for arguments that the bot has escaped, without their colours."""
    if not _MAY_BE_MARKUP.search(arguments):
        return arguments.split(",")
    parts = _MARKUP.split(arguments)
    parts[1::2] = map(_meaning, parts[1::2], repeat(newline))
    return "".join(parts).split("\0")


@lru_cache(maxsize=256)
def _meaning(mark: str, newline: str) -> str:
    meanings = {"%b": " ", "%r": newline, "%t": "\t", ",": "\0"}
    return mark[1] if mark[0] == "\\" else meanings.get(mark, "")


def escape(text: str) -> str:
    """Softcode that gives this text after exactly one evaluation."""
    return _FRAGILE_SPACE.sub("%b", printable(text).translate(_SPECIAL))


def at_once(commands: list[str]) -> str:
    """One command that runs these in order, with no queue and no cost. TinyMUX has none."""
    return f"@skip 0={{{';'.join(commands)}}}"


def in_short_form(typed: Typed, speech_command: re.Pattern[str]) -> str:
    """The line as typed, with : or " in place of whichever command made it speech."""
    if typed.kind == "command":
        return typed.text
    return typed.mark + speech_command.sub("", typed.text, count=1)


def as_if_typed(heard: Typed, says: str) -> str:
    """The line that makes the room hear this. ``says`` is the server's word before a quote."""
    name = heard.sender.name
    said = re.fullmatch(rf'{re.escape(name)} {says} "(.*)"', heard.text, re.DOTALL)
    return f'"{said[1]}' if said else ":" + heard.text.removeprefix(name).removeprefix(" ")
