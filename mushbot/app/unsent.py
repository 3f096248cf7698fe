"""Keep each result until the game has shown it, so that a crash is never a reroll.

A result is stored in the transaction that made it, and dropped in a later one. A crash between
the showing and the dropping shows it twice, under the same number.
"""

from attrs import define, evolve
from cattrs.preconf.json import make_converter

from mushbot.app.messages import Message, Reply
from mushbot.render.text import Span
from mushbot.store.database import Transaction

AGAIN = "Sent after a restart. If you have seen this number before, it counts once:"

_converter = make_converter(omit_if_default=True)
_Messages = tuple[Message, ...]


@define
class Unsent:
    shown: int = 0
    """The newest entry that the game has confirmed. Any thread may raise it."""

    def hold(self, transaction: Transaction, reply: Reply) -> None:
        self.drop_shown(transaction)
        transaction.hold(reply.held, _converter.dumps(reply.messages, _Messages))

    def drop_shown(self, transaction: Transaction) -> None:
        transaction.release(self.shown)

    def recover(self, transaction: Transaction) -> Reply:
        """What an earlier run left."""
        held = transaction.held()
        messages = (
            evolve(message, lines=((Span(AGAIN),), *message.lines))
            for _, stored in held
            for message in _converter.loads(stored, _Messages)
        )
        return Reply(messages=tuple(messages), held=held[-1][0] if held else 0)
