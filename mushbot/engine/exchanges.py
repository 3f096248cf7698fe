"""Walking an action through its ruleset's steps, and waiting when one of them asks.

A wait is data on the encounter, so it outlives the process.
"""

from collections.abc import Mapping

from attrs import evolve

from mushbot.engine.encounter import Action, Answer, Exchange, Question
from mushbot.engine.events import Tone
from mushbot.engine.health import is_out
from mushbot.engine.options import Options
from mushbot.engine.refusal import ONE_LINE, Refusal
from mushbot.engine.ruleset import Ask, Step
from mushbot.engine.scene import Scene
from mushbot.engine.wording import duration, listed

GRACE_SECONDS = 60

OPTIONS = Options()
DEFENSE_TIMEOUT = OPTIONS.number(
    "defense_timeout", 300, (10, 86400), "turns", "Seconds that a defender has to answer an attack."
)


def begin(scene: Scene, action: Action, sequence: str, *, cost: int = 0, **tally: int) -> None:
    """A step may begin further exchanges, such as one for each target, at no cost."""
    first = next(iter(scene.rules.combat.sequences[sequence]))
    number = scene.next_serial()
    _walk(
        scene,
        Exchange(id=number, action=action, sequence=sequence, step=first, cost=cost, tally=tally),
    )


def awaiting(scene: Scene, who: str) -> list[Exchange]:
    """Oldest first."""
    return [e for e in scene.fight.exchanges if e.question and e.question.who == who]


def answers_to(scene: Scene, exchange: Exchange) -> str:
    """What could be typed, in words."""
    step = _steps(scene, exchange).get(exchange.step)
    ask = step(scene, exchange) if step else None
    return _commands(ask) if isinstance(ask, Ask) else "+combat"


def answer(scene: Scene, exchange: Exchange, given: Answer) -> None:
    _walk(scene, evolve(_withdraw(scene, exchange), answer=given), answered=True)


def answer_by_default(scene: Scene, exchange: Exchange, reason: str) -> None:
    _walk(scene, _withdraw(scene, exchange), overdue=reason)


def expire(scene: Scene) -> None:
    for exchange in scene.fight.exchanges:
        is_due = exchange.question and exchange.question.deadline <= scene.now
        if is_due and exchange in scene.fight.exchanges:
            answer_by_default(scene, exchange, "did not answer in time")


def ask_again(scene: Scene) -> None:
    """After an outage, during which nobody could answer."""
    for exchange in scene.fight.exchanges:
        if exchange.question and exchange in scene.fight.exchanges:
            scene.say(f"{_title(scene, exchange)} still stands.")
            deadline = max(exchange.question.deadline, scene.now + GRACE_SECONDS)
            _walk(scene, _withdraw(scene, exchange), deadline=deadline)


def review(scene: Scene) -> None:
    """Go on with any wait that events have overtaken: a party fell, or an answer now stands."""
    for exchange in scene.fight.exchanges:
        if exchange not in scene.fight.exchanges or not exchange.question:
            continue
        attacker, asked = map(scene.character, (exchange.action.actor, exchange.question.who))
        step = _steps(scene, exchange).get(exchange.step)
        if not step or is_out(scene.rules, attacker) or asked.dead:
            _void(scene, _withdraw(scene, exchange))
        elif not isinstance(ask := step(scene, exchange), Ask) or _unprompted(scene, ask):
            _walk(scene, _withdraw(scene, exchange))


def void_involving(scene: Scene, who: str) -> None:
    for exchange in scene.fight.exchanges:
        if who in (exchange.action.actor, *exchange.action.targets):
            _void(scene, _withdraw(scene, exchange))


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
        exchange = evolve(exchange, step=name)
        result = steps[name](scene, exchange)
        if isinstance(result, Ask):
            given = exchange.answer if answered else _unprompted(scene, result, overdue)
            if given is None:
                _wait(scene, exchange, result, deadline)
                return
            _check(result, given)
            result = evolve(exchange, answer=given)
        if not isinstance(result, Exchange):
            return
        exchange, answered, overdue, deadline = result, False, "", None


def _unprompted(scene: Scene, ask: Ask, overdue: str = "") -> Answer | None:
    """The answer that needs no typing, if there is one."""
    fighter = scene.fighter(ask.who)
    if fighter.standing in ask.choices:
        return Answer(choice=fighter.standing)
    if len(ask.choices) == 1:
        return Answer(choice=ask.choices[0])
    if overdue:
        scene.say(f"{scene.name(ask.who)} {overdue}.")
    return Answer(choice=_default(scene, ask)) if overdue or fighter.npc else None


def _default(scene: Scene, ask: Ask) -> str:
    fallback = scene.fighter(ask.who).fallback
    return fallback if fallback in ask.choices else ask.default


def _check(ask: Ask, given: Answer) -> None:
    if given.choice not in ask.choices:
        cause = ask.barred.get(given.choice, f"You cannot {given.choice} now.")
        hints = (f"{cause} Type {_commands(ask)}.", f"{cause} See +combat.")
        raise Refusal(next((text for text in hints if len(text) <= ONE_LINE), cause))


def _wait(scene: Scene, exchange: Exchange, ask: Ask, deadline: float | None) -> None:
    deadline = deadline or scene.now + scene.rules[DEFENSE_TIMEOUT]
    waiting = evolve(exchange, answer=None, question=Question(who=ask.who, deadline=deadline))
    ordered = sorted((*scene.fight.exchanges, waiting), key=lambda found: found.id)
    scene.update_fight(exchanges=tuple(ordered))
    otherwise = f"/{_default(scene, ask)} in {duration(deadline - scene.now)}"
    prompt = f"{scene.name(ask.who)}: {_commands(ask)}? ({otherwise}) {ask.note}"
    scene.say(prompt.rstrip(), Tone.PROMPT)


def _commands(ask: Ask) -> str:
    return "+combat" + listed(f"/{choice}" for choice in ask.choices)


def _withdraw(scene: Scene, exchange: Exchange) -> Exchange:
    others = tuple(other for other in scene.fight.exchanges if other.id != exchange.id)
    scene.update_fight(exchanges=others)
    return evolve(exchange, question=None)


def _void(scene: Scene, exchange: Exchange) -> None:
    actor = scene.fighter(exchange.action.actor)
    scene.update_fighter(actor.id, actions=actor.actions + exchange.cost)
    refund = ", and costs no action" if exchange.cost else ""
    scene.say(f"{_title(scene, exchange)} is called off{refund}.")


def _title(scene: Scene, exchange: Exchange) -> str:
    action = exchange.action
    targets = f" on {listed(map(scene.name, action.targets), 'and')}" if action.targets else ""
    return f"{scene.name(action.actor)}'s attack{targets}"
