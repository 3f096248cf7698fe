"""What both modes say to Evennia 5."""

from mushbot.app.messages import Request
from mushbot.net.dialects.evennia.text import as_shown
from mushbot.net.events import Cut, Typed


class Server:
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
        is_command = typed.kind == "command"
        return typed.as_request(typed.text if is_command else typed.mark + as_shown(typed.text))
