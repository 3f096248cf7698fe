import pytest

from tests.conformance.conftest import alice, bot, mal, rig, room, sam
from tests.conformance.servers.pennmush import RIG
from tests.conformance.stage import Stage
from tests.pennmush.probe import Probe

__all__ = ["alice", "bot", "mal", "rig", "room", "sam"]


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    with RIG.boot() as game:
        stage = Stage("pennmush", game, tmp_path_factory.mktemp("pennmush"))
        try:
            yield stage
        finally:
            stage.stop_shared_bot()


@pytest.fixture
def probe(stage):
    """The relay is installed, and this has said hello to it."""
    stage.stop_shared_bot()
    stage.prepare("relay")
    probe = Probe(stage.rig)
    probe.arrive()
    yield probe
    probe.client.close()
