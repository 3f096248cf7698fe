"""Each reader in a real room gets their own form, and everyone else the usual one, once."""

import secrets

import pytest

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
