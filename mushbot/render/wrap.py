"""Fitting styled text into 78 columns."""

from collections.abc import Iterable, Iterator, Sequence

from wcwidth import wcwidth

from mushbot.render.text import SPACE, Line, Span, plain

WIDTH = 78
RUN_ON = 4
"""The indent of a line that goes on from the one above."""

Phrase = Sequence[Span]
"""Kept on one line if it fits on one."""


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(max(0, wcwidth(letter)) for letter in text)


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def fill(phrases: Iterable[Phrase], lead: Phrase = (), indent: int = 0) -> list[Line]:
    """Phrases with a space between them, after ``lead`` on the first line and indented below."""
    lines: list[Line] = []
    line, used, is_fresh = list(lead), width(plain(lead)), True
    for phrase in phrases:
        whole = width(phrase[0].text if len(phrase) == 1 else plain(phrase))
        # A first phrase stays beside its lead, even if that means breaking it.
        if whole <= WIDTH - (used if is_fresh else indent):
            pieces: Iterable[tuple[Phrase, int]] = ((phrase, whole),)
        else:
            room, left = WIDTH - max(indent, used * is_fresh), WIDTH - used - (not is_fresh)
            pieces = _in_two(phrase, left, room) or _words(phrase, room)
        for piece, size in pieces:
            if not is_fresh and used + 1 + size > WIDTH:
                lines.append(tuple(line))
                line, used = [Span(" " * indent)], indent
            elif not is_fresh:
                line.append(SPACE)
                used += 1
            line += piece
            used, is_fresh = used + size, False
    lines.append(tuple(line))
    return lines


def _in_two(phrase: Phrase, left: int, room: int) -> list[tuple[Phrase, int]]:
    """The words that fit in what is left of a line, and the rest, if one break is all it needs."""
    text, style = phrase[0].text, phrase[0].style
    cut = text.rfind(" ", 0, max(0, left) + 1)
    head, rest = text[:cut], text[cut + 1 :]
    if len(phrase) > 1 or not text.isascii() or cut < 1 or not 0 < len(rest) <= room:
        return []
    return [([Span(head, style)], len(head)), ([Span(rest, style)], len(rest))]


def _words(phrase: Phrase, room: int) -> Iterator[tuple[Phrase, int]]:
    """Split at single spaces, so that runs of them survive, and chop what is still too long.

    Each piece comes with its width.
    """
    words: list[list[Span]] = [[]]
    for span in phrase:
        first, *others = span.text.split(" ")
        words[-1] += [Span(first, span.style)] if first else []
        words += [[Span(text, span.style)] if text else [] for text in others]
    text = plain(phrase)
    sizes = map(len if text.isascii() else width, text.split(" "))
    for word, size in zip(words, sizes, strict=True):
        if size <= room:
            yield word, size
        else:
            yield from ((piece, width(plain(piece))) for piece in _chopped(word, room))


def _chopped(word: Phrase, room: int) -> Iterator[Phrase]:
    for span in word:
        piece, used = "", 0
        for letter in span.text:
            if used + width(letter) > room:
                yield [Span(piece, span.style)]
                piece, used = "", 0
            piece, used = piece + letter, used + width(letter)
        yield [Span(piece, span.style)]
