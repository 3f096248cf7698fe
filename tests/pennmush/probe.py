"""The bot's side of a connection, worked by hand. It starts far sooner than a bot does."""

import secrets

from mushbot.commands.catalog import verbs
from mushbot.net.dialects import dialect_for
from mushbot.net.events import Typed
from tests.wire.rig import BOT_NAME, BOT_PASSWORD, PATIENCE


class Probe:
    def __init__(self, rig, mode="relay", name=BOT_NAME):
        self.dialect, self.key = dialect_for("pennmush", mode), secrets.token_hex(16)
        self.client = rig.connect(name, BOT_PASSWORD)
        self._reader = self.dialect.reader(self.key)

    def arrive(self):
        self.client.send(*self.dialect.arrive(self.key))
        return self.hello()

    def hello(self):
        self.client.send(self.dialect.hello(self.key, verbs()))
        return self.next_event()

    def checkup(self):
        self.client.send(*self.dialect.checkup(self.key, verbs()))
        return self.next_event()

    def next_event(self):
        while not (events := self._reader.read(self.client.read_line(PATIENCE))):
            pass
        return events[0]

    def hears(self, player, *lines):
        """The requests that come of these lines."""
        player.run(*lines)
        said = self.client.run(timeout=PATIENCE)
        events = [event for line in said for event in self._reader.read(line)]
        return [self.dialect.request(event) for event in events if isinstance(event, Typed)]

    def texts(self, player, *lines):
        return [request.text for request in self.hears(player, *lines)]
