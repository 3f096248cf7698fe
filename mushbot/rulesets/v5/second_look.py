"""Under ``ask_reroll``, an attack waits while each side decides whether to spend Willpower."""

from mushbot.engine.combat import exchanges
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.rules.ruleset import Ask, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import Answer, Exchange
from mushbot.engine.text.wording import successes
from mushbot.engine.values import copy_with
from mushbot.rulesets.v5 import reroll
from mushbot.rulesets.v5.dice import SIDES, Count
from mushbot.rulesets.v5.trackers import has_willpower

REROLL, KEEP = "reroll", "keep"

COMMANDS = Commands()


def could_help(scene: Scene, who: str, *, is_ahead: bool = False) -> bool:
    """With a miss that matters, or a 10 that makes a critical messy."""
    last = reroll.kept(scene, who) if scene.rules[reroll.ASK_REROLL] else None
    if not (last and last.part == reroll.IN_A_FIGHT and has_willpower(scene, who)):
        return False
    faces = last.faces
    is_messy = faces.count.critical and faces.count.messy and SIDES in faces.plain
    return is_messy or bool(faces.worth_rerolling and not is_ahead)


def ask(scene: Scene, who: str) -> Ask:
    """A free round does not show its dice, so the question does."""
    last, note, is_free = reroll.kept(scene, who), "", reroll.is_in_free_round(scene)
    if is_free and last:
        note = f"You have {successes(last.faces.count.successes)}."
        note += "" if last.secret else f" Ordinary dice: {' '.join(map(str, last.faces.plain))}"
    return Ask(who=who, choices=(REROLL, KEEP), default=KEEP, note=note, insists=is_free)


def settle(scene: Scene, exchange: Exchange, who: str) -> Count | None:
    """What the dice come to, if they are rerolled."""
    if not exchange.answer or exchange.answer.choice != REROLL:
        return None
    last = reroll.kept(scene, who)
    if not last or last.part != reroll.IN_A_FIGHT:
        raise Refusal("You have rolled again since. Type +combat/keep")
    return reroll.throw_again(scene, who, last, exchange.answer.options.get("faces", ""))[1].count


def ask_attacker(scene: Scene, exchange: Exchange) -> StepResult:
    who = exchange.action.actor
    return ask(scene, who) if could_help(scene, who) else exchange


def settle_attack(scene: Scene, exchange: Exchange) -> StepResult:
    if count := settle(scene, exchange, exchange.action.actor):
        exchange = exchange.noting(**count.tally)
    return copy_with(exchange, answer=None)


def _answer(scene: Scene, answer: Answer) -> None:
    scene.require_combat()
    if not (waiting := exchanges.awaiting(scene, scene.actor.id)):
        raise Refusal("No roll here awaits your word. For a +roll, type +roll/reroll")
    exchanges.answer(scene, waiting[0], answer)


@COMMANDS.add(
    "+combat/reroll [<faces>]",
    "When asked, spend a Willpower to reroll three misses, or the dice that you name.",
)
def take_reroll(scene: Scene, call: Call) -> None:
    _answer(scene, Answer(choice=REROLL, options={"faces": call.text} if call.text else {}))


@COMMANDS.add("+combat/keep", "When asked whether to reroll, let your dice stand.")
def keep_roll(scene: Scene, call: Call) -> None:
    _answer(scene, Answer(choice=KEEP))
