"""How much of a fight one command may play, since every room waits while it runs."""

from collections.abc import Sequence
from typing import Self

from attrs import define

from mushbot.engine.events import Content, Event, Page, Rolled, Said

MOST_ACTIONS = 25
MOST_ROLLS = 100
MOST_TURNS = 300
"""More than a fight has fighters, so that adding some never halts it."""
MOST_LETTERS = 7000

_USUAL_LINE = 40
_USUAL_PAGE = 2000


class BudgetSpent(Exception):
    """Raised between two steps of a fight, from where a later command can go on."""


class TooSlowHere(Exception):
    """The command only reads, and is to be run again on another thread."""


@define
class PlayBudget:
    """Each charge is given all that the command has said so far."""

    is_closed: bool = False
    allows_slow: bool = True
    """False on the thread that every room waits for, if there is another for slow commands."""
    _actions: int = 0
    _turns: int = 0
    _rolls: int = 0
    _letters: int = 0
    _counted: int = 0

    def for_next_scene(self) -> Self:
        """Its events are counted from the first."""
        self._counted = 0
        return self

    def charge_action(self, events: Sequence[Event]) -> None:
        self.require_room_for_action(events)
        self.count_action()

    def require_room_for_action(self, events: Sequence[Event]) -> None:
        self._require_room(events, self._actions < MOST_ACTIONS)

    def count_action(self) -> None:
        self._actions += 1

    def charge_slow_command(self) -> None:
        if not self.allows_slow:
            raise TooSlowHere
        self._actions = MOST_ACTIONS

    def charge_turn(self, events: Sequence[Event]) -> None:
        """Beginning a turn costs far less than an action, unless it rolls."""
        self._require_room(events, self._turns < MOST_TURNS)
        self._turns += 1

    def _require_room(self, events: Sequence[Event], has_room: bool) -> None:
        for event in events[self._counted :]:
            self._rolls += isinstance(event.content, Rolled)
            self._letters += _letters(event.content)
        self._counted = len(events)
        is_spent = self._rolls >= MOST_ROLLS or self._letters >= MOST_LETTERS
        if self.is_closed or is_spent or not has_room:
            raise BudgetSpent


def _letters(content: Content) -> int:
    """An estimate, as nothing has been laid out yet."""
    if isinstance(content, Said):
        return len(content.text)
    if isinstance(content, Rolled):
        dice = sum([len(handful.dice) for handful in content.roll.handfuls])
        return _USUAL_LINE + 2 * dice + len(content.comment)
    return _USUAL_PAGE if isinstance(content, Page) else _USUAL_LINE
