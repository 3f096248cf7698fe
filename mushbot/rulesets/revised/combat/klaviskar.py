"""Duelling with the klaive: who may, and how one technique opens the next."""

from mushbot.engine import conditions, exchanges, initiative, rounds, sheet
from mushbot.engine.character import Moment
from mushbot.engine.encounter import Answer
from mushbot.engine.events import Tone
from mushbot.engine.ruleset import FINISHED
from mushbot.engine.scene import Scene
from mushbot.engine.wording import counted, dice
from mushbot.rulesets.revised.actions import best_of, reflex
from mushbot.rulesets.revised.combat import states
from mushbot.rulesets.revised.combat.attack import EFFECTS, REQUIREMENTS, Attack, Outcome
from mushbot.rulesets.revised.combat.damage import deal, weapon_blow
from mushbot.rulesets.revised.combat.rolling import roll_action
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import Weapon

MELEE_WITH_SPECIALTY, MELEE_WITH_ABILITY = 4, 3
INITIATIVE_BONUS = 2

KLAVISKAR = OPTIONS.flag(
    "klaviskar", False, "close", "The twelve Klaviskar techniques can be used."
)


def untrained(scene: Scene, who: str, weapon: Weapon | None) -> str | None:
    values = sheet.traits(scene.rules, scene.character(who))
    has_ability = values["klaviskar"] and values["melee"] >= MELEE_WITH_ABILITY
    has_specialty = values["klaviskar-specialty"] and values["melee"] >= MELEE_WITH_SPECIALTY
    if not (has_ability or has_specialty):
        return "That needs Klaviskar and Melee 3, or Melee 4 and Klaviskar Specialty."
    blade = weapon.blade if weapon else ""
    if blade == "klaive" or (blade == "sword" and values["klaviskar"]):
        return None
    return "That needs a klaive, or a sword and a dot of Klaviskar."


def is_bound(scene: Scene, who: str) -> bool:
    """A bind takes the first of their actions. A storyteller's has no count, and takes all."""
    bind, fighter = scene.character(who).condition("bound"), scene.fighter(who)
    return bool(bind and (not bind.amount or fighter.actions <= bind.amount))


def after_parry(attack: Attack, margin: int, is_technique: bool) -> None:
    scene, duelist, attacker = attack.scene, attack.target, attack.who
    weapon = attack.target_weapon
    if not weapon or not attack.rules[KLAVISKAR] or untrained(scene, duelist.id, weapon):
        return
    _open(attack, duelist.id, attacker, "parry")
    if is_technique and margin:
        scene.say(f"{duelist.name}'s parry cuts back.")
        deal(scene, weapon_blow(scene, duelist.id, weapon, attacker, margin))
    fighter = scene.fighter(duelist.id)
    if rounds.spare_actions(fighter) + fighter.extra > 0:
        scene.say(f"{duelist.name} can riposte: +combat/attack/riposte {attack.attacker.name}")
    elif is_technique and margin:
        conditions.add(scene, duelist.id, "quickened", attack.until(Moment.FIGHT_END))
        scene.say(f"{duelist.name} has +{INITIATIVE_BONUS} initiative next round.")


def apply_initiative_bonus(scene: Scene, who: str) -> None:
    """At each round's start: take back the last round's bonus, and give this one's."""
    character, score = scene.character(who), scene.fighter(who).initiative
    change = character.has("quickened", note="") - character.has("quickened", note="given")
    is_due = character.has("quickened", note="")
    conditions.remove(scene, who, "quickened")
    if is_due:
        lasting = conditions.until(scene, Moment.FIGHT_END)
        conditions.add(scene, who, "quickened", lasting, note="given")
    if change:
        initiative.place(scene, who, score + change * INITIATIVE_BONUS)


@REQUIREMENTS.named("duelist")
def _duelist(attack: Attack) -> str | None:
    return untrained(attack.scene, attack.who, attack.weapon)


@REQUIREMENTS.named("attacked")
def _attacked(attack: Attack) -> str | None:
    is_attacked = exchanges.awaiting(attack.scene, attack.who)
    return None if is_attacked else "No attack awaits your answer. Type it when one does."


@REQUIREMENTS.named("after-parry")
def _after_parry(attack: Attack) -> str | None:
    is_open = attack.attacker.has("opening", source=attack.target.id, note="parry")
    return None if is_open else f"A riposte follows a parry of {attack.target.name}'s attack."


@REQUIREMENTS.named("after-riposte-or-bind")
def _after_riposte_or_bind(attack: Attack) -> str | None:
    openings = {
        found.note for found in attack.attacker.matching("opening", source=attack.target.id)
    }
    return None if openings - {"parry"} else "That follows a riposte or a bind that has hit."


