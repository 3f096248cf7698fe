"""What the game's own code is told: the answer to a command that it asked for, and its hooks."""

from collections.abc import Collection, Iterable, Iterator

from mushbot.app.messages import Ask, Message, Notice
from mushbot.commands.roll.job import JOB
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.people import STAFF, Person
from mushbot.render.text import plain

TOO_LATE = "The dice bot was too busy to run that in time."


def notices(
    scene: Scene, ask: Ask | None, said: Iterable[Message], entry: int, spared: Collection[str] = ()
) -> tuple[Notice, ...]:
    """For a command that has made this entry. ``said`` has each of its passages in full.

    Those who are ``spared`` did not hear the room's.
    """
    first = next(iter(scene.rolls), None)
    successes, outcome = (first.successes, first.outcome.value) if first else (0, "")
    found = list(_ended_fights(scene, entry))
    if job := scene.for_the_log.get(JOB):
        words = f"{job} {entry} {successes}"
        found.append(Notice("JOB", scene.actor.id, words, _heard_by(STAFF, said)))
    if ask and ask.token:
        words = f"{not scene.is_withheld:d} {successes} {entry} {outcome}".strip()
        heard = (one for one in said if one.to or scene.actor.id not in spared)
        found.append(Notice("ANSWER", ask.token, words, _heard_by(scene.actor, heard)))
    return tuple(found)


def refusal(ask: Ask | None, text: str) -> tuple[Notice, ...]:
    return (Notice("ANSWER", ask.token, "0 0 0", text),) if ask and ask.token else ()


def _ended_fights(scene: Scene, entry: int) -> Iterator[Notice]:
    for revision in scene.revisions():
        fight, after = revision.before, revision.after
        is_going_on = isinstance(after, Encounter) and after.combat
        if isinstance(fight, Encounter) and fight.combat and not (fight.mock or is_going_on):
            players = {one.id: None for one in (*fight.fighters, *fight.departed) if not one.npc}
            yield Notice("FIGHT_END", fight.room, " ".join((str(entry), *players)))


def _heard_by(person: Person, said: Iterable[Message]) -> str:
    theirs = (m for m in said if m.to is None or any(one.id == person.id for one in m.to))
    return "\n".join(plain(line) for message in theirs for line in message.lines)
