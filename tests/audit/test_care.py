"""Backing up, restoring, upgrading, and refusing a file that is not fit to use."""

import re
import shutil
import socket
import sqlite3
import subprocess
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import alembic.command
import pytest

from mushbot.store import migrations
from mushbot.store.database import Database
from mushbot.store.reading import snapshot
from tests.audit.games import ENTRIES, audit, contents, dump, head_of, rows, shell, tamper
from tests.cli.shell import MUSHBOT, mushbot
from tests.harness import Table
from tests.store.samples import ALICE, save

READERS = ["audit list", "audit show 1", "audit verify", "audit export", "backup", "sheet export"]
WRITERS = ["run", "play", "sheet import sheets.csv --apply"]


@contextmanager
def busy_writer(path):
    """Another process, which commits as fast as it can until it is killed on the way out."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*MUSHBOT, "play", "--json", "--db", path], **pipes) as writer:
        has_written = threading.Semaphore(0)

        def keep_busy():
            try:
                for turn in range(100_000):
                    writer.stdin.write(b"Dee> +sheet/set str=%d\nDee> +roll 5\n" % (turn % 5 + 1))
                    writer.stdout.readline(), writer.stdout.readline()
                    has_written.release()
            except BrokenPipeError:
                pass

        def wait_for_more():
            while has_written.acquire(blocking=False):
                pass
            assert all(has_written.acquire(timeout=180) for _ in range(2))

        feeder = threading.Thread(target=keep_busy)
        feeder.start()
        try:
            yield wait_for_more
        finally:
            writer.kill()
            feeder.join()


def run(command, path, monkeypatch):
    monkeypatch.chdir(path.parent)
    if command == "run":
        return shell("run")
    return shell(*command.split(), "--db", path)


@pytest.fixture
def folder(game):
    game.with_name("sheets.csv").write_text("name,strength,dexterity\nDee,2,3\n")
    with socket.create_server(("127.0.0.1", 0)) as own:  # in case a bot should ever start
        login = f'port = {own.getsockname()[1]}\nname = "DiceBot"\npassword = "x"\n'
        game.with_name("mushbot.toml").write_text(f'database = "game.db"\n[game]\n{login}')
        yield game.parent


def test_a_backup_is_one_private_file_with_the_same_contents(game):
    before = contents(game.parent)
    result = shell("backup", "--db", game)
    [name] = contents(game.parent).keys() - before.keys()
    copy = game.with_name(name)
    assert result.stdout == f"Wrote {copy}, up to entry {ENTRIES}.\nHead: {head_of(game)}\n"
    assert re.fullmatch(r"game\.db\.\d{4}-\d\d-\d\d-1\.bak", name)
    assert copy.stat().st_mode & 0o777 == 0o600
    assert dump(copy) == dump(game)
    assert game.read_bytes() == before["game.db"]


def test_backups_gather_in_a_folder(game, tmp_path):
    (tmp_path / "kept").mkdir()
    for _ in range(2):
        assert shell("backup", tmp_path / "kept", "--db", game).exit_code == 0
    assert len(contents(tmp_path / "kept")) == 2


@pytest.mark.parametrize(
    "name", ["game.db", "sheets.csv", "link", "game.db-wal", "old.db", "no/copy.db", "no/", "-"]
)
def test_a_backup_overwrites_nothing_and_leaves_nothing_when_refused(folder, name, monkeypatch):
    (folder / "link").symlink_to("sheets.csv")
    (folder / "old.db-wal").write_text("left over")
    before = contents(folder)
    result = run(f"backup {name}", folder / "game.db", monkeypatch)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert contents(folder) == before


@pytest.mark.slow
def test_backups_and_checks_are_consistent_under_a_writer(game):
    sizes = []
    with busy_writer(game) as wait_for_more:
        for number in range(4):
            wait_for_more()
            copy = game.with_name(f"copy{number}.db")
            assert shell("backup", copy, "--db", game).exit_code == 0
            assert audit(game, "verify", "--head", head_of(copy)).exit_code == 0
            sizes += rows(copy, "SELECT count(*) FROM entries")
    assert sizes == sorted(set(sizes))


@pytest.mark.slow
def test_reading_what_a_crash_left_changes_nothing(game, monkeypatch):
    with busy_writer(game) as wait_for_more:
        wait_for_more()
    files = game, Path(f"{game}-wal")
    before = [file.read_bytes() for file in files]
    assert [run(command, game, monkeypatch).exit_code for command in READERS] == [0] * len(READERS)
    assert [file.read_bytes() for file in files] == before


def test_a_reader_inside_the_bot_does_not_cost_it_its_locks(tmp_path):
    """Without them, another program would take itself for the last user, and delete the WAL."""
    path = tmp_path / "game.db"
    with closing(Database.open(path, live=True)) as database:
        save(database, ALICE)
        with snapshot(path):
            pass
        other = "import sqlite3; c = sqlite3.connect('game.db'); c.execute('ANALYZE'); c.close()"
        assert mushbot("-c", other, program=MUSHBOT[:1], cwd=tmp_path).returncode == 0
        assert Path(f"{path}-wal").exists()


@pytest.mark.slow
def test_restoring_by_the_manual_brings_back_a_waiting_attack(tmp_path):
    path, copy, aside = tmp_path / "game.db", tmp_path / "copy.db", tmp_path / "aside"
    table = Table(path=path).fight("Alice", "Bob")
    table.do("! dice attack 8", "Alice> +combat/attack Bob")
    head = shell("backup", copy, "--db", path).stdout.split()[-1]
    table.do("Sam> +hurt Bob=5l", "Sam> +combat/stop")
    table.rehearsal.close()
    with busy_writer(path) as wait_for_more:  # and the crash leaves a WAL
        wait_for_more()

    aside.mkdir()
    for file in tmp_path.glob("game.db*"):
        shutil.move(file, aside)
    shutil.copy(copy, path)

    table = Table(path=path)
    with closing(table.rehearsal):
        table.do("! dice damage 8", "! dice soak 2", "Bob> +combat/take")
        assert table.wounds("Bob") == {"bashing": 1}
    assert audit(path, "verify", "--head", head).exit_code == 0
    assert audit(path, "verify", "--head", head_of(aside / "game.db")).exit_code == 1


@pytest.fixture
def first_revision(tmp_path, monkeypatch):
    """Written with the first migration's tables alone."""
    path = tmp_path / "old.db"
    upgrade = alembic.command.upgrade
    with monkeypatch.context() as old:
        old.setattr(alembic.command, "upgrade", lambda config, _: upgrade(config, "0001"))
        with closing(Database.open(path, live=True)) as database:
            details = {"rolls": [], "messages": [{"to": "room", "text": "Long ago."}]}
            save(database, ALICE, details=details)
    assert rows(path, "SELECT * FROM alembic_version") == [("0001",)]
    return path


