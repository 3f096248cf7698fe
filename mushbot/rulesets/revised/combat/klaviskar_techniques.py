"""The Klaviskar techniques, and how one opens the next."""

from mushbot.engine.combat import exchanges, rounds
from mushbot.engine.events import Tone
from mushbot.engine.rules.ruleset import FINISHED
from mushbot.engine.sheets import conditions
from mushbot.engine.state.character import Moment
from mushbot.engine.state.encounter import Answer
from mushbot.engine.text.wording import counted, dice
from mushbot.rulesets.revised.action_modifiers import best_of, reflex
from mushbot.rulesets.revised.combat import blindness, states
from mushbot.rulesets.revised.combat.attack import EFFECTS, REQUIREMENTS, Attack, Outcome
from mushbot.rulesets.revised.combat.klaviskar import DUELING, open_up, untrained
from mushbot.rulesets.revised.combat.rolling import roll_action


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
    open_up(attack, attack.who, target.id, "bind")
    lost = attack.tally["net"] - 1
    if lost:
        conditions.add(scene, attack.who, "binding", this_round, source=target.id)
        conditions.add(scene, target.id, "bound", this_round, amount=lost, source=attack.who)
    cost = f" for {counted(lost, 'action')}" if lost else ", but not for long"
    scene.say(f"{target.name}'s weapon is bound{cost}.", Tone.BAD)


@EFFECTS.named("blind-cut")
def _blind_cut(attack: Attack) -> None:
    blindness.blind(attack.scene, attack.target.id, attack.tally["net"], "cut")


@EFFECTS.named("wrench-blade")
def _wrench_blade(attack: Attack) -> None:
    scene, sides = attack.scene, (attack.who, attack.target.id)
    mine, theirs = (
        reflex(scene, who, "keep the blade", ("strength", best_of(scene, who, DUELING)))
        for who in sides
    )
    margin = mine.successes - theirs.successes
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
    open_up(attack, attack.who, attack.target.id, "riposte")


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
