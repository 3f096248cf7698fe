"""The dice and the difficulty of a roll to hit."""

from mushbot.engine.combat import rounds
from mushbot.engine.combat.flows.flow import FLOW
from mushbot.engine.sheets import conditions, sheet
from mushbot.engine.state.character import Moment
from mushbot.engine.terms import Term
from mushbot.engine.values import copy_with
from mushbot.rulesets.revised.action_modifiers import as_known
from mushbot.rulesets.revised.combat import multiple_actions, occasions, pack, shooting, states
from mushbot.rulesets.revised.combat.attack import Attack
from mushbot.rulesets.revised.combat.rolling import row_difficulty, traits_of, unshared_check
from mushbot.rulesets.revised.dice import STANDARD, Check
from mushbot.rulesets.revised.options import OPTIONS

OPTIONS.number(
    "flank_modifier", -1, (-5, 0), "attack", "Added to the difficulty of an attack on the flank."
)
OPTIONS.number(
    "rear_modifier", -2, (-5, 0), "attack", "Added to the difficulty of an attack from behind."
)
FLANK_ATTACKERS = OPTIONS.number(
    "flank_attackers_needed",
    1,
    (1, 5),
    "attack",
    "How many must be attacking someone to flank them.",
)
MULTIPLE_ATTACKERS = OPTIONS.flag(
    "multiple_attacker_bonus",
    False,
    "attack",
    "-1 difficulty for each who has already attacked the target this round.",
)
OPTIONS.number(
    "reach_penalty", 1, (0, 5), "attack", "Dice lost for having less reach than the target."
)
OPTIONS.flag("called_shots", True, "attack", "An attack can pick its spot, at +2 difficulty.")


def check(attack: Attack, *, planning: bool = False) -> Check:
    """An attack is usually rolled just as it was planned, so that is worked out once."""
    key = rounds.but_for_payment(attack.scene, attack.action), attack.tally
    whole = attack.scene.once(key, lambda: _whole(attack))
    return multiple_actions.for_attack(attack, as_known(whole) if planning else whole)


def _whole(attack: Attack) -> Check:
    move, base = attack.move, _base(attack)
    cause = None if move.presumes_exposure else states.exposure(attack.scene, attack.target.id)
    levels = _circumstances(attack)
    levels |= shooting.circumstances(attack) if move.ranged else {"short-reach": _is_short(attack)}
    occasion = copy_with(
        occasions.of_attack(attack),
        without=() if shooting.is_aimed(attack) else ("aiming",),
        target_without=tuple(name for name in states.EXPOSING if name != cause),
        supposed=tuple([name for name, level in levels.items() if level for _ in range(level)]),
    )
    dice = [Term(move.dice, "bare-handed" if move.dice < 0 else "")]
    return unshared_check(attack, "hit", traits_of(attack), [base], dice, "attack", occasion)


def note_attack(attack: Attack) -> None:
    """Use up what helped this attack, and remember it for those that follow."""
    scene, who = attack.scene, attack.who
    conditions.remove(scene, who, "sensing")
    for target in attack.action.targets:
        conditions.remove(scene, who, "poised", "feinted", source=target)
        lasting = attack.until(Moment.ROUND_END, 1)
        conditions.add(scene, target, "engaged", lasting, amount=scene.fight.round, source=who)


def flanking_refusal(attack: Attack) -> str | None:
    if "flank" not in attack.options:
        return None
    if "rear" in attack.options:
        return "An attack is from the flank or the rear. Type one of them."
    # In the other flows the rest may yet declare, so attackers are counted when the blow falls.
    if attack.rules[FLOW] == "turns" and not _is_flanking(attack):
        return f"Flanking takes {attack.rules[FLANK_ATTACKERS]} attackers. Leave it out."
    return None


def note_lost_flank(attack: Attack) -> None:
    if "flank" in attack.options and not _is_flanking(attack):
        needed = attack.rules[FLANK_ATTACKERS]
        attack.scene.say(f"Flanking takes {needed} attackers, so this is a plain attack.")


def _is_flanking(attack: Attack) -> bool:
    if "flank" not in attack.options:
        return False
    scene, target = attack.scene, attack.target
    others = {found.source for found in target.matching("engaged") if found.source}
    others |= {f.id for f in scene.fight.fighters if any(target.id in o.targets for o in f.orders)}
    able = {who for who in others if not rounds.obstacle(scene, who)}
    return len(able | {attack.who}) >= attack.rules[FLANK_ATTACKERS]


def _base(attack: Attack) -> Term:
    (base,) = row_difficulty(attack)
    weapon = attack.weapon
    if weapon and attack.move.by_weapon:
        return Term(base.value + weapon.difficulty - STANDARD)
    return base


def _circumstances(attack: Attack) -> dict[str, int]:
    """The level at which the attacker counts as having each of these conditions."""
    scene, options, move, tactics = attack.scene, attack.options, attack.move, pack.openings(attack)
    is_off_hand = "offhand" in options or ("both" in options and attack.tally.get("blow", 0) > 0)
    has_bind = "after-bind" in move.options and (
        "after_bind" in attack.tally
        or attack.attacker.has("opening", source=attack.target.id, note="bind")
    )
    is_mobbed = attack.rules[MULTIPLE_ATTACKERS] and "one-by-one" not in tactics and not move.pack
    mob = attack.target.matching("engaged") if is_mobbed else ()
    return {
        "on-flank": _is_flanking(attack),
        "from-behind": "rear" in options,
        "called-shot": not options.keys().isdisjoint(("head", "called", "gnarl")),
        "off-hand": is_off_hand and not sheet.trait(scene, attack.who, "ambidextrous"),
        "after-bind": has_bind,
        "pack-opening": bool(tactics),
        "outnumbering": sum(c.amount == scene.fight.round and c.source != attack.who for c in mob),
    }


def _is_short(attack: Attack) -> bool:
    """A manoeuvre that loses dice for being bare-handed has paid for this already."""
    mine, theirs = attack.weapon, attack.target_weapon
    if (mine.reach if mine else 0) >= (theirs.reach if theirs else 0):
        return False
    is_inside = attack.move.dice < 0 or states.holds(attack.scene, attack.who, attack.target.id)
    return not is_inside and not states.is_helpless(attack.rules, attack.target)
