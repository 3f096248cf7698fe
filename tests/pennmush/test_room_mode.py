"""Room mode: what the bot hears, and exactly what can be forged."""

from collections import deque

import pytest

from mushbot.app.messages import Message
from mushbot.net.events import Hello, Trouble, Unusable
from mushbot.render.text import Span, Style
from tests.conformance.probe import Probe
from tests.conformance.stage import ROOM_BOT_NAME
from tests.wire.rig import OFFLINE, eventually

BOT = f"*{ROOM_BOT_NAME}"


@pytest.fixture
def probe(stage, rig, room):
    rig.move(BOT, room)
    with stage.probe("room") as probe:
        yield probe


def who_and_what(requests):
    return [(request.sender.name, request.text) for request in requests]


def test_poses_speech_emits_and_typed_commands(probe, alice):
    lines = [":nods.%r+roll 1", ";'s go. +roll 2", "say +roll 3", "@emit <<+roll 4>>", "+roll [5]"]
    heard = [":nods.%r+roll 1", ":'s go. +roll 2", '"+roll 3', ":<<+roll 4>>", "+roll [5]"]
    assert probe.texts(alice, *lines, ":waves.") == heard


def test_pages_whispers_and_channels_do_not_count(rig, probe, alice):
    rig.run("@channel/add Public=player", f"@channel/on Public={BOT}")
    private = [
        f"{how} {ROOM_BOT_NAME}={mark}+roll 1" for how in ("page", "whisper") for mark in ("", ":")
    ]
    assert probe.hears(alice, *private, "@channel/on Public", "+pub +roll 1", "+pub :+roll 1") == []


def test_an_imitation_of_another_player_counts_as_ones_own(probe, alice, mal):
    forged = f"\\[{alice.name}({alice.dbref})\\] {alice.name} nods. +roll 1"
    requests = probe.hears(mal, f"@emit {forged}", f"@pemit {BOT}=x%r{forged}")
    assert [request.sender.name for request in requests] == [mal.name] * 2


def test_an_object_with_a_players_name_cannot_act(probe, alice, mal):
    thing = mal.client.eval(f"create({alice.name})")
    mal.run(f"drop {thing}")
    assert probe.hears(mal, f"@force/inline {thing}={{:nods. +roll 1;+roll 2}}") == []


def test_a_message_that_the_victim_sets_off_is_taken_for_their_pose(probe, alice, mal):
    mal.run("@create Bait", "drop Bait", "@describe Bait=Shiny.", "@odescribe Bait=+hurt 9")
    assert who_and_what(probe.hears(alice, "look Bait")) == [(alice.name, ":+hurt 9")]
    assert f"{alice.name} +hurt 9" in mal.run()


def test_the_key_cannot_be_read(probe, mal):
    seen = mal.run(f"examine {BOT}", f"think get({BOT}/KEY) [u({BOT}/API.DONE,1)]", "}:+roll 1")
    assert probe.key not in "".join(seen)


def test_a_flood_costs_no_money_and_halts_nothing(rig, probe, alice):
    money = rig.eval(f"[money({BOT})]")
    assert len(probe.hears(alice, "@dolist/inline lnum(300)={+roll 1;:+roll 1}")) == 600
    assert rig.eval(f"[money({BOT})] [hasflag({BOT},halt)]") == f"{money} 0"


def test_a_halt_lasts_only_until_the_next_hello(rig, probe, alice):
    rig.run(f"@set {BOT}=halt")
    assert probe.hello() == Unusable("The bot's character was halted")
    assert probe.texts(alice, ":+roll 1") == [":+roll 1"]


def test_a_checkup_leaves_the_bot_listening(rig, probe, alice):
    with Probe(rig, "room", ROOM_BOT_NAME) as doctor:
        assert doctor.checkup() == Hello(100, 1)
    assert probe.texts(alice, ":+roll 1") == [":+roll 1"]


def test_the_sleeping_character_says_that_the_bot_is_offline(rig, probe, alice):
    probe.client.close()
    eventually(lambda: not rig.is_connected(BOT))
    assert [OFFLINE in "".join(alice.run(line)) for line in (":+roll 1", "+roll 1")] == [True] * 2


def test_the_manuals_commands_switch_it_off(rig, probe, alice):
    probe.client.run("@set me=!audible no_command")
    assert probe.hears(alice, ":+roll 1", "+roll 1") == []


def test_a_result_that_a_speech_lock_refuses_is_not_lost_in_silence(rig, probe, room, alice):
    (request,) = probe.hears(alice, ":+roll 1")
    lines = ((Span("<dice>", Style.TAG), Span("  é")), (Span("two"),))
    batch = probe.dialect.batch(deque(probe.dialect.encode(Message(request.room, None, lines))), 1)
    rig.run(f"@lock/speech {room}={alice.dbref}")
    probe.client.run(batch)
    assert alice.run() == [
        "The dice bot may not speak in this room, so a result went only to its log."
    ]
    assert probe.hello().troubles == (Trouble("muted"),)
    rig.run(f"@unlock/speech {room}")
    probe.client.run(batch)
    assert alice.run() == ["<dice>  é", "two"]
    assert probe.hello().troubles == ()


def test_a_channel_that_takes_a_typed_verb_is_reported(rig, probe):
    rig.run("@channel/add Combat=player")
    troubles = probe.checkup().troubles
    rig.run("@channel/delete Combat")
    assert troubles == (Trouble("collision", "+combat: the channel Combat"),)
