"""A session's own timers. What a game makes of its commands is tested in tests/wire."""

import re
from unittest.mock import Mock

import pytest
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from mushbot.config import GameConfig
from mushbot.net.backoff import Backoff
from mushbot.net.dialect import HELLO_SECONDS, SILENCE_SECONDS
from mushbot.net.dialects import relay_for
from mushbot.net.outbox import Outbox
from mushbot.net.session import LOGIN_SECONDS, Session

GAME = GameConfig("127.0.0.1", 4201, "tinymux", "DiceBot", "hunter2")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def session(clock):
    """Logged in to a game that never offered a charset."""
    dialect = relay_for("tinymux")
    session = Session(GAME, dialect, Mock(verbs=(), outbox=Outbox(dialect)), Backoff(), clock)
    session.makeConnection(StringTransport())
    clock.advance(dialect.charset_seconds)
    session.dataReceived(last_token(session) + b"\r\n")
    return session


def last_token(session) -> bytes:
    return re.findall(rb"[0-9a-f]{32}", session.transport.value())[-1]


def answer_hello(session):
    key = last_token(session)
    session.transport.clear()
    session.dataReceived(key + b"|3|hello|100|1|" + key + b"\r\n")


def test_hellos_keep_an_idle_session_alive(session, clock):
    for _ in range(10):
        answer_hello(session)
        clock.advance(HELLO_SECONDS)
        assert session.transport.value().count(b"API.HELLO") == 1
    assert not session.transport.disconnected


def test_chatter_does_not_hide_a_game_that_has_stopped_answering(session, clock):
    answer_hello(session)
    clock.advance(SILENCE_SECONDS - 1)
    session.dataReceived(b"Alice waves.\r\n")
    assert not session.transport.disconnected
    clock.advance(1)
    assert session.transport.disconnected


def test_a_login_that_is_never_answered_is_given_up_sooner(clock, caplog):
    session = Session(GAME, relay_for("tinymux"), Mock(is_stopping=False), Backoff(), clock)
    session.makeConnection(StringTransport())
    clock.pump([1] * (LOGIN_SECONDS - 1))
    assert not session.transport.disconnected
    clock.advance(1)
    assert session.transport.disconnected
    session.connectionLost()
    assert caplog.messages == ["The game has not answered the login. mushbot doctor may say why"]


@pytest.mark.parametrize("is_stopping", [False, True])
def test_a_closed_connection_is_news_unless_the_bot_is_stopping(clock, caplog, is_stopping):
    session = Session(GAME, relay_for("tinymux"), Mock(is_stopping=is_stopping), Backoff(), clock)
    session.makeConnection(StringTransport())
    session.connectionLost()
    assert caplog.messages == ([] if is_stopping else ["The connection to the game was closed"])


def test_a_closed_session_leaves_no_timers(session, clock):
    session.connectionLost()
    assert clock.getDelayedCalls() == []


def test_no_repr_shows_a_secret(session):
    shown = repr(session) + repr([v for v in vars(session).values() if not isinstance(v, str)])
    assert "hunter2" not in shown
    assert last_token(session).decode() not in shown
