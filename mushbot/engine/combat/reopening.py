"""Bringing back a fight that closed as idle, when the clock has changed its fighters since."""

from typing import TypeVar

from mushbot.engine.scene import Scene
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.records import LogEntry, Revision
from mushbot.engine.values import copy_with

T = TypeVar("T")


def caught_up(scene: Scene, past: LogEntry, revisions: list[Revision]) -> list[Revision]:
    """The revisions to undo: those of an idle fight's closing, as if it had only just closed."""
    ended = (isinstance(one.before, Encounter) and one.after is None for one in revisions)
    if past.actor_id or not any(ended):
        return revisions
    return [_as_of_now(scene, one) for one in revisions]


def _as_of_now(scene: Scene, revision: Revision) -> Revision:
    before, after = revision.before, revision.after
    if not (isinstance(before, Character) and isinstance(after, Character)):
        return revision
    current = scene.records.current(after)
    if not isinstance(current, Character) or current.fights != after.fights or current.before_mock:
        return revision
    return copy_with(revision, before=_fighting_again(before, after, current), after=current)


def _fighting_again(before: Character, after: Character, current: Character) -> Character:
    """Only the closing is taken back, so what has healed stays healed."""
    if before.before_mock:
        return copy_with(before, before_mock=current)
    untouched = {
        name: getattr(before, name)
        for name in Character.__struct_fields__
        if getattr(current, name) == getattr(after, name)
    }
    return copy_with(
        copy_with(current, **untouched),
        conditions=_merged(before.conditions, after.conditions, current.conditions),
        effects=_merged(before.effects, after.effects, current.effects),
    )


def _merged(before: tuple[T, ...], after: tuple[T, ...], current: tuple[T, ...]) -> tuple[T, ...]:
    kept = [one for one in current if one in before or one not in after]
    return (*kept, *(one for one in before if one not in after and one not in kept))
