"""The fights under way and past, and one fight round by round."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from attrs import define, field, frozen
from sqlalchemy import Integer, cast, func, select

from mushbot.audit.details import Unreadable, distrusting_rows
from mushbot.engine.events import Track
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.records import UNDOES
from mushbot.engine.values import copy_with
from mushbot.engine.views.character import character_view
from mushbot.engine.views.viewer import ADMIN
from mushbot.store import codec, images, log
from mushbot.store.records import Row
from mushbot.store.schema import documents, entries
from mushbot.web import states
from mushbot.web.cards import Card, card
from mushbot.web.pages.paging import END_OF_LOG, ONE_MORE, before, paged
from mushbot.web.visit import Page, Problem, Visit

MOST_ENTRIES = 300
MOST_ROUNDS = 20

_ENCOUNTER = codec.KINDS[Encounter].tag


@define
class Round:
    """The entries that began in one round. The last may have played on to ``reached``."""

    number: int
    reached: int
    entries: list[Card] = field(factory=list)

    @property
    def title(self) -> str:
        several = self.reached - 1 > self.number
        return f"Rounds {self.number} to {self.reached - 1}" if several else f"Round {self.number}"


@frozen
class Summary:
    """``fight`` is as it last stood."""

    fight: Encounter
    is_live: bool
    started_at: float
    last_at: float
    entries: int


@frozen
class HealthRow:
    key: str
    name: str
    tracks: list[Track | None]


def listing(visit: Visit) -> Page:
    connection = visit.connection
    rows = connection.execute(select(documents).where(documents.c.kind == _ENCOUNTER)).all()
    live = sorted((codec.decode(Row(*row), Encounter) for row in rows), key=lambda f: -int(f.id))
    # A fight's id is the number of the entry that began it.
    number = cast(entries.c.fight, Integer)
    is_over = entries.c.fight.is_not(None), entries.c.fight.not_in([fight.id for fight in live])
    query = select(number).distinct().where(*is_over, number < before(visit))
    past = list(connection.scalars(query.order_by(number.desc()).limit(ONE_MORE)))
    page, summaries = paged(visit, past, lambda fight: fight), dict[int, Summary | None]()
    for one in page.items:
        with suppress(Unreadable), distrusting_rows():
            summaries[one] = _summary(visit, str(one))
    return Page(
        "fights",
        {
            "live": [(fight, _health_now(visit, fight)) for fight in live if not page.first],
            "past": list(filter(None, summaries.values())),
            "damaged": [one for one in page.items if one not in summaries],
            "page": page,
        },
    )


def timeline(visit: Visit, fight_id: str) -> Page:
    if not (summary := _summary(visit, fight_id)):
        raise Problem(404, f"There is no fight {fight_id}.")
    start = visit.number("after") or 0
    rounds = list(islice(_rounds(visit, summary.fight, start), MOST_ROUNDS))
    end = rounds[-1].entries[-1].number if rounds else END_OF_LOG
    later = select(entries.c.number).where(entries.c.fight == fight_id, entries.c.number > end)
    has_more = visit.connection.scalar(later.limit(1))
    return Page(
        "fight",
        {
            "summary": summary,
            "order": _health_now(visit, summary.fight) if summary.is_live else [],
            "rounds": rounds,
            "health": _health_by_round(visit, summary.fight, rounds),
            "first": visit.link(after=None) if start else "",
            "next": visit.link(after=end) if has_more else "",
        },
    )


def _summary(visit: Visit, fight_id: str) -> Summary | None:
    number = entries.c.number
    span = select(func.min(number), func.max(number), func.count())
    first, last, count = visit.connection.execute(span.where(entries.c.fight == fight_id)).one()
    opening, closing = (log.find(visit.connection, end) if count else None for end in (first, last))
    if not (opening and closing and (fight := _as_of(visit, opening.room, fight_id, last))):
        return None
    now = states.current(visit.connection, Encounter, fight.room)
    return Summary(fight, bool(now and now.id == fight_id), opening.at, closing.at, count)


def _as_of(visit: Visit, room: str, fight_id: str, entry: int) -> Encounter | None:
    """After that entry, or just before it if it ended the fight."""
    old, new = states.last_change(visit.connection, Encounter, room, entry)
    return next((found for found in (new, old) if found and found.id == fight_id), None)


def _rounds(visit: Visit, fight: Encounter, after: int) -> Iterator[Round]:
    query = select(entries.c.number).order_by(entries.c.number)
    query = query.where(entries.c.fight == fight.id, entries.c.number > after)
    earlier = _as_of(visit, fight.room, fight.id, after)
    current = Round(earlier.round, earlier.round) if earlier else Round(1, 1)
    for row in visit.connection.execute(query.limit(MOST_ENTRIES)).all():
        shown = card(visit, row.number, in_order=True)
        current.entries.append(shown)
        if shown.undo or UNDOES in shown.entry.details:
            continue  # they cancel out, so the round that stands goes on
        reached = _round_reached(visit, fight, row.number)
        if reached and reached != current.number:
            current.reached = reached
            yield current
            current = Round(reached, reached)
    if current.entries:
        yield current


def _round_reached(visit: Visit, fight: Encounter, entry: int) -> int | None:
    """It reads the JSON, since a big battle is slow to decode. Round 1 is not stored."""
    change = images.last_change(visit.connection, _ENCOUNTER, fight.room, entry)
    return json.loads(change.after.body).get("round", 1) if change and change.after else None


def _health_now(visit: Visit, fight: Encounter) -> list[HealthRow]:
    return _health_at(visit, [(copy_with(fight, departed=()), END_OF_LOG)])


def _health_by_round(visit: Visit, fight: Encounter, rounds: list[Round]) -> list[HealthRow]:
    ends = (found.entries[-1].number for found in rounds)
    moments = [(_as_of(visit, fight.room, fight.id, end) or fight, end) for end in ends]
    return _health_at(visit, moments)


def _health_at(visit: Visit, moments: list[tuple[Encounter, int]]) -> list[HealthRow]:
    """A row for each fighter, with a track for each of those entries at which they were in it."""
    rows: dict[str, HealthRow] = {}
    gone: set[str] = set()
    for column, (state, entry) in enumerate(moments):
        if state.ruleset not in visit.bot.game.books:
            continue
        rules = states.rules_of_fight(visit, state)
        just_left = (fighter for fighter in state.departed if fighter.id not in gone)
        for fighter in (*state.fighters, *just_left):
            key = codec.character_id(rules.family, fighter.id)
            row = rows.setdefault(key, HealthRow(key, fighter.name, [None] * len(moments)))
            row.tracks[column] = _track(visit, rules, key, entry)
        gone = {fighter.id for fighter in state.departed}
    return list(rows.values())


def _track(visit: Visit, rules: Ruleset, key: str, entry: int) -> Track | None:
    old, new = states.last_change(visit.connection, Character, key, entry)
    # Leaving a fight discards an NPC and wipes a mock fight's wounds.
    is_wiped = new is None or (old and old.before_mock and not new.before_mock)
    character = old if is_wiped else new
    return character_view(rules, character, ADMIN).track if character else None
