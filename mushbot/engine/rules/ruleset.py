"""A ruleset is a record of parts. The engine calls the parts and never asks whose they are.

The parts are handed a scene, and a scene holds the ruleset, so both types are completed here.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, Protocol, TypeVar

from attrs import evolve, field, fields, frozen

from mushbot.engine.game import GameOf
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Outcome, Revision, Roll, RollRequest
from mushbot.engine.rules.data import RuleData, Vocabulary
from mushbot.engine.rules.declaration import Call, Declaration
from mushbot.engine.rules.effects import Source
from mushbot.engine.rules.harm import Harm
from mushbot.engine.rules.movement import ARMS_LENGTH, Pace, Situation
from mushbot.engine.rules.odds import Fall, Falls, as_fallen
from mushbot.engine.rules.options import Option
from mushbot.engine.rules.powers import Power
from mushbot.engine.rules.recovery import NATURAL, WORSENING, Need, levels
from mushbot.engine.rules.tables import Maneuver, Row, Table, own_words, with_aliases
from mushbot.engine.scene_base import SceneOf
from mushbot.engine.state.character import Character, Condition
from mushbot.engine.state.encounter import Action, Exchange
from mushbot.engine.state.settings import Value
from mushbot.engine.terms import Term
from mushbot.engine.text.parsing import choose
from mushbot.engine.values import cached_property

R = TypeVar("R", bound=Row)
Game = GameOf["Ruleset"]


class Scene(SceneOf["Ruleset"]):
    """What every rule is handed."""


@frozen
class Detail:
    """A word on the sheet: one of ``choices``, a row of ``table``, or with neither, any name."""

    name: str
    choices: tuple[str, ...] = ()
    table: Table[Row] | None = None
    default: str = "none"
    longest: int = 30
    rated: str = ""
    """The trait that is meant when it is given a number."""
    shared: bool = False
    """It names a company, such as a pack, whose members know each other in a fight."""
    own_rows: Callable[[Ruleset, Character], Mapping[str, str]] | None = None
    """Of a table that holds every creature's: this one's rows by title, each in words."""

    @property
    def is_free(self) -> bool:
        return not (self.choices or self.table)


@frozen
class WakingCost:
    """What a night costs, where that is more than points from a pool."""

    is_owed: Callable[[Ruleset, Character], bool]
    pay: Callable[[Scene, str], None]


@frozen(kw_only=True)
class SheetRules:
    details: tuple[Detail, ...]
    adjust: Callable[[Ruleset, Character, dict[str, int]], None]
    """Changes the ratings, in place, to how they count now, and works out derived ones."""
    pool_sizes: Callable[[Ruleset, Character], Mapping[str, int]]
    """Every pool of the ruleset; one that the character lacks has size 0."""
    in_play: tuple[str, ...] = ("form", "armor", "weapon")
    """Details and traits that play changes. A lock leaves such details to their owner."""
    waking: WakingCost | None = None
    slaking: Callable[[Scene, str], tuple[int, int]] = lambda scene, who: (0, 1)
    """When a renewal lowers a trait such as Hunger: how much less it does, and how low it goes."""


@frozen
class Switch:
    name: str
    help: str
    aliases: tuple[str, ...] = ()
    takes_value: bool = False
    spends: bool = False
    """Of several rolls made at once, it applies only to the first."""
    trails: bool = False
    """Its name and number can also follow the pool, as words."""


@frozen(kw_only=True)
class ContestRules:
    score: Callable[[Roll], int] = lambda roll: roll.successes
    successes: Callable[[Scene, int, int], int] = lambda scene, winner, loser: winner - loser
    """What the winner comes away with, given both scores."""
    outcome: Callable[[Roll, bool], Outcome] = lambda roll, won: roll.outcome
    """What a roll comes to, given whether it won."""
    favours_answer: bool = False
    """Whoever answers wins a tie, and needs no roll against a botch."""


@frozen(kw_only=True)
class TeamRules:
    """Helpers' successes add to the leader's pool, or with ``pooled`` to the result."""

    pooled: bool = False
    most: int | None = None
    """From each helper."""
    botch: int = 0
    """What a helper's botch adds."""


@frozen(kw_only=True)
class DiceRules:
    switches: tuple[Switch, ...]
    roll: Callable[[Scene, str, RollRequest], Roll]
    """Makes a character's ``+roll`` and pays for it. The caller shows it."""
    help: str
    example: str
    """A typical pool."""
    after: Callable[[Scene, str, RollRequest, Roll], None] | None = None
    """What follows from a ``+roll``, once it has been shown."""
    reroll: Callable[[Scene, str, Callable[[str], None]], Revision] | None = None
    """Makes and shows the actor's ``+roll/reroll``, given its text and a check of its part."""
    one_die: int | None = None
    """The sides of the die that a pool is added to, if a pool is not a number of d10s."""
    chance_die: bool = False
    """A pool of nothing is rolled as one."""
    contest: ContestRules = field(factory=ContestRules)
    teamwork: TeamRules = field(factory=TeamRules)


