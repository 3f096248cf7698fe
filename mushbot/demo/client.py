"""A player's connection to a throwaway game, read line by line."""

from __future__ import annotations

import re
import secrets
import socket
import time
from collections import deque

HOST = "127.0.0.1"
PASSWORD = "demo-password"
PATIENCE = 30.0

_IAC, _DONT, _DO, _WONT, _WILL, _SB, _SE = 255, 254, 253, 252, 251, 250, 240
_CHARSET, _REQUEST, _ACCEPTED = 42, 1, 2
_TELNET = re.compile(rb"\xff(?:\xfa.*?\xff\xf0|[\xfb-\xfe].|[^\xfa-\xfe])", re.DOTALL)


class LoginError(RuntimeError):
    """The game refused a login."""


class Client:
    """A blocking telnet client that agrees to UTF-8 and refuses every other option.

    With ``utf8=False`` it refuses that too, and speaks Latin-1.
    """

    def __init__(self, port: int, *, utf8: bool = True) -> None:
        self.sock = socket.create_connection((HOST, port), timeout=5)
        self.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.encoding = "utf-8" if utf8 else "latin-1"
        self.dbref = ""  # known after login
        self._utf8 = utf8
        self._unparsed = b""
        self._text = b""
        self._lines: deque[str] = deque()

    def connect(self, name: str, password: str = PASSWORD) -> Client:
        """Log in to an existing character."""
        return self._login("connect", name, password)

    def create(self, name: str, password: str = PASSWORD) -> Client:
        """Make a character and log in to it."""
        return self._login("create", name, password)

    def send(self, *lines: str) -> None:
        """Send the lines in one write."""
        self.sock.settimeout(30)
        self.sock.sendall(
            "".join(f"{line}\r\n" for line in lines)
            .encode(self.encoding)
            .replace(b"\xff", b"\xff\xff")
        )

    def read_line(self, timeout: float = PATIENCE) -> str:
        """Return the next line; raise TimeoutError, or EOFError once the game hangs up."""
        deadline = time.monotonic() + timeout
        while not self._lines:
            remaining = deadline - time.monotonic()
            if remaining <= 0:
                raise TimeoutError("no line arrived")
            self.sock.settimeout(remaining)
            data = self.sock.recv(65536)
            if not data:
                raise EOFError("the game closed the connection")
            if hasattr(socket, "TCP_QUICKACK"):  # or the game holds its next line for 40 ms
                self.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            self._feed(data)
        return self._lines.popleft()

    def read_until(self, wanted: str | re.Pattern[str], timeout: float = PATIENCE) -> list[str]:
        """Return the lines up to and including the first with this substring or pattern."""
        pattern = re.compile(re.escape(wanted)) if isinstance(wanted, str) else wanted
        deadline = time.monotonic() + timeout
        seen: list[str] = []
        while not (seen and pattern.search(seen[-1])):
            try:
                seen.append(self.read_line(deadline - time.monotonic()))
            except (TimeoutError, EOFError) as error:
                raise type(error)(f"{error}; wanted {wanted!r}, saw {seen[-10:]!r}") from None
        return seen

    def drain(self, quiet: float = 0.1, limit: float = 10.0) -> list[str]:
        """Return the lines that arrive until ``quiet`` seconds pass without one."""
        deadline = time.monotonic() + limit
        seen: list[str] = []
        try:
            while time.monotonic() < deadline:
                seen.append(self.read_line(quiet))
        except (TimeoutError, EOFError):
            pass
        return seen

    def run(self, *commands: str, timeout: float = PATIENCE) -> list[str]:
        """Send commands and return all unread lines up to their end.

        The end marker costs one more command of the connection's quota. What the
        commands put on the game's queue ($-commands, @force) may arrive later.
        """
        marker = secrets.token_hex(8)
        self.send(*commands, f"think {marker}")
        return self.read_until(marker, timeout)[:-1]

    def eval(self, softcode: str) -> str:
        """Return the one-line value of a softcode expression, discarding unread lines."""
        marker = secrets.token_hex(8)
        self.send(f"think {marker}[{softcode}]")
        return self.read_until(marker)[-1].partition(marker)[2]

    def close(self) -> None:
        self.sock.close()

    def _login(self, verb: str, name: str, password: str) -> Client:
        for _ in range(2):  # option negotiation takes two round trips
            self.send("INFO")
            self.read_until("### End INFO")
        # "think" answers only once logged in. INFO answers either way, ending the wait.
        marker = secrets.token_hex(8)
        self.send(f'{verb} "{name}" {password}', f"think {marker} %#", "INFO")
        seen = self.read_until("### End INFO")
        for line in seen:
            if line.startswith(marker):
                self.dbref = line.split()[1]
                return self
        raise LoginError(f"cannot {verb} {name}: {seen[0]}")

    def _feed(self, data: bytes) -> None:
        pending = self._unparsed + data
        while pending:
            text, iac, rest = pending.partition(b"\xff")
            self._text += text
            pending = iac + rest
            code = _TELNET.match(pending)
            if code is None:
                break
            self._answer(code[0])
            pending = pending[code.end() :]
        self._unparsed = pending
        *lines, self._text = self._text.split(b"\n")
        self._lines.extend(raw.rstrip(b"\r").decode(self.encoding, "replace") for raw in lines)

    def _answer(self, code: bytes) -> None:
        verb = code[1]
        if verb == _IAC:
            self._text += b"\xff"
        elif verb in (_DO, _WILL):
            yes, no = (_WILL, _WONT) if verb == _DO else (_DO, _DONT)
            agreed = self._utf8 and code[2] == _CHARSET
            self.sock.sendall(bytes([_IAC, yes if agreed else no, code[2]]))
        elif code[1:4] == bytes([_SB, _CHARSET, _REQUEST]):
            accept = bytes([_IAC, _SB, _CHARSET, _ACCEPTED]) + b"UTF-8"
            self.sock.sendall(accept + bytes([_IAC, _SE]))
