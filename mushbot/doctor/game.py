"""The live game, as the bot's own character finds it."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from twisted.internet.endpoints import connectProtocol

from mushbot.config import Config
from mushbot.config.settings import SERVERS
from mushbot.doctor import relay
from mushbot.doctor.conversation import PATIENCE_SECONDS, Conversation
from mushbot.doctor.findings import Finding, Verdict
from mushbot.doctor.rolling import StandIn, faces_thrown, heard_of
from mushbot.doctor.vacancy import clashes_read, verbs_taken
from mushbot.engine.verb_names import HELP
from mushbot.net.courtesy import colliding, is_new, left_to_the_game
from mushbot.net.dialect import Dialect, RelayDialect, version_in
from mushbot.net.dialects import dialect_for, relay_for
from mushbot.net.dialects.evennia.relay import DIALECT as EVENNIA
from mushbot.net.endpoint import NoTls, game_endpoint, tls_trouble
from mushbot.net.events import Hello, Unusable
from mushbot.net.frames import VERSION
from mushbot.net.keyring import Keyring
from mushbot.net.login import Login
from mushbot.net.session import NONCE_GRACE_SECONDS

_ACCENTED, _WIDE = "\u00e9\u00df", "\u6f22"
_MOST_QUOTED = 300
# Servers give a connection's age in whole seconds. A relay would take a quicker login for that of
# a bot that has only just stopped, and pass it commands under a key that the doctor lacks.
_CLEAR_OF_THE_BOT_SECONDS = 1.1
_SURVEY = (
    "Only a wizard can read all of the game's commands. To list those that have the bot's verbs, "
    "without running any, paste the output of: mushbot softcode --survey"
)
_NOT_ROLLED = (
    f"No roll was typed, since the bot has no +{HELP} here and another verb might be the game's. "
    "To type them all the same: mushbot doctor --type-verbs"
)


class _CannotGoOn(Exception):
    pass


class Examination:
    def __init__(
        self,
        reactor: Any,
        config: Config,
        verbs: Sequence[str],
        report: Callable[[Finding], None],
        keyring: Keyring,
        *,
        types_verbs: bool = False,
    ) -> None:
        """Without ``types_verbs`` it types only +mushbot, which no game has a command for."""
        self._types_verbs = types_verbs
        self._config, game = config, config.game
        self._reactor, self._game, self._verbs, self._report = reactor, game, verbs, report
        self._dialect = dialect_for(game.server, game.mode)
        self._line, self._keyring = Conversation(reactor), keyring
        self._login = Login(self._dialect, game, secrets.token_hex(16))

    async def run(self) -> None:
        try:
            await self._check_server(await self._connect())
            await self._line.pause(_CLEAR_OF_THE_BOT_SECONDS)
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
        # A login menu takes INFO for a new account's name, and an empty line calls that off.
        asking = ["INFO", ""] if self._game.server == "evennia" else ["INFO"]
        version = await self._line.ask(asking, self._version_in, PATIENCE_SECONDS)
        if self._line.ending:
            hung_up = f"{address} hung up. {look}; a TLS port needs tls = true"
            raise self._stop("connection", tls_trouble(self._line.ending) or hung_up)
        self._ok("connection", f"{address}, {'TLS' if self._game.tls else 'not encrypted'}")
        return version or ""

    def _version_in(self, line: str) -> str | None:
        self._login.note_greeting(line)
        return "Evennia, with a login menu" if EVENNIA.asks_for_name(line) else version_in(line)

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
        name, login, said = self._game.name, self._login, list[str]()

        def outcome_in(line: str) -> str | None:
            said.append(line.strip())
            for command in login.answer(line):
                self._line.send_line(command)
            return line if login.is_proof(line) or login.may_be_refusal(line) else None

        last = await self._line.ask(login.begin(), outcome_in, PATIENCE_SECONDS)
        if last is not None and (
            login.is_proof(last) or await self._line.ask([], login.is_proof, NONCE_GRACE_SECONDS)
        ):
            self._ok("login", name)
        elif last is None and self._line.ending:
            words = " ".join(filter(None, said)).replace(self._game.password, "...")[:_MOST_QUOTED]
            cause = "It may be full, or closed to players or to this address"
            text = f'The game hung up at the login of {name}. {cause}. It said: "{words}"'
            raise self._stop("login", text)
        else:
            advice = "Make that character in the game, or mend game.name and game.password"
            raise self._stop("login", f"The game refused the login of {name}. {advice}")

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
        answer, dialect = await self._checkup(self._dialect), self._dialect
        if not isinstance(answer, Hello):
            why = answer.why if answer else "The relay did not answer"
            stop = self._stop("relay", f"{why}. {dialect.mends['relay']}")
            if isinstance(dialect, RelayDialect) and "no relay" in why:
                await self._check_vacancy()
            raise stop
        found = list(relay.troubles(dialect, answer))
        healthy = {"relay": "none is needed", "pose hooks": "none is needed"}
        if isinstance(dialect, RelayDialect):
            healthy = {"relay": f"version {VERSION}", "pose hooks": "in place"}
            found += relay.kept([verb for verb in self._verbs if verb in left_to_the_game(answer)])
            found += relay.integrity(dialect, answer, self._keyring)
            # An older relay on Evennia takes no command from the bot's own character.
            if "relay" not in _failed(found) and (answer.sums or self._game.server != "evennia"):
                findings, faces = await self._roll(dialect, found, answer)
                found += findings
                healthy["relay"] += f", and a typed roll came back as {faces}" if faces else ""
            if answer.sums and "relay" not in {finding.check for finding in found}:
                healthy["relay"] += "; it is whole, and signs its lines"
        for check, text in (healthy | {"verbs": "no collision found"}).items():
            if check not in _failed(found):
                self._ok(check, text)
            for finding in (finding for finding in found if finding.check == check):
                self._report(finding)

    async def _roll(
        self, dialect: RelayDialect, found: Sequence[Finding], checkup: Hello
    ) -> tuple[list[Finding], str | None]:
        """A verb that the game is known to answer is not typed, since its command would run."""
        taken, left = colliding(checkup), left_to_the_game(checkup)
        tried = [verb for verb in self._verbs if self._types_verbs or verb == HELP]
        if not tried:
            return [Finding("relay", Verdict.NOTE, _NOT_ROLLED)], None
        free = [verb for verb in tried if verb not in taken]
        if not free:
            return [], None
        stand_in = StandIn(self._line, dialect, self._config, self._keyring.secret())
        ours = [verb for verb in self._verbs if verb not in left]
        heard = await heard_of(self._line, stand_in, free, ours)
        if isinstance(heard, Unusable):
            text = f"{heard.why}. {dialect.mends['relay']}"
            return [Finding("relay", Verdict.FAILED, text)], None
        findings = list(relay.unheard(dialect, free, heard, found))
        verb = next((verb for verb in ("roll", *free) if verb in heard), None)
        faces = await faces_thrown(self._line, stand_in, verb) if verb else None
        if verb and not faces:
            text = "The bot heard a roll, and showed no dice. Its log may say why. Restart it"
            findings.append(Finding("relay", Verdict.FAILED, text))
        return findings, faces

    async def _check_vacancy(self) -> None:
        taken = None
        if self._types_verbs:
            taken = await verbs_taken(self._line, self._game.server, self._verbs)
        if taken is None:
            clashes = await clashes_read(self._line, self._game.server, self._verbs)
            for finding in (*relay.in_the_way(clashes), Finding("verbs", Verdict.NOTE, _SURVEY)):
                self._report(finding)
        elif verbs := ", ".join(f"+{verb}" for verb in taken if not is_new(verb)):
            text = f"The game already answers {verbs}. {relay.RENAME}, before you paste"
            self._report(Finding("verbs", Verdict.FAILED, text))
        elif not taken:
            self._ok("verbs", "the game answers none of them")
        for finding in relay.kept(list(filter(is_new, taken or ()))):
            self._report(finding)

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


def _failed(findings: Sequence[Finding]) -> set[str]:
    return {finding.check for finding in findings if finding.verdict is Verdict.FAILED}
