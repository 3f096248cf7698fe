"""A command's events as blocks of lines, in the form that a reader wants."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from attrs import evolve

from mushbot.engine.events import Audience, Content, Event, Page, Recalled, Rolled, Said, Track
from mushbot.engine.preferences import USUAL, Reader, Verbosity
from mushbot.engine.state.people import Person
from mushbot.engine.values import transient
from mushbot.render import brief, pages, phrases, speech
from mushbot.render.prose import paragraphs
from mushbot.render.text import SPACE, Line, Span, Style, compact, plain, uncoloured
from mushbot.render.wrap import RUN_ON, Phrase, fill

_NEXT_EVENT = 2
_ONLOOKERS = ""
"""Stands for all in the room whose ids are not known."""
_IS_IN_ROUND, _WITHOUT = attrgetter("in_round"), attrgetter("without")
_IN_FULL = Reader(detail=Verbosity.FULL)


@transient
class Passage:
    """A run of events with the same audience. ``first`` is its place among all the command's."""

    tag: str
    room: str | None
    to: Audience
    events: tuple[Event, ...]
    first: int
    short: brief.Shortened
    number: int | None = None
    without: tuple[Person, ...] = ()
    follows: tuple["Passage", ...] = ()
    """Earlier ones that between them have shown the tag to all who get this."""
    read_by: str = ""
    """The id of one of the ``spared``, if this is their own copy."""

    def lines(self, reader: Reader = USUAL) -> tuple[Line, ...]:
        events = self._shown(reader)
        goes_on = bool(self.follows) and all(earlier._shown(reader) for earlier in self.follows)
        if reader.screenreader:
            is_numbered = self.number and events and not goes_on
            entry = [Event(Said(f"Entry {self.number}."), self.to)] if is_numbered else []
            return tuple(_spoken(events + entry, self.to))
        tag = f"{self.tag} #{self.number}" if self.number else self.tag
        return _styled(_written("" if goes_on else tag, events, self.to), reader)

    @property
    def spared(self) -> dict[str, Person]:
        """Those who get this, but are told some part of it better in private."""
        in_round = (event for event in self.events if event.in_round and event.to is None)
        return {person.id: person for event in in_round for person in event.without}

    def in_full(self) -> tuple[Line, ...]:
        """For the log, where it may be read without the others."""
        return evolve(self, follows=()).lines(_IN_FULL)

    def _shown(self, reader: Reader) -> list[Event]:
        if self._is_whole_for(reader) and not any(map(_WITHOUT, self.events)):
            return list(self.events)
        shown: list[Event] = []
        for place, event in enumerate(self.events, self.first):
            if not (event.without and any(one.id == self.read_by for one in event.without)):
                shown += self.short[place] if self._is_brief(event, reader) else (event,)
        return shown

    def hides_dice(self, reader: Reader) -> bool:
        events = () if self._is_whole_for(reader) else self.events
        return any(isinstance(e.content, Rolled) and self._is_brief(e, reader) for e in events)

    def actions_in_full(self) -> Iterator[tuple[list[str], list[str], list[str]]]:
        """Each action, or roll outside one, as written and as spoken, with its parties."""
        for action, run in groupby(self.events, lambda event: event.action):
            if events := [event for event in run if action or isinstance(event.content, Rolled)]:
                written, spoken = _written(None, events, self.to), _spoken(events, self.to)
                yield list(map(plain, written)), list(map(plain, spoken)), _parties(events)

    def _is_whole_for(self, reader: Reader) -> bool:
        return reader is USUAL and not any(map(_IS_IN_ROUND, self.events))

    def _is_brief(self, event: Event, reader: Reader) -> bool:
        if reader is USUAL or reader.detail is Verbosity.AUTO:
            return event.in_round and self.to is None
        return reader.detail is Verbosity.BRIEF


def passages(
    tag: str,
    events: Sequence[Event],
    way_to_dice: str = "",
    number: int | None = None,
    present: Collection[str] = (),
) -> Iterator[Passage]:
    """``way_to_dice`` is said after a round that is told in brief.

    ``present`` holds the ids of those who are known to hear what the room does.
    """
    if any(map(_IS_IN_ROUND, events)):
        events = sorted(events, key=lambda event: event.to is not None)  # a round is one block
    first, short = 0, brief.Shortened(events, way_to_dice)
    made: list[Passage] = []
    for (room, to, without), run in groupby(events, _audience):
        made.append(Passage(tag, room, to, tuple(run), first, short, number, without))
        first += len(made[-1].events)
    yield from _with_one_tag(made, present) if len(made) > 1 else made


