from importlib import import_module
from pathlib import Path

import pytest

from tests.conformance.stage import Stage

SERVERS = sorted(path.stem for path in Path(__file__).with_name("servers").glob("[!_]*.py"))


# The group keeps a server's tests on one xdist worker, so that it boots only once.
@pytest.fixture(
    scope="session",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in SERVERS],
)
def stage(request, tmp_path_factory):
    with import_module(f"tests.conformance.servers.{request.param}").RIG.boot() as rig:
        stage = Stage(request.param, rig, tmp_path_factory.mktemp(request.param))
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
    return rig.player(room)


@pytest.fixture
def sam(rig, room):
    sam = rig.player(room)
    rig.promote(sam.dbref)
    return sam
