import sys
from contextlib import closing
from importlib.metadata import version

import pytest

from mushbot.config import load
from mushbot.store.database import Database
from tests.cli.shell import mushbot


@pytest.fixture
def folder(tmp_path):
    """A folder in which mushbot init has been run."""
    assert mushbot("init", cwd=tmp_path).returncode == 0
    return tmp_path


def assert_mistake(result, cause):
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert cause in line


def test_version_and_help(tmp_path):
    assert mushbot("--version", cwd=tmp_path).stdout == f"mushbot {version('mushbot')}\n"
    listed = mushbot("--help", cwd=tmp_path).stdout.partition("Commands:")[2].split()
    assert {"demo", "init", "softcode", "run", "play"} <= set(listed)


def test_an_unknown_command_is_bad_usage(tmp_path):
    result = mushbot("paly", cwd=tmp_path)
    assert result.returncode == 2
    assert "No such command" in result.stderr


def test_init_writes_a_private_config_in_a_new_folder(tmp_path):
    assert mushbot("init", "games/my game", cwd=tmp_path).returncode == 0
    path = tmp_path / "games/my game/mushbot.toml"
    assert path.stat().st_mode & 0o777 == 0o600
    assert load(path, need_password=False).database == path.with_name("mushbot.db")


def test_init_writes_the_examples_but_keeps_an_owners_own(tmp_path):
    (tmp_path / "mushbot.service").write_text("# mine")
    assert mushbot("init", cwd=tmp_path).returncode == 0
    assert (tmp_path / "mushbot.service").read_text() == "# mine"
    assert not load(tmp_path / "mushbot.toml", need_password=False).house_rules.get("weapon.katana")
    (tmp_path / "tables.example.toml").rename(tmp_path / "tables.toml")
    assert load(tmp_path / "mushbot.toml", need_password=False).house_rules["weapon.katana"]


def test_init_never_overwrites(tmp_path):
    (tmp_path / "mushbot.toml").write_text("# mine")
    assert_mistake(mushbot("init", cwd=tmp_path), "already exists")
    assert (tmp_path / "mushbot.toml").read_text() == "# mine"


@pytest.mark.slow
def test_softcode_needs_no_password_and_keeps_its_advice_out_of_the_paste(folder):
    result = mushbot("softcode", "--config", "mushbot.toml", cwd=folder)
    assert result.returncode == 0
    assert "DiceBot" in result.stdout
    assert "#1" in result.stderr
    assert all(line.startswith(("&", "@", "think ")) for line in result.stdout.splitlines())


@pytest.mark.slow
@pytest.mark.parametrize("command", ["softcode", "run"])
def test_a_missing_config_is_a_mistake(tmp_path, command):
    assert_mistake(mushbot(command, "--config", "no.toml", cwd=tmp_path), "no.toml: no such file")


@pytest.mark.slow
def test_run_without_a_password_creates_nothing(folder):
    assert_mistake(mushbot("run", cwd=folder), "mushbot.toml: game.password: is not set")
    assert not (folder / "mushbot.db").exists()


@pytest.mark.slow
def test_run_refuses_a_database_that_another_bot_has_open(folder):
    with closing(Database.open(folder / "mushbot.db", live=True)):
        assert_mistake(mushbot("run", cwd=folder, MUSHBOT_PASSWORD="pw"), "in use by another")


@pytest.mark.slow
def test_a_start_with_nothing_to_migrate_or_decode_loads_neither_library(folder):
    Database.open(folder / "mushbot.db", live=True).close()
    traced = (sys.executable, "-X", "importtime", "-m", "mushbot")
    result = mushbot("audit", "list", cwd=folder, program=traced)
    assert result.returncode == 0
    assert {"mushbot.store.migrations", "mushbot.textfile"} <= set(result.stderr.split())
    assert not {"alembic", "bs4"} & set(result.stderr.split())


@pytest.mark.slow
def test_play_does_not_load_twisted(tmp_path):
    traced = (sys.executable, "-X", "importtime", "-m", "mushbot")
    result = mushbot("play", cwd=tmp_path, program=traced, typed="Alice> +roll 3\n")
    assert result.returncode == 0
    assert "mushbot.app.dispatcher" in result.stderr
    assert "twisted" not in result.stderr
