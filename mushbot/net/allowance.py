"""What each player may take of the bot: commands, work and output, each at a pace of its own."""

from mushbot.config import FloodConfig
from mushbot.engine.values import Record

# Each command that [flood] allows brings this much work and output with it.
WORK_SECONDS = 0.025
OUTPUT_BYTES = 1000

# Nothing interrupts a command, so a long one is followed by a rest. This keeps the time in which
# anyone would wait longer than LONG_SECONDS to a hundredth.
LONG_SECONDS = 0.075
REST_RATIO = 100
LONGEST_REST_SECONDS = 10.0

_MOST_REMEMBERED = 4000


class Cost(Record):
    commands: int = 0
    seconds: float = 0.0
    """Of the processor's time, so that a slow disk or a busy machine is not charged to anyone."""
    size: int = 0
    """In bytes, as sent to the game."""


class Allowances:
    """A cost is known only afterwards, so it is the next command that waits."""

    def __init__(self, flood: FloodConfig | None) -> None:
        self._interval = 1 / flood.per_second if flood else 0.0
        self._burst = flood.burst if flood else 1
        self._rested_at: dict[str, tuple[float, ...]] = {}
        """When each will have their whole burst again, by each of the three measures."""

    def charge(self, who: str, cost: Cost, now: float) -> None:
        """No one command costs more than a whole burst."""
        if len(self._rested_at) > _MOST_REMEMBERED:
            self._rested_at = {k: v for k, v in self._rested_at.items() if max(v) > now}
        amounts = (cost.commands, cost.seconds / WORK_SECONDS, cost.size / OUTPUT_BYTES)
        before = self._rested_at.get(who, (now,) * len(amounts))
        self._rested_at[who] = tuple(
            max(rested_at, now) + min(amount, self._burst) * self._interval
            for rested_at, amount in zip(before, amounts, strict=True)
        )

    def rest_after(self, cost: Cost) -> float:
        """In seconds. A game that has raised its pace shortens it too."""
        scale = min(1.0, self._interval * FloodConfig().per_second)
        return min(LONGEST_REST_SECONDS, max(0.0, cost.seconds - LONG_SECONDS) * REST_RATIO * scale)

    def is_rested(self, who: str, now: float) -> bool:
        return max(self._rested_at.get(who, (now,))) <= now

    def delay(self, who: str, now: float) -> float:
        """Seconds until their next command may run."""
        owed = max(self._rested_at.get(who, (now,))) - now
        return max(0.0, round(owed - (self._burst - 1) * self._interval, 3))
