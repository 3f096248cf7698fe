"""Our own count of the commands that the game will take without making us wait."""

from collections.abc import Collection

# Left unspent, since the game refills in steps and counts by its own clock.
RESERVE = 0.1
# Whoever has had more than this share of the quota leaves as much of it for the others.
SHARE = 0.25


class Quota:
    """A token bucket for one connection. It starts out with the limits of a stock game."""

    def __init__(self, now: float) -> None:
        self._spent = 0.0
        self._spent_by: dict[str, float] = {}
        self._counted_at = now
        self.set_limits(burst=100, rate=1.0)

    def set_limits(self, burst: int, rate: float) -> None:
        self._capacity = max(1.0, burst - max(2.0, burst * RESERVE))
        self._rate = rate

    def spend(self, now: float, payers: Collection[str | None] = ()) -> None:
        """The players whose output it is split its cost. None is the bot itself."""
        self._refill(now)
        self._spent += 1
        for payer in (payer for payer in payers if payer is not None):
            spent = self._spent_by.get(payer, 0.0) + 1 / len(payers)
            self._spent_by[payer] = min(spent, self._capacity * SHARE + 1)

    def delay(self, now: float, payers: Collection[str | None] = ()) -> float:
        """Seconds until one more command may go, for the first of these players who may send it."""
        share = min(self._capacity * SHARE, self._capacity - 1)
        if self._spent + 1 + share <= self._capacity:
            return 0.0
        self._refill(now)
        spent = (0.0 if payer is None else self._spent_by.get(payer, 0.0) for payer in payers)
        for_anyone = (self._spent + 1 - self._capacity) / self._rate
        until_spare = for_anyone + share / self._rate
        until_their_turn = (min(spent, default=0.0) - share) / (self._rate * SHARE)
        return max(0.0, round(max(for_anyone, min(until_spare, until_their_turn)), 6))

    def is_untouched(self, now: float) -> bool:
        return self._spent <= (now - self._counted_at) * self._rate

    def _refill(self, now: float) -> None:
        earned = (now - self._counted_at) * self._rate
        self._spent = max(0.0, self._spent - earned)
        left = ((payer, spent - earned * SHARE) for payer, spent in self._spent_by.items())
        self._spent_by = {payer: spent for payer, spent in left if spent > 0}
        self._counted_at = now
