"""The flow that a fight uses."""

from typing import Protocol

from mushbot.engine import exchanges
from mushbot.engine.encounter import Action
from mushbot.engine.flows.declared import Declared
from mushbot.engine.flows.free import Free
from mushbot.engine.flows.turns import Turns
from mushbot.engine.options import Options
from mushbot.engine.scene import Scene


class Flow(Protocol):
    def submit(self, scene: Scene, action: Action) -> None:
        """Take an action as a fighter typed it."""

    def stand_by(self, scene: Scene, who: str, *, guard: bool, answer: str | None = None) -> None:
        """Pass, or with ``guard`` keep the action for a defence, perhaps naming it."""

    def holdups(self, scene: Scene) -> list[str]:
        """Whose action the fight is waiting for."""

    def skip(self, scene: Scene, who: str) -> None:
        """Stop waiting for one of them."""

    def force(self, scene: Scene) -> None:
        """Wait for nobody else's action this round."""

    def advance(self, scene: Scene) -> None:
        """Go on until somebody has to type."""

    def prompt(self, scene: Scene) -> str:
        """Who has to type what."""


_FLOWS: dict[str, Flow] = {"turns": Turns(), "declared": Declared(), "free": Free()}

_OPTIONS = Options()
FLOW = _OPTIONS.choice(
    "flow",
    tuple(_FLOWS),
    "turns",
    "How a round runs: one at a time, declared from the slowest up, or all at once.",
)
ENGINE_OPTIONS = (*_OPTIONS, *exchanges.OPTIONS)
"""The house rules that every ruleset has."""


def flow(scene: Scene) -> Flow:
    return _FLOWS[scene.rules[FLOW] if scene.fight.combat else "turns"]


def settle(scene: Scene) -> None:
    """Any command may change who can act, so this follows every one."""
    if scene.encounter:
        exchanges.review(scene)
        flow(scene).advance(scene)
