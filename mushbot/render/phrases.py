"""Sentences, rolls and health tracks as phrases."""

from mushbot.engine.events import Audience, Rolled, Said, Tone, Track
from mushbot.engine.rolls import Die, Handful
from mushbot.engine.terms import explain
from mushbot.engine.wording import listed
from mushbot.render.text import Span, Style, plain
from mushbot.render.wrap import RUN_ON, WIDTH, Phrase, width

_TONES = {
    Tone.PLAIN: Style.PLAIN,
    Tone.GOOD: Style.GOOD,
    Tone.BAD: Style.BAD,
    Tone.PROMPT: Style.STRONG,
}
_WOUND_MARKS = {"aggravated": "*", "lethal": "X"}
_LIGHT_WOUND = "/"


def sentence(said: Said) -> list[Phrase]:
    return [[Span(said.text, _TONES[said.tone])]]


def roll(rolled: Rolled, audience: Audience) -> list[Phrase]:
    result = rolled.roll
    is_bare_number = len(result.terms) == 1 and not result.terms[0].label
    working = "" if is_bare_number else explain(result.terms)
    head = " ".join(filter(None, (result.who, result.verb, working, working and "=", result.setup)))
    dice = [span for handful in result.handfuls for span in _handful(handful)][1:]
    style = Style.GOOD if result.outcome.won else Style.BAD
    verdict = [Span("= "), Span(result.verdict, style)]
    phrases: list[Phrase] = [[Span(f"{head.removesuffix(':')}:")], dice]
    if not dice:
        phrases[1:] = [verdict[1:]]
    elif result.verdict:
        whole = [*dice, Span(" "), *verdict]
        phrases[1:] = [whole] if width(plain(tuple(whole))) <= WIDTH - RUN_ON else [dice, verdict]
    if audience:
        others = [person.name for person in audience if person.name != result.who]
        phrases.append([Span(f"(private, to {listed(others, 'and')})" if others else "(private)")])
    if rolled.comment:
        phrases.append([Span(f"# {rolled.comment}")])
    return phrases


def health(track: Track) -> list[Phrase]:
    marks = "".join(_WOUND_MARKS.get(kind, _LIGHT_WOUND) * n for kind, n in track.wounds.items())
    boxes = "".join(f"[{mark}]" for mark in marks.ljust(track.boxes))
    state = f"{track.label} ({track.penalty})" if track.penalty else track.label
    style = Style.BAD if marks else Style.PLAIN
    return [[Span(f"{track.lead}:")], [Span(boxes), Span(" "), Span(state, style)]]


def _handful(handful: Handful) -> list[Span]:
    """Each span comes after a space."""
    spans = [Span(" "), Span(handful.label)] if handful.label else []
    return spans + [span for die in handful.dice for span in (Span(" "), _die(die))]


def _die(die: Die) -> Span:
    if die.hit:
        return Span(f"[{die.face}]", Style.GOOD)
    return Span(str(die.face), Style.BAD if die.hurts else Style.PLAIN)
