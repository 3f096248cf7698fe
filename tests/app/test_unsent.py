"""What is stored for sending again. Real crashes are in tests/faults."""

from contextlib import closing

import pytest

from mushbot.app.dispatcher import Dispatcher
from mushbot.app.messages import Request
from mushbot.app.seeds import SeedKeeper
from mushbot.app.unsent import AGAIN, Unsent
from mushbot.engine.state.people import Person
from mushbot.render.text import Span, Style
from mushbot.store.database import Database

ANN, SAM = Person("#5:1", "Ann"), Person("#7:1", "Sam", staff=True)


@pytest.fixture
def database():
    return Database.open(None, live=True)


def start(database, **options):
    return Dispatcher(
        database, ruleset="revised", house_rules={}, dice=SeedKeeper(), unsent=Unsent(), **options
    )


def type_in(bot, text, who=ANN):
    return bot.handle(Request(who, "hall", (ANN, SAM), text), 1000)


def test_only_what_was_never_shown_comes_back_as_it_was_and_once(database):
    bot = start(database)
    bot.mark_shown(type_in(bot, "+roll 1").held)
    lost = type_in(bot, "+roll 2").messages + type_in(bot, "+roll/private 3").messages
    type_in(bot, "+sheet")
    bot = start(database)
    again = bot.resume(2000)
    assert [m.text for m in again.messages] == [f"{AGAIN}\n{m.text}" for m in lost]
    assert [(m.to, m.lines[1:]) for m in again.messages] == [(m.to, m.lines) for m in lost]
    assert again.held == 3
    assert bot.resume(2001).messages == ()


def test_it_is_kept_through_any_number_of_crashes_until_shown(database):
    type_in(start(database), "+roll 1")
    start(database).resume(2000)
    bot = start(database)
    bot.mark_shown(bot.resume(2000).held)
    assert len(start(database).resume(2000).messages) == 1
    bot.drop_shown(2000)
    assert start(database).resume(2000).messages == ()


def test_an_unverified_bot_has_no_staff_and_marks_every_entry(database):
    bot = start(database, unverified=True)
    assert type_in(bot, "+roll 1", SAM).ok
    assert not type_in(bot, "+rules/set flow=free", SAM).ok
    assert type_in(start(database), "+rules/set flow=free", SAM).ok
    with database.transaction() as transaction:
        marks = [logged.entry.details.get("unverified") for logged in transaction.entries()]
    assert marks == [True, True, None]


def test_a_result_that_0_1_0_left_unsent_keeps_its_words_and_styles():
    line = '[{"text": "[7]", "style": "good"}, {"text": " 3"}]'
    with closing(Database.open(None, live=True)) as database, database.transaction() as transaction:
        transaction.hold(4, f'[{{"room": "#1:1", "to": null, "lines": [{line}]}}]')
        (message,) = Unsent().recover(transaction).messages
    assert message.lines == ((Span(AGAIN),), (Span("[7]", Style.GOOD), Span(" 3")))


def test_a_result_is_foreseen_as_it_will_be_told_but_before_it_is_saved(tmp_path):
    with closing(Database.open(tmp_path / "game.db", live=True)) as database:
        bot, seen = start(database), []

        def foresee(reply):
            with database.reader() as saved:
                seen.append((reply, saved.next_number()))

        told = bot.handle(Request(ANN, "hall", (ANN, SAM), "+hurt 1l"), 1000, foresee)
        bot.handle(Request(ANN, "hall", (ANN, SAM), "+sheet"), 1000, foresee)
    assert seen == [(told, told.held)]
