"""One game for all these tests. Unlike the conformance suite's, it has added markup of its own."""

import pytest

from tests.conformance.servers.evennia import RIG
from tests.conformance.stage import Stage

HOUSE_SETTINGS = r"""
COLOR_ANSI_EXTRA_MAP = [("%r", "\r\n"), ("%cr", "\033[31m"), ("{/", "\r\n")]
FUNCPARSER_PARSE_OUTGOING_MESSAGES_ENABLED = True
MUSHBOT_POSES = ["narrate"]
MUSHBOT_STAFF = "perm(Admin) or perm(Storyteller)"
"""


@pytest.fixture(scope="package")
def stage(tmp_path_factory):
    with RIG.boot(HOUSE_SETTINGS) as rig:
        stage = Stage("evennia", rig, tmp_path_factory.mktemp("evennia"))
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
def alice(bot, rig, room):
    return rig.player(room)


@pytest.fixture
def mal(bot, rig, room):
    return rig.player(room)
