"""Cutting a long list into pages that fit a screen."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import wrap

from attrs import frozen

from mushbot.engine.events import Block, Page, Rows, Said
from mushbot.engine.refusal import Refusal
from mushbot.engine.text.wording import counted

_LINES = 20
"""Of 24, the rest are for the command, the two rules and the way to the next page."""
_COLUMNS = 77
_WIDEST_LEAD = 34


@frozen
class Item:
    lead: str
    text: str
    heading: str = ""


def paged(title: str, items: Sequence[Item], notes: Sequence[str], typed: str, page: int) -> Page:
    """The notes stand under every page. ``typed`` is the command, without its page number."""
    pages = _cut(items, _LINES - sum(_height(note, _COLUMNS) for note in notes))
    if not 1 <= page <= len(pages):
        raise Refusal(f"That has {counted(len(pages), 'page')}. Leave the number out.")
    blocks: list[Block] = [
        Rows(tuple((item.lead, item.text) for item in run), heading)
        for heading, run in groupby(pages[page - 1], lambda item: item.heading)
    ]
    blocks += map(Said, notes)
    if page < len(pages):
        blocks.append(Said(f"More: {typed} {page + 1}"))
    return Page(f"{title}, page {page} of {len(pages)}" if pages[1:] else title, tuple(blocks))


def _cut(items: Sequence[Item], room: int) -> list[list[Item]]:
    pages: list[list[Item]] = [[]]
    for item in items:
        if pages[-1] and _lines([*pages[-1], item]) > room:
            pages.append([])
        pages[-1].append(item)
    return pages


def _lines(items: Sequence[Item]) -> int:
    """As the renderer lays out rows."""
    lines = 0
    for heading, run in groupby(items, lambda item: item.heading):
        rows = list(run)
        lead = max((len(row.lead) for row in rows if len(row.lead) <= _WIDEST_LEAD), default=0)
        columns = _COLUMNS - lead - (4 if heading else 2)
        lines += bool(heading)
        lines += sum(_height(row.text, columns) + (len(row.lead) > lead) for row in rows)
    return lines


def _height(text: str, columns: int) -> int:
    return len(wrap(text, columns, break_on_hyphens=False)) or 1
