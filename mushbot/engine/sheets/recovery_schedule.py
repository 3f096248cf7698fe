"""Which of a character's waits are running, and how much of each has been served."""

from enum import Enum, auto

from attrs import frozen

from mushbot.engine.rules.recovery import (
    AUTO_HEALING,
    AUTO_WORSENING,
    CARE,
    TIME_RATIO,
    WORSENING,
    levels,
    pace_of,
)
from mushbot.engine.rules.ruleset import Ruleset, Wait
from mushbot.engine.sheets import tracks
from mushbot.engine.sheets.health import marked
from mushbot.engine.state.character import AT_REST, Character, Timer
from mushbot.engine.values import copy_with, transient


class Hold(Enum):
    """Why a wait is paused."""

    SWITCHED_OFF = auto()
    NEEDS = auto()
    QUEUED = auto()
    FIGHT = auto()
    PAUSE = auto()


@transient
class Prospect:
    wait: Wait
    timer: Timer
    hold: Hold | None


@frozen
class Outage:
    """A time in which nobody could reach the bot, and so nobody could treat a wound."""

    began: float
    ended: float


def waits(rules: Ruleset, character: Character) -> list[Wait]:
    """Worsening needs an empty box, which is why time alone never kills."""
    if not rules.recovery or character.npc or character.dead or character.at_deaths_door:
        return []
    of_wounds = rules.recovery.waits(rules, character) if marked(character) else ()
    has_room = marked(character) < rules.health.boxes(rules, character)
    due = (w for w in of_wounds if (has_room if w.worsens else levels(character, w.kinds)))
    return [*due, *tracks.waits(rules, character)]


def prospects(rules: Ruleset, character: Character, now: float, fighting: bool) -> list[Prospect]:
    """Each wait, with its timer as it should stand from now on."""
    found: list[Prospect] = []
    for wait in waits(rules, character):
        hold = None
        if not rules[AUTO_WORSENING if wait.worsens else AUTO_HEALING]:
            hold = Hold.SWITCHED_OFF
        elif wait.lacks:
            hold = Hold.NEEDS
        elif any(earlier.wait.way == wait.way for earlier in found):
            hold = Hold.QUEUED
        elif character.clock.held_by:
            hold = Hold.PAUSE
        elif fighting:
            hold = Hold.FIGHT
        pace = 0 if hold else pace_of(rules[TIME_RATIO])
        found.append(Prospect(wait, _paced(_timer(character, wait), pace, now), hold))
    return found


def rescheduled(rules: Ruleset, character: Character, now: float, fighting: bool) -> Character:
    """The same character, unless a wait has begun, ended, or changed its pace."""
    if character.dead or not (marked(character) or character.tracks):
        return copy_with(character, recovery=AT_REST)
    if fighting and character.recovery == AT_REST:
        return character  # no wait begins in a fight
    ahead = prospects(rules, character, now, fighting)
    current = {_key(prospect.timer): prospect.timer for prospect in ahead}
    # A wait that a deeper wound has buried keeps its time, for when its level is next again.
    buried = [
        _paced(timer, 0, now)
        for timer in character.recovery.timers
        if _key(timer) not in current
        and timer.way != WORSENING
        and levels(character, timer.kinds, timer.track) >= timer.depth
    ]
    record = character.recovery if marked(character) else AT_REST
    treated = {kind: min(n, character.wounds.get(kind, 0)) for kind, n in record.treated.items()}
    needs_care = any(need.what == CARE for prospect in ahead for need in prospect.wait.needs)
    record = copy_with(
        record,
        timers=tuple(timer for timer in (*current.values(), *buried) if timer.pace or timer.served),
        treated={kind: count for kind, count in treated.items() if count},
        in_care=record.in_care and needs_care,
    )
    return character if record == character.recovery else copy_with(character, recovery=record)


def excused(character: Character, outage: Outage) -> Character:
    """The same character, but that none of the outage counts towards a wound's worsening."""
    timers = tuple(
        copy_with(timer, served=timer.served_by(outage.began), since=outage.ended)
        if timer.way == WORSENING and timer.pace and timer.since < outage.ended
        else timer
        for timer in character.recovery.timers
    )
    return copy_with(character, recovery=copy_with(character.recovery, timers=timers))


def without_timer(character: Character, ended: Timer) -> Character:
    timers = tuple(timer for timer in character.recovery.timers if _key(timer) != _key(ended))
    return copy_with(character, recovery=copy_with(character.recovery, timers=timers))


def _timer(character: Character, wait: Wait) -> Timer:
    depth = levels(character, wait.kinds, wait.track)
    fresh = Timer(
        way=wait.way, kinds=wait.kinds, length=max(0, wait.length), depth=depth, track=wait.track
    )
    begun = next((old for old in character.recovery.timers if _key(old) == _key(fresh)), fresh)
    return copy_with(begun, depth=min(depth, begun.depth))


def _key(timer: Timer) -> tuple[object, ...]:
    """Levels that take equally long share a timer, so one more of them restarts nothing."""
    return timer.way, timer.kinds, timer.length


def _paced(timer: Timer, pace: float, now: float) -> Timer:
    if pace == timer.pace:
        return timer
    return copy_with(timer, served=timer.served_by(now), since=now if pace else 0, pace=pace)
