"""A fight that nobody touches closes by itself."""

from mushbot.engine.combat import exchanges, initiative
from mushbot.engine.rules.options import Options
from mushbot.engine.scene import Scene
from mushbot.engine.text.times import HOUR, MINUTE

CHALLENGE_SECONDS = 10 * MINUTE

OPTIONS = Options()
IDLE_HOURS = OPTIONS.number(
    "idle_hours", 24, (0, 720), "turns", "Hours after which an idle fight closes, or 0 for never."
)
REMINDER = OPTIONS.number(
    "reminder_minutes",
    10,
    (0, 1440),
    "turns",
    "Minutes after which whoever holds up a fight is reminded, once a round, or 0 for never.",
)


def touch(scene: Scene) -> None:
    """A mere roll in the room rewrites the fight only now and then."""
    if scene.fight.challenge:
        if scene.fight.closes_at is None:
            scene.update_fight(closes_at=scene.now + CHALLENGE_SECONDS)
        return
    hours, closes_at = scene.rules[IDLE_HOURS], scene.fight.closes_at
    renewed = scene.now + hours * HOUR if hours else None
    if scene.fight_has_changed:
        scene.update_fight(closes_at=renewed, remind_at=_reminder(scene))
    elif not (renewed and closes_at and 0 <= renewed - closes_at < HOUR / 6):
        scene.update_fight(closes_at=renewed)


def expire(scene: Scene) -> None:
    closes_at = scene.fight.closes_at
    if not scene.fight.pause and (closes_at is None or closes_at > scene.now):
        asked = scene.fight.exchanges
        exchanges.expire(scene)
        if scene.fight.exchanges != asked:
            scene.update_fight(remind_at=_reminder(scene))
        return
    if scene.fight.challenge:
        scene.say(f"{scene.fight.challenge[0].name}'s challenge has had no answer, and lapses.")
        initiative.close(scene)
        return
    what = "fight" if scene.fight.combat else "turn order"
    scene.say(f"The {what} here has been idle, and is over. +combat/undo brings it back.")
    initiative.close(scene)


def resume(scene: Scene, *, took_time: bool) -> None:
    """Nobody could play while the bot was away."""
    if scene.fight.frozen:
        return
    closes_at = scene.fight.closes_at
    if closes_at is not None and closes_at <= scene.now:
        more = CHALLENGE_SECONDS if scene.fight.challenge else HOUR
        scene.update_fight(closes_at=scene.now + more)
    if took_time and scene.fight.remind_at is not None:
        scene.update_fight(remind_at=_reminder(scene))
    exchanges.ask_again(scene, afresh=took_time)


def _reminder(scene: Scene) -> float | None:
    minutes = scene.rules[REMINDER] if scene.fight.combat and scene.fight.fighters[1:] else 0
    return scene.now + minutes * MINUTE if minutes else None
