import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from mushbot.web.gate import MOST_QUEUES, Gate, TooManyTries

HERE, THERE = "127.0.0.1", "127.0.0.2"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def gate(clock):
    return Gate("right", clock)


def attempt(gate, token, address=HERE):
    """A list that will hold the answer, once there is one."""
    answer = []
    asking = Deferred.fromCoroutine(gate.accepts(token.encode(), address))
    asking.addCallbacks(answer.append, lambda failure: answer.append(failure.type))
    return answer


def test_after_three_mistakes_one_token_a_second_is_looked_at_even_a_right_one(gate, clock):
    assert [attempt(gate, "wrong") for _ in range(3)] == [[False]] * 3
    wrong, right = attempt(gate, "wrong"), attempt(gate, "right")
    assert (wrong, right) == ([], [])
    clock.advance(1)
    assert (wrong, right) == ([False], [])
    clock.advance(1)
    assert right == [True]
    assert attempt(gate, "wrong") == []


def test_a_flood_is_turned_away_unread_and_then_forgotten(gate, clock):
    for _ in range(50):
        attempt(gate, "wrong")
    assert attempt(gate, "right") == [TooManyTries]
    assert attempt(gate, "right", THERE) == [True]
    clock.advance(10)
    clock.advance(61)
    assert attempt(gate, "right") == [True]


def test_changing_address_within_one_ipv6_network_does_not_help(gate):
    assert [attempt(gate, "wrong", f"2001:db8::{n}") for n in range(4)] == [[False]] * 3 + [[]]


def test_countless_addresses_share_one_queue(gate):
    answers = [attempt(gate, "wrong", f"2001:db8:{n}::1") for n in range(MOST_QUEUES + 4)]
    assert answers[-2:] == [[False], []]


def test_a_session_ends_after_twelve_hours(gate, clock):
    key = gate.open_session().encode()
    clock.advance(12 * 3600 - 1)
    assert gate.is_session(key)
    clock.advance(1)
    assert not gate.is_session(key)
