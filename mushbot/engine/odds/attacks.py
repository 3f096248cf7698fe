"""The chances of an attack: its real steps, run for every fall of the dice.

The walk pauses after each step, and routes that have come to the same state go on as one.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache, partial
from typing import Any, cast

from attrs import define, evolve, field, frozen

from mushbot.engine.combat import exchanges, rounds
from mushbot.engine.odds.forks import NEGLIGIBLE, FixedDice, Forks, Halt, Route
from mushbot.engine.odds.trial import Trial
from mushbot.engine.rolls import Outcome, Roll
from mushbot.engine.rules.odds import BOTCHES, Falls, Inexact
from mushbot.engine.rules.ruleset import FINISHED, Ruleset, Step, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.sheets.health import is_out
from mushbot.engine.state.encounter import Action, Exchange
from mushbot.engine.values import copy_with


@define
class AttackOdds:
    action: Action
    """As planned."""
    hit: float = 0.0
    botch: float = 0.0
    mean_damage: float = 0.0
    drop: float = 0.0
    track: str = ""
    """The named track that takes the damage, if not the wounds."""
    samples: dict[str, Roll] = field(factory=dict)
    """A roll of each kind that can come up, to say how its pool is made."""


class AttackTrial(Trial):
    """Takes one step of the attack on ``target``, and keeps the exchange as it is for the next."""

    outcome = Outcome.FAILURE
    levels = 0
    """Dealt to the target so far."""
    track = ""
    in_hand: Exchange | None = None
    paused: Exchange | None = None

    def __init__(self, real: Scene, target: str, answer: str | None) -> None:
        super().__init__(real, FixedDice())
        self._rules, self.target = _watched(real.rules), target
        self.update_fight(exchanges=(), unattended=True, resolving=False)
        if self.hides(target):
            self.update_fighter(target, fallback=None)
        if answer:
            self.update_fighter(target, braced=None, standing=answer)


def of_attack(start: AttackTrial, action: Action) -> AttackOdds:
    search = _Search(AttackOdds(rounds.plan(start, action)))
    search.run(start)
    return search.odds


@frozen
class _Lead:
    """Where to go on from. ``counted`` of the levels dealt on the way are already in the mean."""

    start: AttackTrial
    route: Route
    counted: int = 0


@define
class _Meeting:
    """Routes in one state. Each way on has any one lead there, and the chance of them all."""

    state: AttackTrial
    leads: dict[Hashable, _Lead] = field(factory=dict)
    chances: defaultdict[Hashable, float] = field(factory=lambda: defaultdict(float))


class _Search:
    def __init__(self, odds: AttackOdds) -> None:
        self.odds = odds
        self._forks = Forks(_pool_key)
        self._meetings: defaultdict[Hashable, list[_Meeting]] = defaultdict(list)

    def run(self, start: AttackTrial) -> None:
        leads = [_Lead(start, Route())]
        while leads:
            for lead in leads:
                self._follow(lead)
            leads = list(self._onward())
            self._meetings.clear()

    def _follow(self, lead: _Lead) -> None:
        for copy in self._forks.trials(lead.start, lead.route):
            trial = cast(AttackTrial, copy)
            try:
                self._step(trial)
            except Halt as halt:
                self._pool_falls(lead, trial, halt.key, halt.falls)
            else:
                if trial.paused:
                    self._pause(trial, trial.paused)
                else:
                    self._finish(trial)
            self.odds.mean_damage += self._forks.route.chance * (trial.levels - lead.counted)
            self.odds.track = self.odds.track or trial.track
            for roll in trial.rolls:
                self._note(roll)

    def _note(self, roll: Roll) -> None:
        sample = self.odds.samples.setdefault(roll.kind, roll)
        if sample.size and sample.setup() != roll.setup():  # it depends on an earlier roll
            self.odds.samples[roll.kind] = copy_with(sample, size="", against=(), notes=())

    def _step(self, trial: AttackTrial) -> None:
        exchange, trial.paused, trial.in_hand = trial.paused, None, None
        if exchange:
            exchanges.answer_by_default(trial, exchange, "")
        else:
            rounds.perform(trial, self.odds.action)
        if trial.fight.exchanges:
            raise Inexact  # more blows are to follow

    def _pause(self, trial: AttackTrial, exchange: Exchange) -> None:
        choice = exchange.answer and exchange.answer.choice
        meeting = self._meeting(trial, (exchange.step, choice, trial.rules.odds.step_key(exchange)))
        meeting.leads.setdefault(None, _Lead(trial, Route(), trial.levels))
        meeting.chances[None] += self._forks.route.chance

    def _pool_falls(self, lead: _Lead, trial: AttackTrial, key: Hashable, falls: Falls) -> None:
        meeting, route = self._meeting(trial, key), self._forks.route
        for fall, chance in falls.items():
            if fall not in meeting.leads:
                meeting.leads[fall] = _Lead(lead.start, Route((*route.picks, fall)), trial.levels)
            meeting.chances[fall] += route.chance * chance

    def _finish(self, trial: AttackTrial) -> None:
        chance = self._forks.route.chance
        self.odds.hit += chance * trial.outcome.won
        self.odds.botch += chance * (trial.outcome in BOTCHES)
        self.odds.drop += chance * is_out(trial.rules, trial.character(trial.target))

    def _meeting(self, trial: AttackTrial, key: Hashable) -> _Meeting:
        wounds = trial.character(trial.target).wounds
        near = self._meetings[key, trial.outcome, *wounds.items()]
        for meeting in near:
            if meeting.state.is_like(trial):
                return meeting
        near.append(_Meeting(trial))
        return near[-1]

    def _onward(self) -> Iterator[_Lead]:
        for meeting in (one for near in self._meetings.values() for one in near):
            for way, lead in meeting.leads.items():
                if meeting.chances[way] > NEGLIGIBLE:
                    yield evolve(lead, route=Route(lead.route.picks, meeting.chances[way]))


def _pool_key(trial: Trial, check: Any) -> Hashable:
    exchange = cast(AttackTrial, trial).in_hand
    return exchange and trial.rules.odds.pool_key(trial, exchange, check)


@lru_cache(maxsize=32)
def _watched(rules: Ruleset) -> Ruleset:
    sequences = {
        sequence: {name: partial(_watch_step, step) for name, step in steps.items()}
        for sequence, steps in rules.combat.sequences.items()
    }
    hooks = evolve(rules.hooks, harmed=(_watch_harm, *rules.hooks.harmed), diverted=(_watch_track,))
    return evolve(rules, combat=evolve(rules.combat, sequences=sequences), hooks=hooks)


def _watch_step(step: Step, scene: Scene, exchange: Exchange) -> StepResult:
    """An exchange that a step begins runs to its end as part of that step."""
    trial = cast(AttackTrial, scene)
    if trial.in_hand and trial.in_hand.id == exchange.id:
        trial.paused = exchange
        return FINISHED
    trial.in_hand = trial.in_hand or exchange
    result = step(trial, exchange)
    latest = result if isinstance(result, Exchange) else exchange
    trial.outcome = trial.rules.odds.outcome(latest, trial.rolls) or trial.outcome
    return result


def _watch_track(scene: Scene, who: str, track: str, levels: int) -> None:
    """It counts whether or not they have the track, which may be their secret."""
    cast(AttackTrial, scene).track = track
    _watch_harm(scene, who, track, levels)


def _watch_harm(scene: Scene, who: str, kind: str, levels: int) -> None:
    trial = cast(AttackTrial, scene)
    if who == trial.target:
        trial.levels += levels
