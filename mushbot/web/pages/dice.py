"""Are the dice fair? The faces against chance, and the seeds that prove them."""

from collections import Counter

from sqlalchemy import select

from mushbot.engine.text.parsing import name_key
from mushbot.store import log
from mushbot.store.schema import seeds
from mushbot.store.seeds import Seed
from mushbot.web.fairness import Sample
from mushbot.web.pages.log import published
from mushbot.web.pages.paging import ONE_MORE, before, paged
from mushbot.web.tally import EVERYONE
from mushbot.web.visit import Page, Visit

MOST_PLAYERS = 100


def fairness(visit: Visit) -> Page:
    counts = visit.bot.tally.catch_up(visit.connection)
    thrown = {key: row for key, row in counts.faces.items() if any(row) and len(row) > 1}
    judged = Counter(n for (who, n), row in thrown.items() if who and Sample(row).can_be_judged)
    samples = [
        (who, Sample(row, among=max(1, judged[sides]) if who else 1))
        for (who, sides), row in sorted(thrown.items(), key=lambda item: -sum(item[1]))
    ]
    player = visit.text("player")
    players = [(who, sample) for who, sample in samples if who != EVERYONE]
    return Page(
        "dice",
        {
            "player": player,
            "charts": [sample for who, sample in samples if name_key(who) == name_key(player)],
            "players": players[:MOST_PLAYERS],
            "has_more": bool(players[MOST_PLAYERS:]),
            "counted_to": counts.up_to,
            "newest": log.head(visit.connection)[0],
        },
    )


def published_seeds(visit: Visit) -> Page:
    query = select(seeds).where(seeds.c.number < before(visit)).order_by(seeds.c.number.desc())
    found = [published(Seed(*row)) for row in visit.connection.execute(query.limit(ONE_MORE))]
    return Page("seeds", {"seeds": paged(visit, found, lambda seed: seed["number"])})
