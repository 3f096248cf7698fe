import os
import sqlite3
from contextlib import closing

import pytest

from mushbot.store.database import Database
from mushbot.store.records import StoreError
from tests.store.samples import ALICE, save


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as sqlite:
        sqlite.execute(statement)


def assert_refused_untouched(path, cause, *, live=True):
    before = path.read_bytes()
    # The second refusal would blame another bot if the first had kept the lock.
    for _ in range(2):
        with pytest.raises(StoreError, match=cause) as refusal:
            Database.open(path, live=live)
        assert str(path) in str(refusal.value)
    assert path.read_bytes() == before


def test_play_refuses_a_live_games_file(live_file):
    assert_refused_untouched(live_file, "belongs to a live game", live=False)


def test_a_live_game_refuses_what_play_has_written(tmp_path):
    path = tmp_path / "rehearsal.db"
    for number in (1, 2):
        with closing(Database.open(path, live=False)) as database:
            assert save(database, ALICE) == number
    assert_refused_untouched(path, "dice may be scripted")


def test_a_live_game_takes_over_a_file_that_play_only_opened(tmp_path):
    path = tmp_path / "game.db"
    Database.open(path, live=False).close()
    Database.open(path, live=True).close()
    assert_refused_untouched(path, "belongs to a live game", live=False)


def test_a_file_in_use_is_refused_under_any_name(live_file):
    link = live_file.with_name("link.db")
    link.symlink_to(live_file)
    with closing(Database.open(live_file, live=True)) as first:
        with pytest.raises(StoreError, match="in use by another mushbot"):
            Database.open(link, live=True)
        assert save(first) == 2


def test_a_read_only_file_is_refused_and_works_once_mended(live_file, monkeypatch):
    with monkeypatch.context() as read_only:
        # Patched, since root ignores file modes.
        read_only.setattr(os, "access", lambda _, mode: mode != os.W_OK)
        assert_refused_untouched(live_file, "not writable")
    with closing(Database.open(live_file, live=True)) as database:
        assert save(database) == 2


def test_a_newer_file_is_refused(live_file):
    execute(live_file, "UPDATE alembic_version SET version_num = '9999'")
    assert_refused_untouched(live_file, "newer mushbot")


def test_another_programs_database_is_refused(tmp_path):
    execute(tmp_path / "other.db", "CREATE TABLE recipes (name)")
    assert_refused_untouched(tmp_path / "other.db", "not a mushbot database")


@pytest.mark.parametrize("text", ["\n", "Dear diary,\n" * 500], ids=["short", "long"])
def test_a_text_file_is_refused(tmp_path, text):
    (tmp_path / "notes.txt").write_text(text)
    assert_refused_untouched(tmp_path / "notes.txt", "not a mushbot database")


def test_a_truncated_file_is_refused(live_file):
    live_file.write_bytes(live_file.read_bytes()[:20_000])
    assert_refused_untouched(live_file, "is damaged")


def test_a_file_with_a_ruined_page_is_refused(live_file):
    live_file.write_bytes(live_file.read_bytes()[:-4096] + b"\xff" * 4096)
    assert_refused_untouched(live_file, "is damaged")


@pytest.mark.parametrize("table", ["documents", "alembic_version"])
def test_a_file_that_lacks_a_table_is_refused(live_file, table):
    execute(live_file, f"DROP TABLE {table}")
    assert_refused_untouched(live_file, "is damaged")


@pytest.mark.parametrize(("name", "cause"), [("", "is a folder"), ("no/game.db", "no folder")])
def test_a_path_that_cannot_be_a_file_is_refused(tmp_path, name, cause):
    with pytest.raises(StoreError, match=cause):
        Database.open(tmp_path / name, live=True)


def test_a_new_file_is_private_whatever_its_name(tmp_path):
    path = tmp_path / "50% é? #1.db"
    with closing(Database.open(path, live=True)) as database:
        save(database, ALICE)
    assert path.stat().st_size > 0
    assert path.stat().st_mode & 0o777 == 0o600
