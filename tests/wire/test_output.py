"""TinyMUX's own ways to keep out or garble the bot's words."""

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


def test_the_dark_and_puppets_hear_the_usual_form_of_a_rooms_message(site, bot, room, alice):
    dark, owner = site.player(room), site.player(site.dig())
    site.wizard.run(f"@set {dark.dbref}=wizard", f"@set {dark.dbref}=dark")
    puppet = owner.eval("create(Parrot,)")
    owner.run(f"@set {puppet}=puppet")
    site.wizard.run(f"@tel {puppet}={room}")
    request = heard(bot, alice, "+sheet")
    alice.send(order(request.room, without=[request.sender.id]), "+roll done")
    seen = [player.read_until("<done>") for player in (alice, dark, owner)]
    assert [[line for line in lines if "hello" in line] for lines in seen] == [
        [],
        ["hello"],
        ["Parrot> hello"],
    ]
