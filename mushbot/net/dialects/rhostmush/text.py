"""RhostMUSH's markup, which it reads again as it sends a line, after any evaluation.

It holds every letter beyond ASCII in this form too: "é" is stored as ``%<u00e9>``.
"""

import re

from mushbot.app.messages import Message
from mushbot.net.dialects.output import paragraphs, printable
from mushbot.net.dialects.softcode import X_COLOURS
from mushbot.render.text import Span

# The server cuts input at 16366 bytes, or up to 14 short of that to spare a letter.
MAX_INPUT_BYTES = 16352

# Spaces are trimmed and squeezed, and a page reads its first character as a mark.
_UNSAFE = re.compile(r"""[^A-Za-z0-9 .:!?'"+*/_@~^&|`<>-]|(?<![^ ]) | (?![^ ])|^[:"]""")
_LETTER = re.compile(r"%<(?:u([0-9a-fA-F]{4,6})|([0-9]{3}))>")
_QUOTED = re.compile(r"\\(.)")
_SURROGATES = range(0xD800, 0xE000)


def escape(text: str) -> str:
    """Softcode that shows this text, however often it is evaluated."""
    return _UNSAFE.sub(lambda found: _code(found[0]), printable(text))


def texts_of(message: Message, most_bytes: int) -> list[str]:
    # The server does not show an empty text.
    return [text or escape(" ") for text in paragraphs(message.lines, _coloured, most_bytes)]


def unquote(frame: str) -> str:
    """The relay hides its frames from the second reading with a backslash before % and itself."""
    return _QUOTED.sub(r"\1", frame)


def with_letters(stored: str) -> str:
    """Markup that the server makes of a typed letter becomes that letter. The rest is text."""
    return _LETTER.sub(_letter, stored)


def stored_size(text: str) -> int:
    return sum(1 if letter.isascii() else len(_code(letter)) for letter in text)


def _code(letter: str) -> str:
    return f"%<{ord(letter):03}>" if letter.isascii() else f"%<u{ord(letter):04x}>"


def _letter(code: re.Match[str]) -> str:
    # The decimal form is a byte from a Latin-1 client.
    number, most = (int(code[1], 16), 0x10FFFF) if code[1] else (int(code[2]), 0xFF)
    return chr(number) if 0xA0 <= number <= most and number not in _SURROGATES else code[0]


def _coloured(span: Span) -> str:
    colour = X_COLOURS.get(span.style)
    return f"{colour}{escape(span.text)}%xn" if colour else escape(span.text)
