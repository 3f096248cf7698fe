"""With a secret in the relay, the bot's password is worth no more than any player's."""

import re
from collections import deque

import pytest

from mushbot.app.messages import Message
from mushbot.commands.catalog import verbs
from mushbot.net.dialect import BundlingDialect, PartingDialect
from mushbot.net.events import Done, Unusable
from mushbot.render.text import Span
from tests.conformance.probe import Probe
from tests.conformance.test_output import *  # noqa: F403
from tests.conformance.test_play import *  # noqa: F403
from tests.wire.rig import heard, order

SNOOPING = [f"@set me={flag}" for flag in ("trace", "debug", "verbose")]


@pytest.fixture(scope="module", autouse=True)
def signing(stage):
    with stage.signing():
        yield


@pytest.fixture
def softcode(stage):
    if stage.server == "evennia":
        pytest.skip("Evennia shows a second login nothing of the first's")


def saying(probe, room, *texts):
    messages = (Message(room, None, ((Span(text),),)) for text in texts)
    return deque(call for message in messages for call in probe.dialect.encode(message))


def test_a_second_login_can_neither_take_the_relay_nor_show_a_result(rig, bot, alice):
    room = heard(bot, alice, "+sheet").room
    with Probe(rig) as second:
        for secret in ("", "0" * 32):
            second.seal.secret = secret
            answer = second.arrive()
            assert isinstance(answer, Unusable)
            assert "secret" in answer.why
            batch = second.dialect.batch(saying(second, room, "false"), 1)
            second.client.run(batch, second.dialect.signed(batch, second.seal))
        alice.run()
        alice.send("+roll true")
        assert alice.read_until("<true>") == ["<true>"]
    assert "The relay signs its lines" in bot.log()


def test_a_second_login_can_neither_replay_nor_edit_a_line(softcode, rig, probe, alice):
    with rig.as_the_bot() as second:
        probe.typed(alice)
        heard = second.read_until(re.compile(r"\|(end|whole)\|"))
        frames = [line for line in heard if line.startswith(probe.key)]
        stamps = [frame.split("|", 5) for frame in frames]
        unsigned = ["|".join([*parts[:2], parts[5]]) for parts in stamps]
        later = ["|".join([*parts[:3], f"{parts[3]}00", *parts[4:]]) for parts in stamps]
        edited = [frame.replace("+sheet", "+hurt 9") for frame in (*frames, *unsigned, *later)]
        second.run(*(f"think {frame}" for frame in (*frames, *edited)))
    assert probe.texts(alice, "+sheet real") == ["+sheet real"]


def test_a_call_that_was_overheard_cannot_be_edited_or_used_again(softcode, rig, probe, alice):
    command = probe.command(saying(probe, probe.typed(alice).room, "real"))
    with rig.as_the_bot() as second:
        opening = command.replace("real", "false").replace("DONE,1", "DONE,2")
        second.run(opening, command, command)
        assert probe.next_event() == Done(1)
    probe.batch(*saying(probe, probe.typed(alice).room, "over"))
    assert alice.read_until("over")[-2:] == ["real", "over"]


def test_no_flag_shows_a_second_login_the_secret(softcode, rig, probe, alice):
    with rig.as_the_bot() as second:
        second.run(*SNOOPING)
        probe.hello()
        probe.batch(*saying(probe, probe.typed(alice).room, "shown"))
        reads = ("get({}/SECRET)", "get({}/PROVED)", "u({}/FN.SIGN,x)", "u({}/FN.SUM,SECRET)")
        seen = second.run(*(f"think {read.format(rig.relay)}" for read in reads))
        seen += second.run(f"examine {rig.relay}", *(line.replace("=", "=!") for line in SNOOPING))
    assert probe.key in "".join(seen)
    assert rig.secret not in "".join(seen)


def test_a_call_that_did_not_run_is_named(softcode, probe, alice):
    command = probe.command(saying(probe, probe.typed(alice).room, "one", "two", "three"))
    assert probe.ask(command.replace("two", "2")) == Done(1, missed=(1,))
    assert alice.run() == ["one", "three"]


@pytest.fixture
def bundling(probe):
    if not isinstance(probe.dialect, BundlingDialect):
        pytest.skip("Only TinyMUX needs bundles")


def test_a_bundle_shows_each_text_as_it_is_and_in_order(bundling, probe, alice):
    room = probe.typed(alice).room
    texts = [
        "[7] 3 [add(1,2)]",
        "a|b %t %0 ##,;",
        "\\[ \\",
        " ( {",
        "`~&",
        "_",
        "é",
        "$ ^ #@",
        "last",
    ]
    calls = saying(probe, room, *texts)
    calls += probe.dialect.encode(Message(room, None, ((Span("wrapped"),), (Span("     [6]"),))))
    command = probe.command(calls, bundled=True)
    assert command.count(",ROOMS,") == 2
    assert probe.ask(command) == Done(1)
    assert alice.run() == [*texts, "wrapped", "     [6]"]


def test_sixty_rolls_fit_one_command_and_a_spoilt_bundle_is_named(bundling, probe, alice):
    room = probe.typed(alice).room
    roll = ["<roll #1234> Player01 rolls 10 dice vs 6:"]
    roll += ["    [7] 3 5 [10] 2 [7] [6] [9] 2 4 = 5 successes"]
    calls = probe.dialect.encode(Message(room, None, tuple((Span(line),) for line in roll))) * 60
    assert probe.ask(probe.command(deque(calls), bundled=True)) == Done(1)
    assert alice.run() == roll * 60
    command = probe.command(saying(probe, room, "one", "two", "~", "four", "five"), bundled=True)
    assert probe.ask(command.replace("five", "5")) == Done(2, missed=(3, 4))
    assert alice.run() == ["one", "two", "~"]


def test_letters_that_the_server_drops_do_not_lose_a_result(bot, alice):
    lines = [[("<a\u200d\u0489\U0001fae8z>", "plain")]]
    alice.send(order(heard(bot, alice, "+sheet").room, lines=lines))
    assert alice.read_until("z>")[-1].startswith("<a")


def test_the_sums_are_those_of_the_paste(rig, bot):
    with Probe(rig) as doctor:
        sums, expected = doctor.checkup().sums, doctor.dialect.checksums(rig.secret)
    assert [name for name, checksum in expected.items() if checksum not in sums] == []


def test_a_relay_that_stops_signing_is_not_believed(stage, rig, bot):
    stage.stop_shared_bot()
    secret, rig.secret = rig.secret, ""
    rig.install("DiceBot", verbs())
    rig.secret = secret
    with stage.echo_bot(until="has signed its lines before") as bot:
        assert "Logged in" not in bot.log()
        rig.install("DiceBot", verbs())
        bot.await_log("The relay signs its lines")


def test_a_done_that_goes_apart_says_whether_its_output_came_first(probe, alice):
    if not isinstance(probe.dialect, PartingDialect):
        pytest.skip("Only TinyMUX sends a Done apart")
    room = probe.typed(alice).room
    probe.client.send(*probe.dialect.parted(probe.command(saying(probe, room, "shown"))))
    assert probe.next_event() == Done(1)
    _, done = probe.dialect.parted(probe.command(saying(probe, room, "lost")))
    probe.client.send(done)
    assert probe.next_event() == Done(2, missed=(0,))
    probe.batch(*saying(probe, room, "over"))
    assert alice.read_until("over")[-2:] == ["shown", "over"]
