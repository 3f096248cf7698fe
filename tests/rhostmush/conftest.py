import pytest

from tests.conformance.servers.rhostmush import RhostRig
from tests.conformance.stage import Stage


@pytest.fixture(scope="package")
def stage(tmp_path_factory):
    with RhostRig.boot() as rig:
        stage = Stage("rhostmush", rig, tmp_path_factory.mktemp("rhostmush"))
        try:
            yield stage
        finally:
            stage.stop_shared_bot()


@pytest.fixture
def rig(stage):
    yield stage.rig
    while stage.rig.players:
        stage.rig.players.pop().client.close()


@pytest.fixture
def game(rig):
    return rig.game


@pytest.fixture
def bot(stage):
    return stage.shared_bot()


@pytest.fixture
def room(rig):
    return rig.dig()


@pytest.fixture
def alice(rig, room):
    return rig.player(room)


@pytest.fixture
def mal(rig, room):
    """A player who may build and use side effects, with an object called Ear."""
    mal = rig.player(room)
    rig.game.run(f"@set {mal.dbref}=!wanderer", f"@quota/set {mal.dbref}=20")
    mal.run("@set me=sidefx", "@create Ear", "@set Ear=sidefx", "drop Ear")
    return mal
