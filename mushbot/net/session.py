"""One connection to the game: the login, the hellos, and sending within the quota."""

import logging
import secrets
from collections.abc import Collection
from enum import Enum, auto
from typing import Protocol

from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure

from mushbot.app.messages import Request
from mushbot.config import GameConfig
from mushbot.harmless import one_line
from mushbot.net.alarm import Alarm
from mushbot.net.backoff import Backoff, Ending
from mushbot.net.courtesy import Courtesy
from mushbot.net.dialect import (
    HELLO_SECONDS,
    SILENCE_SECONDS,
    Dialect,
    PartingDialect,
    RelayDialect,
    mend,
    version_in,
)
from mushbot.net.endpoint import tls_trouble
from mushbot.net.events import (
    Attributes,
    Changed,
    Cut,
    Done,
    Event,
    Hello,
    Trouble,
    Typed,
    Unusable,
)
from mushbot.net.head_start import Send
from mushbot.net.keyring import Keyring
from mushbot.net.login import Login
from mushbot.net.outbox import Draft, Outbox
from mushbot.net.quota import Quota
from mushbot.net.sealed_reader import SealedReader
from mushbot.net.signing import Seal
from mushbot.net.telnet import TelnetLines
from mushbot.net.trial import Trial

log = logging.getLogger(__name__)

# A room's description could imitate the end of the login, so the nonce gets a little longer.
NONCE_GRACE_SECONDS = 1
# A game that is still starting may take the connection, and lose the login.
LOGIN_SECONDS = 20
RELAY_SEARCH_SECONDS = 3
LASTING_SECONDS = 30

_HUNG_UP = "The game hung up during the login. It may be full, or closed to players"
_CLOSED = "The connection to the game was closed"


class Listener(Protocol):
    outbox: Outbox
    verbs: tuple[str, ...]

    @property
    def is_stopping(self) -> bool: ...
    def online(self, session: "Session", unsettled: Collection[str]) -> None: ...
    def offline(self) -> None: ...
    def heard(self, line: Request | Cut, number: int = 0) -> None: ...
    def heard_attributes(self, answer: Attributes | Changed) -> None: ...
    def answered(self, took: float) -> None: ...
    def take_command(self) -> str: ...
    def sent(self) -> None: ...
    def shown(self, serial: int, missed: Collection[int]) -> None: ...


class Stage(Enum):
    NEGOTIATING = auto()
    LOGGING_IN = auto()
    SEEKING_RELAY = auto()
    READY = auto()
    CLOSED = auto()


