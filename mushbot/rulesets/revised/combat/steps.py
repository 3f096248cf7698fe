"""The steps of a classic action. A manoeuvre's effects run between them."""

from collections.abc import Iterable

from mushbot.engine.combat import exchanges
from mushbot.engine.events import Tone
from mushbot.engine.rolls import Outcome
from mushbot.engine.rules.ruleset import FINISHED, Finished, Step, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, gear
from mushbot.engine.state.encounter import Answer, Exchange
from mushbot.engine.text.wording import listed, spoken, successes
from mushbot.engine.values import copy_with
from mushbot.rulesets.revised.combat import (
    ammunition,
    defense,
    evasion,
    hits,
    learning,
    multiple_actions,
    planning,
    rolling,
    sharing,
    shooting,
    states,
    to_hit,
)
from mushbot.rulesets.revised.combat.attack import EFFECTS, Attack


def _open(scene: Scene, exchange: Exchange) -> StepResult:
    attack = _view(scene, exchange)
    if "blow" in attack.tally:
        planning.validate(attack)  # the blow before may have changed things
    else:
        _queue_further_blows(attack)
    sharing.foresee(scene, attack.who)
    learning.learn_if_free(attack)
    if attack.weapon:
        gear.hold(scene, attack.who, attack.weapon.name)
    if attack.action.targets:
        _announce(attack)
        to_hit.note_lost_flank(attack)
        if not (attack.move.ranged and shooting.is_aimed(attack)):
            states.lose_aim(scene, attack.who)
        return _run(scene, exchange, ("step-out", "bare-claws", *attack.move.before))
    if attack.move.actions and "aim" not in attack.move.before:
        states.lose_aim(scene, attack.who)
    return _run(scene, exchange, attack.move.before)


def _roll_to_hit(scene: Scene, exchange: Exchange) -> StepResult:
    attack = _view(scene, exchange)
    roll = rolling.make(attack, to_hit.check(attack))
    for target in attack.action.targets:
        sharing.foresee(scene, target, defending=True)
    ammunition.fire(attack)
    to_hit.note_attack(attack)
    evasion.forestall(attack)
    net = roll.successes
    if net and len(attack.action.targets) > 1:
        _spray(attack, net)
        return FINISHED
    if not net and states.is_helpless(attack.rules, attack.target):
        scene.say(f"{attack.target.name} cannot move, so it hits all the same.")
        net = 1
    return exchange.noting(net=net) if net else _miss(scene, exchange, roll.outcome)


def _ask(scene: Scene, exchange: Exchange) -> StepResult:
    attack = _view(scene, exchange)
    if evasion.is_evading(attack):
        return copy_with(exchange, answer=None)
    if defense.dodge_in_hand(attack):
        return copy_with(exchange, answer=Answer(choice="dodge", asked=False))
    if not exchange.answer and (ready := defense.ready_answer(attack)):
        return copy_with(exchange, answer=ready)
    return defense.question(attack, exchange.answer)


def _defend(scene: Scene, exchange: Exchange) -> StepResult:
    attack, answer = _view(scene, exchange), exchange.answer
    stopped = defense.defend(attack, answer) if answer else evasion.evade(attack)
    conditions.remove(scene, attack.target.id, "committed", note="dodge")
    net = attack.tally["net"] - stopped
    if net <= 0:
        return _miss(scene, exchange.noting(dodged=1), Outcome.FAILURE)
    if stopped:
        scene.say(
            f"It hits with {attack.tally['net']} - {stopped} = {successes(net)}.", Tone.WORKING
        )
    return exchange.noting(net=net)


def _hit(scene: Scene, exchange: Exchange) -> StepResult:
    attack = _view(scene, exchange)
    hits.prick_on_spikes(attack)
    return _run(scene, exchange, attack.move.on_hit)


def _damage(scene: Scene, exchange: Exchange) -> StepResult:
    attack = _view(scene, exchange)
    if attack.move.base != "none":
        dealt = hits.land(attack)
        exchange = exchange.noting(rolled=dealt.rolled, taken=dealt.taken)
        hits.burn(attack)
    _run(scene, exchange, attack.move.after_damage)
    return FINISHED


def _view(scene: Scene, exchange: Exchange) -> Attack:
    return Attack(scene, exchange.action, exchange.tally)


def _run(scene: Scene, exchange: Exchange, effects: Iterable[str]) -> Exchange | Finished:
    for name in effects:
        outcome = EFFECTS[name](_view(scene, exchange))
        if isinstance(outcome, Finished):
            return outcome
        exchange = exchange.noting(**outcome or {})
    return exchange


def _miss(scene: Scene, exchange: Exchange, outcome: Outcome) -> Finished:
    attack = _view(scene, exchange)
    scene.say(f"{attack.attacker.name} misses.")
    is_botch = outcome is Outcome.BOTCH
    if is_botch:
        hits.kick_back(attack)
    _run(scene, exchange.noting(net=0), (is_botch and attack.move.on_botch) or attack.move.on_miss)
    return FINISHED


def _announce(attack: Attack) -> None:
    scene, move, weapon = attack.scene, attack.move, attack.weapon
    if attack.is_speech:
        scene.say(f"{attack.attacker.name} taunts {attack.target.name}.")
        return
    if not all(states.holds(scene, attack.who, target) for target in attack.action.targets):
        states.let_go(scene, attack.who)
    means = [spoken(move.name)] if not weapon or weapon.maneuver != move.name else []
    means += [gear.weapon_title(scene, attack.who, weapon)] if weapon else []
    if multiple_actions.blows(attack.action) > 1:
        means.append(
            f"{attack.tally.get('blow', 0) + 1} of {multiple_actions.blows(attack.action)}"
        )
    targets = attack.action.targets if move.ranged else attack.action.targets[:1]
    names = listed(map(scene.name, targets), "and")
    scene.say(f"{attack.attacker.name} attacks {names}: {', '.join(means)}.")


def _queue_further_blows(attack: Attack) -> None:
    action = attack.action
    for blow in range(1, multiple_actions.blows(action)):
        again = copy_with(action, options={k: v for k, v in action.options.items() if k != "wp"})
        exchanges.enqueue(attack.scene, again, attack.move.sequence, blow=blow)


def _spray(attack: Attack, net: int) -> None:
    scene, shares = attack.scene, shooting.spread(attack, net)
    scene.say(f"It falls on {', '.join(f'{scene.name(w)} {n}' for w, n in shares.items())}.")
    for who, share in shares.items():
        if share:
            exchanges.begin(scene, copy_with(attack.action, targets=(who,)), "sprayed", net=share)


_ONCE_HIT: dict[str, Step] = {"ask": _ask, "defense": _defend, "hit": _hit, "damage": _damage}
SEQUENCES: dict[str, dict[str, Step]] = {
    "attack": {"open": _open, "attack": _roll_to_hit, **_ONCE_HIT},
    "sprayed": _ONCE_HIT,
    "deed": {"open": _open},
}
