"""Each reader in a real room gets their own form, and everyone else the usual one, once."""

import secrets

import pytest

from mushbot.app.messages import MOST_SINGLED_OUT
from mushbot.engine.people import STAFF
from tests.wire.rig import heard, order


def said(text):
    return [[(text, "plain")]]


@pytest.fixture
def tell(bot, alice):
    """Sends messages, and gives what each of those players saw of them."""

    def tell(orders, *players):
        marker = secrets.token_hex(4)
        alice.send(*orders, f"+roll {marker}")
        alice.read_until(f"<{marker}>")
        return [[line for line in player.run() if "form" in line] for player in players]

    return tell


def test_a_room_hears_the_usual_form_once_and_a_reader_only_their_own(site, bot, room, tell):
    reader, other, dark = (site.player(room) for _ in range(3))
    far = site.player(site.dig())
    site.wizard.run(f"@set {dark.dbref}=wizard", f"@set {dark.dbref}=dark")
    owner_elsewhere = site.player(site.dig())
    puppet = owner_elsewhere.eval("create(Parrot,)")
    owner_elsewhere.run(f"@set {puppet}=puppet")
    site.wizard.run(f"@tel {puppet}={room}")
    request = heard(bot, reader, "+sheet")
    ids = [request.sender.id, heard(bot, far, "+sheet").sender.id]
    usual, own = "usual [add(1,1)] ## form, %r", "own [add(1,1)] ## form, %r"
    orders = (
        order(request.room, lines=said(usual), without=ids),
        order(request.room, to=ids, lines=said(own), among="room"),
    )
    assert tell(orders, reader, other, dark, far, owner_elsewhere) == [
        [own],
        [usual],
        [usual],
        [],
        [f"Parrot> {usual}"],
    ]


def test_the_heir_to_a_readers_number_gets_the_usual_form(bot, mal, tell):
    room, ids = heard(bot, mal, "+sheet").room, [f"{mal.dbref}:1"]
    orders = (
        order(room, lines=said("usual form"), without=ids),
        order(room, to=ids, lines=said("own form"), among="room"),
    )
    assert tell(orders, mal) == [["usual form"]]


def test_the_longest_list_of_readers_and_a_long_text_arrive_whole(site, bot, room, mal, tell):
    other, request = site.player(room), heard(bot, mal, "+sheet")
    ids = [*(f"#{90000 + n}:1700000000" for n in range(MOST_SINGLED_OUT - 1)), request.sender.id]
    message = order(request.room, lines=said("usual form"), times=900, without=ids)
    assert tell([message], mal, other) == [[], ["usual form"] * 900]


def test_staff_get_their_own_form_and_a_reader_who_is_not_staff_gets_nothing(site, bot, mal, tell):
    reader, other = site.player(), site.player()
    site.wizard.run(f"@set {reader.dbref}=staff", f"@set {other.dbref}=staff")
    ids = [heard(bot, player, "+sheet").sender.id for player in (reader, mal)]
    orders = (
        order(to=[STAFF.id], lines=said("usual form"), without=ids),
        order(to=ids, lines=said("own form"), among="staff"),
    )
    assert tell(orders, reader, other, mal) == [["own form"], ["usual form"], []]
