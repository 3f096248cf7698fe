"""Small pieces of English."""

from collections.abc import Iterable

_LONGEST_QUOTE = 24


def listed(items: Iterable[str], word: str = "or") -> str:
    *rest, last = items
    return f"{', '.join(rest)} {word} {last}" if rest else last


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def dice(number: int) -> str:
    return counted(number, "die", "dice")


def successes(number: int) -> str:
    return counted(number, "success", "successes")


def quoted(text: str) -> str:
    """A player's words inside an error, cut so that the error stays short."""
    text = text.strip()
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}..."'


def spoken(slug: str) -> str:
    """A table's key as it reads in a sentence."""
    return slug.replace("-", " ")


def duration(seconds: float) -> str:
    whole = max(0, round(seconds))
    return f"{whole} s" if whole < 120 else f"{round(whole / 60)} min"
