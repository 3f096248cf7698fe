"""Only the game says who acts. Mal is a mortal who tries what a mortal can."""

import pytest

from tests.wire.rig import BOT_NAME, heard, order, unheard


def test_a_renamed_player_keeps_their_id(bot, alice):
    before = heard(bot, alice, "+sheet").sender
    alice.run("@name me=Zoë Renamed")
    after = heard(bot, alice, "+sheet").sender
    assert (after.id, after.name) == (before.id, "Zoë Renamed")


def test_a_recycled_player_number_inherits_nothing(site, bot, room, alice):
    doomed = site.player(room)
    old = heard(bot, doomed, "+sheet").sender
    site.wizard.run(f"@destroy/override {doomed.dbref}", "@dbck")
    heir = site.player(room)
    new = heard(bot, heir, "+sheet").sender
    assert heir.dbref == doomed.dbref
    assert new.id != old.id
    alice.send(order(to=[old.id]), "+roll done")
    assert "hello" not in heir.read_until("<done>")


def test_a_recycled_room_number_inherits_nothing(site, bot, room, alice):
    old = heard(bot, alice, "+sheet").room
    site.wizard.run(f"@tel {alice.dbref}=#0", f"@destroy/override {room}", "@dbck")
    assert site.dig() == room
    site.wizard.run(f"@tel {alice.dbref}={room}")
    assert heard(bot, alice, "+sheet").room != old
    alice.send(order(room=old), "+roll done")
    assert "hello" not in alice.read_until("<done>")


@pytest.mark.parametrize("flag", ["wizard", "royalty", "staff"])
def test_staff_are_whom_the_game_says(site, bot, alice, mal, flag):
    alice.run(f"@set me={flag}")
    assert not heard(bot, alice, "+sheet").sender.staff
    site.wizard.run(f"@set {alice.dbref}={flag}")
    assert heard(bot, alice, "+sheet").sender.staff
    assert sorted(one.staff for one in heard(bot, mal, "+sheet").present) == [False, True]


def test_objects_cannot_act(bot, mal):
    mal.run("@create Pup", "@set Pup=puppet", "drop Pup")
    mal.send("@force Pup=:barks. +roll 3", "@force Pup=+roll 3")
    mal.read_until("Only players can use the dice bot")
    assert unheard(bot, mal)


def test_a_wizard_can_force_a_player_and_a_mortal_cannot(site, bot, alice, mal):
    assert unheard(bot, mal, f"@force {alice.dbref}=+roll 3")
    sender = heard(bot, site.wizard, f"@force {alice.dbref}=+roll 3").sender
    assert sender.id.startswith(f"{alice.dbref}:")
    assert not sender.staff


def test_a_description_cannot_roll_for_whoever_looks(site, bot, alice, mal):
    relay, bait = site.relay, mal.eval("create(Sign +roll 1,)")
    mal.run(
        f"@desc {bait}=Read.[u({relay}/API.HEAR,pose)][u({relay}/FN.SEND,pose,%m)]",
        f"drop {bait}",
        "@odesc me=+roll 1",
        "@adesc me=:+roll 1",
    )
    assert any(line.startswith("Read.") for line in alice.run("look Sign +roll 1"))
    alice.run(f"look {mal.dbref}")
    assert bot.next_request().sender.id.startswith(f"{mal.dbref}:")
    assert unheard(bot, alice)


def test_a_forwarded_pose_cannot_be_turned_into_a_roll(site, bot, room, alice, mal):
    site.wizard.run(f"@chown {room}={mal.dbref}", f"@set {room}=!halt", f"@tel *{BOT_NAME}=#0")
    box = mal.eval("create(Box,)")
    site.wizard.run(f"@tel {box}=#0")
    mal.run(f"@set {box}=audible", "@set here=audible", f"@forwardlist here={box}")
    mal.run("@prefix here=Alice +roll 1%r", f"@listen {box}=*", f"@ahear {box}=@emit %0")
    witness = site.player("#0")
    alice.send(":waves.")
    witness.read_until("+roll 1")
    assert unheard(bot, alice)


def test_borrowing_a_players_code_rolls_only_for_the_borrower(bot, alice, mal):
    alice.run("@desc me=[emit(+roll 1)]")
    request = heard(bot, mal, f":+roll 1 [u({alice.dbref}/desc)]")
    assert request.sender.id.startswith(f"{mal.dbref}:")
    assert unheard(bot, mal)


def test_a_mortal_cannot_reach_the_key_or_use_the_relay(site, bot, alice, mal):
    relay, key = site.relay, site.wizard.eval(f"get({site.relay}/KEY)")
    victim = heard(bot, alice, "+sheet")
    seen = mal.run(
        f"examine {relay}",
        f"examine *{BOT_NAME}",
        f"think [get({relay}/KEY)][u({relay}/KEY)][u({relay}/FN.FRAME,x)][grep({relay},*,a)]",
        f"think objeval({relay},v(KEY))",
        f"think u({relay}/API.HELLO,chosen,1)",
        f"think u({relay}/API.RUN,TELL,{victim.sender.id},forged)",
        f"think u({relay}/API.CHECKUP,forged,2,roll)",
        f"think u({relay}/FN.DO.ROOM,{victim.room},forged)",
        f"@trigger {relay}/FN.RUN=ROOM,{victim.room},forged,,,*",
        f"think elock({relay}/uselock,{alice.dbref})",
    )
    assert len(key) == 32
    assert key not in "".join(seen)
    assert site.wizard.eval(f"get({relay}/KEY)") == key
    assert "forged" not in alice.run()
