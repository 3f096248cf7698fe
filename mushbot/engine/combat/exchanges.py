"""Walking an action through its ruleset's steps, and waiting when one of them asks.

A wait is data on the encounter, so it outlives the process.
"""

from collections.abc import Callable, Mapping
from typing import TypeVar, TypeVarTuple

from mushbot.engine.combat import typed_options
from mushbot.engine.events import Asking, Said, Tone
from mushbot.engine.refusal import Refusal, first_that_fits
from mushbot.engine.rules.options import Options
from mushbot.engine.rules.ruleset import Ask, Step
from mushbot.engine.scene import Scene
from mushbot.engine.sheets.health import is_out, marked
from mushbot.engine.state.encounter import ANY_DEFENSE, Action, Answer, Exchange, Question
from mushbot.engine.text.wording import duration, listed
from mushbot.engine.values import copy_with

T = TypeVar("T")
A = TypeVarTuple("A")

GRACE_SECONDS = 60

OPTIONS = Options()
DEFENSE_TIMEOUT = OPTIONS.number(
    "defense_timeout", 300, (10, 86400), "turns", "Seconds that a defender has to answer an attack."
)


def begin(scene: Scene, action: Action, sequence: str, *, cost: int = 0, **tally: int) -> None:
    """A step may begin further exchanges, such as one for each target, at no cost."""
    _walk(scene, _new(scene, action, sequence, tally, cost))


def enqueue(scene: Scene, action: Action, sequence: str, **tally: int) -> None:
    """Begin one once the step in hand is over and every question has its answer."""
    exchange = _new(scene, action, sequence, tally)
    scene.update_fight(exchanges=(*scene.fight.exchanges, exchange))


def open_questions(scene: Scene) -> list[tuple[Exchange, Question]]:
    return [(found, found.question) for found in scene.fight.exchanges if found.question]


def awaiting(scene: Scene, who: str) -> list[Exchange]:
    """Oldest first."""
    return [exchange for exchange, question in open_questions(scene) if question.who == who]


def answers_to(scene: Scene, exchange: Exchange) -> str:
    """What could be typed, in words."""
    ask = _ask_again(scene, exchange)
    return _commands(ask) if ask else "+combat"


def reminder(scene: Scene, exchange: Exchange, text: str) -> Said:
    """Those words, as a prompt with the question's answers."""
    ask = _ask_again(scene, exchange)
    return _asking(text, ask) if ask else Said(text, Tone.PROMPT)


def _ask_again(scene: Scene, exchange: Exchange) -> Ask | None:
    step = _steps(scene, exchange).get(exchange.step)
    ask = step(scene, exchange) if step else None
    return ask if isinstance(ask, Ask) else None


def answer(scene: Scene, exchange: Exchange, given: Answer) -> None:
    if exchange.question:
        _telling(scene, exchange, typed_options.flag, exchange.question.who, given)
    _walk(scene, copy_with(_withdraw(scene, exchange), answer=given), answered=True)


def answer_by_default(scene: Scene, exchange: Exchange, reason: str) -> None:
    _walk(scene, _withdraw(scene, exchange), overdue=reason)


def expire(scene: Scene) -> None:
    for exchange, question in open_questions(scene):
        if question.deadline <= scene.now and exchange in scene.fight.exchanges:
            answer_by_default(scene, exchange, "did not answer in time")


def ask_again(scene: Scene, *, afresh: bool) -> None:
    """After an outage, during which nobody could answer. ``afresh`` gives the whole time anew."""
    fresh = scene.now + scene.rules[DEFENSE_TIMEOUT]
    for exchange, question in open_questions(scene):
        if exchange in scene.fight.exchanges:
            scene.say(f"{_title(scene, exchange)} still stands.")
            deadline = max(fresh if afresh else question.deadline, scene.now + GRACE_SECONDS)
            _walk(scene, _withdraw(scene, exchange), deadline=deadline)


def review(scene: Scene) -> None:
    """Go on with any wait that events have overtaken, and then with the queue."""
    for exchange, question in open_questions(scene):
        if exchange not in scene.fight.exchanges:
            continue
        step = _steps(scene, exchange).get(exchange.step)
        if not step or _is_moot(scene, exchange.action.actor, question.who):
            _void(scene, _withdraw(scene, exchange))
        elif not isinstance(ask := step(scene, exchange), Ask) or _unprompted(scene, ask):
            _walk(scene, _withdraw(scene, exchange))
    while scene.fight.exchanges and not open_questions(scene):
        exchange = _withdraw(scene, scene.fight.exchanges[0])
        if not _is_moot(scene, exchange.action.actor, *exchange.action.targets):
            try:
                with scene.all_or_nothing():
                    _walk(scene, exchange)
            except Refusal as refusal:
                scene.say(f"{_title(scene, exchange)} goes no further. {refusal}")


def drop(scene: Scene, exchange: Exchange) -> None:
    """End it where it stands, with no refund."""
    _withdraw(scene, exchange)


def void_involving(scene: Scene, who: str) -> None:
    for exchange in scene.fight.exchanges:
        if who in (exchange.action.actor, *exchange.action.targets):
            _withdraw(scene, exchange)
            if exchange.question:
                _void(scene, exchange)


def _new(
    scene: Scene, action: Action, sequence: str, tally: Mapping[str, int], cost: int = 0
) -> Exchange:
    first = next(iter(scene.rules.combat.sequences[sequence]))
    number = scene.next_serial()
    return Exchange(id=number, action=action, sequence=sequence, step=first, cost=cost, tally=tally)


