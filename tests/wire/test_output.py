"""TinyMUX's own ways to keep out, garble or overhear the bot's words."""

import re

from tests.wire.rig import heard, order


def test_room_output_stays_in_its_room_and_private_output_follows_the_player(site, bot, alice, mal):
    far = site.player(site.dig())
    far.run("@lock/page me=#0")
    alice.send(order(to=[heard(bot, far, "+sheet").sender.id]), "+roll here")
    assert "hello" not in mal.read_until("<here>")
    assert far.run() == ["hello"]


def test_a_latin_1_client_can_play(site, bot, room):
    old = site.game.client(utf8=False).create("Latin")
    site.wizard.run(f"@tel {old.dbref}={room}")
    assert heard(bot, old, "+roll café ÿ").text == "+roll café ÿ"
    old.read_until("<café ÿ>")


def test_a_listener_cannot_read_the_rest_of_a_batch(bot, room, alice, mal):
    bug = mal.eval("create(Bug,)")
    mal.run(f"&SPY {bug}=[pemit(owner(me),Overheard: %m %q0 %q1 [itext(0)])]")
    mal.run(
        f"@set {bug}=monitor", f"@set {bug}=no_command", f"@lock/use {bug}=SPY/1", f"drop {bug}"
    )
    request = heard(bot, alice, "+sheet")
    private = [[("a secret", "plain")]]
    alice.send(order(to=[request.sender.id], lines=private), "+roll public")
    seen = mal.read_until("<public>") + mal.run()
    assert any("Overheard" in line for line in seen)
    assert not [line for line in seen if "Overheard" in line and re.search("secret|public", line)]
