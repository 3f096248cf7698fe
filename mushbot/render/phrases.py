"""Sentences, rolls and health tracks as phrases."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from mushbot.engine.events import Audience, Rolled, Said, Tone, Track
from mushbot.engine.people import Person
from mushbot.engine.rolls import Handful, Roll
from mushbot.engine.terms import explain
from mushbot.engine.wording import listed
from mushbot.render.text import Span, Style, plain
from mushbot.render.wrap import RUN_ON, WIDTH, Phrase, width

_TONES = {
    Tone.GOOD: Style.GOOD,
    Tone.BAD: Style.BAD,
    Tone.PROMPT: Style.STRONG,
    Tone.HEADING: Style.STRONG,
}
# Where a line is best broken: before what a prompt says to type, and between a list's items.
_BREAKS = {Tone.PROMPT: re.compile(r"(?<=:) (?=\+[^:]{,60}$)"), Tone.NOTE: re.compile(r"(?<=,) ")}
_WOUND_MARKS = {"aggravated": "*", "lethal": "X"}
_LIGHT_WOUND = "/"
_span = lru_cache(maxsize=1024)(Span)  # the same few faces come up again and again


def sentence(said: Said) -> list[Phrase]:
    parts = _BREAKS[said.tone].split(said.text) if said.tone in _BREAKS else [said.text]
    return [[Span(part, _TONES.get(said.tone, Style.PLAIN))] for part in parts]


def roll(rolled: Rolled, audience: Audience) -> list[Phrase]:
    result = rolled.roll
    working = explain(result.named_terms)
    head = " ".join(filter(None, (result.who, result.verb, working, working and "=", result.setup)))
    dice = _dice(result.handfuls)
    style = Style.GOOD if result.outcome.won else Style.BAD
    verdict = [Span("= "), Span(result.verdict, style)]
    phrases: list[Phrase] = [[Span(f"{head.removesuffix(':')}:")], dice]
    if result.is_bare:
        phrases = [[*phrases[0], Span(" "), verdict[1], Span(".")]]
    elif not dice:
        phrases[1:] = [verdict[1:]]
    elif result.verdict:
        whole = [*dice, Span(" "), *verdict]
        phrases[1:] = [whole] if width(plain(whole)) <= WIDTH - RUN_ON else [dice, verdict]
    if audience:
        phrases.append([Span(f"({privacy(result, audience)})")])
    if rolled.comment:
        phrases.append([Span(f"# {rolled.comment}")])
    return phrases


def privacy(result: Roll, audience: tuple[Person, ...]) -> str:
    others = [person.name for person in audience if person.name != result.who]
    return f"private, to {listed(others, 'and')}" if others else "private"


def health(track: Track) -> list[Phrase]:
    marks = "".join(_WOUND_MARKS.get(kind, _LIGHT_WOUND) * n for kind, n in track.wounds.items())
    boxes = "".join(f"[{mark}]" for mark in marks.ljust(track.boxes))
    style = Style.BAD if marks else Style.PLAIN
    return [[Span(f"{track.lead}:")], [Span(boxes), Span(" "), Span(track.state, style)]]


def _dice(handfuls: Iterable[Handful]) -> list[Span]:
    """In as few spans as their colours allow, since each costs time to store and bytes to send."""
    spans, text = list[Span](), ""
    for place, (word, style) in enumerate(_words(handfuls)):
        text += " " * bool(place)
        if style is Style.PLAIN:
            text += word
        else:
            spans += (_span(text), _span(word, style)) if text else (_span(word, style),)
            text = ""
    return [*spans, _span(text)] if text else spans


def _words(handfuls: Iterable[Handful]) -> Iterator[tuple[str, Style]]:
    for handful in handfuls:
        if handful.label:
            yield handful.label, Style.PLAIN
        for die in handful.dice:
            if die.hit:
                yield f"[{die.face}]", Style.GOOD
            else:
                yield str(die.face), Style.BAD if die.hurts else Style.PLAIN
