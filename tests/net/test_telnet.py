import pytest
from hypothesis import given
from hypothesis import strategies as st
from twisted.internet.testing import StringTransport

from mushbot.net.telnet import MAX_LINE_BYTES, TelnetLines


class Collector(TelnetLines):
    def __init__(self, *chunks):
        super().__init__()
        self.lines = []
        self.makeConnection(StringTransport())
        for chunk in chunks:
            self.dataReceived(chunk)

    def line_received(self, line):
        self.lines.append(line)


@pytest.mark.parametrize(
    "stray",
    [b"\xff\x01", b"\xff\xf1", b"\xff\xf0", b"\xff\xfa\xff\xf0", b"\xff\xfa\x63x\xff\xf0"],
)
def test_stray_telnet_bytes_cost_no_text_wherever_the_packet_ends(stray):
    data = "one\r\ncafé".encode() + stray + b"two\r\n"
    for split in range(len(data)):
        assert Collector(data[:split], data[split:]).lines == ["one", "cafétwo"]


@given(st.lists(st.sampled_from(b"\xff\xff\xfa\xf0\xfb\xfc\xfd\xfe\x2a\x01\r\nx"), max_size=40))
def test_reading_goes_on_after_any_noise(noise):
    assert Collector(bytes(noise), b"xx\xff\xf0\r\nlast\r\n").lines[-1] == "last"


def test_it_agrees_to_utf_8_and_nothing_else():
    offers = b"\xff\xfd\x18\xff\xfb\x2a\xff\xfa\x2a\x01;UTF-8;ISO-8859-1\xff\xf0"
    answers = b"\xff\xfc\x18\xff\xfd\x2a\xff\xfa\x2a\x02UTF-8\xff\xf0"
    assert Collector(offers).transport.value() == answers


def test_an_endless_line_is_dropped_whole():
    assert Collector(b"x" * (MAX_LINE_BYTES + 1), b"tail\r\nnext\r\n").lines == ["next"]
