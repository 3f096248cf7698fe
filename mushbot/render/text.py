"""Styled text. A style only adds emphasis: the words alone carry the meaning."""

from collections.abc import Iterable
from enum import StrEnum

from attrs import frozen


class Style(StrEnum):
    PLAIN = "plain"
    TAG = "tag"
    STRONG = "strong"
    GOOD = "good"
    BAD = "bad"


@frozen
class Span:
    """Literal text with no markup and no control characters."""

    text: str
    style: Style = Style.PLAIN


Line = tuple[Span, ...]


def plain(line: Iterable[Span]) -> str:
    return "".join([span.text for span in line])
