import shutil
from contextlib import closing

import pytest

from tests.audit.games import ENTRIES, SCRIPT
from tests.harness import Table


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "game.db"
    table = Table(path=path)
    with closing(table.rehearsal):
        table.do(SCRIPT)
        assert table.next_entry() == ENTRIES + 1
    return path


@pytest.fixture
def game(played, tmp_path):
    return shutil.copy(played, tmp_path / "game.db")
