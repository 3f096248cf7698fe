"""What the figures were measured on."""

import os
import platform
import re
import sqlite3
import time
from pathlib import Path
from statistics import median

import psutil

from benchmarks.figures import duration


def describe(folder: Path) -> str:
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{_processor()}, {os.cpu_count()} cores, {memory:.0f} GB, a disk that syncs in "
        f"{duration(_sync_seconds(folder))}; {platform.system()}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    )


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", listing.read_text()) if listing.exists() else None
    return name[1] if name else platform.machine()


def _sync_seconds(folder: Path) -> float:
    times = []
    with (folder / "synced").open("wb", buffering=0) as file:
        for _ in range(50):
            began = time.perf_counter()
            os.pwrite(file.fileno(), bytes(4096), 0)
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return median(times)
