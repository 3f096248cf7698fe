from importlib import import_module
from pathlib import Path

import pytest

from tests.cli.doctoring import doctor, write_config
from tests.conformance.stage import staged

SERVERS = sorted(path.stem for path in Path(__file__).with_name("servers").glob("[!_]*.py"))


# The group keeps a server's tests on one xdist worker, so that it boots only once.
@pytest.fixture(
    scope="session",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in SERVERS],
)
def stage(request, tmp_path_factory):
    rig = import_module(f"tests.conformance.servers.{request.param}").RIG
    with staged(rig.boot(), tmp_path_factory) as stage:
        yield stage


@pytest.fixture
def rig(stage):
    yield stage.rig
    while stage.rig.players:
        stage.rig.players.pop().client.close()


@pytest.fixture
def bot(stage):
    return stage.shared_bot()


@pytest.fixture
def probe(stage):
    with stage.probe() as probe:
        yield probe


@pytest.fixture
def examine(stage, rig, tmp_path):
    """Runs ``mushbot doctor``."""

    def examine(mode="relay", server=stage.server, **options):
        write_config(tmp_path, rig.port, stage.names[mode], server, f'mode = "{mode}"')
        return doctor(tmp_path, **options)

    return examine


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