@frozen(kw_only=True)
class HealthStatus:
    label: str
    penalty: int = 0
    conditions: tuple[str, ...] = ()
    """Those that follow from the wounds alone, such as ``incapacitated``."""
    out: bool = False


class HealthTrack(Protocol):
    @property
    def kinds(self) -> tuple[str, ...]:
        """The types of damage, lightest first."""

    def boxes(self, rules: Ruleset, character: Character) -> int: ...

    def hurt(self, rules: Ruleset, character: Character, kind: str, levels: int) -> Character: ...

    def status(self, rules: Ruleset, character: Character) -> HealthStatus: ...


@frozen(kw_only=True)
class InitiativeRules:
    traits: tuple[str, ...]
    roll: Callable[[Scene, str, tuple[Term, ...]], tuple[Roll, int]]
    """Given those traits and any typed modifier. Gives the roll and the character's score."""
    rating: Callable[[Ruleset, Character], int]
    """Breaks a tie of scores. A tie of ratings too is rolled off."""
    roll_off_sides: int = 10
    late_joiners_last: bool = False


@frozen(kw_only=True)
class Ask:
    """A step's question. Such a step must change nothing: it runs again when the answer comes.

    It then finds the proposed answer on the exchange, so a weapon named there can open a choice.
    """

    who: str
    choices: tuple[str, ...]
    default: str
    barred: Mapping[str, str] = field(factory=dict)
    """Why each other answer cannot be given."""
    note: str = ""
    insists: bool = False
    """It stops even a round that is played out unattended."""


class Finished(Enum):
    FINISHED = "finished"


FINISHED = Finished.FINISHED
StepResult = Exchange | Ask | Finished
Step = Callable[[Scene, Exchange], StepResult]


@frozen
class ActionOption:
    """A word after the ``=`` of an action or an answer, with a number or a choice if it has any.

    The one named ``dice`` is typed as a signed number.
    """

    name: str
    help: str
    limits: tuple[int, int] | None = None
    choices: tuple[str, ...] = ()
    needs: str = ""
    """A house rule that must be on."""
    once: bool = False
    """It spends something, so an action that stands from round to round drops it."""
    by_hand: bool = False
    """It is a number of the player's own choosing, so the room is told that they typed it."""
    secret: bool = False
    """It gives away what a character is, so their declaration does not show it."""
    table: Table[Row] | None = None
    """Its ``choices`` are the book's rows of this, and a game's own can be typed too."""


WITH_WEAPON = "with"


def takes_anything(rules: Ruleset, name: str) -> Collection[str]:
    known = (*rules.combat.options, *rules.combat.answer_options)
    return {WITH_WEAPON, *(option.name for option in known)}


@frozen(kw_only=True)
class CombatRules:
    plan: Callable[[Scene, Action], Action]
    """Checks an action, changing nothing, and names its manoeuvre if that is still ""."""
    sequences: Mapping[str, Mapping[str, Step]]
    """Steps by name, in order. The names are stored with waiting attacks: never change one."""
    options: tuple[ActionOption, ...]
    answers: Mapping[str, str]
    """Each answer to an attack, with its help."""
    no_defense: str = "take"
    """The answer that lets an attack land."""
    answer_options: tuple[ActionOption, ...] = ()
    takes: Callable[[Ruleset, str], Collection[str]] = takes_anything
    """For the help: the options of a manoeuvre or an answer, and WITH_WEAPON if it can use one."""
    default_severity: Option[str] | None = None
    """The house rule that limits a fight until its players agree. With none, blows can kill."""


CharacterHook = Callable[[Scene, str], None]


