"""Sheets, lists and help, between a titled rule and a plain one."""

from mushbot.engine.events import Block, Page, Pairs, Rows, Said
from mushbot.render import phrases
from mushbot.render.text import Line, Span, Style
from mushbot.render.wrap import WIDTH, fill, pad, width

_MARGIN = " "
_PAIRS_A_LINE = 3
_PAIR_WIDTH = 23
_WIDEST_LEAD = 34


def page(content: Page) -> list[Line]:
    *above, last = fill([[Span(content.title, Style.STRONG)]], [Span("== ", Style.TAG)], 3)
    left = WIDTH - sum(width(span.text) for span in last) - 1
    top = [*above, (*last, Span(" " + "=" * left, Style.TAG)) if left > 0 else last]
    body = [line for block in content.blocks for line in _block(block)]
    return [*top, *body, (Span("=" * WIDTH, Style.TAG),)]


def _block(block: Block) -> list[Line]:
    if isinstance(block, Pairs):
        return _heading(block.heading) + _pairs(block) if block.items else []
    if isinstance(block, Rows):
        return _heading(block.heading) + _rows(block) if block.rows else []
    words = phrases.sentence(block) if isinstance(block, Said) else phrases.health(block)
    return fill(words, [Span(_MARGIN)], len(_MARGIN))


def _heading(text: str) -> list[Line]:
    return [(Span(_MARGIN), Span(text, Style.STRONG))] if text else []


def _pairs(block: Pairs) -> list[Line]:
    if not block.heading:
        facts = [[Span(f"{label}: {value}.")] for label, value in block.items]
        return fill(facts, [Span(_MARGIN)], len(_MARGIN))
    cells = [
        pad(label, _PAIR_WIDTH - 1 - width(value)) + f" {value}" for label, value in block.items
    ]
    rows = (cells[at : at + _PAIRS_A_LINE] for at in range(0, len(cells), _PAIRS_A_LINE))
    return [line for row in rows for line in fill([[Span("   ".join(row))]], [Span("   ")], 3)]


def _rows(block: Rows) -> list[Line]:
    """Columns line up, except that a very wide cell pushes its text to the next line."""
    columns = list(zip(*block.rows, strict=True))[:-1]
    sizes = [
        max((width(c) for c in cells if width(c) <= _WIDEST_LEAD), default=0) for cells in columns
    ]
    margin = _MARGIN + ("  " if block.heading else "")
    indent = len(margin) + sum(sizes) + 2 * len(sizes)
    lines = []
    for *cells, text in block.rows:
        lead = margin + "".join(
            pad(cell, size) + "  " for cell, size in zip(cells, sizes, strict=True)
        )
        if width(lead) > indent:
            lines += fill([[Span(lead.strip())]], [Span(margin)], len(margin))
            lead = " " * indent
        lines += fill([[Span(text)]], [Span(lead)], indent)
    return lines
