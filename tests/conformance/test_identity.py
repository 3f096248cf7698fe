"""Only the game says who acts."""

from mushbot.net.frames import VERSION
from tests.wire.rig import heard, unheard


def test_a_renamed_player_keeps_their_id(rig, bot, alice):
    before = heard(bot, alice, "+sheet").sender
    rig.rename(alice.dbref, "Renamed")
    after = heard(bot, alice, "+sheet").sender
    assert (before.name, after.id, after.name) == (alice.name, before.id, "Renamed")


def test_whoever_takes_a_name_does_not_take_its_id(rig, bot, alice, mal):
    before = heard(bot, alice, "+sheet").sender
    rig.rename(alice.dbref, "Formerly")
    rig.rename(mal.dbref, alice.name)
    taker = heard(bot, mal, "+sheet").sender
    assert taker.name == before.name
    assert taker.id != before.id


def test_staff_are_whom_the_game_says(rig, bot, alice, mal):
    assert not heard(bot, alice, "+sheet").sender.staff
    rig.promote(alice.dbref)
    assert heard(bot, alice, "+sheet").sender.staff
    assert sorted(one.staff for one in heard(bot, mal, "+sheet").present) == [False, True]


def test_frames_without_the_key_are_only_chatter(stage, rig, bot, room, alice, mal):
    victim = heard(bot, alice, "+sheet")
    rig.move(stage.dbrefs["relay"], room)
    frames = [f"from|command|{victim.room}|{victim.sender.id} 1 Alice", "text|+hurt 9", "end|1"]
    guess = "0" * 32
    forged = rig.newline.join(["", *(f"{guess}|{VERSION}|{frame}|{guess}" for frame in frames)])
    mal.run((rig.emit or rig.pose).format(forged))
    mal.send("+sheet later")
    while (request := bot.next_request()).text != "+sheet later":
        assert request.sender.id.startswith(f"{mal.dbref}:")
    assert unheard(bot, alice)
