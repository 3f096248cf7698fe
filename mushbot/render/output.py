"""A command's events as blocks of lines, one for each run of events with the same audience."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from mushbot.engine.events import Audience, Content, Event, Page, Rolled, Said, Tone, Track
from mushbot.render import pages, phrases
from mushbot.render.text import Line, Span, Style
from mushbot.render.wrap import RUN_ON, Phrase, fill

_NEXT_EVENT = (Span("  "),)


def render(tag: str, events: Iterable[Event]) -> Iterator[tuple[Audience, tuple[Line, ...]]]:
    """Only a block's first line starts at the margin, so no player's text can pass for one."""
    for audience, run in groupby(events, lambda event: event.to):
        lead: Phrase = (Span(f"<{tag}>", Style.TAG), Span(" "))
        lines: list[Line] = []
        for item in _paragraphs([event.content for event in run], audience):
            if isinstance(item, Page):
                lines += pages.page(item)
            else:
                lines += fill(item, lead, RUN_ON)
                lead = _NEXT_EVENT
        yield audience, tuple(lines)


def refusal(text: str) -> tuple[Line, ...]:
    return tuple(fill([[Span(text)]], (Span("<!>", Style.BAD), Span(" ")), RUN_ON))


def _paragraphs(contents: list[Content], audience: Audience) -> Iterator[Page | list[Phrase]]:
    """Sentences in a row share lines. A prompt gets its own, to be found in a busy room."""
    for is_prose, run in groupby(contents, _is_prose):
        items = [_phrases(content, audience) for content in run]
        if is_prose:
            yield [phrase for item in items if isinstance(item, list) for phrase in item]
        else:
            yield from items


def _is_prose(content: Content) -> bool:
    return isinstance(content, Said) and content.tone is not Tone.PROMPT


def _phrases(content: Content, audience: Audience) -> Page | list[Phrase]:
    if isinstance(content, Said):
        return phrases.sentence(content)
    if isinstance(content, Rolled):
        return phrases.roll(content, audience)
    if isinstance(content, Track):
        return phrases.health(content)
    return content