class Session(TelnetLines):
    """Nothing that crosses the wire is logged: it may hold the password or the key."""

    def __init__(
        self,
        game: GameConfig,
        dialect: Dialect,
        listener: Listener,
        backoff: Backoff,
        clock: IReactorTime,
        keyring: Keyring | None = None,
    ) -> None:
        super().__init__()
        self._game = game
        self._dialect = dialect
        self._listener = listener
        self._backoff = backoff
        self._clock = clock
        self._stage = Stage.NEGOTIATING
        self._opened_at = clock.seconds()
        self._quota = Quota(self._opened_at)
        self._login = Login(dialect, game, secrets.token_hex(16))
        self._trial, self._courtesy = Trial(game.name), Courtesy(dialect)
        self._key = secrets.token_hex(16)
        self._relay = dialect if isinstance(dialect, RelayDialect) else None
        self._parting = dialect if isinstance(dialect, PartingDialect) else None
        self._keyring = keyring if self._relay else None
        self._seal = Seal(self._key, encoding=self._relay.encoding if self._relay else "utf-8")
        must_sign = bool(self._keyring and self._keyring.has_signed)
        self._frames = SealedReader(dialect, self._key, self._seal, must_sign=must_sign)
        self._was_signed: bool | None = None
        self._serial_at_hello = self._serial_overdue = 0
        self._ending = Ending.DROPPED
        self._complaint = ""
        self._troubles: tuple[Trouble, ...] = ()
        self._hello_is_due = False
        self._hello_sent_at: float | None = None
        """Of the oldest that has had no answer."""
        self._is_leaving = False
        self._has_given_up = False
        self._awaits_version = False
        self._login_alarm = Alarm(clock, self._log_in)
        self._refusal_alarm = Alarm(clock, self._refused)
        self._silence_alarm = Alarm(clock, self._fell_silent)
        self._hello_alarm = Alarm(clock, self.say_hello)
        self._quota_alarm = Alarm(clock, self.flush)

    def flush(self) -> None:
        """Send all that the quota allows now, and the rest when it does."""
        while self._hello_is_due or (self._stage is Stage.READY and self._listener.outbox):
            now = self._clock.seconds()
            payers = set() if self._hello_is_due else self._listener.outbox.payers
            if delay := self._quota.delay(now, () if self._is_leaving else payers):
                self._quota_alarm.set(delay)
                return
            if self._hello_is_due:
                self._hello_is_due = False
                if self._hello_sent_at is None:
                    self._hello_sent_at, self._serial_at_hello = now, self._listener.outbox.serial
                self._send(self._hello())
            else:
                self._listener.outbox.is_signed = self._seal.is_proved
                self._send(self._signed(self._listener.take_command()), payers)
                self._close_batch()
                self._listener.sent()
        if self._is_leaving and self._stage is Stage.READY and self._listener.outbox.is_all_shown:
            self._stage = Stage.CLOSED
            self._hello_alarm.cancel()
            self._send(self._dialect.logout)

    def ready(self, draft: Draft) -> Send | None:
        """What sends it and gives its size, if it could go now. It is good until the next event."""
        payers, now = {draft.parcel.payer}, self._clock.seconds()
        if self._stage is not Stage.READY or self._hello_is_due or self._quota.delay(now, payers):
            return None
        line, done = self._signed(draft.command), ""
        if self._parting and self._seal.is_proved and self._quota.is_untouched(now):
            line, done = self._parting.parted(line)

        def send() -> int:
            self.send_line_now(line)
            self._quota.spend(self._clock.seconds(), payers)
            if done:
                self._send(done)
            size = self._listener.outbox.add_sent(draft)
            self._close_batch()
            return size

        return send

    def leave(self) -> None:
        """Send what is waiting, then log out."""
        self._is_leaving = True
        self.flush()

    def connectionMade(self) -> None:
        super().connectionMade()
        self._login_alarm.set(self._dialect.charset_seconds)
        self._silence_alarm.set(LOGIN_SECONDS)

    def charset_settled(self) -> None:
        self._log_in()

    def line_received(self, line: str) -> None:
        if self._awaits_version and (version := version_in(line)):
            self._check_family(version)
        if self._stage is Stage.NEGOTIATING:
            self._login.note_greeting(line)
        elif self._stage is Stage.LOGGING_IN:
            self._await_nonce(line)
        elif self._stage in (Stage.SEEKING_RELAY, Stage.READY):
            for event in self._frames.read(line):
                self._silence_alarm.set(SILENCE_SECONDS)
                self._react(event)
            if self._courtesy.hear(line):
                left = ", ".join(f"+{verb}" for verb in sorted(self._courtesy.left))
                log.warning("The game has commands of its own, and keeps them: %s", left or "none")
                self.say_hello()

    def connectionLost(self, reason: Failure | None = None) -> None:
        if trouble := tls_trouble(reason):
            log.error("%s", trouble)
        elif self._refusal_alarm.is_set:
            self._refused()
        elif not (self._has_given_up or self._is_leaving or self._listener.is_stopping):
            log.warning(_HUNG_UP if self._stage is Stage.LOGGING_IN else _CLOSED)
        self._stage = Stage.CLOSED
        self._hello_is_due = False
        for alarm in (
            self._login_alarm,
            self._refusal_alarm,
            self._silence_alarm,
            self._hello_alarm,
            self._quota_alarm,
        ):
            alarm.cancel()
        lasted = self._clock.seconds() - self._opened_at >= LASTING_SECONDS
        self._backoff.ended(self._ending, lasted=lasted)
        self._listener.offline()

    def _send(self, command: str, payers: Collection[str | None] = ()) -> None:
        self._quota.spend(self._clock.seconds(), payers)
        self.send_line(command)

    def _hello(self) -> str:
        verbs = [verb for verb in self._listener.verbs if verb not in self._courtesy.left]
        if not (self._relay and self._keyring):
            return self._dialect.hello(self._key, verbs)
        # Read each time, so that a new paste needs no restart.
        self._seal.secret = self._keyring.secret() or self._seal.secret
        return self._relay.hello(self._key, verbs, self._seal.of_hello(verbs))

    def _signed(self, batch: str) -> str:
        if not (self._relay and self._seal.is_proved):
            return batch
        self._seal.open_batch()
        return self._relay.signed(batch, self._seal)

    def _close_batch(self) -> None:
        if self._relay and self._seal.is_proved:
            self._seal.close_batch(self._listener.outbox.serial)

    def _log_in(self) -> None:
        if self._stage is Stage.NEGOTIATING:
            self._stage = Stage.LOGGING_IN
            for command in self._login.begin():
                self._awaits_version |= command == "INFO"
                self._send(command)

    def _check_family(self, version: str) -> None:
        self._awaits_version = False
        if self._dialect.title not in version:
            found, server = one_line(version), self._game.server
            log.error('The game is %s, but game.server is "%s". Mend the config', found, server)

    def _await_nonce(self, line: str) -> None:
        for command in self._login.answer(line):
            self._send(command)
        if self._login.is_proof(line):
            self._refusal_alarm.cancel()
            self._silence_alarm.set(SILENCE_SECONDS)
            self._stage = Stage.SEEKING_RELAY
            for command in self._dialect.arrive(self._key):
                self._send(command)
            self.say_hello()
        elif self._login.may_be_refusal(line):
            self._refusal_alarm.set(NONCE_GRACE_SECONDS)

    def _refused(self) -> None:
        log.error(
            "The game refused the login of %s. Check name and password in the config",
            self._game.name,
        )
        self._ending = Ending.REFUSED
        self._give_up()

    def _fell_silent(self) -> None:
        if self._stage is Stage.LOGGING_IN:
            log.warning("The game has not answered the login. mushbot doctor may say why")
        else:
            log.warning("The game has not answered for %d seconds", SILENCE_SECONDS)
        self._give_up()

    def _give_up(self) -> None:
        self._has_given_up = True
        self.connection.abortConnection()

    def say_hello(self) -> None:
        self._hello_is_due = True
        self._hello_alarm.set(HELLO_SECONDS)
        self.flush()

    def _react(self, event: Event) -> None:
        match event:
            case Hello():
                self._found_relay(event)
            case Unusable():
                self._lost_relay(event.why)
            case Done():
                was_idle = not self._listener.outbox
                self._listener.shown(event.serial, event.missed)
                if self._is_leaving or was_idle:
                    self.flush()
            case Typed() if self._trial.is_part(event):
                self._answer_doctor(event)
            case Typed():
                self._listener.heard(self._dialect.request(event), event.number)
            case Attributes() | Changed():
                self._listener.heard_attributes(event)
            case Cut():
                self._listener.heard(event)

    def _answer_doctor(self, typed: Typed) -> None:
        if roll := self._trial.roll_in(typed):
            self._listener.heard(roll, typed.number)
        elif heard := self._trial.answer(typed):
            self._listener.outbox.notify(typed.sender, typed.room, heard)
            self.flush()

    def _found_relay(self, hello: Hello) -> None:
        self._quota.set_limits(hello.burst, hello.rate)
        for trouble in hello.troubles:
            if trouble not in self._troubles:
                log.error("%s", mend(self._dialect, trouble))
        if self._troubles and not hello.troubles:
            log.info("The relay is in good order again")
        self._troubles = hello.troubles
        self._note_signing()
        for command in self._courtesy.question(self._listener.verbs) if self._relay else ():
            self._send(command)
        self._listener.outbox.has_realms = hello.has_realms
        sent_at, self._hello_sent_at = self._hello_sent_at, None
        if self._stage is Stage.SEEKING_RELAY:
            self._stage, self._complaint = Stage.READY, ""
            log.info("Logged in to %s:%d as %s", self._game.host, self._game.port, self._game.name)
            self._listener.online(self, hello.unsettled)
        elif sent_at is not None:
            self._listener.answered(self._clock.seconds() - sent_at)
            # A hello can overtake a batch, so each is given until the answer to a second one.
            self._listener.outbox.resend_through(self._serial_overdue)
            self._serial_overdue = self._serial_at_hello
            self.flush()

    def _note_signing(self) -> None:
        if self._keyring is None or self._was_signed == self._seal.is_proved:
            return
        self._was_signed = self._seal.is_proved
        if self._was_signed:
            self._keyring.note_signed()
            log.info("The relay signs its lines")
        else:
            log.warning("The relay does not sign its lines. mushbot doctor says what to do")

    def _lost_relay(self, why: str) -> None:
        if why != self._complaint:
            self._complaint = why
            log.error("%s. %s", why, self._dialect.mends["relay"])
        self._hello_alarm.set(RELAY_SEARCH_SECONDS)
        if self._stage is Stage.READY:
            self._stage = Stage.SEEKING_RELAY
            self._listener.offline()
