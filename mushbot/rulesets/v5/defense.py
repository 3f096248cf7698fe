"""Evading, fighting back or taking an attack, and the margin that comes of it."""

from mushbot.engine.combat import rounds
from mushbot.engine.effects.query import Occasion, modifiers
from mushbot.engine.events import Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.phrases import ATTACKERS, CLOSE, DEFENSE, ROLL
from mushbot.engine.rules.ruleset import Ask, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import gear
from mushbot.engine.state.encounter import Answer, Exchange
from mushbot.engine.terms import Term, counting, explain, total
from mushbot.engine.values import copy_with
from mushbot.rulesets.v5 import assigned_pool, second_look
from mushbot.rulesets.v5.action_budget import is_helpless
from mushbot.rulesets.v5.attack import Attack, fight_with, fighting_check
from mushbot.rulesets.v5.damage import Blow, land
from mushbot.rulesets.v5.dice import Check
from mushbot.rulesets.v5.modifiers import terrain
from mushbot.rulesets.v5.options import OPTIONS
from mushbot.rulesets.v5.rows import MOVES, WEAPONS, Move, Weapon

EVASION = ("dexterity", "athletics")
SOCIAL_POOLS = {"dodge": ("composure", "resolve"), "counter": ("charisma", "persuasion")}

TIES_HURT_BOTH = OPTIONS.flag(
    "ties_hurt_both", False, "defense", "When fighting back ties with a blow, both land."
)
CONTEST_KEEPS_MODIFIERS = OPTIONS.flag(
    "contest_keeps_modifiers",
    True,
    "defense",
    "Cover and the like add to a defender's successes, and defending is never worse than not.",
)

ANSWERS = {
    "dodge": "Evade an attack with Dexterity + Athletics.",
    "counter": "Fight back against a close attack. If you roll higher, you deal the damage.",
    "take": "Make no roll: the attack stands against its difficulty.",
}


def ask(scene: Scene, exchange: Exchange) -> StepResult:
    attack = Attack(scene, exchange.action)
    barred = _barred(attack, exchange)
    choices = tuple(choice for choice in ANSWERS if choice not in barred)
    hits = _margin_as_it_stands(exchange) >= 0
    is_ready = hits and attack.target.has("dodging") and "dodge" in choices
    note = "" if hits or "take" in barred else "As it stands, it fails."
    if attack.move.social:
        note = f"/dodge resists; /counter argues back. {note}"
    default = choices[0] if is_ready or "take" in barred else "take"
    return Ask(who=attack.target.id, choices=choices, default=default, barred=barred, note=note)


def find_margin(scene: Scene, exchange: Exchange) -> StepResult:
    """Notes the attacker's ``margin``, and the defender's ``riposte``. Below 0, each has failed."""
    attack, answer = Attack(scene, exchange.action), exchange.answer or Answer(choice="take")
    if answer.choice != "take":
        return _contest(attack, exchange, answer)
    if answer.options or answer.weapon:
        raise Refusal("Taking an attack rolls nothing, so it has no options. Type +combat/take.")
    if unable := _unable(attack, exchange):
        scene.say(unable, Tone.WORKING)
    return exchange.noting(margin=_margin_as_it_stands(exchange), riposte=-1)


def strike_back(scene: Scene, exchange: Exchange) -> StepResult:
    if exchange.answer and exchange.tally["riposte"] >= 0:
        attack = Attack(scene, exchange.action)
        move, weapon = _counter_means(attack, exchange.answer)
        who, victim, margin = attack.target.id, attack.attacker.id, exchange.tally["riposte"]
        land(scene, Blow(attacker=who, victim=victim, move=move, weapon=weapon, margin=margin))
    return exchange


def _margin_as_it_stands(exchange: Exchange) -> int:
    return exchange.tally["successes"] - exchange.tally["difficulty"]


def _unable(attack: Attack, exchange: Exchange) -> str | None:
    scene, target = attack.scene, attack.target
    if is_helpless(scene, target.id):
        return f"{target.name} is {rounds.obstacle(scene, target.id)} and cannot defend."
    return f"{target.name} is caught unaware." if exchange.tally["surprises"] else None


def _barred(attack: Attack, exchange: Exchange) -> dict[str, str]:
    if unable := _unable(attack, exchange):
        return dict.fromkeys(("dodge", "counter"), unable)
    barred = {}
    if attack.is_shot:
        barred["counter"] = "You cannot fight back against a shot."
        if not exchange.tally["successes"]:
            barred["dodge"] = "The shot has already missed."
    if attack.move.sequence == "pin":
        barred["dodge"] = "A pin cannot be dodged."
    if "careful" in attack.action.options:
        barred["take"] = "A careful attack is a contest."
    return barred


