"""Which of RhostMUSH's ways to speak count, and for whom."""

import pytest

from tests.wire.rig import eventually, heard, unheard


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (";'s turn. +roll 3", ":'s turn. +roll 3"),
        ("pose/nospace 's turn. +roll 3", ":'s turn. +roll 3"),
        ("po +roll 3", ":+roll 3"),
        ("\\\\Boom. +roll 3", ":Boom. +roll 3"),
        ("@emit/room Boom. +roll 3", ":Boom. +roll 3"),
        ('"+roll 3', '"+roll 3'),
        ("]:[waves] +roll 3", ":[waves] +roll 3"),
        ("}:waves  +roll 3", ":waves  +roll 3"),
    ],
)
def test_each_short_form_is_heard_once(bot, alice, line, text):
    assert heard(bot, alice, line).text == text
    assert unheard(bot, alice)


def test_a_single_backslash_shows_nothing_and_does_not_count(bot, alice):
    assert alice.run("\\Boom. +roll 3") == []
    assert unheard(bot, alice)


def test_the_games_longer_command_still_works(game, bot, alice):
    game.run("@create Undo", "&CMD Undo=$+rollback*:@pemit %#=Rolled back.")
    undo = game.eval("[lastcreate(me,t)]")
    game.run(f"@teleport {undo}=#[config(master_room)]")
    alice.send("+rollback 3")
    alice.read_until("Rolled back.")
    assert unheard(bot, alice)
    game.run(f"@destroy/purge {undo}")


@pytest.mark.parametrize(
    "gag", [["@set {}=slave"], [f"@icmd/disable {{}}={way}" for way in (":", "say", "@emit")]]
)
def test_a_gag_stops_commands_in_speech(game, bot, alice, gag):
    game.run(*(command.format(alice.dbref) for command in gag))
    alice.send(":tries. +roll 3", "say +roll 3", "@emit +roll 3")
    assert heard(bot, alice, "+roll later").text == "+roll later"
    assert not any("+roll" in line for line in alice.read_until("<later>"))


def test_a_speech_lock_counts_only_where_the_server_heeds_it(game, bot, room, alice):
    game.run(f"@lock/speech {room}=#1")
    assert heard(bot, alice, ":+roll 1").text == ":+roll 1"
    game.run(f"@set {room}=auditorium")
    assert unheard(bot, alice, ":+roll 2", "@emit +roll 2")
    game.run(f"@set {alice.dbref}=councilor")
    assert heard(bot, alice, ":+roll 3").text == ":+roll 3"


def test_objects_and_robots_cannot_act(game, bot, room, mal):
    game.run(f"give {mal.dbref}=5000")
    mal.run("@robot Robby=a-r0bots-Password")
    robot = game.connect("Robby", "a-r0bots-Password")
    robot.run(":+roll 2")
    robot.send("+roll 3")
    robot.read_until("Only players can use the dice bot.")
    mal.send("@force Ear={+roll 4;:beeps. +roll 5}")
    mal.read_until("Ear beeps.")
    assert unheard(bot, mal)


@pytest.mark.parametrize("skips_locks", ["yes", "no"])
def test_a_wizards_command_is_heard_once(game, bot, alice, skips_locks):
    game.run(f"@set {alice.dbref}=royalty", f"@admin wiz_uselock={skips_locks}")
    try:
        request = heard(bot, alice, "+sheet [add(1,2)]")
        assert (request.text, request.sender.staff) == ("+sheet [add(1,2)]", True)
        assert unheard(bot, alice)
    finally:
        game.run("@admin wiz_uselock=no")


def test_a_dark_player_can_act_but_is_not_listed_for_others(game, bot, alice, mal):
    game.run(f"@set {alice.dbref}=royalty", f"@set {alice.dbref}=dark unfindable")
    assert [one.name for one in heard(bot, mal, "+sheet").present] == [mal.name]
    alice.run()
    alice.send("+roll 1")
    alice.read_until("<1>")


def test_a_recycled_dbref_gets_a_new_id(rig, game, bot, room, alice):
    before = heard(bot, alice, "+sheet").sender.id
    # An object is stamped in whole seconds, by a clock that lags secs() by some milliseconds.
    eventually(lambda: int(game.eval("[secs()]")) > int(before.partition(":")[2]) + 1)
    game.run(f"@nuke/purge {alice.dbref}", "@dbck")
    heirs = (rig.player(room) for _ in range(10))
    heir = next(one for one in heirs if one.dbref == alice.dbref)
    assert heard(bot, heir, "+sheet").sender.id != before
