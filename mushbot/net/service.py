"""Put the bot on the network, and run it until it is told to stop."""

import logging
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from twisted.application.internet import ClientService
from twisted.internet.base import ReactorBase
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import HostnameEndpoint
from twisted.internet.interfaces import IProtocol, IProtocolFactory, IStreamClientEndpoint
from twisted.internet.protocol import Factory
from twisted.internet.threads import deferToThreadPool
from twisted.logger import STDLibLogObserver, globalLogBeginner
from twisted.python.failure import Failure
from twisted.python.threadpool import ThreadPool
from zope.interface import implementer

from mushbot.config import GameConfig
from mushbot.net.backoff import Backoff
from mushbot.net.bot import Bot, Dispatcher, Link
from mushbot.net.dialects import dialect_for
from mushbot.net.linking import Links
from mushbot.net.outbox import Outbox
from mushbot.net.session import Session

log = logging.getLogger(__name__)

GOODBYE_SECONDS = 10
# A roll waits this long for the interpreter after each query while another thread computes.
SWITCH_SECONDS = 0.0005

Watcher = Callable[[bool], None]
"""Told whether the bot is in the game, whenever that may have changed."""


def run(
    game: GameConfig,
    dispatcher: Dispatcher,
    links: Links | None = None,
    watcher: Watcher | None = None,
) -> int:
    """Serve the game until SIGTERM or SIGINT, and return the exit status."""
    # Importing the reactor installs it, which no other command should pay for.
    from twisted.internet import reactor as installed

    reactor = cast(ReactorBase, installed)
    logging.getLogger("twisted").setLevel(logging.WARNING)
    globalLogBeginner.beginLoggingTo([STDLibLogObserver()], redirectStandardIO=False)
    sys.setswitchinterval(SWITCH_SECONDS)
    worker = ThreadPool(1, 1, "dispatcher")
    service = BotService(game, dispatcher, reactor, worker, links)
    service.tell(watcher)
    reactor.callWhenRunning(service.start)
    reactor.addSystemEventTrigger("before", "shutdown", service.stop)
    worker.start()
    try:
        reactor.run()
    finally:
        worker.stop()
    log.info("Stopped")
    return 0


class _WatchedBot(Bot):
    watcher: Watcher | None = None

    def online(self, session: Link) -> None:
        super().online(session)
        if self.watcher:
            self.watcher(True)

    def offline(self) -> None:
        super().offline()
        if self.watcher:
            self.watcher(False)


class BotService:
    """Keeps a bot connected to its game."""

    def __init__(
        self,
        game: GameConfig,
        dispatcher: Dispatcher,
        reactor: ReactorBase,
        worker: ThreadPool,
        links: Links | None = None,
    ) -> None:
        dialect = dialect_for(game.server, game.mode)
        self._reactor = reactor
        self._backoff = Backoff()
        on_worker = partial(deferToThreadPool, reactor, worker)
        on_the_side = partial(deferToThreadPool, reactor, reactor.getThreadPool())
        self._bot = _WatchedBot(dispatcher, Outbox(dialect), on_worker, reactor, links, on_the_side)
        self._client = ClientService(
            _GameEndpoint(reactor, game),
            Factory.forProtocol(partial(Session, game, dialect, self._bot, self._backoff, reactor)),
            retryPolicy=self._retry_wait,
            clock=reactor,
        )
        self._is_stopping = False

    def tell(self, watcher: Watcher | None) -> None:
        self._bot.watcher = watcher

    def start(self) -> None:
        self._client.startService()

    def stop(self) -> Deferred[Any]:
        self._is_stopping = True
        stopped = self._bot.stop().addTimeout(GOODBYE_SECONDS, self._reactor)
        return stopped.addBoth(self._hang_up)

    def _hang_up(self, _: object) -> None:
        if self._bot.outbox:
            log.warning("Some results were saved but could not be sent to the game")
        # Not waited for: a dead connection would never finish closing.
        self._client.stopService()

    def _retry_wait(self, _attempt: int) -> float:
        wait = self._backoff.next_wait()
        if not self._is_stopping:
            log.info("Trying again in %d s", wait)
        return wait


@implementer(IStreamClientEndpoint)
class _GameEndpoint:
    """Logs why a connection failed, which ClientService keeps to itself."""

    def __init__(self, reactor: ReactorBase, game: GameConfig) -> None:
        self._address = f"{game.host}:{game.port}"
        self._endpoint = HostnameEndpoint(reactor, game.host, game.port)

    def connect(self, protocolFactory: IProtocolFactory) -> Deferred[IProtocol]:
        connecting: Deferred[IProtocol] = self._endpoint.connect(protocolFactory)
        return connecting.addErrback(self._report)

    def _report(self, failure: Failure) -> Failure:
        log.warning("Cannot reach the game at %s: %s", self._address, failure.getErrorMessage())
        return failure
