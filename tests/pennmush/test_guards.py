"""What a mortal cannot do with the relay."""

from collections import deque

import pytest

from mushbot.app.messages import Message
from mushbot.app.standings import Standing
from mushbot.net.events import Attributes
from mushbot.net.frames import VERSION
from mushbot.render.text import Span
from tests.wire.rig import BOT_NAME, OFFLINE, eventually


def test_objects_cannot_act(probe, alice):
    alice.run("@create Pup", "drop Pup", "@set Pup=puppet")
    assert probe.hears(alice, "@force/inline Pup=+roll 3", "@force/inline Pup=:+roll 3") == []


def test_the_key_cannot_be_read(rig, probe, mal):
    relay = rig.relay
    seen = mal.run(
        f"think get({relay}/KEY) [u({relay}/KEY)] [u({relay}/API.DONE,1)] [grep({relay},*,a)]",
        f"examine {relay}",
        f"@decompile {relay}",
        f"}}think u({relay}/API.DONE,1)",
        "@set me=debug verbose",
        "}+roll 1",
        "}:+roll 1",
        f"think message(me,,{relay}/API.DONE,1)",
    )
    assert probe.key not in "".join(seen)
    assert rig.eval(f"[get({relay}/KEY)]") == probe.key


def test_only_the_bot_can_call_the_relay(rig, probe, room, alice, mal):
    relay, victim, here = (
        rig.relay,
        rig.eval(f"[objid({alice.dbref})]"),
        rig.eval(f"[objid({room})]"),
    )
    rig.promote(alice.dbref)
    calls = [
        f"HELLO,mine,{VERSION},dice",
        f"ROOM,{here},forged",
        f"TELL,{victim},forged",
        f"SOME,,forged,0,{here}",
        "STAFF,,forged,0",
        f"WRITE,{victim},forged,forged,forged",
        f"READ,{victim},token",
        "CHECKUP,mine,roll",
    ]
    code = "".join(f"[u({relay}/API.{call})]" for call in calls)
    # When the bot looks at Mal, it is the enactor of Mal's code.
    mal.run(f"think {code}", f"@describe me={code}", f"@pemit {relay}=mushbot.read {victim} token")
    rig.move(f"*{BOT_NAME}", room)
    seen = probe.client.run(f"look {mal.name}") + probe.client.run() + alice.run()
    assert not [line for line in seen if "forged" in line or "token" in line or "mine" in line]
    assert rig.standing(alice.dbref, "HEALTH") == ""
    assert probe.texts(alice, "+roll 1") == ["+roll 1"]


def test_a_trap_cannot_roll_for_whoever_springs_it(rig, probe, alice, mal):
    relay = rig.relay
    code = f"[scan(+hurt 9)][u({relay}/HOOK.SPEECH)][u({relay}/COMMAND_LOCK`FAILURE)]"
    mal.run(
        "@set me=!no_command",
        "&CATCH me=$+roll*:think",
        "@lock/command me=#false",
        f"&COMMAND_LOCK`FAILURE me={code}",
        f"@describe me={code}[elock({relay}/command,%#)]",
        f"@lock/use me=@{relay}/Command",
    )
    assert probe.texts(alice, "+roll 1", f"look {mal.name}", f"use {mal.name}") == ["+roll 1"]


def test_a_players_lookalike_does_not_get_the_key(rig, probe, mal):
    fake = mal.client.eval("create(Mushbot Fake)")
    mal.run(f"&API.HELLO {fake}=[pemit(owner(me),%0)]", f"@set {fake}/API.HELLO=visual")
    real = rig.eval(f"[get(*{BOT_NAME}/MUSHBOT_RELAY)]")
    rig.run(f"&MUSHBOT_RELAY *{BOT_NAME}={fake}")
    answer = probe.hello()
    rig.run(f"&MUSHBOT_RELAY *{BOT_NAME}={real}")
    assert "no relay" in answer.why
    assert probe.key not in "".join(mal.run())