@frozen(kw_only=True)
class Hooks:
    """What a ruleset does unasked. Each is given the scene and a character's id."""

    round_start: tuple[CharacterHook, ...] = ()
    turn_start: tuple[CharacterHook, ...] = ()
    turn_end: tuple[CharacterHook, ...] = ()
    changing_orders: tuple[Callable[[Scene, str, Action | None], None], ...] = ()
    """Also given the action, if any, that is to replace what they declared. May refuse."""
    left_fight: tuple[CharacterHook, ...] = ()
    returned: tuple[CharacterHook, ...] = ()
    """They have come back to a fight, and to the conditions that leaving it ended."""
    sheet_changed: tuple[Callable[[Scene, str, Character], None], ...] = ()
    """Also given the sheet as it was. May refuse the change."""
    resized: tuple[Callable[[Scene, str, Character], None], ...] = ()
    """An effect has changed the length of a marked track. Also given the sheet as it was."""
    spending: tuple[Callable[[Scene, str, str, int], None], ...] = ()
    """Also given the pool and the points. May refuse them."""
    harmed: tuple[Callable[[Scene, str, str, int], None], ...] = ()
    """Also given the type of damage and the levels."""
    diverted: tuple[Callable[[Scene, str, str, int], None], ...] = ()
    """Damage is about to land on a named track, not the wounds. Given its name and the levels."""
    healed: tuple[CharacterHook, ...] = ()
    lapsed: Mapping[str, Callable[[Scene, str, Condition], object]] = field(factory=dict)
    """By the name of a condition whose deadline has come. It is given the one that just ended."""

    def __add__(self, later: Hooks) -> Hooks:
        names = (column.name for column in fields(Hooks) if column.name != "lapsed")
        joined = {name: getattr(self, name) + getattr(later, name) for name in names}
        return Hooks(**joined, lapsed={**self.lapsed, **later.lapsed})


@frozen(kw_only=True)
class EffectRules:
    causes: tuple[str, ...] = ()
    """What can follow "against" beside the types of damage, such as ``silver``."""
    outfit: Callable[[Ruleset, Character], Sequence[Source]] | None = None
    """The template, form and gear that count now, if not simply those that the sheet names.

    It must not read wounds, since the length of the track depends on it.
    """
    set_by_rules: tuple[str, ...] = ()
    """Traits that the sheet works out though they can be typed. Effects change them afterwards."""
    handicap: str = ""
    """A condition under which only the phrases that hinder their bearer count."""
    inert: tuple[str, ...] = ()
    """Conditions that neither ``outfit`` nor the sheet reads, so no trait is worked out anew."""


@frozen(kw_only=True)
class MovementRules:
    unit: str = "yard"
    pace: Callable[[Scene, str], Pace] = lambda scene, who: Pace(10, 20).less(
        scene.fighter(who).moved
    )
    """Refuses if they cannot move."""
    moved: Callable[[Scene, str, int, bool], None] = lambda scene, who, distance, ran: None
    reach: Callable[[Scene, Action], int | None] = lambda scene, action: ARMS_LENGTH
    """Of a planned action. None is as far as the eye can see."""
    options: Callable[[Scene, Action, Situation], Mapping[str, str]] = lambda *_: {}
    """Those that its player would otherwise have to type."""
    has_cover: bool = True
    chase: tuple[str, ...] = ()
    """The traits that are rolled to get away from a pursuer, and to keep up."""


@frozen(kw_only=True)
class PoolOdds:
    """For the ruleset's ``@odds_aware`` function. Other dice are tried face by face."""

    falls: Callable[[Scene, str, Any], Falls]
    """The chance of each fall, given the arguments of that function."""
    result: Callable[[Any, Fall], Any] = as_fallen
    """What it would return, given what it returned for some other throw of that check."""


@frozen(kw_only=True)
class OddsRules:
    outcome: Callable[[Exchange, Sequence[Roll]], Outcome | None]
    """Of the attack, if a step and its rolls tell. One that is ``won`` is a hit; the last holds."""
    skills: tuple[str, ...]
    """Those that an ordinary target has dots in."""
    overt: tuple[str, ...]
    """The hidden conditions that only record what the whole room saw."""
    pool: PoolOdds | None = None
    typed_kinds: tuple[str, ...] = ("roll",)
    """The kinds of roll that ``+roll`` can make."""
    beyond: Callable[[Scene, Action], str] = lambda scene, action: ""
    """Names the part of an action, not yet planned, that has no chances to give."""
    step_key: Callable[[Exchange], Hashable] = lambda exchange: tuple(exchange.tally.items())
    """Between two steps: as much of the tally as the chances still depend on."""
    pool_key: Callable[[Scene, Exchange, Any], Hashable] = lambda scene, exchange, check: None
    """Saves work before a pool is thrown. Unless it gives None, it gives all that the rest of the
    attack depends on, apart from the documents and that pool's fall."""


