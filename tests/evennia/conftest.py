"""One game for all these tests. Unlike the conformance suite's, it has added markup of its own."""

import pytest

from tests.conformance.conftest import alice, bot, mal, probe, rig, room
from tests.conformance.servers.evennia import RIG
from tests.conformance.stage import staged

__all__ = ["alice", "bot", "mal", "probe", "rig", "room"]

HOUSE_SETTINGS = r"""
COLOR_ANSI_EXTRA_MAP = [("%r", "\r\n"), ("%cr", "\033[31m"), ("{/", "\r\n")]
FUNCPARSER_PARSE_OUTGOING_MESSAGES_ENABLED = True
MUSHBOT_POSES = ["narrate"]
MUSHBOT_STAFF = "perm(Admin) or perm(Storyteller)"
"""


@pytest.fixture(scope="package")
def stage(tmp_path_factory):
    with staged(RIG.boot(HOUSE_SETTINGS), tmp_path_factory) as stage:
        yield stage
