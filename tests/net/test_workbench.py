import signal
import threading
import time
from queue import Queue

import pytest
from twisted.internet.task import Clock

from mushbot.net import workbench
from mushbot.net.workbench import Workbench


class Reactor(Clock):
    def __init__(self):
        super().__init__()
        self.from_threads = Queue()

    def callFromThread(self, call, *arguments):
        self.from_threads.put((call, arguments))

    def hear_from_a_thread(self):
        call, arguments = self.from_threads.get(timeout=30)
        call(*arguments)


@pytest.fixture
def reactor():
    return Reactor()


@pytest.fixture
def bench(reactor):
    made = Workbench(reactor)
    with made:
        yield made


def test_work_that_ends_in_time_needs_no_waking_of_the_reactor(reactor, bench, monkeypatch):
    monkeypatch.setattr(workbench, "WAIT_SECONDS", 30)
    results = []
    bench.wait_for(lambda wait: "rolled").addCallback(results.append)
    assert results == []
    reactor.advance(0)
    assert results == ["rolled"]
    assert reactor.from_threads.empty()


def test_work_that_is_stuck_frees_the_reactor_and_keeps_its_turn(reactor, bench):
    gate, results = threading.Event(), []
    bench.hand_over(lambda: gate.wait(30) and "errand").addCallback(results.append)
    bench.wait_for(lambda wait: "command").addCallback(results.append)
    reactor.advance(0)
    assert results == []
    gate.set()
    reactor.hear_from_a_thread()
    reactor.hear_from_a_thread()
    assert results == ["errand", "command"]


def test_a_signal_that_outlasts_the_wait_frees_the_reactor_too(reactor, bench, monkeypatch):
    monkeypatch.setattr(workbench, "WAIT_SECONDS", 0.1)
    gate = threading.Event()

    def stuck(wait):
        time.sleep(0.02)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)
        gate.wait(30)

    earlier = signal.signal(signal.SIGUSR1, lambda *_: time.sleep(0.1))
    done = bench.wait_for(stuck)
    reactor.advance(0)
    has_gone_on = not done.called
    gate.set()
    if has_gone_on:
        reactor.hear_from_a_thread()
    signal.signal(signal.SIGUSR1, earlier)
    assert has_gone_on
    assert done.called


def test_a_fault_fails_its_own_work_and_no_other(reactor, bench):
    results = []
    bench.hand_over(lambda: 1 / 0).addErrback(lambda failure: results.append(failure.type))
    bench.hand_over(lambda: "next").addCallback(results.append)
    reactor.hear_from_a_thread()
    reactor.hear_from_a_thread()
    assert results == [ZeroDivisionError, "next"]


def borrowing(calls, gate):
    """Work that has one call made meanwhile, and makes another once the gate is open."""

    def note(what):
        calls.append((what, threading.current_thread().name))
        gate.set()

    def work(wait):
        wait.meanwhile(lambda: note("meanwhile"))
        gate.wait(30)
        wait.in_its_stead(lambda: note("in its stead"))

    return work


def test_work_makes_use_of_a_reactor_that_is_waiting(reactor, bench, monkeypatch):
    monkeypatch.setattr(workbench, "WAIT_SECONDS", 30)
    calls = []
    bench.wait_for(borrowing(calls, threading.Event()))
    reactor.advance(0)
    assert calls == [("meanwhile", threading.current_thread().name), ("in its stead", "dispatcher")]


def test_work_leaves_alone_a_reactor_that_has_gone_on(reactor, bench):
    calls, gate = [], threading.Event()
    bench.hand_over(lambda: gate.wait(30))
    done = bench.wait_for(borrowing(calls, gate))
    reactor.advance(0)
    gate.set()
    reactor.hear_from_a_thread()
    reactor.hear_from_a_thread()
    assert done.called
    assert calls == []
