"""The size of the live bot after a great deal of play."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.desk import SHEET
from benchmarks.evenings import evening
from benchmarks.figures import Figure, megabytes
from benchmarks.live import PATIENCE, open_site
from mushbot.demo.client import Client

_MOST_BYTES = 120e6
_FLAT = 1.02
_PLAYERS = 4


def memory(folder: Path, quick: bool) -> Iterator[Figure]:
    """SQLite's page cache fills after the first reading, so growth is judged on the last half."""
    batch, marks = (10, (40, 80, 160)) if quick else (50, (1000, 50_000, 100_000))
    sizes, done = [], 0
    with open_site(folder) as site, site.mushbot() as bot:
        tables = {site.player(f"Player{n}"): _endless_play(n) for n in range(_PLAYERS)}
        for mark in marks:
            while done < mark:
                _play(tables, batch)
                done += batch * _PLAYERS
            sizes.append(bot.memory_info().rss)
    what, last = f"Memory after {marks[2]:,} commands", sizes[2]
    first, half = (f"{megabytes(sizes[n])}, after {marks[n]:,}" for n in (0, 1))
    limit = f"under {_MOST_BYTES / 1e6:.0f} MB"
    yield Figure(what, megabytes(last), first, last / sizes[0], limit, last < _MOST_BYTES)
    growth = last / sizes[1]
    yield Figure(what, megabytes(last), half, growth, f"at most {_FLAT}", growth <= _FLAT)


def _endless_play(seed: int) -> Iterator[str]:
    chance = random.Random(seed)
    yield f"+sheet/set {SHEET}"
    while True:
        yield from (text for _, text in evening(["anyone"], chance))


def _play(tables: dict[Client, Iterator[str]], batch: int) -> None:
    for player, lines in tables.items():
        player.send(*islice(lines, batch - 1), "+roll/nowound 1 # pause")
    for player in tables:
        player.read_until("# pause", PATIENCE)
