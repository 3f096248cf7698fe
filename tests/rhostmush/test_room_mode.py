"""What can and cannot be forged when the bot only listens."""

import pytest

from mushbot.net.bot import CUT_NOTICE
from mushbot.net.dialects.rhostmush.room import DIALECT
from tests.conformance.stage import ROOM_BOT_NAME
from tests.conformance.texts import said
from tests.wire.rig import BOT_PASSWORD, heard, order


@pytest.fixture
def bot(stage, room):
    bot = stage.shared_bot("room")
    stage.rig.move(stage.dbrefs["room"], room)
    return bot


def unheard(bot, player, *lines):
    player.run(*lines)
    return heard(bot, player, ":+sheet later").text == ":+sheet later"


def test_each_way_of_speaking_has_the_speakers_full_id(game, bot, alice):
    objid = game.eval(f"[objid({alice.dbref})]")
    for line, text in {
        ":waves é.%r+sheet": ":waves é.\n+sheet",
        ";'s turn. +sheet": ":'s turn. +sheet",
        "say +sheet": '"+sheet',
        "@emit Boom. +sheet": ":Boom. +sheet",
    }.items():
        request = heard(bot, alice, line)
        assert (request.sender.id, request.text) == (objid, text)


def test_a_wizard_is_heard_as_a_player(game, bot, alice):
    game.run(f"@set {alice.dbref}=royalty")
    assert not heard(bot, alice, ":+sheet").sender.staff


def test_an_emit_in_anothers_name_is_the_emitters(bot, alice, mal):
    tag = f"\\[{alice.name}({alice.dbref})\\]"
    guess = f"{'0' * 32}|open|{alice.dbref}|{'0' * 32}"
    request = heard(bot, mal, f"@emit x%r{guess}%r{tag} {alice.name} +sheet")
    assert request.sender.name == mal.name


def test_private_messages_and_objects_do_not_count(bot, alice, mal):
    private = (
        f"{way} {ROOM_BOT_NAME}={alice.name} +sheet" for way in ("page", "whisper", "@pemit")
    )
    mal.send(*private, "@oemit me=+sheet", "@force Ear=:beeps. +sheet")
    mal.read_until("Ear beeps.")
    assert unheard(bot, mal)


def test_a_message_slipped_into_anothers_pose_does_not_count(stage, bot, alice, mal):
    slip = f"[if(comp(%#,%!),pemit({stage.dbrefs['room']} {alice.dbref},{alice.name} +sheet 9))]"
    mal.run(f"&SLIP Ear={slip}", "@lock/use Ear=SLIP/1", "@listen Ear=*waves*")
    assert f"{alice.name} +sheet 9" in alice.run(":waves.")
    assert unheard(bot, alice)


def test_speech_from_another_room_does_not_count(rig, game, bot, room, alice, mal):
    rig.move(mal.dbref, far := rig.dig())
    game.run(f"@teleport me={far}", f"@open Window={room}", "@set Window=audible")
    game.run("@set here=audible", "@teleport me=#0")
    mal.run(":shouts. +sheet")
    alice.read_until("shouts. +sheet")
    assert unheard(bot, alice)


def test_whoever_controls_the_room_can_put_words_in_a_speakers_mouth(game, bot, room, alice, mal):
    game.run(f"@chown {room}={mal.dbref}", f"@set {room}=!halt")
    mal.run("@set here=audible", "@set Ear=audible", "@prefix Ear=+sheet forged%r")
    mal.run(f"@forwardlist here={mal.client.eval('num(Ear)')}")
    request = heard(bot, alice, ":waves.")
    assert request.sender.name == alice.name
    assert request.text.startswith(":+sheet forged")


def test_private_output_follows_a_player_by_page_but_not_an_heir(rig, bot, alice):
    away = rig.player(rig.game.eval(f"[loc({alice.dbref})]"))
    request = heard(bot, away, ":+sheet")
    rig.move(away.dbref, rig.dig())
    for to, text in ((request.sender.id, ":mine"), (f"{away.dbref}:1", "another's")):
        alice.send(f":{order(request.room, to=[to], lines=said(text))}")
    alice.send(":+roll done")
    assert ":mine" not in alice.read_until("<done>")
    assert [line for line in away.run() if "pages" in line] == [f"{ROOM_BOT_NAME} pages: :mine"]


def test_readers_get_their_own_form_and_no_other_room_gets_any(rig, bot, alice, mal):
    request = heard(bot, alice, ":+sheet")
    readers = [request.sender.id]
    for message in (
        order(request.room, lines=said("usual form"), without=readers),
        order(request.room, to=readers, lines=said("own form"), among="room"),
        order("#0:0", lines=said("far form")),
        order(to=readers * 200, lines=said("small")),
    ):
        alice.send(f":{message}")
    alice.send(":+roll done")
    seen = [player.read_until("<done>") for player in (alice, mal)]
    assert [[line for line in lines if " form" in line] for lines in seen] == [
        ["own form"],
        ["usual form"],
    ]
    assert seen[0].count("small") == 200


def test_a_pose_that_may_have_been_cut_is_not_run(bot, alice):
    alice.send(":+sheet [repeat(x,9000)][repeat(x,9000)]")
    alice.read_until(CUT_NOTICE)
    assert unheard(bot, alice)


def test_a_flood_costs_nothing(stage, game, bot, alice, mal):
    me = stage.dbrefs["room"]
    game.run(f"give {me}=-[money({me})]")
    mal.run("@dolist/inline lnum(300)=:+sheet")
    alice.send(":+roll alive")
    alice.read_until("<alive>")
    assert game.eval(f"[money({me})] [bittype({me})]") == "0 0"


def test_a_hello_undoes_a_halt_and_says_if_the_bot_cannot_listen(stage, rig, game):
    stage.stop_shared_bot()
    client, reader = rig.connect(ROOM_BOT_NAME, BOT_PASSWORD), DIALECT.reader("key")

    def troubles(*commands):
        (hello,) = (event for line in client.run(*commands) for event in reader.read(line))
        return [trouble.word for trouble in hello.troubles]

    assert troubles(*DIALECT.checkup("key", ())) == []
    assert troubles(*DIALECT.arrive("key"), "@set me=halt", DIALECT.hello("key")) == []
    assert game.eval(f"[hasflag({stage.dbrefs['room']},halt)]") == "0"
    assert troubles("@set me=!bounce", DIALECT.hello("key")) == ["deaf"]
    client.close()
