"""The fight in one room: its order, and the attacks that await an answer."""

from collections.abc import Mapping
from enum import StrEnum

from mushbot.engine.state.character import Condition
from mushbot.engine.state.people import Person
from mushbot.engine.state.settings import Setting
from mushbot.engine.values import Record, copy_with, field

KEPT_SECONDS = 90 * 86400
"""How long a paused fight or story waits to be resumed."""
ANY_DEFENSE = "guard"
NOBODY = Person("nobody", "nobody")
"""The storyteller of a duel."""


class Place(Record):
    """In a zone or, with ``toward``, so far gone on the way from it to another."""

    zone: str = "open"
    toward: str = ""
    gone: int = 0


IN_THE_OPEN = Place()


class Choices(Record, kw_only=True):
    """The weapon and options typed with an action or an answer. A bare option's value is ""."""

    weapon: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)

    def number(self, option: str, default: int = 0) -> int:
        return int(self.options.get(option) or default)


class Action(Choices, kw_only=True):
    """What a fighter does with their turn. People are named by id."""

    actor: str
    maneuver: str
    targets: tuple[str, ...] = ()
    cost: int | None = None
    """In actions, if not the manoeuvre's usual."""
    spares_fallen: bool = False
    """It lapses if its targets go down before its moment comes."""
    power: str = ""
    text: str = ""
    """In place of a manoeuvre: the name of a power, or what a player says that they do."""
    to: str = ""
    """Or where they move to."""
    level: int = 1
    """How many times a power's cost is paid."""

    @property
    def is_maneuver(self) -> bool:
        return not (self.power or self.text or self.to)

    @property
    def target(self) -> str:
        return self.targets[0]


class Intent(Record, kw_only=True):
    """A declaration that is kept private until its moment. With no action, they stand by."""

    action: Action | None = None
    guard: bool = False
    answer: str | None = None


class Answer(Choices, kw_only=True):
    choice: str
    asked: bool = True
    """False if it was given for them, with no prompt."""


class Question(Record, kw_only=True):
    who: str
    deadline: float


class Exchange(Record, kw_only=True):
    """An action on its way through a named list of steps. ``tally`` holds its numbers so far.

    A stored one with no question waits for those before it, as the blows of a flurry do.
    """

    id: int
    action: Action
    sequence: str
    step: str
    cost: int = 0
    """The actions to give back if it is called off."""
    tally: Mapping[str, int] = field(default_factory=dict)
    answer: Answer | None = None
    question: Question | None = None

    def noting(self, **numbers: int) -> "Exchange":
        return copy_with(self, tally={**self.tally, **numbers}) if numbers else self


class Stage(StrEnum):
    """How far a fighter's own turn has come this round."""

    AHEAD = "ahead"
    BEGUN = "begun"
    OVER = "over"


