"""What a mortal's code can and cannot do to the relay and the bot."""

from tests.conformance.texts import said
from tests.wire.rig import OFFLINE, eventually, heard, order, unheard


def test_a_mortal_cannot_read_the_key_or_the_pass(stage, game, bot, mal):
    places = [f"{game.relay}/KEY", f"{stage.dbrefs['relay']}/MUSHBOT_PASS"]
    secrets = [game.eval(f"[get({place})]") for place in places]
    assert all(len(secret) == 32 for secret in secrets)
    seen = mal.run(
        *(
            f"think [{read}({place})]"
            for read in ("get", "u", "u2", "get_eval")
            for place in places
        ),
        *(f"{look} {place.partition('/')[0]}" for look in ("ex", "@decompile") for place in places),
        f"think u({game.relay}/API.CALL,,DONE,1) u({game.relay}/CALL.DONE,1)",
        "@set me=trace verbose",
        "+sheet",
        ":+sheet",
    )
    assert not any(secret in line for secret in secrets for line in seen)


def test_a_mortal_cannot_call_the_relay_even_with_the_pass(stage, game, bot, room, alice, mal):
    secret = game.eval(f"[get({stage.dbrefs['relay']}/MUSHBOT_PASS)]")
    call = f"think u({game.relay}/API.CALL,{secret},ROOM,objid(here),forged)"
    mal.run(f"&MUSHBOT_PASS me={secret}", call)
    assert "forged" not in alice.run()


def test_code_that_the_bot_looks_at_cannot_call_the_relay(stage, rig, game, bot, room, alice, mal):
    call = f"map({game.relay}/API.CALL,guess,,,ROOM,objid(here),forged)"
    mal.run(f"@desc me=[{call}][pemit({alice.dbref},looked)]")
    rig.move(stage.dbrefs["relay"], room)
    game.run(f"@force {stage.dbrefs['relay']}=look {mal.dbref}")
    assert "forged" not in alice.read_until("looked")


def test_a_lock_cannot_repeat_the_pose_that_it_is_asked_about(game, bot, room, alice, mal):
    game.run(f"@chown {room}={mal.dbref}", f"@set {room}=auditorium !halt")
    repeat = f"[u({game.relay}/API.HEAR,pose)][map({game.relay}/API.HEAR,pose)]"
    mal.run(f"&PASSES here=[null({repeat})]1", "@lock/speech here=PASSES/1")
    assert heard(bot, alice, ":+sheet once").text == ":+sheet once"
    assert unheard(bot, alice)


def test_the_key_dies_with_the_bots_connection(stage, rig, game, alice):
    with stage.echo_bot():
        started = int(game.eval("[secs()]"))
    # A login is dated in whole seconds, by a clock that lags secs() by some milliseconds.
    eventually(lambda: int(game.eval("[secs()]")) > started + 1)
    with rig.as_the_bot() as person:
        assert alice.run("+roll 1") == [f"{OFFLINE}. Your command was not run."]
        assert not any("+roll" in line for line in person.run())


def test_a_command_beside_the_bot_catches_nothing(stage, rig, game, bot, room, alice, mal):
    mal.run("&CATCH Ear=$*:&CAUGHT me=%0")
    rig.move(stage.dbrefs["relay"], room)
    far = rig.player(rig.dig())
    far.send("+roll 1")
    far.read_until("<1>")
    mal.run("&CATCH Ear")
    assert mal.run("think <[get(Ear/CAUGHT)]>")[-1] == "<>"


def test_a_room_of_many_objects_hears_the_usual_form(game, bot, room, alice, mal):
    request = heard(bot, alice, "+sheet")
    game.run(f"@dolist/inline lnum(300)={{@create Chair;@teleport [lastcreate(me,t)]={room}}}")
    alice.send(order(request.room, lines=said("usual"), without=[request.sender.id]), "+roll done")
    assert mal.read_until("<done>")[-2] == "usual"
    assert "usual" not in alice.read_until("<done>")