def _contest(attack: Attack, exchange: Exchange, answer: Answer) -> Exchange:
    """It has no margin yet if the defender is to be asked about a reroll."""
    scene, target, scored = attack.scene, attack.target, exchange.tally["successes"]
    raised = exchange.tally["raised"] if scene.rules[CONTEST_KEEPS_MODIFIERS] else 0
    check, ground = _check(attack, answer, scored - raised)
    if answer.weapon:
        gear.hold(scene, target.id, answer.weapon)
    held = fight_with(scene, target.id, check).successes
    counters = answer.choice == "counter"
    if second_look.could_help(scene, target.id, is_ahead=held - ground.value > scored):
        return exchange.noting(held=held, ground=ground.value, counters=int(counters))
    return _weigh(attack, exchange, held, ground.value, counters=counters)


def ask_reroll(scene: Scene, exchange: Exchange) -> StepResult:
    if "margin" in exchange.tally:
        return exchange
    return second_look.ask(scene, exchange.action.target)


def settle_reroll(scene: Scene, exchange: Exchange) -> StepResult:
    if "margin" in (tally := exchange.tally):
        return exchange
    count = second_look.settle(scene, exchange, exchange.action.target)
    held, attack = count.successes if count else tally["held"], Attack(scene, exchange.action)
    exchange = copy_with(
        exchange, answer=Answer(choice="counter" if tally["counters"] else "dodge")
    )
    return _weigh(attack, exchange, held, tally["ground"], counters=bool(tally["counters"]))


def _weigh(
    attack: Attack, exchange: Exchange, held: int, ground: int, *, counters: bool
) -> Exchange:
    scene, target, scored = attack.scene, attack.target, exchange.tally["successes"]
    keeps = scene.rules[CONTEST_KEEPS_MODIFIERS]
    raised = Term(exchange.tally["raised"] if keeps else 0, "to the difficulty")
    bar: tuple[Term, ...] = (
        Term(held, rating=True),
        Term(-min(held, ground), "for terrain"),
        raised,
    )
    if keeps and "careful" not in attack.action.options:  # a careful attack cannot just be taken
        bar += (Term(max(0, exchange.tally["difficulty"] - total(bar)), "to reach the difficulty"),)
    margin = scored - total(bar)
    exchange = exchange.noting(contested=total(bar))
    hurts = counters and not attack.move.social
    hurts = hurts and "careful" not in attack.action.options
    struck = Occasion(ATTACKERS, range=CLOSE, without=("concealed",))
    armor = total(modifiers(scene.rules, attack.attacker, struck).difficulty) if keeps else 0
    riposte = held - scored - armor if hurts else 0
    score = f"{scored} against {explain(counting(bar)).strip()}"
    is_trade = hurts and held == scored > 0 and attack.move.sequence == "attack"
    if is_trade and scene.rules[TIES_HURT_BOTH]:
        scene.say(f"{score}: a tie, so both strike.")
        return exchange.noting(margin=margin, riposte=riposte)
    winner = attack.attacker if margin > 0 else target
    scene.say(f"{score}: {winner.name} wins." if margin else f"{score}: a tie.", Tone.WORKING)
    return exchange.noting(margin=margin or -1, riposte=riposte or -1)


def _check(attack: Attack, answer: Answer, needed: int) -> tuple[Check, Term]:
    """The defender's roll, and the successes that the ground takes from it."""
    scene, target = attack.scene, attack.target
    if answer.weapon and (answer.choice == "dodge" or attack.move.social):
        raise Refusal("Only fighting back takes a weapon. Leave it out.")
    blow = attack.occasion
    occasion = Occasion(DEFENSE, (answer.choice,), harm=blow.harm, range=blow.range)
    usual: tuple[str, ...]
    if attack.move.social:
        usual, aim, occasion = SOCIAL_POOLS[answer.choice], "resist", Occasion(ROLL)
    elif answer.choice == "dodge":
        usual, aim = EVASION, "dodge"
    else:
        move, weapon = _counter_means(attack, answer)
        usual, aim = move.pool, "fight back"
        occasion = copy_with(occasion, weapon=weapon.name if weapon else "")
    ground = terrain(scene, assigned_pool.pool_for(scene, target.id, usual))
    check = fighting_check(
        scene,
        target.id,
        usual,
        answer,
        kind="defense",
        purpose=f"to {aim}",
        difficulty=(Term(max(0, needed)), ground),
        occasion=occasion,
        contested=True,
    )
    return check, ground


def _counter_means(attack: Attack, answer: Answer) -> tuple[Move, Weapon | None]:
    """The weapon named, else a hand weapon that is held, else bare hands."""
    scene, target = attack.scene, attack.target
    weapon = scene.rules.rows(WEAPONS).get(answer.weapon or "")
    weapon = weapon or gear.held(scene, target.id, WEAPONS)
    is_usable = not target.has("disarmed") and attack.move.sequence != "pin"
    if weapon and is_usable and weapon.maneuver != "shoot":
        return scene.rules.rows(MOVES)[weapon.maneuver], weapon
    if answer.weapon:
        raise Refusal("You cannot fight back with that now. Type +combat/counter alone.")
    return scene.rules.rows(MOVES)["strike"], None