@REQUIREMENTS.named("faster")
def _faster(attack: Attack) -> str | None:
    order = [fighter.id for fighter in attack.scene.fight.fighters]
    if order.index(attack.who) > order.index(attack.target.id):
        return "A stop hit needs a higher initiative than the target's."
    return None


@EFFECTS.named("klaviskar-parry")
def _klaviskar_parry(attack: Attack) -> None:
    options = {**attack.options, "klaviskar": ""}
    answer = Answer(choice="parry", weapon=attack.action.weapon, options=options)
    exchanges.answer(attack.scene, exchanges.awaiting(attack.scene, attack.who)[0], answer)


@EFFECTS.named("bind")
def _bind(attack: Attack) -> None:
    scene, target, this_round = attack.scene, attack.target, attack.until(Moment.ROUND_END)
    scene.update_fighter(target.id, extra=0)
    conditions.add(scene, attack.who, "binding", this_round, source=target.id)
    _open(attack, attack.who, target.id, "bind")
    lost = attack.tally["net"] - 1
    if lost:
        conditions.add(scene, target.id, "bound", this_round, amount=lost, source=attack.who)
    cost = f" for {counted(lost, 'action')}" if lost else ", but not for long"
    scene.say(f"{target.name}'s weapon is bound{cost}.", Tone.BAD)


@EFFECTS.named("blind-cut")
def _blind_cut(attack: Attack) -> None:
    states.blind(attack.scene, attack.target.id, attack.tally["net"], "cut")


@EFFECTS.named("wrench-blade")
def _wrench_blade(attack: Attack) -> None:
    scene, sides = attack.scene, (attack.who, attack.target.id)
    mine, theirs = (
        reflex(
            scene, who, "keep the blade", ("strength", best_of(scene, who, attack.move.abilities))
        )
        for who in sides
    )
    margin = mine.successes - theirs.successes
    conditions.remove(scene, attack.who, "opening", "binding")
    if margin:
        states.disarm(scene, sides[margin > 0], f", {counted(abs(margin), 'yard')} away")
    else:
        scene.say("Both keep their blades.")


@EFFECTS.named("feint")
def _feint(attack: Attack) -> Outcome:
    scene, target = attack.scene, attack.target
    margin = roll_action(attack, "feint", kind="attack").successes
    if not rounds.obstacle(scene, target.id):
        margin -= reflex(scene, target.id, "see through it", ("perception", "melee")).successes
    lasting = attack.until(Moment.TURN_END, 2)
    conditions.add(scene, attack.who, "feinted", lasting, amount=margin, source=target.id)
    change = f"{'gains' if margin >= 0 else 'loses'} {dice(abs(margin))}"
    scene.say(f"{attack.attacker.name}'s next attack on {target.name} {change}.")
    return FINISHED


@EFFECTS.named("overreach")
def _overreach(attack: Attack) -> None:
    lasting = attack.until(Moment.TURN_START, 1)
    conditions.add(attack.scene, attack.who, "committed", lasting, note="dodge")


@EFFECTS.named("overswing")
def _overswing(attack: Attack) -> None:
    conditions.add(attack.scene, attack.who, "overswung", attack.until(Moment.ROUND_END))


@EFFECTS.named("use-opening")
def _use_opening(attack: Attack) -> Outcome:
    """A bind's opening is kept in the tally, as it still makes this roll easier."""
    after_bind = attack.attacker.has("opening", source=attack.target.id, note="bind")
    conditions.remove(attack.scene, attack.who, "opening", "binding")
    return {"after_bind": 1} if after_bind else None


@EFFECTS.named("open-heart")
def _open_heart(attack: Attack) -> None:
    _open(attack, attack.who, attack.target.id, "riposte")


@EFFECTS.named("silver-shield")
def _silver_shield(attack: Attack) -> None:
    scene, gained = attack.scene, roll_action(attack, "weave a silver shield").successes
    conditions.add(scene, attack.who, "shielded", attack.until(Moment.TURN_START, 1), amount=gained)
    scene.say(f"{attack.attacker.name}'s parries gain {dice(gained)}.")


@EFFECTS.named("stop-short")
def _stop_short(attack: Attack) -> None:
    scene, target = attack.scene, attack.target
    if attack.tally.get("taken"):
        states.knock_down(scene, target.id)
        return
    lasting = attack.until(Moment.ROUND_END)
    conditions.add(scene, attack.who, "committed", lasting, source=target.id, note="dodge parry")
    scene.say(f"{attack.attacker.name} cannot dodge or parry {target.name} this round.")


def _open(attack: Attack, duelist: str, foe: str, by: str) -> None:
    lasting = attack.until(Moment.TURN_END, 1)
    conditions.add(attack.scene, duelist, "opening", lasting, source=foe, note=by)
