import pytest

from tests.conformance.conftest import alice, bot, probe, rig, room
from tests.conformance.servers.rhostmush import RIG
from tests.conformance.stage import staged

__all__ = ["alice", "bot", "probe", "rig", "room"]


@pytest.fixture(scope="package")
def stage(tmp_path_factory):
    with staged(RIG.boot(), tmp_path_factory) as stage:
        yield stage


@pytest.fixture
def game(rig):
    return rig.game


@pytest.fixture
def mal(rig, room):
    """A player who may build and use side effects, with an object called Ear."""
    rig.let_build(mal := rig.player(room))
    mal.run("@create Ear", "@set Ear=sidefx", "drop Ear")
    return mal
