"""What the bot's character does in either mode."""

from collections import deque
from collections.abc import Iterable

from mushbot.net.dialects.rhostmush.markup import escape

# The server cuts input at 16366 bytes, or up to 14 short of that to spare a letter.
MAX_INPUT_BYTES = 16352
# This leaves room for the commands round the calls.
_MAX_BATCH_BYTES = 16000

CHARSET_MEND = "Letters beyond ASCII are lost. As a wizard: @toggle *<the bot's name>=utf8"


class Character:
    title = "RhostMUSH"
    logout = "QUIT"
    # The server takes UTF-8 from anyone, and sends it by a toggle and not by negotiation.
    charset_seconds = 0.0

    def login(self, name: str, password: str, nonce: str) -> list[str]:
        # Games that allow no spaces in names take the quotes as part of the name.
        quoted = f'"{name}"' if " " in name else name
        # These flags would put a tag before what the bot hears, or pass it on.
        flags = "@set me=!nospoof !audible !halt"
        return [f"connect {quoted} {password}", flags, "@toggle me=utf8", f"think {nonce}", "INFO"]

    def is_logged_in(self, line: str, nonce: str) -> bool:
        return line == nonce

    def may_be_refusal(self, line: str) -> bool:
        return line == "### End INFO"

    def echo(self, text: str) -> str:
        return f"think {escape(text)}"


def at_once(commands: Iterable[str]) -> str:
    """One command that runs these in order, with no queue and no cost."""
    return f"@skip 0={{{';'.join(commands)}}}"


def take_fitting(calls: deque[str]) -> list[str]:
    taken, room = [], _MAX_BATCH_BYTES
    while calls and (room := room - len(calls[0]) - 1) >= 0:
        taken.append(calls.popleft())
    return taken


def objid(id_: str) -> str:
    """An object with no creation stamp has 0 in its id, but only a dbref in the game."""
    return id_.removesuffix(":0")
