"""How the bot is."""

from importlib.metadata import version

from sqlalchemy import func, select

from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter
from mushbot.store import codec, log
from mushbot.store.schema import documents
from mushbot.web.visit import Page, Visit

_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"


def status(visit: Visit) -> Page:
    connection, game = visit.connection, visit.bot.config.game
    by_kind = select(documents.c.kind, func.count()).group_by(documents.c.kind)
    counts = {row[0]: row[1] for row in connection.execute(by_kind)}
    number, head_hash = log.head(connection)
    return Page(
        "status",
        {
            "address": f"{game.host}:{game.port}",
            "name": game.name,
            "ruleset": visit.bot.game.ruleset,
            "started_at": visit.bot.started_at,
            "version": version("mushbot"),
            "fights": counts.get(codec.KINDS[Encounter].tag, 0),
            "sheets": counts.get(codec.KINDS[Character].tag, 0),
            "number": number,
            "newest": log.find(connection, number),
            "hash": head_hash,
            "size": connection.exec_driver_sql(_SIZE).scalar(),
        },
    )