def test_a_database_of_the_first_revision_is_backed_up_and_migrated_whole(first_revision):
    before = dump(first_revision)
    Database.open(first_revision, live=True).close()
    copy = first_revision.with_name("old.db.0001-1.bak")
    assert dump(copy) == before
    assert copy.stat().st_mode & 0o777 == 0o600
    assert set(before) - set(dump(first_revision)) == {
        """INSERT INTO "alembic_version" VALUES('0001');""",
        "CREATE INDEX entries_by_time ON entries (at);",
        "CREATE INDEX entries_by_actor ON entries (actor_id);",
    }
    assert rows(first_revision, "SELECT * FROM alembic_version") == [(migrations.revisions()[0],)]
    assert audit(first_revision, "verify").stdout.startswith("OK: 1 entry")


def test_an_older_database_can_be_backed_up_but_no_reader_upgrades_it(first_revision):
    before, copy = first_revision.read_bytes(), first_revision.with_name("copy.db")
    assert shell("backup", copy, "--db", first_revision).exit_code == 0
    assert "older mushbot" in audit(first_revision, "verify").stderr
    assert first_revision.read_bytes() == before
    assert dump(copy) == dump(first_revision)


def without_table(path):
    with closing(sqlite3.connect(path)) as sqlite:
        sqlite.execute("DROP TABLE images")


def with_ruined_page(path):
    [(page,)] = rows(path, "SELECT rootpage FROM sqlite_master WHERE name = 'entries_by_room'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


UNFIT = {
    "newer": (lambda p: tamper(p, "UPDATE alembic_version SET version_num = 'z'"), "newer mushbot"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
    "a ruined page": (with_ruined_page, "is damaged"),
    "a table gone": (without_table, "is damaged"),
    "text": (lambda path: path.write_text("Dear diary,\n" * 500), "not a mushbot database"),
}


@pytest.mark.parametrize("command", READERS + WRITERS)
@pytest.mark.parametrize(("spoil", "cause"), UNFIT.values(), ids=UNFIT)
def test_every_command_refuses_an_unfit_file(game, folder, command, spoil, cause, monkeypatch):
    spoil(game)
    before = contents(folder)
    result = run(command, game, monkeypatch)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
    assert f"{game} " in result.stderr
    assert contents(folder) == before


@pytest.mark.slow
@pytest.mark.parametrize("command", WRITERS)
def test_every_writer_refuses_a_file_in_use(game, folder, command, monkeypatch):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*MUSHBOT, "play", "--json", "--db", game], **pipes) as other:
        other.stdin.write(b"Dee> +roll 1\n")
        assert other.stdout.readline()
        files = game, Path(f"{game}-wal")
        before = [file.read_bytes() for file in files]
        result = run(command, game, monkeypatch)
        assert (result.exit_code, "in use by another mushbot" in result.stderr) == (2, True)
        assert [file.read_bytes() for file in files] == before


@pytest.mark.parametrize("command", READERS)
@pytest.mark.parametrize("name", ["missing.db", "."])
def test_no_reader_makes_a_database(tmp_path, command, name, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert shell(*command.split(), "--db", name).exit_code == 2
    assert contents(tmp_path) == {}
