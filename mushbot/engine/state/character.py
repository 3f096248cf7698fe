"""A character's sheet, wounds and conditions under one family of rules."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from mushbot.engine.state.people import Person
from mushbot.engine.values import Record, cached_property, field


class Moment(StrEnum):
    """When in a fight a condition ends. A turn is the character's own."""

    TURN_START = "turn_start"
    TURN_END = "turn_end"
    ROUND_END = "round_end"
    FIGHT_END = "fight_end"


class Expiry(Record):
    """That moment of that round, or on leaving the fight in that room."""

    room: str
    moment: Moment
    round: int

    def counts_rounds_in(self, room: str) -> bool:
        return self.room == room and self.moment is not Moment.FIGHT_END


class Condition(Record):
    name: str
    amount: int = 0
    source: str | None = None
    expiry: Expiry | None = None
    note: str = ""
    """Tells apart several of one name, such as the rounds fired from each gun."""
    deadline: float | None = None
    """When the clock ends it, in or out of a fight, if nothing has before."""
    seen_in: str = ""
    """The room that sees what comes of its deadline, outside a fight."""


class Span(StrEnum):
    ROUNDS = "rounds"
    SECONDS = "seconds"
    SCENE = "scene"
    GOOD = "good"


class Duration(Record):
    """``count`` is of rounds or seconds."""

    span: Span = Span.SCENE
    count: int = 0


class Effect(Record, kw_only=True):
    """What a power or a ruling has put on a character."""

    label: str
    row: str = ""
    """As ``table.name``. The row's phrases apply, for as long as the rules have it."""
    phrases: tuple[str, ...] = ()
    successes: int = 0
    dots: int = 0
    """These two are what "per success" and "per dot" count."""
    by: str = ""
    """The id of whoever put it there."""
    secret: bool = False
    confined: bool = False
    """It ends when its bearer leaves the fight."""
    story: str = ""
    """The id of a story that it is confined to."""
    lasts: Duration = Duration()
    expiry: Expiry | None = None
    deadline: float | None = None
    """A fight's rounds or the clock end it, whichever comes first."""


class Gear(Record, kw_only=True):
    """A weapon or armor of their own: a name and effects, on a stock row."""

    name: str
    table: str
    row: str
    phrases: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()
    """Phrases that staff have yet to approve."""

    @property
    def key(self) -> str:
        """An effect of this ``row`` is a storyteller's approval, for as long as it lasts."""
        return f"gear.{self.table}/{self.row}"


class Tally(Record):
    """The game's points and wounds at the last reading, less what the bot had written back."""

    figures: Mapping[str, int] = field(default_factory=dict)
    has_ledger: bool = False
    faults: tuple[str, ...] = ()


class Link(Record, kw_only=True):
    """A sheet's tie to the game's attributes, as of the last reading."""

    by: Person
    given: Mapping[str, str] = field(default_factory=dict)
    digest: str = ""
    faults: tuple[str, ...] = ()
    tally: Tally | None = None


class Timer(Record, kw_only=True):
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
    track: str = ""

    @property
    def deadline(self) -> float | None:
        return self.since + (self.length - self.served) / self.pace if self.pace else None

    def served_by(self, now: float) -> float:
        return min(self.length, self.served + max(0, now - self.since) * self.pace)


class Recovery(Record, kw_only=True):
    timers: tuple[Timer, ...] = ()
    treated: Mapping[str, int] = field(default_factory=dict)
    """The levels of each type that a treatment has seen. One more needs another."""
    in_care: bool = False
    carer: str = ""
    """The id of whoever began the care, who may also end it."""
    resting: bool = True

    @property
    def deadlines(self) -> list[float]:
        return [timer.deadline for timer in self.timers if timer.deadline is not None]


AT_REST = Recovery()


class Clock(Record, kw_only=True):
    """A character's own time, in which their conditions and effects have their deadlines."""

    lag: float = 0
    """How far its past stops have put it behind the real time."""
    stopped_at: float | None = None
    held_by: Mapping[str, str] = field(default_factory=dict)
    """Each frozen fight or story that stops it, with its room."""

    def behind(self, now: float) -> float:
        return self.lag if self.stopped_at is None else self.lag + max(0, now - self.stopped_at)

    def own(self, deadline: float | None, now: float) -> float | None:
        """A real deadline that is set now, in this clock's time."""
        return None if deadline is None else deadline - self.behind(now)

    def left(self, deadline: float, now: float) -> float:
        return deadline + self.behind(now) - now

    def is_past(self, deadline: float | None, now: float) -> bool:
        return deadline is not None and not self.held_by and deadline + self.lag <= now

    def held(self, by: Mapping[str, str], now: float) -> "Clock":
        return Clock(lag=self.behind(now), stopped_at=now if by else None, held_by=by)


