"""What a werewolf's nature does to a social +roll, and a hunter's risk to any."""

from attrs import evolve

from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Roll, RollRequest
from mushbot.engine.rules.ruleset import Switch
from mushbot.engine.scene import Scene
from mushbot.engine.terms import Term
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.storytelling.creature import require_werewolf
from mushbot.rulesets.common.storytelling.dice import Check
from mushbot.rulesets.common.storytelling.rolling import dice_rules
from mushbot.rulesets.nwod import creature, risk


def _amend(scene: Scene, who: str, request: RollRequest, check: Check) -> Check:
    penalty = _social_penalty(scene, who, request)
    if risk.is_taken(request.switches):
        _require_plain_roll(scene, request)
        check = risk.with_benefit(scene, who, check, request.switches)
        risk.stake(scene, who, request.switches)
    return copy_with(check, dice=(*check.dice, penalty)) if penalty.value else check


def _require_plain_roll(scene: Scene, request: RollRequest) -> None:
    """The roller must know at once whether it has succeeded."""
    readers = request.audience
    is_blind = readers is not None and all(one.id != scene.actor.id for one in readers)
    if is_blind or request.opposed or request.kind != "roll":
        raise Refusal("Risk Willpower on an attack, or an unopposed +roll that you see.")


def _after(scene: Scene, who: str, request: RollRequest, roll: Roll) -> None:
    risk.settle(scene, who, request.switches, roll)


def _social_penalty(scene: Scene, who: str, request: RollRequest) -> Term:
    if "humans" not in request.switches:
        return Term(0)
    require_werewolf(scene, who)
    power = creature.power(scene.rules, scene.character(who))
    return Term(-power.social_penalty if power else 0)


_SWITCHES = (
    Switch("humans", "Take Primal Urge's penalty on a social roll with humans."),
    *(Switch(name, text, spends=True) for name, text in risk.WAYS.items()),
)
DICE = evolve(dice_rules(_SWITCHES, _amend), after=_after)
