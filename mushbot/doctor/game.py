"""The live game, as the bot's own character finds it."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from twisted.internet.endpoints import connectProtocol

from mushbot.config import GameConfig
from mushbot.config.settings import SERVERS
from mushbot.doctor.conversation import Conversation
from mushbot.doctor.findings import Finding, Verdict
from mushbot.net.dialect import Dialect, mend, version_in
from mushbot.net.dialects import dialect_for, relay_for
from mushbot.net.endpoint import NoTls, game_endpoint, tls_trouble
from mushbot.net.events import Hello, Unusable
from mushbot.net.frames import VERSION
from mushbot.net.session import NONCE_GRACE_SECONDS

PATIENCE_SECONDS = 15

_ACCENTED, _WIDE = "\u00e9\u00df", "\u6f22"
_CHECK_OF_TROUBLE = {"hooks": "pose hooks", "collision": "verbs"}


class _CannotGoOn(Exception):
    pass


class Examination:
    def __init__(
        self,
        reactor: Any,
        game: GameConfig,
        verbs: Sequence[str],
        report: Callable[[Finding], None],
    ) -> None:
        self._reactor, self._game, self._verbs, self._report = reactor, game, verbs, report
        self._dialect = dialect_for(game.server, game.mode)
        self._line = Conversation(reactor)

    async def run(self) -> None:
        try:
            await self._check_server(await self._connect())
            await self._log_in()
        except _CannotGoOn:
            return
        # Not the charset without a relay: on Evennia it is the relay that echoes.
        with suppress(_CannotGoOn):
            if self._game.mode == "room":
                await self._check_no_relay()
            await self._check_relay()
            await self._check_charset()
        await self._line.ask([self._dialect.logout], lambda line: None, NONCE_GRACE_SECONDS)

    async def _connect(self) -> str:
        """Returns the version that the game gives."""
        address, look = f"{self._game.host}:{self._game.port}", "Check game.host and game.port"
        try:
            await connectProtocol(game_endpoint(self._reactor, self._game), self._line)
        except NoTls as error:
            raise self._stop("connection", str(error)) from None
        except Exception as error:
            cause = str(error).rstrip(".")
            advice = f"Cannot reach {address}: {cause}. {look}, and that the game is up"
            raise self._stop("connection", advice) from None
        await self._line.await_charset(self._dialect.charset_seconds)
        version = await self._line.ask(["INFO"], version_in, PATIENCE_SECONDS)
        if self._line.ending:
            hung_up = f"{address} hung up. {look}; a TLS port needs tls = true"
            raise self._stop("connection", tls_trouble(self._line.ending) or hung_up)
        self._ok("connection", f"{address}, {'TLS' if self._game.tls else 'not encrypted'}")
        return version or ""

    async def _check_server(self, version: str) -> None:
        family = next((name for name in SERVERS if relay_for(name).title in version), None)
        if family == self._game.server:
            self._ok("server", version)
            # The rest of its answer would be taken for the end of a failed login.
            await self._line.ask([], lambda line: "end info" in line.lower(), NONCE_GRACE_SECONDS)
        elif family:
            raise self._stop("server", f'This is {version}. Set server = "{family}" under [game]')
        elif version:
            raise self._stop("server", f"This is {version}. mushbot runs on {', '.join(SERVERS)}")
        else:
            advice = f"The game does not say what it is. Be sure that it is {self._game.server}"
            self._report(Finding("server", Verdict.NOTE, advice))

    async def _log_in(self) -> None:
        game, dialect, nonce = self._game, self._dialect, secrets.token_hex(16)

        def is_in(line: str) -> bool:
            return dialect.is_logged_in(line, nonce)

        last = await self._line.ask(
            dialect.login(game.name, game.password, nonce),
            lambda line: line if is_in(line) or dialect.may_be_refusal(line) else None,
            PATIENCE_SECONDS,
        )
        if not (last and (is_in(last) or await self._line.ask([], is_in, NONCE_GRACE_SECONDS))):
            advice = "Make that character in the game, or mend game.name and game.password"
            raise self._stop("login", f"The game refused the login of {game.name}. {advice}")
        self._ok("login", game.name)

    async def _checkup(self, dialect: Dialect) -> Hello | Unusable | None:
        key = secrets.token_hex(16)
        reader = dialect.reader(key)

        def answer_in(line: str) -> Hello | Unusable | None:
            return next((e for e in reader.read(line) if isinstance(e, Hello | Unusable)), None)

        return await self._line.ask(dialect.checkup(key, self._verbs), answer_in, PATIENCE_SECONDS)

    async def _check_no_relay(self) -> None:
        """A relay would answer each command of the room's by saying that the bot is offline."""
        if isinstance(await self._checkup(relay_for(self._game.server)), Hello):
            raise self._stop(
                "relay",
                'The game has a relay, which room mode cannot work beside. Set mode = "relay" '
                "under [game], or remove it with: mushbot softcode --uninstall",
            )

    async def _check_relay(self) -> None:
        answer = await self._checkup(self._dialect)
        if not isinstance(answer, Hello):
            why = answer.why if answer else "The relay did not answer"
            raise self._stop("relay", f"{why}. {self._dialect.mends['relay']}")
        if self._game.mode == "room":
            healthy = {"relay": "none is needed", "pose hooks": "none is needed"}
        else:
            healthy = {"relay": f"version {VERSION}", "pose hooks": "in place"}
        healthy["verbs"] = "no collision found"
        for check, text in healthy.items():
            troubles = [
                trouble
                for trouble in answer.troubles
                if _CHECK_OF_TROUBLE.get(trouble.word, "relay") == check
            ]
            for trouble in troubles:
                self._report(Finding(check, Verdict.FAILED, mend(self._dialect, trouble)))
            if not troubles:
                self._ok(check, text)

    async def _check_charset(self) -> None:
        token = secrets.token_hex(8)
        echoed = await self._line.ask(
            [self._dialect.echo(f"{token} {_ACCENTED} {_WIDE}")],
            lambda line: line if token in line else None,
            PATIENCE_SECONDS,
        )
        if echoed is None or _ACCENTED not in echoed:
            self._report(Finding("charset", Verdict.FAILED, self._dialect.mends["charset"]))
        else:
            self._ok(
                "charset", "Unicode" if _WIDE in echoed else "Latin-1, all that the game keeps"
            )

    def _ok(self, check: str, text: str) -> None:
        self._report(Finding(check, Verdict.OK, text))

    def _stop(self, check: str, text: str) -> _CannotGoOn:
        self._report(Finding(check, Verdict.FAILED, text))
        return _CannotGoOn()
