"""Lines of UTF-8, without colour codes, over Twisted's telnet."""

import logging
import re
import socket
from contextlib import suppress
from typing import cast

from twisted.conch.telnet import IAC, Telnet
from twisted.internet.tcp import Connection

log = logging.getLogger(__name__)

MAX_LINE_BYTES = 65536

_CHARSET, _REQUEST, _ACCEPTED, _REJECTED = b"\x2a", b"\x01", b"\x02", b"\x03"
_COLOUR = re.compile(rb"\x1b\[[0-9;]*m")
_NEEDS_TELNET = re.compile(b"\xff|\r(?!\n)")
_BEFORE_IAC = re.compile(b"(?=\xff)")


class TelnetLines(Telnet):
    """Agrees to UTF-8, refuses every other option, and outlives malformed telnet."""

    def __init__(self) -> None:
        Telnet.__init__(self)
        self.negotiationMap[_CHARSET] = self._choose_charset
        self._partial = bytearray()
        self._has_whole_line = False
        self._overlong = False

    def line_received(self, line: str) -> None:
        raise NotImplementedError

    def charset_settled(self) -> None:
        """Called when the server has had our answer about UTF-8."""

    @property
    def connection(self) -> Connection:
        return cast(Connection, self.transport)

    def send_line(self, line: str) -> None:
        # UTF-8 has no byte 255, so there is no IAC to double.
        self.connection.write(line.encode() + b"\r\n")

    def send_line_now(self, line: str) -> None:
        """Without waiting for the reactor's next turn, which will meet any error again."""
        self.send_line(line)
        if isinstance(self.transport, Connection):
            self.transport.doWrite()

    def connectionMade(self) -> None:
        self._set_tcp_option("TCP_NODELAY")

    def dataReceived(self, data: bytes) -> None:
        self._read(data)
        # A delayed ACK for room chatter would hold up the next frame by 40 ms.
        # Linux forgets this option after every read.
        self._set_tcp_option("TCP_QUICKACK")

    def _read(self, data: bytes) -> None:
        if self.state == "data" and not _NEEDS_TELNET.search(data):
            # Twisted reads a byte at a time, which plain lines need not wait for.
            self.applicationDataReceived(data.replace(b"\r\n", b"\n"))
            self._deliver_lines()
            return
        # Twisted raises on a bad sequence and loses the text that it held. Feeding it
        # one sequence at a time, apart from any text, leaves nothing to lose.
        for piece in _BEFORE_IAC.split(data):
            head = 2 if piece.startswith(IAC) else 1
            self._parse(piece[:head])
            self._parse(piece[head:])

    def _parse(self, data: bytes) -> None:
        try:
            Telnet.dataReceived(self, data)
        except (ValueError, IndexError):
            log.debug("Skipped a malformed telnet sequence")
            self.state = "data"
        # Outside the try, so that it can hide no fault in what handles a line.
        self._deliver_lines()

    def applicationDataReceived(self, data: bytes) -> None:
        self._partial += data
        self._has_whole_line |= b"\n" in data

    def _deliver_lines(self) -> None:
        if self._has_whole_line:  # or each of many small pieces would have all of it searched
            *lines, self._partial = self._partial.split(b"\n")
            self._has_whole_line = False
            for line in lines:
                if not self._overlong:
                    self.line_received(_COLOUR.sub(b"", line).strip(b"\r").decode(errors="replace"))
                self._overlong = False
        if len(self._partial) > MAX_LINE_BYTES:
            self._partial, self._overlong = bytearray(), True

    def enableRemote(self, option: bytes) -> bool:
        return option == _CHARSET

    def enableLocal(self, option: bytes) -> bool:
        return option == _CHARSET

    def disableRemote(self, option: bytes) -> None:
        """The server may withdraw CHARSET, which changes nothing once it has been used."""

    disableLocal = disableRemote

    def _choose_charset(self, payload: list[bytes]) -> None:
        offer = b"".join(payload)
        if offer.startswith(_REQUEST):
            answer = _ACCEPTED + b"UTF-8" if b"UTF-8" in offer.upper() else _REJECTED
            Telnet.requestNegotiation(self, _CHARSET, answer)
            self.charset_settled()

    def _set_tcp_option(self, name: str) -> None:
        # Not every system has every option, and the socket may just have closed.
        with suppress(AttributeError, OSError):
            # With TLS, the socket is one layer further down.
            tcp = getattr(self.connection, "transport", self.connection)
            tcp.getHandle().setsockopt(socket.IPPROTO_TCP, getattr(socket, name), 1)