def test_a_key_dies_with_its_connection_though_another_stays(rig, probe, alice):
    eventually(lambda: rig.eval(f"[gt(conn(*{BOT_NAME}),0)]") == "1")
    with rig.as_the_bot():
        probe.client.close()
        eventually(lambda: OFFLINE in "".join(alice.run("+roll 1")))


@pytest.mark.parametrize(
    ("text", "shown"),
    [("\uff3badd(1,2)\uff3d \uff05n", "[add(1,2)] %n"), ("“Āb” — 語…", '"Ab" - ?...')],
)
def test_wider_characters_are_narrowed_and_stay_text(probe, alice, text, shown):
    (request,) = probe.hears(alice, "+sheet")
    probe.show(Message(request.room, None, ((Span(text),),)))
    assert alice.run() == [shown]


def test_players_can_neither_read_nor_write_their_standing(rig, probe, alice):
    alice.run("&_MUSHBOT.STATUS me=Fine")
    assert rig.standing(alice.dbref, "STATUS") == ""
    standing = Standing(rig.eval(f"[objid({alice.dbref})]"), "boxes:7", "", "Hurt")
    probe.batch(probe.dialect.write_standing(standing))
    seen = alice.run("&_MUSHBOT.STATUS me=Fine", "@wipe me", "think get(me/_MUSHBOT.STATUS)")
    assert "Hurt" not in "".join(seen)
    assert rig.standing(alice.dbref, "STATUS") == "Hurt"


def test_a_reading_is_whole_or_refused(rig, probe, alice):
    def reading(who):
        call = probe.dialect.read_attributes(who, "a1b2")
        probe.client.send(probe.dialect.batch(deque([call]), 1))
        while not isinstance(event := probe.next_event(), Attributes):
            pass
        return event.reading

    who = rig.eval(f"[objid({alice.dbref})]")
    rig.allow("STAT`**", "NOTE*")
    alice.run("&STAT`MIND`WITS me=3", "&SECRET me=4", "@set me=NOTE:a%rb|c")
    assert reading(who).attributes == {"STAT`MIND": "", "STAT`MIND`WITS": "3", "NOTE": "a%rb|c"}
    alice.run(*(f"&NOTE{number} me={'x' * 3000}" for number in range(3)))
    assert "7,000 bytes" in reading(who).fault
    assert "no such player" in reading(f"{alice.dbref}:1").fault


def test_the_heir_to_a_destroyed_players_number_has_another_id(rig, probe, room, alice):
    (before,) = probe.hears(alice, "+sheet")
    rig.disconnect(alice.dbref)
    eventually(lambda: not rig.is_connected(alice.dbref))
    rig.run(f"@nuke {alice.dbref}", f"@nuke {alice.dbref}")
    eventually(lambda: rig.eval("[secs()]") != before.sender.id.partition(":")[2])
    heir = rig.player(room, alice.name)
    (after,) = probe.hears(heir, "+sheet")
    assert heir.dbref == alice.dbref
    assert after.sender.id != before.sender.id


def test_a_checkup_cannot_search_the_master_room_for_other_text(rig, probe):
    vault = rig.eval("[create(Vault)]")
    rig.run(f"&CODE {vault}=$+open:think hunter2", f"@set {vault}=!no_command", f"@tel {vault}=#2")
    seen = probe.client.run("&VERBS me=.*hunter2", rig.call("API.CHECKUP", ["guess", "[v(VERBS)]"]))
    probe.client.send(rig.call("API.CHECKUP", ["after", "roll"]))
    seen += probe.client.read_until("after|")
    rig.run(f"@nuke {vault}", f"@nuke {vault}")
    assert not [line for line in seen if "CODE" in line]


def test_markup_is_not_stored(rig, probe, alice):
    who, marked = probe.typed(alice).sender.id, "[ansi(r,roll)]"
    probe.client.run(rig.call("API.WRITE", [who, marked, "b", "c"]))
    probe.client.run(rig.call("API.HELLO", [marked, VERSION, "roll"]))
    assert rig.standing(alice.dbref, "HEALTH") == ""
    assert rig.eval(f"[get({rig.relay}/KEY)]") == probe.key
