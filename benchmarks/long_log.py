"""Verifying and exporting a log, and one ten times as long."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks import history
from benchmarks.figures import NOISE, Figure, Spoilt, at_most, megabytes

_FLAT = 1.03
_JOBS = {"Verifying": ("verify",), "Exporting": ("export", "--format", "csv")}


def long_log(folder: Path, quick: bool) -> Iterator[Figure]:
    """The time of a log that is all but empty is taken off, or start-up would flatter the ratio."""
    usual = 100 if quick else 3000
    paths = [folder / f"{name}.db" for name in ("empty", "usual", "long")]
    sizes = zip(paths, (0, usual, usual * 10), strict=True)
    _, few, many = (history.play(path, entries)[-1][-1] for path, entries in sizes)
    for job, arguments in _JOBS.items():
        runs = [[_audit(path, *arguments) for path in paths] for _ in range(1 if quick else 2)]
        (start_up, _), (short, small), (long, large) = map(min, zip(*runs, strict=True))
        what, of = f"{job} {many:,} entries", f"{few:,} entries"
        yield at_most(round(many / few * NOISE), what, long - start_up, short - start_up, of)
        ratio, baseline = large / small, f"{megabytes(small)}, {of}"
        target = f"at most {_FLAT}"
        yield Figure(f"{what}: memory", megabytes(large), baseline, ratio, target, ratio <= _FLAT)


def _audit(database: Path, *arguments: str) -> tuple[float, int]:
    """Its seconds and its most memory. A child's own high-water mark starts at its parent's."""
    command = [sys.executable, "-m", "mushbot", "audit", *arguments, "--db", str(database)]
    began, most = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            time.sleep(0.005)
            with suppress(psutil.NoSuchProcess):
                most = max(most, process.memory_info().rss)
        if process.wait():
            raise Spoilt(f"mushbot audit {arguments[0]} failed.")
    return time.perf_counter() - began, most
