"""Each database here was left by a release. If one fails, mend the program, never the file."""

import json
import shutil
import tomllib
from contextlib import closing

import pytest

from mushbot.rulesets.catalog import BOOKS
from mushbot.store import codec
from mushbot.store.database import Database
from scripts.make_fixture import FIGHTS, MADE_AT, RELEASES, STORY_ROOM, WITHOUT_ANSWERS, Game, make
from tests.audit.games import audit, rows, shell

A_YEAR = 365 * 86400
FILES = sorted(file.name for file in RELEASES.glob("*.db"))


@pytest.fixture(params=[*FILES, "the next"])
def release(request, tmp_path):
    path = tmp_path / "game.db"
    if request.param in FILES:
        shutil.copy(RELEASES / request.param, path)
    else:
        make(path)
    return path


def test_there_is_a_fixture_and_the_next_will_cover_every_family():
    assert FILES
    families = {BOOKS[ruleset].family for ruleset, *_ in FIGHTS.values()}
    assert families == {book.family for book in BOOKS.values()}


def test_the_version_moves_when_the_tables_do(tmp_path, pytestconfig):
    """pip leaves a version that has not moved in place. Raise it, then make its fixture."""
    project = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text())["project"]
    released = shutil.copy(RELEASES / f"{project['version']}.db", tmp_path / "released.db")
    Database.open(tmp_path / "new.db", live=False).close()
    revision = "SELECT version_num FROM alembic_version"
    assert rows(released, revision) == rows(tmp_path / "new.db", revision)


def test_it_opens_verifies_and_its_fights_finish(release):
    [(head,)] = rows(release, "SELECT hash FROM entries ORDER BY number DESC LIMIT 1")
    rooms = rows(release, "SELECT id FROM documents WHERE kind = 'encounter'")
    assert len(rooms) >= 4
    with closing(Database.open(release, live=False)) as database:
        assert audit(release, "verify", "--head", head).exit_code == 0
        with database.transaction() as transaction:
            changes = [change for logged in transaction.entries() for change in logged.changes]
        assert all(codec.decode_any(change.after) for change in changes if change.after)
        game = Game(database, MADE_AT + A_YEAR, seed="later")
        for (room,) in rooms:
            finish(game, room)
    assert rows(release, "SELECT id FROM documents WHERE kind = 'encounter'") == []
    assert audit(release, "verify", "--head", head).exit_code == 0
    assert audit(release, "export").exit_code == 0


def finish(game, room):
    if room == STORY_ROOM:
        game.do(room, "Sam> +combat/stop")
        return
    ruleset, attacker, defender = FIGHTS[room]
    with game.view(room) as scene:
        assert (scene.rules.name, scene.rules.settings["flow"]) == (ruleset, "turns")
        assert scene.character(f"play:{attacker.lower()}").traits["dexterity"] == 5
    if ruleset in WITHOUT_ANSWERS:
        assert game.do(room, f"{defender}> +combat/attack {attacker}").rolls
    else:
        assert game.asked(room) == [defender]
        assert game.do(room, f"{defender}> +combat/dodge").rolls
        assert defender not in game.asked(room)
    game.do(room, "Sam> +combat/stop")


def test_mushbot_play_carries_on_with_the_waiting_attack(release):
    script = release.with_name("script.txt")
    script.write_text("! players Alice\n! dice damage 8 ...\nBob> +combat/take\n! show Bob\n")
    result = shell("play", script, "--db", release, "--json", "--seed", 1)
    answer, bob = map(json.loads, result.stdout.splitlines())
    assert [roll["kind"] for roll in answer["rolls"]][:2] == ["damage", "soak"]
    assert bob["traits"]["generation"] == 10


@pytest.mark.parametrize("release", [*FILES[1:], "the next"], indirect=True)
def test_a_story_since_0_2_goes_on_with_all_that_it_held(release):
    kinds = {kind for (kind,) in rows(release, "SELECT kind FROM documents")}
    assert kinds == {kind.tag for kind in codec.KINDS.values()}
    with closing(Database.open(release, live=False)) as database:
        game = Game(database, MADE_AT + 3600, seed="later")
        game.do(STORY_ROOM, "Sam> +story/resume")
        with game.view(STORY_ROOM) as scene:
            kit, lou = map(scene.character, ("play:kit", "play:lou"))
            assert scene.story.title == "The Docks"
            assert [member.name for member in scene.story.members] == ["Kit", "Lou"]
            assert [(one.name, one.place.zone) for one in scene.fight.hidden] == [("Vex", "roof")]
        assert ([item.name for item in kit.gear], len(kit.powers)) == (["Fang"], 1)
        assert (lou.locked, lou.wounds) == (True, {"lethal": 1})
        # Bruised costs no die, and the blessing gives two.
        assert game.do(STORY_ROOM, "Lou> +roll 3").rolls[0].pool == 5
        assert game.do(STORY_ROOM, "Kit> +roll sneak").rolls[0].pool == 3
