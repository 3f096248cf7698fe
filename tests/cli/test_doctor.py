"""What the doctor finds with no game. tests/conformance has it examine real ones."""

import socket
import sqlite3
from contextlib import closing

import pytest

from mushbot.demo.client import HOST
from mushbot.doctor.files import check_database
from mushbot.store.database import Database
from mushbot.store.records import StoreError
from tests.cli.doctoring import doctor, write_config
from tests.cli.shell import mushbot


@pytest.fixture
def folder(tmp_path):
    """Its config names a port that is ours, and on which nothing listens."""
    with closing(socket.socket()) as unused:
        unused.bind((HOST, 0))
        write_config(tmp_path, unused.getsockname()[1], more='password = "hunter2"')
        yield tmp_path


@pytest.mark.slow
def test_an_unreachable_game_is_named_and_no_file_is_made(folder):
    report = doctor(folder)
    assert report.status == 1
    assert "Check game.host and game.port" in report.checks("FAILED")["connection"]
    assert "will be made" in report.checks("ok")["database"]
    assert [path.name for path in folder.iterdir()] == ["mushbot.toml"]


def test_a_bad_config_is_a_usage_error(tmp_path):
    write_config(tmp_path, '"x"')
    report = doctor(tmp_path)
    assert report.status == 2
    assert "game.port: must be a whole number" in report.text


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "is_noted"), [(0o600, False), (0o644, True)])
def test_a_password_that_others_can_read_is_noted(folder, mode, is_noted):
    (folder / "mushbot.toml").chmod(mode)
    assert ("chmod 600" in doctor(folder, password="").text) == is_noted


@pytest.mark.slow
def test_the_recommended_house_rules_that_a_game_has_not_chosen_are_listed(folder):
    with (folder / "mushbot.toml").open("a") as config:
        config.write('[house_rules]\ndeath = "dice"\n')
    advice = doctor(folder).checks("note")["config"]
    assert 'fighting_storyteller = "equal"' in advice
    assert 'in_poses = "sentence"' in advice
    assert "death" not in advice


def test_an_old_sqlite_is_named_by_the_doctor_and_by_the_bot(folder, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    finding = check_database(folder / "mushbot.db")
    assert finding.verdict == "FAILED"
    assert "has SQLite 3.34.1, and mushbot needs 3.35" in finding.text
    with pytest.raises(StoreError, match=r"needs 3\.35"):
        Database.open(folder / "mushbot.db", live=True)


@pytest.mark.slow
def test_a_file_that_is_no_database_fails(folder):
    (folder / "mushbot.db").write_text("a shopping list")
    assert "Name another file" in doctor(folder).checks("FAILED")["database"]


@pytest.mark.slow
def test_a_rehearsals_database_fails(folder):
    mushbot("play", "--db", "mushbot.db", cwd=folder, typed="Ann> +roll 1\n")
    assert "a database of its own" in doctor(folder).checks("FAILED")["database"]