class Character(Record, kw_only=True, dict=True):
    """``traits`` and ``details`` hold only what was set. A pool not in ``pools`` is full."""

    id: str
    family: str
    name: str
    npc: bool = False
    traits: Mapping[str, int] = field(default_factory=dict)
    details: Mapping[str, str] = field(default_factory=dict)
    specialties: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    powers: tuple[str, ...] = ()
    """Names of rows or, for a power that has none, as it was typed."""
    gear: tuple[Gear, ...] = ()
    locked: bool = False
    link: Link | None = None
    pools: Mapping[str, int] = field(default_factory=dict)
    wounds: Mapping[str, int] = field(default_factory=dict)
    tracks: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """The marks of each kind on each named track."""
    dead: bool = False
    at_deaths_door: bool = False
    """The rules have killed them, and the death awaits their player's word or staff's."""
    conditions: tuple[Condition, ...] = ()
    effects: tuple[Effect, ...] = ()
    memory: Mapping[str, str] = field(default_factory=dict)
    """What a ruleset keeps between commands and shows to nobody."""
    before_mock: "Character | None" = None
    """What they go back to when their mock fight ends."""
    fights: tuple[str, ...] = ()
    """The rooms in whose turn order they stand."""
    recovery: Recovery = AT_REST
    clock: Clock = Clock()
    day_ends: float | None = None
    """When the clock next changes their pools."""

    @cached_property
    def counted(self) -> dict[object, Mapping[str, int]]:
        """What ``sheet.traits`` has worked out for this version, by ruleset. It is never saved."""
        return {}

    @cached_property
    def compiled(self) -> dict[object, Any]:
        """Likewise, what ``effects.profile``, ``standings`` and a ruleset have."""
        return {}

    def reckon_as(self, earlier: "Character", rules: object, *, traits: bool = True) -> None:
        """Take over the effects, and traits, of a version for which they must come out the same."""
        if rules in earlier.compiled:
            self.compiled[rules] = earlier.compiled[rules]
        if traits and rules in earlier.counted:
            self.counted[rules] = earlier.counted[rules]

    @property
    def template(self) -> str:
        """The name of their type of creature, whose row may since have been removed."""
        return self.details.get("template", "mortal")

    @property
    def deadline(self) -> float | None:
        lapses = [c.deadline for c in self.conditions if c.deadline is not None]
        lapses += [effect.deadline for effect in self.effects if effect.deadline is not None]
        lapses = [time + self.clock.lag for time in lapses]
        lapses += [] if self.day_ends is None else [self.day_ends]
        lapses = [] if self.clock.held_by else lapses
        return min((*lapses, *self.recovery.deadlines), default=None)

    def phrases_of(self, item: Gear) -> tuple[str, ...]:
        """Those that count now."""
        is_allowed = item.asked and any(effect.row == item.key for effect in self.effects)
        return item.asked if is_allowed else item.phrases

    def matching(
        self, name: str, *, source: str | None = None, note: str | None = None
    ) -> list[Condition]:
        """Those of that name, and of that source and note if given."""
        if name not in self._condition_names:
            return []
        return [
            found
            for found in self.conditions
            if found.name == name and source in (None, found.source) and note in (None, found.note)
        ]

    def condition(self, name: str) -> Condition | None:
        return next(iter(self.matching(name)), None)

    def has(self, name: str, *, source: str | None = None, note: str | None = None) -> bool:
        if not self.conditions or name not in self._condition_names:
            return False
        return bool(self.matching(name, source=source, note=note))

    def amount(self, name: str, *, note: str | None = None) -> int:
        if name not in self._condition_names:
            return 0
        return sum(found.amount for found in self.matching(name, note=note))

    @cached_property
    def _condition_names(self) -> frozenset[str]:
        """The rules ask after a hundred conditions in an attack, and nearly all are absent."""
        return frozenset(found.name for found in self.conditions)