@frozen(kw_only=True)
class PowerRules:
    suffer: Callable[[Scene, Harm], None] | None = None
    """Soaks damage that no attack deals, and marks the rest. With none, all of it is marked."""
    soaks_for_tracks: bool = False
    """``suffer`` marks a ``Harm.track`` itself. If not, such damage is marked unsoaked."""
    difficulties: tuple[int, int] = (0, 50)
    """The least and most that ``DiceRules.roll`` takes."""
    contests_have_difficulty: bool = True
    soak_difficulties: tuple[int, int] | None = None
    """None if nobody rolls to soak."""
    coins: Mapping[str, Callable[[Scene, str, int, Power], None]] = field(factory=dict)
    """Costs that are no pool's points. Each is paid after the roll, and may refuse."""
    check: Callable[[Scene, Action], None] = lambda scene, action: None
    """Refuses the use of a power that the state of its user or targets forbids."""


@frozen
class Wait:
    """After ``length`` seconds of game time, a level of the first of ``kinds`` that is marked goes.

    Waits of one ``way`` take turns, in the order given; those of different ways run side by side.
    The way ``WORSENING`` adds a level instead.
    """

    kinds: tuple[str, ...]
    length: float
    needs: tuple[Need, ...] = ()
    way: str = NATURAL
    instead: CharacterHook | None = None
    """What happens at its end, if that is not simply a level healed."""
    track: str = ""
    """The named track whose marks it clears, if not the wounds."""

    @property
    def worsens(self) -> bool:
        return self.way == WORSENING

    @property
    def lacks(self) -> list[str]:
        return [need.what for need in self.needs if not need.met]

    def kind(self, character: Character) -> str:
        if self.worsens:
            return self.kinds[0]
        return next(kind for kind in self.kinds if levels(character, (kind,), self.track))


@frozen(kw_only=True)
class RecoveryRules:
    waits: Callable[[Ruleset, Character], Sequence[Wait]]
    """For a living character. Those for types of damage that are not marked are ignored."""
    advice: Callable[[Ruleset, Character], str] = lambda rules, character: ""
    """Any other way in which they can heal, for ``+health``."""
    treated: tuple[CharacterHook, ...] = ()


Handler = Callable[[Scene, Call], None]


@frozen(kw_only=True, eq=False)
class Command(Declaration):
    run: Handler


@frozen(kw_only=True, eq=False, slots=False)
class Ruleset(RuleData):
    sheet: SheetRules
    dice: DiceRules
    health: HealthTrack
    initiative: InitiativeRules
    combat: CombatRules
    odds: OddsRules
    recovery: RecoveryRules | None = None
    """None if nothing heals by the clock."""
    effects: EffectRules = field(factory=EffectRules)
    powers: PowerRules = field(factory=PowerRules)
    movement: MovementRules = field(factory=MovementRules)
    hooks: Hooks = Hooks()
    commands: tuple[Command, ...] = ()
    """Its own +commands. One may replace a shared command of the same name."""
    checks: tuple[Callable[[Ruleset], None], ...] = ()
    """Each raises Refusal if a row of a table, perhaps a game's own, names what does not exist."""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(
            damage_types=self.health.kinds,
            causes=self.effects.causes,
            details=tuple(detail.name for detail in self.sheet.details),
            in_play=self.sheet.in_play,
            sequences=tuple(self.combat.sequences),
            answers=tuple(self.combat.answers),
            action_options=tuple(option.name for option in self.combat.options),
            lapsing=tuple(self.hooks.lapsed),
            coins=tuple(self.powers.coins),
            difficulties=self.powers.difficulties,
            contests_have_difficulty=self.powers.contests_have_difficulty,
            soak_difficulties=self.powers.soak_difficulties,
            heals_with_time=self.recovery is not None,
        )

    def pool_names(self) -> Collection[str]:
        return self.sheet.pool_sizes(self, Character(id="", family=self.family, name=""))

    def check_tables(self) -> None:
        for check in self.checks:
            check(self)

    def offers(self, thing: Maneuver | ActionOption) -> bool:
        return not thing.needs or bool(self[self.options[thing.needs]])

    def require_offered(self, thing: Maneuver | ActionOption) -> None:
        if not self.offers(thing):
            raise Refusal(f"No {thing.name} in {self.name} here. See +rules {thing.needs}.")

    def find(self, table: Table[R], word: str, hint: str = "") -> R:
        """The row that a player's word names."""
        rows = self.rows(table)
        return choose(word, with_aliases(rows.values()), table.name, hint, own_words(rows))


def option_table(*groups: Iterable[Option[Any]], **defaults: Value) -> dict[str, Option[Any]]:
    """A ruleset's options by key, with the defaults in which its book differs."""
    options = {option.key: option for group in groups for option in group}
    for key, default in defaults.items():
        options[key] = evolve(options[key], default=default)
    return options