class Fighter(Record, kw_only=True):
    id: str
    name: str
    initiative: int
    rating: int
    roll_off: tuple[int, ...] = ()
    wave: int = 0
    """Later waves act after earlier ones, whatever they rolled."""
    npc: bool = False
    willing: bool = True
    """False if another player put them in a bare turn order, which a fight may not inherit."""
    wounds_brought: Mapping[str, int] = field(default_factory=dict)
    """Once they have departed, those that they left with."""
    pools_brought: Mapping[str, int] = field(default_factory=dict)
    conditions_brought: tuple[str, ...] = ()
    """A locked sheet gets no better than these three by a ruling, or by the fight's own rules."""
    shed: tuple[Condition, ...] = ()
    """The conditions that ended as they left, and that a return brings back."""
    severity: int = 0
    proposing: int = 0
    """The severity that they have agreed to, and the one that they ask for. 0 is none."""
    stage: Stage = Stage.AHEAD
    actions: int = 1
    """Left this round."""
    owed: int = 0
    """Borrowed from the next round."""
    extra: int = 0
    """Bought for this round, and taken in passes after everyone's ordinary actions."""
    guarding: bool = False
    """Keeping this round's actions for defence."""
    braced: str | None = None
    """The answer that they declared when they chose to guard, or ANY_DEFENSE."""
    orders: tuple[Action, ...] = ()
    """Declared for this round, and not yet carried out."""
    declared: bool = False
    early: tuple[Intent, ...] = ()
    """Typed before their turn to declare, or for their extra actions."""
    powers_used: tuple[str, ...] = ()
    """This round, of those that take no action."""
    routine: tuple[Action, ...] = ()
    """The orders that stand from round to round, in the free flow."""
    standing: str | None = None
    """Their answer to every attack that allows it."""
    fallback: str | None = None
    """Their answer when they are asked and time runs out."""
    weapon: str | None = None
    """In hand. None is the one on their sheet."""
    wielded: str | None = None
    """What they have chosen to attack with when they name nothing."""
    team: str = "players"
    modifier: int = 0
    idle: bool = False
    place: Place = IN_THE_OPEN
    moved: int = 0
    """How far, this round."""
    stride: Action | None = None
    """A move that takes no action, declared for just before their orders."""
    after: str | None = None
    """Whom they have delayed until after, this round."""
    quarry: str | None = None
    """Whom they will chase."""
    in_ambush: bool = False
    """They have sprung one, or been rolled against in one."""
    revealed_in: int = 0
    """The round in which an NPC came out of hiding."""
    cast: str = ""
    """The key of the cast that an NPC goes back to."""
    flees: int = 0
    pursues: bool = False
    target: str | None = None
    habits: tuple[str, ...] = ()
    wary: int = 0
    """These five steer an NPC, as its template says."""

    @property
    def has_turn_to_come(self) -> bool:
        return self.actions > 0 and self.stage is not Stage.OVER


class Freeze(Record, kw_only=True):
    """A pause or a dispute. No timer fires while either stands."""

    by: Person
    reason: str = ""
    since: float


class Encounter(Record, kw_only=True):
    """With ``combat`` false it is a bare turn order, in which nobody can be attacked."""

    id: str
    room: str
    ruleset: str
    storyteller: Person
    combat: bool
    mock: bool = False
    game_settings: tuple[Setting, ...] = ()
    scene_settings: tuple[Setting, ...] = ()
    round: int = 1
    extra_pass: int = 0
    turn: str | None = None
    resolving: bool = False
    """Declared actions are being carried out."""
    unattended: bool = False
    """Nobody is asked anything: standing answers and defaults decide."""
    halted: bool = False
    """A command has played all that it may, and the rest waits for +combat/round."""
    fighters: tuple[Fighter, ...] = ()
    departed: tuple[Fighter, ...] = ()
    """Remembered so that leaving and joining again buys no new roll or action."""
    hidden: tuple[Fighter, ...] = ()
    """NPCs that the room does not know of, and that have no turn."""
    zones: Mapping[str, int] = field(default_factory=dict)
    """Each with its cover. With none, everyone is in reach."""
    distances: Mapping[str, int] = field(default_factory=dict)
    exchanges: tuple[Exchange, ...] = ()
    npcs_act_until: int = 0
    """The last round in which NPCs do not wait for the storyteller."""
    closes_at: float | None = None
    remind_at: float | None = None
    reminded: tuple[str, ...] = ()
    """Who has been reminded this round that it waits for them."""
    serial: int = 0
    """The last number given to an exchange or an NPC."""
    challenge: tuple[Person, ...] = ()
    """The two sides of a duel, challenger first, until it is accepted."""
    dispute: Freeze | None = None
    pause: Freeze | None = None

    @property
    def frozen(self) -> Freeze | None:
        return self.dispute or self.pause

    @property
    def is_duel(self) -> bool:
        return self.storyteller == NOBODY

    def find_hidden(self, who: str) -> Fighter | None:
        return next((one for one in self.hidden if one.id == who), None)

    def find(self, who: str) -> Fighter | None:
        for fighter in self.fighters:
            if fighter.id == who:
                return fighter
        return None

    @property
    def deadline(self) -> float | None:
        if self.dispute:
            return None
        if self.pause:
            return self.pause.since + KEPT_SECONDS
        asked = (exchange.question for exchange in self.exchanges)
        times = [question.deadline for question in asked if question]
        times += (time for time in (self.closes_at, self.remind_at) if time is not None)
        return min(times, default=None)
