"""Keep each result until the game has shown it, so that a crash is never a reroll.

A result is stored in the transaction that made it, and dropped in a later one. A crash between
the showing and the dropping shows it twice, under the same number.
"""

import msgspec
from attrs import define, frozen

from mushbot.app.messages import Message, Notice, Reply
from mushbot.engine.values import copy_with
from mushbot.render.text import Span
from mushbot.store.database import Transaction
from mushbot.store.records import to_json

AGAIN = "Sent after a restart. If you have seen this number before, it counts once:"


@frozen
class _Held:
    messages: tuple[Message, ...]
    notices: tuple[Notice, ...] = ()


def _loaded(stored: str) -> _Held:
    """0.1.0 stored only the list of messages."""
    found = msgspec.json.decode(stored)
    return msgspec.convert({"messages": found} if isinstance(found, list) else found, _Held)


@define
class Unsent:
    shown: int = 0
    """The newest entry that the game has confirmed. Any thread may raise it."""

    def hold(self, transaction: Transaction, reply: Reply) -> None:
        self.drop_shown(transaction)
        transaction.hold(reply.held, to_json(_Held(reply.messages, reply.notices)))

    def drop_shown(self, transaction: Transaction) -> None:
        transaction.release(self.shown)

    def recover(self, transaction: Transaction) -> Reply:
        """What an earlier run left."""
        held = transaction.held()
        results = [_loaded(stored) for _, stored in held]
        notices = tuple(notice for result in results for notice in result.notices)
        messages = (
            copy_with(message, lines=((Span(AGAIN),), *message.lines))
            for result in results
            for message in result.messages
        )
        return Reply(messages=tuple(messages), held=held[-1][0] if held else 0, notices=notices)