def _is_moot(scene: Scene, attacker: str, *targets: str) -> bool:
    if not all(scene.find_fighter(who) for who in (attacker, *targets)):
        return True
    has_fallen = is_out(scene.rules, scene.character(attacker))
    return has_fallen or (bool(targets) and all(scene.character(who).dead for who in targets))


def _steps(scene: Scene, exchange: Exchange) -> Mapping[str, Step]:
    return scene.rules.combat.sequences.get(exchange.sequence, {})


def _walk(
    scene: Scene,
    exchange: Exchange,
    *,
    answered: bool = False,
    overdue: str = "",
    deadline: float | None = None,
) -> None:
    """Run the steps from the exchange's own. The keywords concern that first step alone."""
    steps = _steps(scene, exchange)
    if exchange.step not in steps:
        _void(scene, exchange)
        return
    names = list(steps)
    for name in names[names.index(exchange.step) :]:
        if exchange.step != name:
            exchange = copy_with(exchange, step=name)
        result = _telling(scene, exchange, steps[name], exchange)
        if isinstance(result, Ask):
            given = exchange.answer
            if not answered:
                given = _telling(scene, exchange, _unprompted, result, overdue)
            if given is None:
                _wait(scene, exchange, result, deadline)
                return
            _check(result, given)
            result = copy_with(exchange, answer=given)
        if not isinstance(result, Exchange):
            return
        exchange, answered, overdue, deadline = result, False, "", None


def _telling(scene: Scene, exchange: Exchange, work: Callable[[Scene, *A], T], *arguments: *A) -> T:
    """Mark what is said as this action's, unless it was begun by a step of another."""
    outer = scene.action, scene.parties
    scene.action = scene.action or exchange.id
    scene.parties += (exchange.action.actor, *exchange.action.targets)
    try:
        return work(scene, *arguments)
    finally:
        scene.action, scene.parties = outer


def _unprompted(scene: Scene, ask: Ask, overdue: str = "") -> Answer | None:
    """The answer that needs no typing, if there is one."""
    fighter = scene.fighter(ask.who)
    for ready in (fighter.braced, fighter.standing):
        if ready and ready in ask.choices:
            return Answer(choice=ready, asked=False)
    is_unattended = scene.fight.unattended and not ask.insists
    is_on_guard = fighter.braced == ANY_DEFENSE and is_unattended and not fighter.fallback
    if len(ask.choices) == 1 or (is_on_guard and ask.default == scene.rules.combat.no_defense):
        return Answer(choice=ask.choices[0], asked=False)
    if overdue:
        scene.say(f"{scene.name(ask.who)} {overdue}.")
    is_unasked = overdue or fighter.npc or fighter.idle or is_unattended
    return Answer(choice=_default(scene, ask), asked=bool(overdue)) if is_unasked else None


def _default(scene: Scene, ask: Ask) -> str:
    fighter = scene.fighter(ask.who)
    is_guarding = fighter.guarding and fighter.actions and not fighter.orders
    is_wary = marked(scene.character(ask.who)) >= fighter.wary or is_guarding
    return fighter.fallback if fighter.fallback in ask.choices and is_wary else ask.default


def _check(ask: Ask, given: Answer) -> None:
    if given.choice not in ask.choices:
        cause = ask.barred.get(given.choice, f"You cannot {given.choice} now.")
        raise Refusal(
            first_that_fits(f"{cause} Type {_commands(ask)}.", f"{cause} See +combat.", cause)
        )


def _wait(scene: Scene, exchange: Exchange, ask: Ask, deadline: float | None) -> None:
    deadline = deadline or scene.now + scene.rules[DEFENSE_TIMEOUT]
    waiting = copy_with(exchange, answer=None, question=Question(who=ask.who, deadline=deadline))
    ordered = sorted((*scene.fight.exchanges, waiting), key=lambda found: found.id)
    scene.update_fight(exchanges=tuple(ordered))
    otherwise = f"/{_default(scene, ask)} in {duration(deadline - scene.now)}"
    prompt = f"{scene.name(ask.who)}: {_commands(ask)}? ({otherwise}) {ask.note}"
    scene.emit(_asking(prompt.rstrip(), ask))


def _asking(text: str, ask: Ask) -> Asking:
    return Asking(text, asked=(ask.who,), answers=tuple(f"+combat/{one}" for one in ask.choices))


def _commands(ask: Ask) -> str:
    return "+combat" + listed(f"/{choice}" for choice in ask.choices)


def _withdraw(scene: Scene, exchange: Exchange) -> Exchange:
    others = tuple(other for other in scene.fight.exchanges if other.id != exchange.id)
    scene.update_fight(exchanges=others)
    return copy_with(exchange, question=None)


def _void(scene: Scene, exchange: Exchange) -> None:
    actor = scene.fighter(exchange.action.actor)
    scene.update_fighter(actor.id, actions=actor.actions + exchange.cost)
    refund = ", and costs no action" if exchange.cost else ""
    scene.say(f"{_title(scene, exchange)} is called off{refund}.")


def _title(scene: Scene, exchange: Exchange) -> str:
    action = exchange.action
    targets = f" on {listed(map(scene.name, action.targets), 'and')}" if action.targets else ""
    return f"{scene.name(action.actor)}'s attack{targets}"