def _audience(event: Event) -> tuple[str | None, Audience, tuple[Person, ...]]:
    """A round stays one block for the room, and is told apart to those who are spared some."""
    return event.room, event.to, () if event.to or event.in_round else event.without


def _with_one_tag(made: list[Passage], present: Collection[str]) -> Iterator[Passage]:
    """The room's first passage leads, unless some of the room are told its part in private."""
    leader = next((one for one in made if one.to is None and not one.room), None)
    if leader and not leader.without:
        made = [leader, *(one for one in made if one is not leader)]
    tagged: dict[str, Passage] = {}
    for passage in made:
        if passage.to is not None:
            readers = {person.id for person in passage.to}
        elif passage.room:
            readers = {passage.room}
        else:
            readers = {_ONLOOKERS, *present} - {person.id for person in passage.without}
        if readers <= tagged.keys():
            earlier = {id(tagged[who]): tagged[who] for who in readers}
            passage = evolve(passage, follows=tuple(earlier.values()))
        elif not all(isinstance(event.content, Page | Recalled) for event in passage.events):
            tagged = dict.fromkeys(readers, passage) | tagged
        yield passage


def refusal(text: str, reader: Reader = USUAL) -> tuple[Line, ...]:
    if reader.screenreader:
        return tuple(_spoken([Event(Said(text), None)], None))
    return _styled(fill([[Span(text)]], (Span("<!>", Style.BAD), SPACE), RUN_ON), reader)


def _parties(events: list[Event]) -> list[str]:
    rollers = (event.content.roll.roller for event in events if isinstance(event.content, Rolled))
    hurt = (event.content.who for event in events if isinstance(event.content, Track))
    return sorted({*rollers, *hurt, *(who for event in events for who in event.parties)})


def _written(tag: str | None, events: list[Event], audience: Audience) -> Iterator[Line]:
    """Only a block's first line starts at the margin, so no player's text can pass for one."""
    lead: Phrase = (Span(f"<{tag}>", Style.TAG), SPACE) if tag else ()
    # Where there are several actions, only the start of each stands out to the left.
    nests = tag is None or (len(events) > 1 and len({one.action for one in events} - {0}) > 1)
    for paragraph in paragraphs(events):
        first = paragraph.contents[0]
        if isinstance(first, Page):
            yield from pages.page(first)
        elif isinstance(first, Recalled):
            yield from ((Span(line),) for line in first.lines)
        else:
            depth = _NEXT_EVENT * (nests and paragraph.is_within)
            if not lead and len(paragraph.contents) == 1 and type(first) is Said:
                yield from _sentence(first, depth)
                continue
            words: list[Phrase] = []
            for content in paragraph.contents:
                words += _phrases(content, audience)
            yield from _filled(words, depth, lead)
            lead = ()


@lru_cache(maxsize=256)  # a fight says the same things round after round
def _sentence(said: Said, depth: int) -> tuple[Line, ...]:
    return tuple(_filled(phrases.sentence(said), depth))


def _filled(words: list[Phrase], depth: int, lead: Phrase = ()) -> list[Line]:
    return fill(words, lead or (Span(" " * (_NEXT_EVENT + depth)),), RUN_ON + depth)


def _phrases(content: Content, audience: Audience) -> list[Phrase]:
    if isinstance(content, Rolled):
        return phrases.roll(content, audience)
    if isinstance(content, Track):
        return phrases.health(content)
    return phrases.sentence(content) if isinstance(content, Said) else []


def _spoken(events: list[Event], audience: Audience) -> Iterator[Line]:
    """A line that goes on from the one above starts with a space, which is not read out."""
    for paragraph in paragraphs(events):
        said = [text for item in paragraph.contents for text in speech.sentences(item, audience)]
        if isinstance(paragraph.contents[0], Page | Recalled):
            yield from (line for text in said for line in fill([[Span(text)]], (), 1))
        else:
            yield from fill([[Span(text)] for text in said], (), 1)


def _styled(lines: Iterable[Line], reader: Reader) -> tuple[Line, ...]:
    return tuple(map(compact if reader.colour else uncoloured, lines))
