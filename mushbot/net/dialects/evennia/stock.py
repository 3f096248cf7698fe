"""What any stock Evennia does, with a relay or without."""

import re

from mushbot.app.messages import Request
from mushbot.net.events import Cut, Typed

# Evennia drops a line of more bytes than this, its line feed included.
MAX_INPUT_BYTES = 6000

_MARKUP = re.compile(
    r"\|([|/_>-]|[nuUiIsShH*^]|[\[!]?[rgybmcwxRGYBMCWX]|\[?(?:[0-5]{3}|=[a-z]|#[0-9a-fA-F]{6}))"
)
_SHOWN = {"|": "|", "/": "\n", "_": " ", ">": " ", "-": " "}


class Stock:
    title = "Evennia"
    logout = "quit"
    # It offers no charset, but loses what is sent while a connection waits its turn to be let in.
    charset_seconds = 2.0

    def login(self, name: str, password: str, nonce: str) -> list[str]:
        # "option" answers only after a login, and "info" only before one.
        return [f'connect "{name}" {password}', f"option CLIENTNAME={nonce}", "info"]

    def is_logged_in(self, line: str, nonce: str) -> bool:
        return line.startswith("Option ") and nonce in line

    def may_be_refusal(self, line: str) -> bool:
        return line == "## END INFO"

    def request(self, typed: Typed) -> Request | Cut:
        text = typed.text
        if typed.kind != "command":
            text = ('"' if typed.kind == "say" else ":") + as_shown(text)
        return Request(typed.sender, typed.room, typed.present, text)


def as_shown(text: str) -> str:
    """Without Evennia's colour codes, and with its line breaks and spaces made real."""
    return _MARKUP.sub(lambda code: _SHOWN.get(code[1], ""), text)
