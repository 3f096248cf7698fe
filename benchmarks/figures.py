"""What a benchmark finds, and how it is printed."""

import math
from collections.abc import Iterable, Sequence

from attrs import frozen

NOISE = 1.2
"""How far from proportion a time may be, and still count as growing with the work."""


class Spoilt(Exception):
    """The benchmark did not do the work that it meant to time."""


@frozen
class Figure:
    """With no ``target`` it is only for comparison."""

    what: str
    ours: str
    baseline: str
    ratio: float | None = None
    target: str = ""
    is_met: bool = True


def at_most(limit: float, what: str, ours: float, baseline: float, of: str) -> Figure:
    """Two times, in seconds."""
    ratio, target = ours / baseline, f"at most {limit:g}"
    return Figure(
        what, duration(ours), f"{duration(baseline)}, {of}", ratio, target, 0 < ratio <= limit
    )


def at_least(limit: float, what: str, ours: float, baseline: float, of: str) -> Figure:
    """Two rates, for each second."""
    ratio, target = ours / baseline, f"at least {limit:g}"
    return Figure(what, rate(ours), f"{rate(baseline)}, {of}", ratio, target, ratio >= limit)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def rate(each_second: float) -> str:
    return f"{each_second:,.{0 if each_second >= 100 else 1}f}/s"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.1f} MB"


def percentile(samples: Sequence[float], percent: int) -> float:
    return sorted(samples)[math.ceil(len(samples) * percent / 100) - 1]


def markdown(figures: Iterable[Figure]) -> str:
    rows = [("What", "mushbot", "Baseline", "Ratio", "Target", "Met"), ("---",) * 6]
    for figure in figures:
        ratio = "" if figure.ratio is None else f"{figure.ratio:,.2f}"
        met = figure.target and ("yes" if figure.is_met else "**no**")
        rows.append((figure.what, figure.ours, figure.baseline, ratio, figure.target, met))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
