"""Evennia's markup, in what players type and in what a plain player may send."""

import re

from mushbot.net.dialects.output import printable
from mushbot.render.text import Span, Style

# Evennia drops a line of more bytes than this, its line feed included.
MAX_INPUT_BYTES = 6000

_COLOURS = {Style.TAG: "|C", Style.STRONG: "|h", Style.GOOD: "|g", Style.BAD: "|r"}
_MARKUP = re.compile(
    r"\|([|/_>-]|[nuUiIsShH*^]|[\[!]?[rgybmcwxRGYBMCWX]|\[?(?:[0-5]{3}|=[a-z]|#[0-9a-fA-F]{6}))"
)
_SHOWN = {"|": "|", "/": "\n", "_": " ", ">": " ", "-": " "}


def as_shown(text: str) -> str:
    """Without Evennia's colour codes, and with its line breaks and spaces made real."""
    return _MARKUP.sub(lambda code: _SHOWN.get(code[1], ""), text)


def literal(span: Span) -> str:
    """A colour code after each mark keeps it from beginning a $function or a game's own code."""
    colour = _COLOURS.get(span.style, "")
    # Links are found after colours are stripped, so only a space breaks one.
    text = re.sub(r"\|(?=l[cu])", "| ", printable(span.text))
    text = re.sub(r"\|\||[{$%]|\\$", rf"\g<0>{colour or '|n'}", text.replace("|", "||"))
    return colour + text + (colour and "|n")


def told(span: Span) -> str:
    return literal(span).encode("unicode_escape").decode()


def posed(span: Span) -> str:
    """A pose also goes through the parser of $functions, and then str.format."""
    text = re.sub(r"\\+\$?|\$", r"\\\g<0>", literal(span))
    return re.sub(r"[{}]", r"\g<0>\g<0>", text).encode("unicode_escape").decode()
