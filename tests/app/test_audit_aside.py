from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from mushbot.app.dispatcher import Dispatcher
from mushbot.app.messages import Request
from mushbot.app.seeds import SeedKeeper
from mushbot.engine.state.people import Person
from mushbot.store.database import Database

ALICE, SAM = Person("#5:1", "Alice"), Person("#6:1", "Sam", staff=True)


def test_staff_search_on_another_thread_and_a_players_try_is_still_logged(tmp_path):
    with closing(Database.open(tmp_path / "game.db", live=True)) as database:
        bot = Dispatcher(
            database, ruleset="revised", house_rules={}, dice=SeedKeeper(), set_aside=True
        )

        def typed(sender, text):
            return bot.handle(Request(sender, "#0:1", (ALICE, SAM), text), 0)

        typed(ALICE, "+roll 5 # the door")
        assert not typed(ALICE, "+audit text=door").asides
        for search, found in [("text=door", "+roll 5"), ("kind=denied", "+audit text=door")]:
            (aside,) = typed(SAM, f"+audit {search}").asides
            with ThreadPoolExecutor(1) as other_thread:
                (message,) = other_thread.submit(aside.work).result().messages
            assert message.to == (SAM,)
            assert found in message.text
