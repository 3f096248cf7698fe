"""How long the fuzzers run. MUSHBOT_FUZZ=20 makes them 20 times longer, with fresh seeds."""

import os

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from mushbot.store.codec import KINDS

TIMES = int(os.environ.get("MUSHBOT_FUZZ", 0))

ODD = (
    *("", " ", "  ", "\t", "\n", "\r", "\0", "\x1b[31m", "\x7f", "\x85", "\xa0", "\u2028"),
    *("\u202e", "\u200b", "\ufeff", "\u0301", "\u0130", "\xdf", "\u017f", "\u212a", "\ufdfa"),
    *("\xb2", "\u0663", "\uff15", "\u2460", "\u72fc", "\U0001f43a", "{}", "{0}", "\\1", "%r", "%"),
)
"""Characters that change length or class when folded, stripped, formatted or counted."""

NUMBERS = (
    *("0", "1", "2", "3", "5", "10", "11", "100", "101", "-1", "+2", "- 3", "007", "1.5", "1e3"),
    *("999999999", "9" * 30),
)


def examples(usual, *, shrink=True):
    """Shrinking a whole scene takes minutes, and its last line is the one that matters."""
    return settings(
        max_examples=usual * max(1, TIMES),
        derandomize=not TIMES,
        phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
        database=None,
        deadline=None,
        print_blob=True,
        suppress_health_check=list(HealthCheck),
    )


def joined(*vocabularies, most):
    """Text made of a parser's own words, with a little of anything."""
    piece = st.one_of(*map(st.sampled_from, vocabularies), st.text(max_size=2))
    return st.lists(piece, max_size=most).map("".join)


@st.composite
def mangled(draw, samples, splices, most=3):
    """A sound sample with a few stretches replaced."""
    text = draw(samples)
    for _ in range(draw(st.integers(0, most))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(splices) + text[start + draw(st.integers(0, 6)) :]
    return text


def documents(database):
    with database.transaction() as transaction:
        return [transaction.every(kind.tag) for kind in KINDS.values()]
