import pytest

from tests.harness import Table
from tests.web.serving import hand_to_the_bot, serving
from tests.web.story import play_story


@pytest.fixture(scope="package")
def story(tmp_path_factory):
    folder = tmp_path_factory.mktemp("story")
    table = Table(path=folder / "mushbot.db", seed=8675309001)
    marks = play_story(table)
    hand_to_the_bot(table, folder / "mushbot.db")
    with serving(folder) as web:
        yield web, marks


@pytest.fixture
def web(story):
    """The real bot, with a story in its log and no game to reach."""
    return story[0]


@pytest.fixture
def marks(story):
    """The numbers of the story's entries, by name."""
    return story[1]
