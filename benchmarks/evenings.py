"""What a group of players types in an evening: mostly rolls, some upkeep, and one fight."""

import random
from collections.abc import Iterator, Sequence

_ROLLS = (
    "+roll 10",
    "+roll dex+brawl",
    "+roll wits+alertness vs 7",
    "+roll per+alertness # looking for the way out",
    "+roll/private wits+2",
    "+roll strength+athletics vs 8 # forcing the door",
    ":leaps for the ledge. +roll dex+athletics",
)
_UPKEEP = ("+spend willpower", "+gain willpower", "+hurt 1b", "+sheet", "+health")


def evening(players: Sequence[str], chance: random.Random) -> Iterator[tuple[str, str]]:
    """Who types what. The dice may make a line moot, and then it is refused."""
    for _ in range(70):
        yield chance.choice(players), chance.choice(_ROLLS if chance.random() < 0.85 else _UPKEEP)
    fighters = chance.sample(players, min(3, len(players)))
    yield fighters[0], "+combat/start"
    yield from ((fighter, "+combat/join") for fighter in fighters)
    yield fighters[0], "+combat/npc 2 thug"
    for target in ("Thug1", "Thug1", "Thug2"):
        yield from ((fighter, f"+combat/attack {target}") for fighter in fighters)
    yield fighters[0], "+combat/stop"
    yield from ((fighter, "+heal all") for fighter in fighters)
