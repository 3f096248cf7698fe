"""How far a character's healing has got, and what is being done for them."""

from collections.abc import Mapping

from attrs import field, frozen


@frozen(kw_only=True)
class Timer:
    """Progress through one wait. ``length`` and ``served`` are in seconds of game time."""

    way: str
    kinds: tuple[str, ...]
    length: float
    depth: int
    """The level of ``kinds`` that it was begun for. It is forgotten when that one is gone."""
    served: float = 0
    """Before ``since``."""
    since: float = 0
    pace: float = 0
    """Game seconds in each real one since then: 0 while it is paused."""

    @property
    def deadline(self) -> float | None:
        return self.since + (self.length - self.served) / self.pace if self.pace else None

    def served_by(self, now: float) -> float:
        return min(self.length, self.served + max(0, now - self.since) * self.pace)


@frozen(kw_only=True)
class Recovery:
    timers: tuple[Timer, ...] = ()
    treated: Mapping[str, int] = field(factory=dict)
    """The levels of each type that a treatment has seen. One more needs another."""
    in_care: bool = False
    resting: bool = True

    @property
    def deadlines(self) -> list[float]:
        return [timer.deadline for timer in self.timers if timer.deadline is not None]
