"""The steps of an attack: one opposed roll, an area attack, or a touch."""

from mushbot.engine.combat import exchanges
from mushbot.engine.events import Tone
from mushbot.engine.rolls import Outcome
from mushbot.engine.rules.ruleset import FINISHED, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, gear, severity
from mushbot.engine.sheets.severity import Severity
from mushbot.engine.state.encounter import Exchange
from mushbot.engine.text.wording import listed, spoken, successes
from mushbot.engine.values import copy_with
from mushbot.rulesets.common import contests
from mushbot.rulesets.nocturne import (
    botches,
    damage,
    defense,
    dirty_fighting,
    grapple,
    modifiers,
    teamwork,
    weapons,
)
from mushbot.rulesets.nocturne.attack import CALLED_PARTS, Attack
from mushbot.rulesets.nocturne.dice import DIFFICULTIES, botched, margin_successes, score, settle
from mushbot.rulesets.nocturne.options import OPTIONS
from mushbot.rulesets.nocturne.sequences import SEQUENCES

AREA_DIFFICULTY = 10
DISABLING_SUCCESSES = 5

UNDEFENDED_DIFFICULTY = OPTIONS.number(
    "undefended_difficulty",
    10,
    DIFFICULTIES,
    "attack",
    "What an attack is rolled against after +combat/take. It scores at least 1.",
)


def declare(scene: Scene, exchange: Exchange) -> StepResult:
    attack = Attack(scene, exchange.action)
    who, targets, weapon = attack.attacker.id, attack.action.targets, attack.weapon
    means = [gear.weapon_title(scene, who, weapon)] if weapon else []
    if not weapon or weapon.maneuver != attack.move.name:
        means.append(spoken(attack.move.name))
    means += [f"at the {part}" for part in attack.called_parts]
    names = listed(map(scene.name, targets), "and")
    scene.say(f"{attack.attacker.name} attacks {names}: {', '.join(means)}.")
    if weapon and weapon.bullets and "silenced" not in attack.action.options:
        scene.say("The gunfire can be heard far off.")
    if weapon and attack.move.style != "thrown":
        gear.hold(scene, who, weapon.name)
    conditions.remove(scene, who, "retreating", "side-stepped", "out-of-reach")
    grapple.let_go(scene, who, keeping=targets)
    teamwork.engage(scene, who, *targets)
    return exchange


def roll_to_hit(scene: Scene, exchange: Exchange) -> StepResult:
    """The first botch is the only one that counts, so after one nobody is asked."""
    attack = Attack(scene, exchange.action)
    roll = scene.show(attack.check("attack", "to hit").opening(scene))
    if _ends_in_botch(attack, botched(roll)):
        return FINISHED
    # Until a defence is rolled, it stands as it would against none.
    contests.restate(
        scene,
        attack.attacker.id,
        "attack",
        difficulty=scene.rules[UNDEFENDED_DIFFICULTY],
        successes=_undefended(scene, score(roll)),
        outcome=Outcome.SUCCESS,
    )
    return exchange.noting(total=score(roll))


def oppose(scene: Scene, exchange: Exchange) -> StepResult:
    scored = exchange.tally["total"]
    check = defense.begin(Attack(scene, exchange.action), exchange.answer)
    if check is None:
        net = _undefended(scene, scored)
        scene.say(f"It hits with {successes(net)}.", Tone.WORKING)
        return exchange.noting(net=net, botched=0)
    roll = scene.show(check.resisting(scene, scored))
    if net := settle(scene, exchange.action.actor, "attack", scored, score(roll)):
        scene.say(f"It hits by {scored - score(roll)}: {successes(net)}.", Tone.WORKING)
    return exchange.noting(net=net, botched=int(botched(roll)))


def roll_area(scene: Scene, exchange: Exchange) -> StepResult:
    attack = Attack(scene, exchange.action)
    difficulty = attack.action.number("vs", AREA_DIFFICULTY)
    roll = scene.show(attack.check("attack", "to hit").against(scene, difficulty))
    if _ends_in_botch(attack, botched(roll)):
        return FINISHED
    if weapon := attack.weapon:
        weapons.put_out_of_use(scene, attack.attacker.id, weapon, "out-of-ammo")
        scene.say(f"The {spoken(weapon.name)} is empty, until +combat/reload.")
    if not roll.successes:
        scene.say(f"{attack.attacker.name} misses.")
        return FINISHED
    for target in attack.action.targets:
        one = copy_with(attack.action, targets=(target,))
        exchanges.begin(scene, one, "area-target", successes=roll.successes)
    return FINISHED


