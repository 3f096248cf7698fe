"""Each message reaches those it is for, once, and nobody else."""

import secrets

import pytest

from mushbot.app.messages import MOST_SINGLED_OUT
from mushbot.engine.state.people import STAFF
from tests.conformance.texts import said
from tests.wire.rig import heard, order

USUAL, OWN = "usual [add(1,1)] ## form, %r", "own [add(1,1)] ## form, %r"


@pytest.fixture
def tell(bot, alice):
    """Sends messages, and gives what each of those players saw of them."""

    def tell(orders, *players):
        marker = secrets.token_hex(4)
        alice.send(*orders, f"+roll {marker}")
        alice.read_until(f"<{marker}>")
        return [[line for line in player.run() if " form" in line] for player in players]

    return tell


@pytest.fixture
def far(rig):
    return rig.player(rig.dig())


def ids(bot, *players):
    return [heard(bot, player, "+sheet").sender.id for player in players]


def test_room_output_stays_in_its_room(bot, mal, sam, far, tell):
    message = order(heard(bot, mal, "+sheet").room, lines=said(USUAL))
    assert tell([message], mal, sam, far) == [[USUAL], [USUAL], []]


def test_private_output_follows_the_player(bot, mal, sam, far, tell):
    message = order(heard(bot, mal, "+sheet").room, to=ids(bot, far), lines=said(OWN))
    assert tell([message], mal, sam, far) == [[], [], [OWN]]


def test_a_room_hears_the_usual_form_and_a_reader_only_their_own(bot, mal, sam, far, tell):
    room, readers = heard(bot, mal, "+sheet").room, ids(bot, mal, far)
    orders = (
        order(room, lines=said(USUAL), without=readers),
        order(room, to=readers, lines=said(OWN), among="room"),
    )
    assert tell(orders, mal, sam, far) == [[OWN], [USUAL], []]


def test_the_heir_to_a_number_gets_nothing_meant_for_its_last_holder(bot, mal, tell):
    room, gone = heard(bot, mal, "+sheet").room, [f"{mal.dbref}:1"]
    orders = (
        order(room, lines=said(USUAL), without=gone),
        order(room, to=gone, lines=said(OWN), among="room"),
        order(room, to=gone, lines=said(OWN)),
        order(room.partition(":")[0] + ":1", lines=said(OWN)),
    )
    assert tell(orders, mal) == [[USUAL]]


def test_the_longest_list_of_readers_and_a_long_text_arrive_whole(bot, mal, sam, tell):
    request = heard(bot, mal, "+sheet")
    readers = [*(f"#{90000 + n}:1700000000" for n in range(1, MOST_SINGLED_OUT)), request.sender.id]
    message = order(request.room, lines=said("usual form"), times=900, without=readers)
    assert tell([message], mal, sam) == [[], ["usual form"] * 900]


def test_a_message_for_staff_reaches_each_of_them_once(rig, bot, mal, sam, far, tell):
    rig.promote(far.dbref)
    message = order(to=[*ids(bot, sam), STAFF.id], lines=said(USUAL))
    assert tell([message], sam, far, mal) == [[USUAL], [USUAL], []]


def test_only_staff_get_their_own_form_of_a_message_for_staff(rig, bot, mal, sam, far, tell):
    rig.promote(far.dbref)
    readers = ids(bot, far, mal)
    orders = (
        order(to=[STAFF.id], lines=said(USUAL), without=readers),
        order(to=readers, lines=said(OWN), among="staff"),
    )
    assert tell(orders, far, sam, mal) == [[OWN], [USUAL], []]
