"""The least that a bot which saves before it speaks can do: floor_bot PORT NAME DATABASE.

It has one thread and a blocking socket, rolls nothing, and makes one synced insert a command.
"""

import secrets
import sqlite3
import sys
import time
from collections import deque
from contextlib import suppress

from mushbot.app.messages import Message
from mushbot.demo.client import Client
from mushbot.net.dialect import HELLO_SECONDS
from mushbot.net.dialects import relay_for
from mushbot.net.events import Hello, Typed
from mushbot.render.text import Span

_ANSWER = ((Span("Ann rolls 10 dice vs 6: 7 10 8 2 9 2 2 6 6 10 = 7 successes"),),)


def serve(game: Client, sqlite: sqlite3.Connection) -> None:
    dialect, key, hello_at = relay_for("tinymux"), secrets.token_hex(16), 0.0
    frames = dialect.reader(key)
    while True:
        if time.monotonic() >= hello_at:
            game.send(dialect.hello(key))
            hello_at = time.monotonic() + HELLO_SECONDS
        with suppress(TimeoutError):
            for event in frames.read(game.read_line()):
                if isinstance(event, Typed):
                    sqlite.execute("INSERT INTO heard VALUES (?)", (event.text,))
                    calls = dialect.encode(Message(event.room, None, _ANSWER))
                    game.send(dialect.batch(deque(calls), 1))
                elif isinstance(event, Hello):
                    print("Logged in", flush=True)


if __name__ == "__main__":
    port, name, database = sys.argv[1:]
    connection = sqlite3.connect(database, isolation_level=None)
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE heard (text)"
    )
    serve(Client(int(port)).connect(name), connection)