def resist_area(scene: Scene, exchange: Exchange) -> StepResult:
    scored = exchange.tally["successes"]
    check = defense.begin(Attack(scene, exchange.action), exchange.answer)
    if check is None:
        return exchange.noting(net=scored, botched=0)
    roll = scene.show(check.against(scene, exchange.action.number("resist", AREA_DIFFICULTY)))
    net = max(0, scored - roll.successes)
    if net and roll.successes:
        scene.say(f"It hits with {scored} - {roll.successes} = {successes(net)}.", Tone.WORKING)
    return exchange.noting(net=net, botched=int(botched(roll)))


def land(scene: Scene, exchange: Exchange) -> StepResult:
    attack, net = Attack(scene, exchange.action), exchange.tally["net"]
    has_botched = bool(exchange.tally["botched"])
    if not net:
        scene.say(f"{attack.attacker.name} misses {attack.target.name}.")
    levels = damage.deal(attack, net, botched=has_botched)
    if not attack.target.dead:
        if has_botched and exchange.answer:
            defense.suffer_botch(attack, exchange.answer)
        if net:
            _apply_effect(attack, net, levels)
    if attack.weapon and attack.move.style == "thrown":
        weapons.part_with(scene, attack.attacker.id, attack.weapon)
    return FINISHED


def contest_touch(scene: Scene, exchange: Exchange) -> StepResult:
    """The one avoiding it is the active side: they roll first, and lose a tie."""
    attack = Attack(scene, exchange.action)
    lands = True
    if (check := defense.begin(attack, exchange.answer)) and exchange.answer:
        evasion = scene.show(check.opening(scene))
        if botched(evasion):
            defense.suffer_botch(attack, exchange.answer)
        else:
            reach = attack.check("attack", "to touch").resisting(scene, score(evasion))
            scene.show(reach)
            # A botched reach is beaten, whatever its total.
            bar = min(score(reach), score(evasion) - 1) if botched(reach) else score(reach)
            settle(scene, attack.target.id, "defense", score(evasion), bar)
            lands = not _ends_in_botch(attack, botched(reach)) and reach.outcome.won
    scene.say(f"The touch {'lands on' if lands else 'misses'} {attack.target.name}.")
    return exchange.noting(net=int(lands))


SEQUENCES.add(
    "attack",
    {
        "declare": declare,
        "attack": roll_to_hit,
        "ask": defense.ask,
        "defense": oppose,
        "land": land,
    },
)
SEQUENCES.add("area", {"declare": declare, "attack": roll_area})
SEQUENCES.add("area-target", {"ask": defense.ask, "defense": resist_area, "land": land})
SEQUENCES.add("touch", {"declare": declare, "ask": defense.ask, "contest": contest_touch})


def _undefended(scene: Scene, scored: int) -> int:
    highest_miss = scene.rules[UNDEFENDED_DIFFICULTY] - 1
    return max(1, margin_successes(scene, scored, highest_miss))


def _ends_in_botch(attack: Attack, is_botch: bool) -> bool:
    """Follows every attack roll."""
    modifiers.use_up_setbacks(attack.scene, attack.attacker.id)
    if is_botch:
        attack.scene.say("The attack fails.")
        botches.suffer(attack.scene, attack.attacker.id, attack.style.botch, attack.weapon)
    return is_botch


def _apply_effect(attack: Attack, net: int, levels: int) -> None:
    match attack.move.effect:
        case "hold":
            grapple.seize(attack.scene, attack.attacker.id, attack.target.id)
        case "blind":
            dirty_fighting.blind(attack.scene, attack.target.id, net)
        case "gouge":
            dirty_fighting.gouge(attack, net, levels)
    if attack.called_parts and net >= DISABLING_SUCCESSES:
        _disable(attack, attack.called_parts[0])


def _disable(attack: Attack, part: str) -> None:
    scene, target = attack.scene, attack.target
    if severity.between(scene, attack.attacker.id, target.id) < Severity.MAIM:
        scene.say(f"The fight's severity spares {target.name}'s {part}.")
        return
    conditions.add(scene, target.id, CALLED_PARTS[part])
    state = CALLED_PARTS[part].removeprefix(f"{part}-")
    scene.say(f"{target.name}'s {part} is {state}, until +combat/lift.", Tone.BAD)
    if part == "arm":
        grapple.let_go(scene, target.id)
