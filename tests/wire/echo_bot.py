"""The real network layer around a dispatcher with no rules: echo_bot.py PORT NAME [SERVER MODE].

A folder may follow, in which it finds its secret. It writes each request to stdout as a line of
JSON, and answers by the verb:

    +roll TEXT       shows <TEXT> to the room
    +mushbot HEX     sends the message that rig.order() describes
    +init PATH       holds the worker until that file exists

In room mode it answers the first command in a pose.
"""

import json
import logging
import os
import re
import sys
import time
import zlib
from pathlib import Path

import attrs

from mushbot.app.messages import Among, Message, Reply, Request
from mushbot.config import GameConfig
from mushbot.engine.state.people import Person
from mushbot.net.keyring import Keyring
from mushbot.net.service import run
from mushbot.render.text import Span, Style


class Echo:
    def __init__(self, answers_poses: bool = False) -> None:
        self._answers_poses = answers_poses

    def handle(self, request: Request, now: float, foresee=None) -> Reply:
        reply = self._answer(request)
        if foresee:
            foresee(reply)
            time.sleep(0.002)  # as a commit does
        return reply

    def _answer(self, request: Request) -> Reply:
        print(json.dumps(attrs.asdict(request)), flush=True)
        start = request.text.find("+") if self._answers_poses else 0
        verb, _, rest = request.text[start:].partition(" ")
        if verb == "+mushbot" and re.fullmatch("[0-9a-f]+", rest):  # and not the doctor's
            return Reply(messages=(ordered(**json.loads(zlib.decompress(bytes.fromhex(rest)))),))
        if verb == "+init":
            while not Path(rest).exists():
                time.sleep(0.01)
        if verb in ("+roll", "+init"):
            return Reply(messages=(Message(request.room, None, ((Span(f"<{rest}>"),),)),))
        return Reply()

    def next_deadline(self) -> None:
        return None

    def resume(self, now: float) -> Reply:
        return Reply()

    note_uptime = drop_shown = resume


def ordered(room, to, lines, times, without=(), among=None) -> Message:
    spans = [tuple(Span(text, Style(style)) for text, style in line) for line in lines]
    return Message(
        room, to and people(to), tuple(spans * times), people(without), among and Among(among)
    )


def people(ids) -> tuple[Person, ...]:
    return tuple(Person(id, "") for id in ids)


if __name__ == "__main__":
    logging.basicConfig(level=logging.DEBUG)
    port, name = sys.argv[1:3]
    server, mode = sys.argv[3:5] or ("tinymux", "relay")
    game = GameConfig("127.0.0.1", int(port), server, name, os.environ["MUSHBOT_PASSWORD"], mode)
    folder = Path(*sys.argv[5:])
    keyring = Keyring(folder / "mushbot.toml", folder / "echo") if sys.argv[5:] else None
    sys.exit(run(game, Echo(answers_poses=mode == "room"), keyring=keyring))
