"""What a manoeuvre's ``sequence`` column can name, each declared beside its steps."""

from collections.abc import Callable, Mapping

from attrs import frozen

from mushbot.engine.rules.ruleset import Step
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import Action

ActionCheck = Callable[[Scene, Action], None]


@frozen
class StepSequence:
    steps: Mapping[str, Step]
    """The names are stored with waiting attacks: never change one."""
    check: ActionCheck
    """Refuses an action that could not walk them. It changes nothing."""
    options: tuple[str, ...]
    """Those that it takes, where the manoeuvre's row does not say."""


class Sequences(dict[str, StepSequence]):
    def add(
        self,
        name: str,
        steps: Mapping[str, Step],
        *,
        check: ActionCheck = lambda scene, action: None,
        options: tuple[str, ...] = (),
    ) -> None:
        self[name] = StepSequence(steps, check, options)

    @property
    def steps(self) -> dict[str, Mapping[str, Step]]:
        return {name: sequence.steps for name, sequence in self.items()}
