"""An action with its rows and people looked up, and the names that a manoeuvre's row can use."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from mushbot.engine.rules.ruleset import Finished, Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, gear
from mushbot.engine.sheets.pools import points_in
from mushbot.engine.state.character import Character, Expiry, Moment
from mushbot.engine.state.encounter import Action
from mushbot.engine.values import Record, cached_property, field
from mushbot.rulesets.revised import creature
from mushbot.rulesets.revised.rows import MOVES, WEAPONS, Form, Move, Weapon

F = TypeVar("F")


class Attack(Record, dict=True):
    """Any action, though most are attacks. ``tally`` has the exchange's numbers so far."""

    scene: Scene
    action: Action
    tally: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def move(self) -> Move:
        """Its row, as the fighter's shape and the house rules alter it."""
        move = self.rules.rows(MOVES)[self.action.maneuver]
        for name in move.variants:
            move = VARIANTS[name](self, move)
        return move

    @property
    def rules(self) -> Ruleset:
        return self.scene.rules

    @property
    def options(self) -> Mapping[str, str]:
        return self.action.options

    @property
    def weapon(self) -> Weapon | None:
        name = self.action.weapon
        return self.rules.rows(WEAPONS).get(name) if name else None

    @property
    def who(self) -> str:
        return self.action.actor

    @property
    def attacker(self) -> Character:
        return self.scene.character(self.action.actor)

    @property
    def form(self) -> Form:
        return creature.form(self.rules, self.attacker)

    @property
    def target(self) -> Character:
        return self.scene.character(self.action.targets[0])

    @property
    def target_weapon(self) -> Weapon | None:
        return in_hand(self.scene, self.action.target)

    @property
    def is_speech(self) -> bool:
        return "taunt" in self.move.before

    def lacks(self, pool: str, points: int) -> str | None:
        """The refusal, if they could not pay. It is better heard before the action is declared."""
        left = points_in(self.scene, self.who, pool)
        cause = f"{self.attacker.name} has {left} {pool.title()} left, and needs {points}."
        return f"{cause} See +sheet." if left < points else None

    def until(self, moment: Moment, rounds: int = 0) -> Expiry:
        return conditions.until(self.scene, moment, rounds)


def in_hand(scene: Scene, who: str) -> Weapon | None:
    if not (weapon := gear.held(scene, who, WEAPONS)):
        return None
    character = scene.character(who)
    can_hold = creature.form(scene.rules, character).hands
    return weapon if can_hold and not has_lost(character, weapon) else None


def has_lost(character: Character, weapon: Weapon) -> bool:
    """A storyteller's "disarmed" names no weapon, and takes them all."""
    return any(found.note in ("", weapon.name) for found in character.matching("disarmed"))


class Names(Generic[F], dict[str, F]):
    def named(self, name: str) -> Callable[[F], F]:
        def register(function: F) -> F:
            self[name] = function
            return function

        return register


Outcome = Mapping[str, int] | Finished | None
"""Of an effect: numbers for the tally, FINISHED to end the exchange, or nothing."""

VARIANTS = Names[Callable[[Attack, Move], Move]]()
REQUIREMENTS = Names[Callable[[Attack], str | None]]()
"""Each gives the reason for refusing, if there is one."""
EFFECTS = Names[Callable[[Attack], Outcome]]()
