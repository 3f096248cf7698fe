"""Text on its way to and from a server that keeps one Latin-1 byte for each character."""

import re
import unicodedata

from mushbot.net.dialects import softcode
from mushbot.net.dialects.output import printable
from mushbot.render.text import Span, Style

MAX_INPUT_BYTES = 4095
# Less, since a letter such as U+0142 leaves no sign that it once had two bytes.
MAX_TYPED_BYTES = 4000

_COLOURS = {Style.TAG: "c", Style.STRONG: "h", Style.GOOD: "hg", Style.BAD: "hr"}
_BEYOND_LATIN_1 = re.compile(r"[^\x00-\xff]")
_PUNCTUATION = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")
# What the server leaves of a wider character, and how many more bytes that may have had.
_LOST_BYTES = {"?": 3, '"': 2, "'": 2}


def escape(text: str) -> str:
    """Softcode that gives this text after exactly one evaluation."""
    # Narrowed first, or the server might make a live bracket of a character that resembles one.
    narrow = _BEYOND_LATIN_1.sub(_nearest, printable(text).translate(_PUNCTUATION))
    return softcode.escape(narrow)


def coloured(span: Span) -> str:
    colour = _COLOURS.get(span.style)
    return f"[ansi({colour},{escape(span.text)})]" if colour else escape(span.text)


def may_be_cut(typed: str) -> bool:
    """The server cuts a line before it narrows the characters, so a cut one can look short."""
    lost = sum(typed.count(mark) * more for mark, more in _LOST_BYTES.items())
    return len(typed.encode()) + lost > MAX_TYPED_BYTES


def _nearest(wide: re.Match[str]) -> str:
    return unicodedata.normalize("NFKD", wide[0]).encode("ascii", "ignore").decode()[:3] or "?"
