"""One JSON text as edits of another, exact to the character.

JSON Patch would lose the order of keys and the spelling of numbers, which the log must keep.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, compress, count
from operator import ne

Edit = tuple[int, int, str]
"""The start and end of a stretch of the old text, and what takes its place."""

_FEW = 8
_ITEM = '{"id":'


def between(old: str, new: str) -> list[Edit]:
    """The edits are in order, and do not overlap.

    Whole objects are matched, since difflib is far too slow on the characters of a fight.
    """
    olds, news = old.split(_ITEM), new.split(_ITEM)
    if _FEW < len(olds) == len(news) and _keep_their_places(olds, news):
        return _paired_off(olds, news, 0)
    olds, news = _pieces(old), _pieces(new)
    starts = list(accumulate(map(len, olds), initial=0))
    return [
        edit
        for first, last, come in _replaced(olds, news)
        for edit in _item_by_item("".join(olds[first:last]), "".join(come), starts[first])
    ]


def applied(old: str, edits: Sequence[Edit]) -> str:
    parts, done = [], 0
    for start, end, text in edits:
        if not done <= start <= end <= len(old):
            raise ValueError("The edits are of another text.")
        parts += [old[done:start], text]
        done = end
    return "".join([*parts, old[done:]])


def _keep_their_places(olds: list[str], news: list[str]) -> bool:
    changed = compress(zip(olds, news, strict=True), map(ne, olds, news))
    return all(old.partition(",")[0] == new.partition(",")[0] for old, new in changed)


def _pieces(text: str) -> list[str]:
    """Each ends with a brace, but for the last. JSON holds no NUL."""
    return text.replace("}", "}\0").split("\0")


def _replaced(olds: list[str], news: list[str]) -> Iterator[tuple[int, int, list[str]]]:
    """Stretches of the old pieces, each with the pieces that take its place."""
    if len(olds) == len(news) and sum(map(ne, olds, news)) <= _FEW:
        stretches = [(0, len(olds), news)]  # nothing has moved, so there is nothing to match
    else:
        matched = SequenceMatcher(a=olds, b=news).get_opcodes()
        stretches = [(a, b, news[c:d]) for verdict, a, b, c, d in matched if verdict != "equal"]
    for first, last, come in stretches:
        if last - first == len(come):
            for at in compress(count(first), map(ne, olds[first:last], come)):
                yield at, at + 1, [come[at - first]]
        else:
            yield first, last, come


def _item_by_item(old: str, new: str, offset: int) -> list[Edit]:
    """A run of fighters may each lose an order. They still pair off, by where each id stands."""
    olds, news = old.split(_ITEM), new.split(_ITEM)
    return _paired_off(*((olds, news) if len(olds) == len(news) else ([old], [new])), offset)


def _paired_off(olds: list[str], news: list[str], offset: int) -> list[Edit]:
    starts = list(accumulate(map(len, olds), initial=offset))
    changed = compress(count(), map(ne, olds, news))
    return [_trimmed(olds[at], news[at], starts[at] + at * len(_ITEM)) for at in changed]


def _trimmed(old: str, new: str, offset: int) -> Edit:
    """One edit, without what both texts begin and end with."""
    head = _alike_from_start(old, new)
    tail = _alike_from_start(old[head:][::-1], new[head:][::-1])
    return offset + head, offset + len(old) - tail, new[head : len(new) - tail]


def _alike_from_start(one: str, other: str) -> int:
    """It halves the stretch in doubt, since ``commonprefix`` takes a step for each character."""
    known, most = 0, min(len(one), len(other))
    while known < most:
        middle = (known + most + 1) // 2
        if one.startswith(other[known:middle], known):
            known = middle
        else:
            most = middle - 1
    return known
