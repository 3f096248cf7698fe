from mushbot.app.dispatcher import Dispatcher
from mushbot.app.seeds import SeedKeeper
from mushbot.engine.state.records import Search
from mushbot.store.database import Database


def logged_after_starts(*configs):
    database = Database.open(None, live=False)
    for now, house_rules in enumerate(configs):
        bot = Dispatcher(database, ruleset="revised", house_rules=house_rules, dice=SeedKeeper())
        bot.log_config(now)
    with bot.view("#0", (), len(configs)) as scene:
        found = reversed(scene.records.find(Search(kind="rules"), 10))
        return [(past.at, past.details["messages"][0]["text"].partition(": ")[2]) for past in found]


def test_a_game_by_the_book_logs_nothing():
    assert logged_after_starts({}, {}) == []


def test_each_edit_is_logged_once_at_the_next_start():
    turns, free = {"flow": "turns"}, {"flow": "free"}
    assert logged_after_starts({}, turns, turns, free, {}, {}) == [
        (1, "flow=turns."),
        (3, "flow=free."),
        (4, "flow is no longer set."),
    ]
