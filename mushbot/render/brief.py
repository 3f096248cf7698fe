"""The brief form: who did what to whom, and what came of it."""

from collections.abc import Iterator, Sequence

from mushbot.engine.events import Content, Event, Rolled, Said, Tone, Track
from mushbot.engine.rolls import Outcome
from mushbot.engine.values import copy_with

_ORDINARY = (Outcome.SUCCESS, Outcome.FAILURE)


class Shortened:
    """What stands for each event, by its place. It is worked out only if someone reads it."""

    def __init__(self, events: Sequence[Event], way_to_dice: str) -> None:
        self._events, self._way_to_dice = events, way_to_dice
        self._short: list[tuple[Event, ...]] = []

    def __getitem__(self, place: int) -> tuple[Event, ...]:
        self._short = self._short or _all_shortened(self._events, self._way_to_dice)
        return self._short[place]


def _all_shortened(events: Sequence[Event], way_to_dice: str) -> list[tuple[Event, ...]]:
    """An action's roll goes only if words after it give its upshot."""
    upshots = {event.action: at for at, event in enumerate(events) if _is_upshot(event)}
    short = [
        tuple(_shortened(event, is_explained=at < upshots.get(event.action, at)))
        for at, event in enumerate(events)
    ]
    in_round = [at for at, e in enumerate(events) if e.in_round and e.action and e.to is None]
    if any(isinstance(events[at].content, Rolled) for at in in_round):
        end = in_round[-1]
        while end + 1 < len(events) and not _is_past_the_round(events[end + 1]):
            end += 1
        short[end] += (Event(Said(way_to_dice, Tone.NOTE), None),)
    return short


def _is_past_the_round(event: Event) -> bool:
    tone = event.content.tone if isinstance(event.content, Said) else None
    return event.to is not None or tone in (Tone.HEADING, Tone.PROMPT)


def _is_upshot(event: Event) -> bool:
    content = event.content
    if not event.action or event.to is not None or isinstance(content, Rolled):
        return False
    return not isinstance(content, Said) or content.tone not in (Tone.WORKING, Tone.PROMPT)


def _shortened(event: Event, *, is_explained: bool) -> Iterator[Event]:
    if not (is_explained and event.to is None and _is_working(event.content)):
        yield copy_with(event, content=_without_figures(event.content))


def _is_working(content: Content) -> bool:
    if isinstance(content, Rolled):
        return content.roll.outcome in _ORDINARY and not content.comment
    return isinstance(content, Said) and content.tone is Tone.WORKING


def _without_figures(content: Content) -> Content:
    if isinstance(content, Track):
        tone = Tone.BAD if any(content.wounds.values()) else Tone.PLAIN
        return Said(f"{content.lead}: {content.state}.", tone)
    if isinstance(content, Rolled) and (roll := content.roll).result:
        # Nobody could judge a free-standing roll without its pool and difficulty.
        short = copy_with(roll, handfuls=(), working="") if roll.kind == "roll" else roll.bare()
        return copy_with(content, roll=short)
    return content
