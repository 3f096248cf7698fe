from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from mushbot.app.dispatcher import Dispatcher
from mushbot.app.messages import Request
from mushbot.app.seeds import SeedKeeper
from mushbot.engine.state.people import Person
from mushbot.store.database import Database, Transaction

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


@pytest.mark.slow
def test_slow_odds_stand_still_while_a_command_runs(tmp_path, monkeypatch):
    with closing(Database.open(tmp_path / "game.db", live=True)) as database:
        bot = Dispatcher(
            database, ruleset="revised", house_rules={}, dice=SeedKeeper(), set_aside=True
        )
        for text in ("+combat/start", "+combat/join Alice,Sam", "+odds/attack Alice"):
            reply = bot.handle(Request(SAM, "#0:1", (ALICE, SAM), text), 0)
        (aside,) = reply.asides
        assert aside.work().odds  # so that what follows would be quick
        record, answers = Transaction.record, []

        def record_beside_the_odds(*arguments):
            answers.append(other_thread.submit(aside.work))
            assert not wait(answers, timeout=1).done
            return record(*arguments)

        monkeypatch.setattr(Transaction, "record", record_beside_the_odds)
        with ThreadPoolExecutor(1) as other_thread:
            assert bot.handle(Request(SAM, "#0:1", (ALICE, SAM), "+roll 1"), 0).ok
            assert answers[0].result().odds
