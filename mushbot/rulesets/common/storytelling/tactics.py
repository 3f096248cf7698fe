"""What a fighter can do with a turn besides attack."""

from collections.abc import Callable, Mapping

from attrs import frozen

from mushbot.engine.combat import contests
from mushbot.engine.effects.query import Occasion
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.phrases import MANEUVER
from mushbot.engine.rules.ruleset import FINISHED, WITH_WEAPON, StepResult
from mushbot.engine.rules.tables import MANEUVERS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, gear
from mushbot.engine.state.character import Moment
from mushbot.engine.state.encounter import Action, Exchange
from mushbot.engine.terms import Term
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.storytelling import ammunition, grapple
from mushbot.rulesets.common.storytelling.attacks import ROLL_OPTIONS, action_check
from mushbot.rulesets.common.storytelling.dice import throw
from mushbot.rulesets.common.storytelling.modifiers import pay
from mushbot.rulesets.common.storytelling.spending import require_willpower

MOST_AIM = 3

Planner = Callable[[Scene, Action], Action]


@frozen
class Tactic:
    """A sequence of one step."""

    do: Callable[[Scene, Action], None]
    plan: Planner = lambda scene, action: action
    options: tuple[str, ...] = ()
    takes_weapon: bool = False
    in_grapple: bool = False
    keeps_aim: bool = False

    @property
    def takes(self) -> set[str]:
        return {*self.options, WITH_WEAPON} if self.takes_weapon else set(self.options)

    def step(self, scene: Scene, exchange: Exchange) -> StepResult:
        if not self.keeps_aim:
            conditions.remove(scene, exchange.action.actor, "aiming")
        self.do(scene, exchange.action)
        return FINISHED


def plan_tactic(scene: Scene, action: Action, tactics: Mapping[str, Tactic]) -> Action:
    name, who = action.maneuver, action.actor
    tactic = tactics[scene.rules.rows(MANEUVERS)[name].sequence]
    for option in action.options:
        if option not in tactic.options:
            raise Refusal(f"+combat/{name} has no option {option}. Leave it out.")
    if action.weapon and not tactic.takes_weapon:
        raise Refusal(f"+combat/{name} takes no weapon. Leave it out.")
    if not tactic.in_grapple and grapple.is_grappling(scene, who):
        raise Refusal(f"You cannot {name} in a grapple. Try {grapple.way_out(scene, who)}")
    if "wp" in action.options:
        require_willpower(scene, who)
    return tactic.plan(scene, action)


def only_if(holds_for: Callable[[Scene, str], object], otherwise: str) -> Planner:
    def plan(scene: Scene, action: Action) -> Action:
        if not holds_for(scene, action.actor):
            raise Refusal(otherwise)
        return action

    return plan


def start_dodge(scene: Scene, who: str) -> None:
    """On one's own turn it lasts until the next, so that the last to act gains from it too."""
    if scene.fight.turn == who:
        expiry = conditions.until(scene, Moment.TURN_START, 1)
    else:
        expiry = conditions.until(scene, Moment.ROUND_END)
    conditions.add(scene, who, "dodging", expiry)


def roll_to_escape(scene: Scene, action: Action, purpose: str, *terms: Term) -> int:
    occasion = Occasion(MANEUVER, (action.maneuver,))
    check = action_check(scene, action, grapple.WRESTLING, terms, occasion, kind="escape")
    pay(scene, action.actor, action.options)
    return scene.show(throw(scene, action.actor, copy_with(check, purpose=purpose))).successes


def escape(succeeds: Callable[[Scene, Action], object], plan: Planner) -> Tactic:
    def do(scene: Scene, action: Action) -> None:
        if succeeds(scene, action):
            scene.say(f"{scene.name(action.actor)} breaks free.")
            grapple.part(scene, action.actor)

    return Tactic(do, plan, tuple(option.name for option in ROLL_OPTIONS), in_grapple=True)


def _aim(scene: Scene, action: Action) -> None:
    who = action.actor
    bonus = min(MOST_AIM, conditions.level_of(scene.character(who), "aiming") + 1)
    conditions.add_for_fight(scene, who, "aiming", bonus)
    if action.weapon:
        gear.hold(scene, who, action.weapon)
    scene.say(f"{scene.name(who)} aims: +{bonus} on the next shot.")


def _stance(condition: str, *, on: bool, said: str, otherwise: str) -> Tactic:
    def do(scene: Scene, action: Action) -> None:
        (conditions.add_for_fight if on else conditions.remove)(scene, action.actor, condition)
        scene.say(f"{scene.name(action.actor)} {said}.")

    return Tactic(do, only_if(lambda s, who: s.character(who).has(condition) != on, otherwise))


TACTICS = {
    "aim": Tactic(_aim, takes_weapon=True, keeps_aim=True),
    "flee": Tactic(
        lambda scene, action: contests.flee(scene, action.actor),
        only_if(
            lambda scene, who: not scene.character(who).has("prone"),
            "You are prone. Type +combat/stand first.",
        ),
    ),
    "prone": _stance(
        "prone",
        on=True,
        said="drops prone",
        otherwise="You are already prone. +combat/stand gets up.",
    ),
    "stand": _stance(
        "prone", on=False, said="stands up", otherwise="You are already on your feet."
    ),
    "reload": Tactic(ammunition.reload, ammunition.plan_reload, takes_weapon=True),
    "retrieve": _stance(
        "disarmed", on=False, said="is armed again", otherwise="You are not disarmed. See +combat."
    ),
}
"""By what a row's ``sequence`` holds."""
