"""What players type reaches the dispatcher as typed, with who and where they are."""

import pytest

from mushbot.net.bot import CUT_NOTICE
from tests.wire.rig import heard, unheard


@pytest.mark.parametrize(
    "line", ["+sheet", "+SHEET/Set a=1", "+sheet=Bob", "+sheet  [add(1,2)] %n {a;b}|~\\ "]
)
def test_a_typed_command(rig, bot, alice, line):
    assert heard(bot, alice, line).text == rig.as_typed(line)


def test_each_way_of_speaking_in_several_rooms(rig, bot, alice):
    far, text = rig.player(rig.dig()), f"swings [add(1,2)].{rig.newline}+roll 3"
    ways = [(way, mark) for way, mark in ((rig.pose, ":"), (rig.say, '"'), (rig.emit, ":")) if way]
    rooms = set()
    for player in (alice, far):
        for way, mark in ways:
            request = heard(bot, player, way.format(text))
            assert request.text == mark + text
            assert request.sender.id.startswith(f"{player.dbref}:")
            rooms.add(request.room)
        rooms.add(heard(bot, player, "+sheet").room)
    assert len(rooms) == 2
    assert unheard(bot, alice)


@pytest.mark.parametrize(
    "line", ["+rolls", "+initiatives", "+roll-call", "roll 3", "+sheet2", "+ro"]
)
def test_other_commands_are_left_to_the_game(rig, bot, alice, line):
    alice.send(line)
    alice.read_until(rig.huh)
    assert unheard(bot, alice)


def test_ordinary_and_private_speech_never_leaves_the_game(rig, bot, alice, mal):
    page = rig.page.format(name=mal.name, text="+roll 3")
    assert unheard(bot, alice, rig.pose.format("waves."), rig.say.format("roll it"), page)
    mal.read_until("+roll 3")


def test_speech_that_the_game_refuses_does_not_count(rig, bot, room, alice):
    rig.gag(alice.dbref, room)
    ways = (rig.pose, rig.say)
    assert unheard(bot, alice, *(way.format("mumbles. +roll 3") for way in ways))


def test_present_is_the_connected_players_in_the_room(stage, rig, bot, room, alice, mal):
    rig.player(rig.dig())
    rig.move(rig.create("Asleep", "never-l0gs-in"), room)
    rig.move(stage.dbrefs["relay"], room)
    assert {one.name for one in heard(bot, alice, "+sheet").present} == {alice.name, mal.name}


def test_the_longest_pose(rig, bot, alice):
    piece = f"{rig.alphabet}|~ x"
    text = piece * (rig.longest_line // len(piece.encode()) - 2)
    spare = rig.longest_line - len(rig.pose.format(text).encode())
    text += " +roll 3".rjust(spare, "y")
    assert heard(bot, alice, rig.pose.format(text)).text == f":{text}"


@pytest.mark.parametrize("wide", [False, True])
def test_a_longer_line_is_never_run_in_part(rig, bot, alice, mal, wide):
    filler = max(rig.alphabet) if wide else "1"
    line = "+sheet " + filler * (rig.longest_line + 1000)
    if rig.cuts_long_lines:
        alice.send(line)
        alice.read_until(CUT_NOTICE)
    assert unheard(bot, alice, *([] if rig.cuts_long_lines else [line]))
    assert CUT_NOTICE not in mal.run()
