"""Small records for the store's tests."""

from attrs import evolve

from mushbot.store.database import Database
from mushbot.store.records import Change, Entry, Row

ALICE = Row("character", "#3:1", 1, '{"name": "Alicé",  "brawl": 2}', name_key="alice")
ENTRY = Entry(
    at=1700000000.25,
    actor_id="#3:1",
    actor_name="Alicé",
    room="#0",
    fight=None,
    kind="roll",
    command="+roll 3 # 狼",
    details={"rolls": [{"faces": [1, 7, 10]}], "ruleset": "revised"},
)


def created(row: Row) -> Change:
    return Change(row.kind, row.id, None, row)


def save(database: Database, *rows: Row, **entry_fields: object) -> int:
    with database.transaction() as tx:
        return tx.record(evolve(ENTRY, **entry_fields), [created(row) for row in rows])
