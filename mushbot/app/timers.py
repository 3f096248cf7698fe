"""What the clock does: attacks that time out, conditions that lapse, and wounds that heal."""

from functools import partial

from mushbot.app.jobs import Job
from mushbot.engine import conditions, idleness, recovery
from mushbot.engine.character import Character
from mushbot.engine.houserules import Game
from mushbot.engine.scene import Scene
from mushbot.store import codec
from mushbot.store.records import Row

NOWHERE = ""


def timeout(row: Row, now: float) -> Job:
    def decide(scene: Scene) -> str:
        idleness.expire(scene)
        return "combat/timeout"

    return Job(room=row.id, now=now, decide=decide)


def resumption(row: Row, now: float) -> Job:
    def decide(scene: Scene) -> str:
        idleness.resume(scene)
        return "combat/resume"

    return Job(room=row.id, now=now, decide=decide)


def lapse(game: Game, row: Row) -> Job:
    """It runs as of its deadline, so the result is the same however late the bot comes to it."""
    character = codec.decode(row, Character)
    return Job(
        room=next(iter(character.fights), NOWHERE),
        now=row.due or 0,
        decide=partial(_lapse, character.id),
        ruleset=recovery.home_book(game, character.family).name,
    )


def review(now: float) -> Job:
    """The config file may have changed the rules of healing since the bot last ran."""

    def decide(scene: Scene) -> str:
        recovery.review(scene)
        return "health/review"

    return Job(room=NOWHERE, now=now, decide=decide)


def _lapse(who: str, scene: Scene) -> str:
    conditions.lapse(scene, who)
    if scene.room == NOWHERE:
        scene.keep_private(scene.owners(who))
    recovery.advance(scene, who)
    return "health/clock"
