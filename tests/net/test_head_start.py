"""A result that is readied during its commit. tests/faults has a real disk that fails one."""

import hashlib
import re

import pytest
from twisted.internet.defer import succeed
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from mushbot.app.messages import Message, Reply, Request
from mushbot.engine.state.people import Person
from mushbot.net.backoff import Backoff
from mushbot.net.bot import Bot
from mushbot.net.dialects import relay_for
from mushbot.net.keyring import Keyring
from mushbot.net.outbox import Outbox
from mushbot.net.session import Session
from mushbot.render.text import Span
from tests.net.test_session import GAME, last_token

ALICE = Person("#3:1", "Alice")


def saying(text, held=0):
    return Reply(messages=(Message("#0:0", None, ((Span(text),),)),), held=held)


class Rig:
    """A bot and a signed session. It plays the dispatcher, and a reactor that waits."""

    def __init__(self, folder, burst=100):
        self.clock, self.frames, self.entries, self.shown = Clock(), 0, 0, 0
        self.when_saved, self.when_done = [], []
        (folder / "game.toml").touch()
        keyring, dialect = Keyring(folder / "game.toml", folder / "game.db"), relay_for("tinymux")
        self.secret = keyring.make_secret()
        self.bot = Bot(
            self,
            Outbox(dialect),
            lambda work: succeed(work()),
            self.clock,
            prompt_worker=lambda work: succeed(work(self)),
        )
        self.session = Session(GAME, dialect, self.bot, Backoff(), self.clock, keyring)
        self.session.makeConnection(StringTransport())
        self.clock.advance(dialect.charset_seconds)
        self.session.dataReceived(last_token(self.session) + b"\r\n")
        self.key = last_token(self.session).decode()
        self.hear(f"hello|{burst}|1")
        self.session.transport.clear()

    def hear(self, body):
        self.frames += 1
        text = f"{self.secret}\tframe\t{self.key}\t{self.frames}\t{body}"
        signature = hashlib.sha1(text.encode()).hexdigest()[:20]
        line = f"{self.key}|3|signed|{self.frames}|{signature}|{body}|{self.key}\r\n"
        self.session.dataReceived(line.encode())

    def type(self, text):
        self.bot.heard(Request(ALICE, "#0:0", (ALICE,), text), self.entries + 1)

    @property
    def wire(self):
        return self.session.transport.value().decode()

    def meanwhile(self, call):
        call()

    in_its_stead = meanwhile

    def handle(self, request, now, foresee=None):
        self.entries += 1
        reply = saying(f"rolled {request.text}", self.entries)
        if foresee:
            foresee(reply)
        self.when_saved.append(self.wire)
        return saying("cannot save") if request.text == "unsaved" else reply

    def next_deadline(self):
        self.when_done.append(self.wire)

    def resume(self, now):
        return Reply()

    def mark_shown(self, entry):
        self.shown = entry


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def test_it_goes_once_as_soon_as_it_is_saved_and_no_sooner(rig):
    rig.type("5")
    assert rig.when_saved == [""]
    assert rig.when_done[-1] == rig.wire
    assert rig.wire.count("rolled 5") == 1


def test_its_line_is_settled_and_it_is_held_until_the_game_has_shown_it(rig):
    rig.type("5")
    assert rig.wire.endswith(",RUN,DONE,1,1,)]\r\n")
    assert not rig.shown
    rig.hear("done|1")
    assert rig.shown == 1


def test_it_goes_again_if_the_game_passes_it_by(rig):
    rig.type("5")
    rig.type("6")
    rig.hear("done|2")
    assert re.findall("rolled (.)", rig.wire) == ["5", "6", "5"]


def test_one_that_is_not_saved_is_never_sent_and_uses_up_no_number(rig):
    rig.type("unsaved")
    rig.type("5")
    assert re.findall("rolled [^)]*|cannot save", rig.wire) == ["cannot save", "rolled 5"]
    assert re.findall(r"SIGNED,(\d+),", rig.wire) == ["1", "2", "3", "4"]
    assert re.findall(r"DONE,(\d+)", rig.wire) == ["1", "2"]


def test_it_keeps_to_the_quota_and_overtakes_nothing(tmp_path):
    rig = Rig(tmp_path, burst=10)
    for dice in range(10):
        rig.type(str(dice))
    assert 0 < rig.wire.count("\n") < 8
    rig.clock.pump([1] * 10)
    rig.type("10")
    rig.clock.pump([1] * 5)
    assert re.findall(r"rolled (\d+)", rig.wire) == [str(dice) for dice in range(11)]


def test_its_done_takes_a_command_of_its_own_only_from_a_whole_quota(rig):
    def calls_by_line():
        found = [re.findall(r",RUN,(\w+)", line) for line in rig.wire.splitlines()]
        rig.session.transport.clear()
        return [calls for calls in found if calls]

    rig.clock.advance(9)
    rig.type("5")
    assert calls_by_line() == [["ROOM"], ["DONE"]]
    rig.clock.advance(1)  # which earns back one command of the two
    rig.type("6")
    assert calls_by_line() == [["ROOM", "DONE"]]


def test_it_goes_again_if_only_its_done_reaches_the_relay(rig):
    rig.clock.advance(9)
    rig.type("5")
    rig.hear("missed|0|2")
    rig.hear("done|1")
    assert not rig.shown
    assert rig.wire.count("rolled 5") == 2
