from contextlib import closing

import pytest

from mushbot.store.database import Database
from tests.store.samples import ALICE, save


@pytest.fixture
def database():
    with closing(Database.open(None, live=False)) as opened:
        yield opened


@pytest.fixture
def live_file(tmp_path):
    """A closed database in which a live game has saved Alice."""
    path = tmp_path / "game.db"
    with closing(Database.open(path, live=True)) as opened:
        save(opened, ALICE)
    return path
