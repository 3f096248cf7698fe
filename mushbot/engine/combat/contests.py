"""Ambush, and flight from a pursuer: contests that use the ruleset's ordinary dice."""

from contextlib import suppress

from mushbot.engine.combat import initiative, rounds, zones
from mushbot.engine.events import Tone
from mushbot.engine.refusal import Overt, Refusal
from mushbot.engine.rolls import RollRequest
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions
from mushbot.engine.sheets.sheet import trait_terms
from mushbot.engine.state.character import Moment
from mushbot.engine.text.wording import listed
from mushbot.engine.values import copy_with


def require_opening(scene: Scene, who: str, victims: list[str]) -> None:
    """An NPC that has just come out of hiding has one in any round."""
    me, fight = scene.fighter(who), scene.fight
    is_start = fight.round == 1 and all(scene.fighter(one).actions for one in victims)
    if not (me.actions and (is_start or me.revealed_in == fight.round)):
        raise Overt("An ambush comes before either side acts. Use +combat/attack.")


def _open_ambush(scene: Scene, who: str, victims: list[str]) -> None:
    """Refuses one that comes too late. Whoever is named is on their guard from then on."""
    rounds.require_able(scene, who)
    if who in victims:
        raise Refusal("You cannot ambush yourself. Name the others.")
    require_opening(scene, who, victims)
    me = scene.fighter(who)
    if me.in_ambush:
        raise Overt("You have been seen, so cannot ambush now. Use +combat/attack.")
    for victim in victims:
        if scene.fighter(victim).in_ambush and not me.revealed_in:
            raise Overt(f"{scene.name(victim)} is on guard already. Use +combat/attack.")
    for one in (who, *victims):
        scene.update_fighter(one, in_ambush=True)


def ambush(
    scene: Scene, who: str, victims: list[str], stealth: tuple[str, ...], senses: tuple[str, ...]
) -> None:
    _open_ambush(scene, who, victims)
    approach = _score(scene, who, stealth, "to ambush")
    if not approach:
        scene.say("Nobody is surprised.")
        return
    surprise(scene, [one for one in victims if _score(scene, one, senses, "to notice") < approach])


def surprise(scene: Scene, victims: list[str]) -> None:
    for victim in victims:
        conditions.add(scene, victim, "surprised", conditions.until(scene, Moment.ROUND_END))
    names = listed(map(scene.name, victims), "and") if victims else ""
    if names:
        verb = "are" if victims[1:] else "is"
        scene.say(f"{names} {verb} surprised, and cannot act this round.", Tone.BAD)
    else:
        scene.say("Nobody is surprised.")


def chases(scene: Scene, who: str, quarry: str) -> bool:
    fighter = scene.fighter(who)
    is_its_habit = fighter.pursues and fighter.target == quarry
    return fighter.quarry == quarry or is_its_habit


def flee(scene: Scene, who: str) -> None:
    """They leave the fight, unless a pursuer rolls as well as they do."""
    traits, behind = scene.rules.movement.chase, pursuers(scene, who)
    lead = _score(scene, who, traits, "to flee") if behind else 0
    end_chase(
        scene, who, [one for one in behind if _score(scene, one, traits, "to pursue") >= lead]
    )


def pursuers(scene: Scene, who: str) -> list[str]:
    return [one.id for one in scene.fight.fighters if _can_follow(scene, one.id, who)]


def end_chase(scene: Scene, who: str, close: list[str]) -> None:
    """``close`` are the pursuers who kept up."""
    if close:
        scene.say(f"{scene.name(who)} cannot shake off {listed(map(scene.name, close), 'and')}.")
    else:
        scene.say(f"{scene.name(who)} flees the fight.")
        initiative.leave(scene, who)


def is_within_a_run(scene: Scene, who: str, quarry: str) -> bool:
    gap = zones.apart(scene, who, quarry)
    with suppress(Refusal):
        return not gap or gap <= scene.rules.movement.pace(scene, who).run
    return False


def _can_follow(scene: Scene, who: str, quarry: str) -> bool:
    if chases(scene, who, quarry) and rounds.is_present(scene, who):
        with suppress(Refusal):
            rounds.require_able(scene, who)
            return zones.apart(scene, who, quarry) <= scene.rules.movement.pace(scene, who).run
    return False


def _score(scene: Scene, who: str, traits: tuple[str, ...], purpose: str) -> int:
    """Someone who is left with no dice scores nothing."""
    dice, terms = scene.rules.dice, trait_terms(scene, who, *traits)
    with suppress(Refusal), scene.all_or_nothing():
        roll = dice.roll(scene, who, RollRequest(terms=terms, traits=traits, final=True))
        return max(0, dice.contest.score(scene.show(copy_with(roll, purpose=purpose))))
    return 0
