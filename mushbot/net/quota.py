"""Our own count of the commands that the game will take without making us wait."""

# Left unspent, since the game refills in steps and counts by its own clock.
RESERVE = 0.1


class Quota:
    """A token bucket for one connection. It starts out with the limits of a stock game."""

    def __init__(self, now: float) -> None:
        self._spent = 0.0
        self._counted_at = now
        self.set_limits(burst=100, rate=1.0)

    def set_limits(self, burst: int, rate: float) -> None:
        self._capacity = max(1.0, burst - max(2.0, burst * RESERVE))
        self._rate = rate

    def spend(self, now: float) -> None:
        self._refill(now)
        self._spent += 1

    def delay(self, now: float) -> float:
        """Seconds until one more command may go."""
        self._refill(now)
        return max(0.0, round((self._spent + 1 - self._capacity) / self._rate, 6))

    def _refill(self, now: float) -> None:
        elapsed = max(0.0, now - self._counted_at)
        self._spent = max(0.0, self._spent - elapsed * self._rate)
        self._counted_at = now
