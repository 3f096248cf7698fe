import pytest

from tests.conformance.conftest import alice, bot, mal, probe, rig, room
from tests.conformance.servers.pennmush import RIG
from tests.conformance.stage import staged

__all__ = ["alice", "bot", "mal", "probe", "rig", "room"]


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    with staged(RIG.boot(), tmp_path_factory) as stage:
        yield stage
