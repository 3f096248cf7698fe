"""The server sends a line's end by itself, and holds it back until the text is acknowledged."""

import socket

import pytest
from twisted.internet.protocol import Factory
from twisted.internet.ssl import optionsForClientTLS
from twisted.internet.tcp import Connection
from twisted.internet.testing import MemoryReactorClock
from twisted.protocols.tls import TLSMemoryBIOFactory

from mushbot.demo.client import HOST
from mushbot.net.telnet import TelnetLines


@pytest.mark.skipif(not hasattr(socket, "TCP_QUICKACK"), reason="only Linux has the option")
@pytest.mark.parametrize("tls", [False, True])
def test_each_read_is_acknowledged_at_once(tls):
    reactor, lines = MemoryReactorClock(), TelnetLines()
    factory = Factory.forProtocol(lambda: lines)
    if tls:
        factory = TLSMemoryBIOFactory(optionsForClientTLS(HOST), True, factory, reactor)
    with (
        socket.create_server((HOST, 0)) as listener,
        socket.create_connection(listener.getsockname()) as ours,
    ):
        protocol = factory.buildProtocol(None)
        protocol.makeConnection(Connection(ours, protocol, reactor))
        assert ours.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        for _ in range(2):
            ours.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 0)  # as Linux does by itself
            lines.dataReceived(b"the text of a line")
            assert ours.getsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK)
