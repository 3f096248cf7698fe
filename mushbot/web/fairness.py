"""Whether counts of faces are what fair dice give, by Pearson's chi-squared test."""

import math

from attrs import frozen

FEWEST_PER_FACE = 5
"""Below this the test does not hold."""
UNUSUAL, SUSPECT = 0.01, 0.0001


@frozen
class Verdict:
    tone: str
    headline: str
    reason: str


@frozen
class Sample:
    """``among`` is how many were looked at together: of many players, one is always unlucky."""

    counts: tuple[int, ...]
    among: int = 1

    @property
    def sides(self) -> int:
        return len(self.counts)

    @property
    def dice(self) -> int:
        return sum(self.counts)

    @property
    def expected(self) -> float:
        return self.dice / self.sides

    @property
    def margin(self) -> float:
        """A fair face's count is within this of the expected one 19 times in 20."""
        return 1.96 * math.sqrt(self.expected * (1 - 1 / self.sides))

    @property
    def average(self) -> float:
        return sum(face * count for face, count in enumerate(self.counts, 1)) / self.dice

    @property
    def can_be_judged(self) -> bool:
        return self.expected >= FEWEST_PER_FACE

    @property
    def chance(self) -> float:
        """That fair dice fall at least this unevenly."""
        statistic = sum((count - self.expected) ** 2 for count in self.counts) / self.expected
        return chi_squared_tail(statistic, self.sides - 1)

    @property
    def verdict(self) -> Verdict:
        if not self.can_be_judged:
            needed = FEWEST_PER_FACE * self.sides
            return Verdict("unknown", "Too few to judge", f"It takes at least {needed} dice.")
        reason = f"Fair dice fall at least this unevenly {_how_often(self.chance)}."
        for_any = 1 - (1 - self.chance) ** self.among
        if for_any >= UNUSUAL:
            if self.chance < UNUSUAL:
                reason += f" Among {self.among} players, that is to be expected of someone."
            return Verdict("good", "Looks fair", reason)
        if for_any >= SUSPECT:
            return Verdict("warn", "Unusual", f"{reason} Luck can do that; see if it lasts.")
        return Verdict("bad", "Too uneven for luck", f"{reason} Run mushbot audit verify.")


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom."""
    half = statistic / 2
    if half == 0:
        return 1.0
    odd = freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    series = sum(math.exp(n * math.log(half) - half - math.lgamma(n + 1)) for n in powers)
    return min(1.0, series + odd * math.erfc(math.sqrt(half)))


def _how_often(chance: float) -> str:
    if chance >= 0.995:
        return "nearly always"
    if chance >= 0.02:
        return f"about {round(chance * 100)} times in 100"
    if chance >= 1e-6:
        return f"about once in {int(float(f'{1 / chance:.2g}')):,}"
    return "less than once in a million"
