"""Erasure is judged by the raw bytes of every file that the database has."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.desk import STAFFER, open_desk
from mushbot.engine.state.people import Person
from mushbot.store import seals
from mushbot.store.blanking import Blanker
from mushbot.store.database import Database
from scripts.make_fixture import RELEASES
from tests.audit.games import audit, contents, dump, head_of, rows, shell, tamper
from tests.audit.test_list import numbers
from tests.harness import Table

ZEPH = Person("#77:1700000077", "Zéphyrine Quoll")
ONCE = Person(ZEPH.id, "Xanthippe")
ANN, BOB = Person("#5:1700000005", "Ann"), Person("#6:1700000006", "Bob")
TRACES = (
    *("phyrine", "quoll", "xanthip", ZEPH.id),
    *("marzipan", "gooseberr", "tamarind", "persimmon", "kumquat", "rhubarb", "lingonberr"),
    *("damson", "mulberr", "quince", "medlar"),
)


def traces(folder, wanted=TRACES):
    raw = b"".join(contents(folder).values()).lower()
    return [word for word in wanted if word.encode() in raw]


def erase(path, name, *flags):
    return shell("erase", name, "--db", path, *flags)


def play(desk):
    desk.present = [ONCE, ANN, BOB, STAFFER]
    desk.do(ANN, "+roll 3 # before all this")
    desk.do(ONCE, "+roll 5 # a marzipan secret")
    desk.do(ONCE, "+roll/save gooseberry=dex+brawl")
    desk.present = [ZEPH, ANN, BOB]
    desk.do(ZEPH, "+sheet/set strength=3, dexterity=5, brawl=5, wits=2")
    desk.do(ZEPH, "+sheet/spec brawl=tamarind")
    desk.do(ZEPH, "+story/start The persimmon affair")
    desk.do(ANN, "+story/join")
    desk.do(ZEPH, "+effect Ann=kumquat curse: roll -1 for good")
    desk.do(ANN, "+roll 4=Zéphyrine Quoll # ZEPHYRINE QUOLL is watching")
    desk.attempt(ZEPH, "+rules/set rhubarb=1")
    desk.do(ZEPH, "+combat/start")
    desk.do(ZEPH, "+combat/npc 12 thug")  # so that the fight is stored as edits
    for one in (ZEPH, ANN, BOB):
        desk.do(one, "+combat/join")
    desk.do(ZEPH, "+rules/scene flow=turns")
    for name, score in (("Zéphyrine", 90), ("Ann", 80), ("Bob", 70)):
        desk.do(ZEPH, f"+init/set {name}={score}")
    desk.do(ZEPH, "+combat/other climbs the lingonberry bush")
    for one in (ANN, BOB):
        desk.do(one, "+combat/pass")
    for _ in range(12):
        desk.do(ZEPH, "+init/next")
    desk.do(ZEPH, "+combat/attack Thug1 # for the medlar")
    desk.do(ZEPH, "+combat/dispute damson")
    desk.do(ZEPH, "+combat/resume")
    desk.do(ZEPH, "+roll/extended/target=50 3 # mulberry picking")
    desk.present = [ZEPH, ANN, BOB, STAFFER]
    desk.do(STAFFER, "+roll 1")
    desk.do(ZEPH, "+combat/pause")
    desk.do(ZEPH, "+combat/resume # quince")
    desk.room, desk.present = "#9:1", [BOB]
    desk.do(BOB, "+roll 2 # where is xanthippe")
    desk.do(BOB, "+roll 2 # all alone")


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    path = tmp_path_factory.mktemp("evening") / "game.db"
    with open_desk(path) as desk:
        play(desk)
    return path


@pytest.fixture
def game(evening, tmp_path):
    return shutil.copy(evening, tmp_path / "game.db")


@pytest.fixture(scope="module")
def after(evening, tmp_path_factory):
    path = shutil.copy(evening, tmp_path_factory.mktemp("erased") / "game.db")
    assert erase(path, "xanthippe", "--yes").exit_code == 0
    return path


@pytest.fixture
def erased(after, tmp_path):
    return shutil.copy(after, tmp_path / "game.db")


def test_nothing_of_them_is_left_in_the_file_or_its_write_ahead_log(game):
    # An idle connection keeps the write-ahead log from being deleted, and a page is left unwiped.
    with closing(sqlite3.connect(game, isolation_level=None)) as idle:
        idle.executescript(
            "PRAGMA secure_delete = OFF; CREATE TABLE old AS SELECT * FROM entries; DROP TABLE old"
        )
        assert traces(game.parent) == list(TRACES)
        assert erase(game, "zephyrine quoll", "--yes").exit_code == 0
        assert "game.db-wal" in contents(game.parent)
        assert traces(game.parent) == []
    assert traces(game.parent) == []
    # The index stores a term as what it adds to the last, so its bytes could hide one.
    terms = " ".join(term for (term,) in rows(game, "SELECT term FROM sieve_terms_listed"))
    assert "watching" in terms
    assert [word for word in (*TRACES, ZEPH.id.encode().hex()) if word in terms] == []


def test_the_preview_changes_nothing_and_warns_of_backups(game):
    before = contents(game.parent)
    result = erase(game, "#77")
    assert (result.exit_code, contents(game.parent)) == (0, before)
    typed = rows(game, f"SELECT count(*) FROM entries WHERE actor_id = '{ZEPH.id}'")[0][0]
    for part in ("Xanthippe", ZEPH.name, f"they typed {typed}.", "Backups", "--yes"):
        assert part in result.stdout


def test_the_log_verifies_and_says_what_happened(evening, erased):
    result = audit(erased, "verify", "--head", head_of(evening))
    query = "SELECT number, command, details, (SELECT group_concat(after) FROM images "
    query += "WHERE entry = number) FROM entries"
    old, new = rows(evening, query), rows(erased, query)
    changed = len(set(old) - set(new)) + 1  # and the entry that took them out of the fight
    assert result.exit_code == 0
    assert f"Entry {len(new)} is an erasure, at 20" in result.stdout
    assert f"It rewrote {changed} entries." in result.stdout
    assert "Keep the new head" in result.stdout
    assert old[-1] in new


def test_other_people_keep_their_words_and_dice(evening, erased):
    [number] = numbers(erased, "--text", "is watching")
    assert "+roll 4=(erased) # (erased) is watching" in audit(erased, "show", number).stdout
    assert numbers(erased, "--text", "before all this") == [1]
    dice = "SELECT json_extract(details, '$.dice') FROM entries"
    assert rows(erased, dice)[: len(rows(evening, dice))] == rows(evening, dice)


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE entries SET command = 'x' WHERE command LIKE '%all alone'",
        "UPDATE entries SET command = 'x' WHERE number = 2",
        "UPDATE entries SET hash = 'x' WHERE number = 2",
        "DELETE FROM images WHERE entry = (SELECT max(entry) FROM images JOIN seals USING (entry))",
        "DELETE FROM seals WHERE entry = 2",
        "INSERT INTO seals VALUES (999, '')",
        "DELETE FROM entries WHERE kind = 'erasure'; DELETE FROM sieve",
    ],
)
def test_tampering_still_shows(erased, script):
    tamper(erased, script)
    assert audit(erased, "verify").exit_code == 1


def test_a_forged_seal_shows_and_is_not_covered_by_the_next_erasure(erased):
    [(last_hash,), _] = rows(erased, "SELECT hash FROM entries WHERE number <= 2")
    tamper(erased, "UPDATE entries SET at = 5 WHERE number = 2; DELETE FROM sieve")
    with closing(Database.open(erased, live=None)) as database:
        seals.seal(database._connection, last_hash, 2)
    assert "table seals" in audit(erased, "verify").stdout
    assert erase(erased, "Ann", "--yes").exit_code == 2
    assert audit(erased, "verify").exit_code == 1


def test_a_tampered_entry_is_never_sealed(game):
    tamper(game, "UPDATE entries SET at = 5 WHERE number = 2")
    before = dump(game)
    result = erase(game, "Xanthippe", "--yes")
    assert (result.exit_code, "Entry 2 does not match" in result.stderr) == (2, True)
    assert dump(game) == before


def test_play_goes_on_and_another_can_be_erased(erased):
    [removal] = numbers(erased, "--kind", "removal")
    with open_desk(erased) as desk:
        desk.present = [ANN, BOB, STAFFER]
        assert "erased" in desk.attempt(STAFFER, f"+combat/undo {removal}").messages[0].text
        for text in ("+combat", "+story", "+sheet", "+roll/log", "+combat/pass"):
            desk.do(ANN, text)
        for text in ("+combat/undo", "+audit", "+audit 2", "+combat/stop", "+story/stop"):
            desk.do(STAFFER, text)
    assert erase(erased, "Bob", "--yes").exit_code == 0
    assert audit(erased, "verify").stdout.count("is an erasure") == 2
    assert audit(erased, "export").exit_code == 0


@pytest.mark.parametrize("name", ["Alice", "Sam"])
def test_the_first_releases_entries_are_erased_with_no_copy_left(tmp_path, name):
    path = shutil.copy(RELEASES / "0.1.0.db", tmp_path / "game.db")
    before, marks = (
        contents(tmp_path),
        [f"play:{name.lower()}", f'"{name.lower()}', f"{name.lower()} "],
    )
    assert (erase(path, name).exit_code, contents(tmp_path)) == (0, before)
    assert traces(tmp_path, marks) == marks
    assert erase(path, name, "--yes").exit_code == 0
    assert traces(tmp_path, marks) == []
    assert audit(path, "verify").exit_code == 0
    assert 14 in numbers(path, "--character", "Bob")


def test_a_namesake_is_never_guessed_at_and_keeps_the_name(tmp_path):
    path, other = tmp_path / "game.db", Person("#8:1", "Ann")
    with open_desk(path) as desk:
        for person in (ANN, other):
            desk.present = [person]
            desk.do(person, "+roll 1")
    refused = erase(path, "Ann", "--yes")
    assert (refused.exit_code, ANN.id in refused.stderr, "#8:1" in refused.stderr) == (
        2,
        True,
        True,
    )
    assert erase(path, ANN.id, "--yes").exit_code == 0
    assert numbers(path, "--character", "Ann") == numbers(path, "--text", "Ann rolls") == [2]


@pytest.mark.parametrize("flags", [[], ["--keep-mentions"]])
def test_a_name_that_is_a_word_of_the_rules_spoils_no_sheet(tmp_path, flags):
    table = Table(path=(path := tmp_path / "game.db"))
    with closing(table.rehearsal):
        table.do("Alice> +sheet/set template=garou", "Garou> +roll 1")
    assert erase(path, "Garou", "--yes", *flags).exit_code == 0
    [(body,)] = rows(path, "SELECT body FROM documents WHERE id = 'classic/play:alice'")
    assert json.loads(body)["details"]["template"] == "garou"
    assert numbers(path, "--text", "template=garou") == [1] * len(flags)


def test_it_waits_for_the_bot_to_stop_and_refuses_what_it_cannot_find(game):
    before = dump(game)
    with closing(Database.open(game, live=True)):
        assert erase(game, "Ann").exit_code == 0
        assert "in use" in erase(game, "Ann", "--yes").stderr
    for name in ("An", "Thug1", "", "\udcff"):
        assert erase(game, name, "--yes").exit_code == 2
    assert erase(game.with_name("none.db"), "Ann", "--yes").exit_code == 2
    assert (sorted(dump(game)), game.with_name("none.db").exists()) == (sorted(before), False)


@pytest.mark.slow
def test_what_a_reader_held_on_to_goes_at_the_next_start(game):
    with closing(sqlite3.connect(game, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM entries")
        assert "old pages are still in it" in erase(game, "Xanthippe", "--yes").stderr
        reader.execute("COMMIT")
        Database.open(game, live=True).close()
        assert traces(game.parent) == []


@given(
    st.text(" .,ßﬁé\u0301\n"),
    st.sampled_from(["Zoë Ray", "ZOE\n    ray", "zoe\u0308 Ray"]),
    st.text(" .,ßﬁé\n"),
)
def test_only_the_name_is_blanked(before, name, behind):
    blank = Blanker(["Zoë Ray"], spared=["Zoë Ray Jr"])
    assert blank(f"{before} {name}'{behind}") == f"{before} (erased)'{behind}"
    for kept in (f"{before} {name}s {behind}", f"{before} {name} jr {behind}"):
        assert blank(kept) == kept
