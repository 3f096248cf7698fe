"""Which events share a paragraph, and which share a sentence."""

from collections.abc import Iterable, Iterator, Sequence

from mushbot.engine.events import Alike, Content, Event, Rolled, Said, Tone
from mushbot.engine.values import Record, copy_with

_APART = Tone.PROMPT, Tone.NOTE


class Paragraph(Record):
    contents: Sequence[Content]
    is_within: bool
    """It goes on with the action of the paragraph above."""


def paragraphs(events: Iterable[Event]) -> Iterator[Paragraph]:
    """An action begins a paragraph. A prompt gets its own, to be found in a busy room."""
    run: list[Content] = []
    action, is_within, was_prose = None, False, False
    for event in events:
        content, is_prose = event.content, _is_prose(event.content)
        is_same_action = event.action == action
        if not (is_same_action and was_prose and is_prose and _tone(content) is not Tone.HEADING):
            if run:
                yield Paragraph(_joined(run), is_within)
            run, action = [], event.action
            is_within = bool(action) and is_same_action and _tone(content) is not Tone.PROMPT
        run.append(content)
        was_prose = is_prose
    if run:
        yield Paragraph(_joined(run), is_within)


def _tone(content: Content) -> Tone | None:
    return content.tone if isinstance(content, Said) else None


def _is_prose(content: Content) -> bool:
    if isinstance(content, Rolled):
        return content.roll.is_bare and not content.comment
    return isinstance(content, Said) and content.tone not in _APART


def _joined(contents: list[Content]) -> list[Content]:
    joined = contents[:1]
    for content in contents[1:]:
        last = joined[-1]
        if isinstance(content, Rolled) and isinstance(last, Rolled) and _follows(content, last):
            earlier, later = last.roll, content.roll
            result = f"{earlier.result}; {later.purpose}: {later.result}"
            joined[-1] = Rolled(copy_with(earlier, result=result, outcome=later.outcome))
        elif not (isinstance(content, Alike) and _add_to_its_like(joined, content)):
            joined.append(content)
    return joined


def _follows(rolled: Rolled, earlier: Rolled) -> bool:
    roll = rolled.roll
    is_plain = roll.verb == earlier.roll.verb and roll.purpose and not roll.mock
    return roll.roller == earlier.roll.roller and bool(is_plain)


def _add_to_its_like(joined: list[Content], new: Alike) -> bool:
    """What is said of any one person keeps its order."""
    for at, old in reversed(list(enumerate(joined))):
        if not isinstance(old, Alike) or set(old.names) & set(new.names):
            return False
        if old.of_many == new.of_many:
            joined[at] = old.with_names(new.names)
            return True
    return False
