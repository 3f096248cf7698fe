"""A page is chosen through the indexes, and must hold what reading every entry would find."""

import random
from contextlib import closing

import pytest
from attrs import evolve

from mushbot.store import search
from mushbot.store.database import Database
from mushbot.store.records import Change, Row
from mushbot.store.search import Search
from tests.store.samples import ENTRY

ANN = Row("character", "classic/#5:1", 1, '{"name":"Ann"}', name_key="ann")
KINDS = ("roll", "roll/opposed", "rolling", "combat/start", "combat/undo", "heal")
PAGE = 16


def fill(database, count):
    """Some entries are dated early, as the clock's are after an outage."""
    chance, logged = random.Random(1), []
    with database.transaction() as tx:
        for number in range(1, count + 1):
            entry = evolve(
                ENTRY,
                at=float(number - (1200 if number % 97 == 0 else 0)),
                actor_id=chance.choice(["#5:1", "#6:1", "#7:1"]),
                room=chance.choice(["#1:1", "#1:2", "#10:1", "#2:1"]),
                kind=chance.choice(KINDS),
                fight=str(number // 50),
                details={"rolls": [{"who": chance.choice(["Ann", "Bob", "Cy", "Di"])}]},
            )
            changes_ann = number % 70 == 0
            tx.record(entry, [Change(ANN.kind, ANN.id, None, ANN)] * changes_ann)
            logged.append((number, entry, changes_ann))
    return logged


@pytest.fixture(scope="module")
def long_log():
    with closing(Database.open(None, live=False)) as database:
        yield database, fill(database, 3000)


def page(database, wanted):
    with database.transaction() as tx:
        return [number for number, _ in tx.find(wanted, PAGE)]


@pytest.mark.parametrize(
    ("wanted", "holds"),
    [
        (Search(room="#1"), lambda entry: entry.room in ("#1:1", "#1:2")),
        (Search(room="#1:2"), lambda entry: entry.room == "#1:2"),
        (Search(kind="roll"), lambda entry: entry.kind in ("roll", "roll/opposed")),
        (Search(kind="undo"), lambda entry: entry.kind == "combat/undo"),
        (Search(since=2995.0), lambda entry: entry.at >= 2995),
        (Search(since=10.0), lambda entry: entry.at >= 10),
        (Search(until=1500.0), lambda entry: entry.at < 1500),
        (Search(since=100.0, until=110.0), lambda entry: 100 <= entry.at < 110),
        (Search(since=100.0, until=1400.0), lambda entry: 100 <= entry.at < 1400),
    ],
)
def test_a_page_holds_the_newest_matches(long_log, wanted, holds):
    database, logged = long_log
    expected = [number for number, entry, _ in reversed(logged) if holds(entry)]
    assert page(database, wanted) == expected[:PAGE] != []


@pytest.mark.parametrize("kind", ["", "heal"])
@pytest.mark.parametrize("before", [3001, 1450, 30])
def test_a_characters_page_holds_what_they_typed_suffered_and_rolled(long_log, kind, before):
    database, logged = long_log
    fights = {entry.fight for _, entry, changes_ann in logged if changes_ann}
    expected = [
        number
        for number, entry, changes_ann in reversed(logged[: before - 1])
        if kind in ("", entry.kind)
        if entry.actor_id == "#5:1"
        or changes_ann
        or (entry.fight in fights and entry.details["rolls"][0]["who"] == "Ann")
    ]
    assert page(database, Search(character="ann", kind=kind, before=before)) == expected[:PAGE]


@pytest.mark.parametrize("wanted", [Search(room="#1"), Search(kind="roll"), Search(since=10.0)])
def test_a_page_of_a_longer_log_is_no_more_work(long_log, database, wanted):
    def sqlite_steps(database):
        steps = []
        database._sqlite.set_progress_handler(lambda: steps.append(1), 1)
        list(search.find(database._connection, wanted, most=PAGE))
        database._sqlite.set_progress_handler(None, 0)
        return len(steps)

    fill(database, 1200)
    assert sqlite_steps(long_log[0]) < sqlite_steps(database) * 1.2
