import hashlib
import json
import sqlite3
from contextlib import closing

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from mushbot.store import log
from mushbot.store.database import Database
from mushbot.store.records import Change
from tests.store.samples import ALICE, ENTRY, created, save


def test_entries_come_back_numbered_with_their_exact_images(database):
    hurt = evolve(ALICE, body="{ }", due=12.5)
    changes = (Change(ALICE.kind, ALICE.id, ALICE, hurt), Change(ALICE.kind, ALICE.id, hurt, None))
    with database.transaction() as tx:
        assert tx.next_number() == tx.record(ENTRY, [created(ALICE)]) == 1
        assert tx.next_number() == tx.record(ENTRY, changes) == 2
        assert [(logged.number, logged.entry, logged.changes) for logged in tx.entries()] == [
            (1, ENTRY, (created(ALICE),)),
            (2, ENTRY, changes),
        ]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET command = ''",
        "DELETE FROM entries",
        "UPDATE images SET after = NULL",
        "DELETE FROM images",
    ],
)
def test_the_log_is_append_only(live_file, statement):
    with (
        closing(sqlite3.connect(live_file)) as sqlite,
        pytest.raises(sqlite3.IntegrityError, match="append-only"),
    ):
        sqlite.execute(statement)


def test_the_chain_can_be_recomputed_from_the_stored_columns_alone(live_file):
    with closing(Database.open(live_file, live=True)) as database:
        save(database, at=5)
        save(database, ALICE, evolve(ALICE, id="#4:1"), actor_id=None, fight="7")
    previous = "0" * 64
    with closing(sqlite3.connect(live_file)) as sqlite:
        stored = sqlite.execute("SELECT * FROM entries ORDER BY number").fetchall()
        for *columns, stored_hash in stored:
            images = sqlite.execute(
                "SELECT * FROM images WHERE entry = ? ORDER BY position", columns[:1]
            )
            text = json.dumps([previous, columns, *images], ensure_ascii=False, separators=",:")
            previous = hashlib.sha256(text.encode()).hexdigest()
            assert stored_hash == previous
    assert len(stored) == 3


@given(st.text(), st.floats(allow_nan=False, allow_infinity=False))
def test_any_text_and_time_are_hashed_as_the_json_module_spells_them(text, at):
    with closing(Database.open(None, live=False)) as database:
        save(database, evolve(ALICE, id=text, body=text), command=text, at=at + 0.0)
        *columns, stored = database._sqlite.execute("SELECT * FROM entries").fetchone()
        images = database._sqlite.execute("SELECT * FROM images").fetchall()
    assert stored == log.chained("0" * 64, [columns, *images])


def test_an_entry_that_was_rolled_back_is_not_built_on(database):
    with pytest.raises(ZeroDivisionError), database.transaction() as tx:
        tx.record(ENTRY, []) / 0
    assert save(database) == 1
