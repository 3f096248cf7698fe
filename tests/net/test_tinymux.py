"""Sizes and shapes. That the server reads them as meant is tested in tests/wire."""

from collections import deque

from hypothesis import given
from hypothesis import strategies as st

from mushbot.app.messages import Message
from mushbot.commands.catalog import verbs
from mushbot.net.dialects.tinymux.relay import TinyMux
from mushbot.net.dialects.tinymux.server import MAX_INPUT_BYTES
from mushbot.render.text import Span, Style

SPANS = st.builds(
    lambda text, times, style: Span(text * times, style),
    st.text(st.characters() | st.sampled_from(" %\r\n\ud800\U0001d160"), max_size=5),
    st.sampled_from([1, 15, 900]),
    st.sampled_from(Style),
)


@given(st.lists(st.lists(SPANS, max_size=3).map(tuple), max_size=6).map(tuple))
def test_every_command_is_one_line_that_the_server_will_not_cut(lines):
    dialect = TinyMux()
    calls = deque(dialect.encode(Message("#0:0", None, lines)))
    while waiting := len(calls):
        command = dialect.batch(calls, 10**17)
        assert len(calls) < waiting
        assert len(command.encode()) <= MAX_INPUT_BYTES
        assert not {"\r", "\n"} & set(command)


def test_the_softcode_can_be_pasted_within_the_quota_and_through_a_terminal():
    lines = TinyMux().softcode("DiceBot", verbs())
    assert len(lines) <= 90
    assert all(len(line) < 1024 and line.isascii() and "{{" not in line for line in lines)
