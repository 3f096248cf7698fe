"""Whatever a document goes through, the log gives back each version exactly."""

import json
from contextlib import closing, suppress
from itertools import pairwise

from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from mushbot.store import edits
from mushbot.store.database import Database
from mushbot.store.records import Change, Row
from tests.store.samples import ENTRY

PIECES = ["{", "}", ",", '"', "\\", "é", "狼", "🐺", '{"id":"a"}', "x" * 90, '{"turn":7},' * 9]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, TEXTS)
def test_edits_turn_one_text_into_the_other(old, new):
    assert edits.applied(old, json.loads(json.dumps(edits.between(old, new)))) == new


def test_changes_far_apart_do_not_store_what_lies_between():
    old = [{"id": n, "actions": 1} for n in range(100)]
    new = [{"id": 0, "actions": 0}, *old[1:50], *old[51:99], {"id": 99, "actions": 2}]
    found = edits.between(json.dumps(old), json.dumps(new))
    assert sum(len(text) for _, _, text in found) <= 2


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.dictionaries(st.integers(0, 19), TEXTS, max_size=10))
def test_edits_of_items_that_keep_their_places_stay_within_each(changed):
    def fight(notes):
        return "".join(f'{{"id":{n},"note":{json.dumps(notes.get(n, "-"))}}}' for n in range(20))

    found = edits.between(fight({}), fight(changed))
    assert edits.applied(fight({}), found) == fight(changed)
    assert not any('{"id":' in text for _, _, text in found)


def logged(versions):
    """Record each pair of versions as one entry, and read them all back."""
    changes = [(Change("note", "n", before, after),) for before, after in versions]
    with closing(Database.open(None, live=False)) as database, database.transaction() as tx:
        for change in changes:
            tx.record(ENTRY, change)
        assert [found.changes for found in tx.entries()] == changes
        return database._connection.exec_driver_sql("SELECT after FROM images").scalars().all()


def long_note(ending):
    return Row("note", "n", 1, "a long beginning " * 60 + ending)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.none() | TEXTS.map(long_note), max_size=30))
def test_every_version_comes_back_through_removals(versions):
    logged(pairwise([None, *versions]))


def test_a_long_run_of_edits_is_broken_by_a_whole_copy():
    stored = logged(pairwise([None, *(long_note(str(n)) for n in range(45))]))
    # A document of 1,021 characters takes 1,021 // 50 = 20 images of edits in a row.
    assert [n for n, image in enumerate(stored) if "body" in json.loads(image)] == [0, 21, 42]


def test_a_document_changed_behind_the_logs_back_is_still_given_back_whole():
    edited = long_note("by hand")
    logged([(None, long_note("1")), (edited, evolve(edited, due=2.5, format=2))])


def test_nothing_stands_on_an_image_or_a_shared_value_that_was_rolled_back():
    first, lost, kept = map(long_note, "123")
    crowded = evolve(ENTRY, details={"witnesses": ["a long id"] * 9})
    with closing(Database.open(None, live=False)) as database:
        with database.transaction() as tx:
            tx.record(ENTRY, [Change("note", "n", None, first)])
        for changes in ([Change("note", "n", first, lost)], []):
            with suppress(ZeroDivisionError), database.transaction() as tx:
                tx.record(crowded, changes)
                raise ZeroDivisionError
        with database.transaction() as tx:
            tx.record(crowded, [Change("note", "n", lost, kept)])
            _, found = tx.entries()
    assert (found.entry, found.changes) == (crowded, (Change("note", "n", lost, kept),))
