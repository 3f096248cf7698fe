"""A disputed or paused fight is frozen: no timer fires, and only staff can change it."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Unpack

from mushbot.engine.combat.exchanges import DEFENSE_TIMEOUT, GRACE_SECONDS
from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import news, table
from mushbot.engine.rules.authority import Right
from mushbot.engine.scene import Scene
from mushbot.engine.state.changes import FightChanges
from mushbot.engine.state.encounter import Encounter, Freeze
from mushbot.engine.state.people import dbref_of
from mushbot.engine.values import copy_with

LONGEST_REASON = 200
OPEN_WHILE_FROZEN = (
    "combat/confirm",
    "combat/agree",
    "combat/leave",
    "combat/resume",
    "combat/dispute",
    "story/leave",
    "story/resume",
    "story/dispute",
)
"""The commands that can still change a frozen fight. So can /stop, if a dispute's players agree."""
_OPEN_WHILE_PAUSED = ("combat/pause", "combat/transfer")


def reason_in(text: str) -> str:
    if len(reason := text.lstrip("# ")) > LONGEST_REASON:
        raise Refusal(f"A reason has at most {LONGEST_REASON} characters. Shorten it.")
    return reason


def call_staff(scene: Scene, what: str, reason: str) -> None:
    scene.for_the_log["dispute"] = reason
    where, why = dbref_of(scene.room), f": {reason}" if reason else "."
    news.call_staff(scene, f"{scene.actor.name} disputes {what} in room {where}{why}")


def freeze(scene: Scene, reason: str) -> None:
    scene.update_fight(dispute=_from_now(scene, reason))


def pause(scene: Scene) -> None:
    scene.update_fight(pause=_from_now(scene, ""))


def lift(scene: Scene, **ended: Unpack[FightChanges]) -> None:
    """End the ``pause`` or the ``dispute``. Once both are, each question has the time it had."""
    since = scene.fight.frozen.since if scene.fight.frozen else scene.now
    scene.update_fight(**ended)
    if scene.fight.frozen:
        return
    exchanges = []
    for exchange in scene.fight.exchanges:
        if question := exchange.question:
            left = max(GRACE_SECONDS, min(question.deadline - since, scene.rules[DEFENSE_TIMEOUT]))
            exchange = copy_with(exchange, question=copy_with(question, deadline=scene.now + left))
        exchanges.append(exchange)
    scene.update_fight(exchanges=tuple(exchanges))


def _from_now(scene: Scene, reason: str) -> Freeze:
    """A second freeze dates from the first, when the timers stopped."""
    earlier = scene.fight.frozen
    return Freeze(by=scene.actor, reason=reason, since=earlier.since if earlier else scene.now)


@contextmanager
def guard(scene: Scene) -> Iterator[None]:
    """Wraps one typed command. Talk and plain rolls go on."""
    fight, name = scene.encounter, scene.command
    if not (fight and fight.frozen) or _is_open(fight, name) or table.may(scene, Right.STAFF):
        yield
        return
    frozen_out = Refusal(
        f"The fight is frozen until staff or {fight.dispute.by.name} resume it."
        if fight.dispute
        else "The fight is paused until +combat/resume. You can still +combat/leave."
    )
    sheets = [scene.character(one.id) for one in fight.fighters]
    is_concerned = name.startswith(("combat", "init")) or table.may(scene, Right.PLAY)
    may_roll = not is_concerned or name.startswith("roll")
    with nullcontext() if may_roll else scene.without_dice(str(frozen_out)):
        yield
    if name in ("combat/stop", "story/stop"):
        return
    has_moved = scene.encounter != fight or (is_concerned and bool(scene.awaited))
    # A roll may spend its own roller's points.
    spender = scene.actor.id if name.startswith("roll") else ""
    if has_moved or any(scene.character(one.id) != one for one in sheets if one.id != spender):
        raise frozen_out


def _is_open(fight: Encounter, name: str) -> bool:
    return name in OPEN_WHILE_FROZEN or (name in _OPEN_WHILE_PAUSED and not fight.dispute)
