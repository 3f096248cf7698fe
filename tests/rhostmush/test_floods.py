"""The server halts an object whose queue is full, and stalls for a client that does not read."""

import pytest

from mushbot.net.bot import CUT_NOTICE
from tests.rhostmush.game import RELAY
from tests.wire.rig import heard


@pytest.mark.parametrize("line", ["+sheet", ":+sheet"])
def test_a_flood_beyond_the_queues_limit_halts_nothing(stage, rig, game, bot, alice, line):
    far = rig.player(rig.dig())
    limit = int(game.eval("[config(wizard_queue_limit)]"))
    alice.send(f"@dolist/inline lnum({limit + 500})={line}")
    alice.run()
    far.send("+roll far")
    far.read_until("<far>")
    assert game.eval(f"[hasflag({game.relay},halt)]") == "0"
    stage.stop_shared_bot()  # the rest of the flood would reach the next test


def test_output_does_not_wait_for_the_queue(game, bot, alice):
    game.run("@disable dequeueing")
    try:
        alice.send("@wait 0=think queued", "+roll at once")
        assert alice.read_line() == "<at once>"
    finally:
        game.run("@enable dequeueing")
    alice.read_until("queued")


def test_the_bot_reads_on_while_its_worker_is_blocked(stage, game, alice, tmp_path):
    """Each line brings the bot 16 KB. They come to more than the system's socket buffers."""
    gate, long_command = tmp_path / "gate", "+sheet " + "x" * 16000
    with stage.echo_bot() as bot:
        heard(bot, alice, f"+init {gate}")
        for _ in range(60):
            alice.send(*[long_command] * 9, long_command + "x" * 1000)
            alice.read_until(CUT_NOTICE)  # from the bot, so it has read this far
        log = (game.directory / "netrhost.gamelog").read_text(errors="replace")
        assert "Output buffer overflow" not in log
        assert "Failed socket write" not in log
        gate.touch()
        alice.read_until(f"<{gate}>")
        assert bot.next_request().text == long_command


def test_a_hello_frees_a_halted_bot_and_a_hook_that_was_switched_off(stage, rig, game, bot):
    stage.stop_shared_bot()
    me, hook = stage.dbrefs["relay"], f"{game.relay}/A_POSE"
    with rig.as_the_bot() as client:
        client.run(*RELAY.arrive("key"))
        game.run(f"@set {me}=halt", f"@set {hook}=no_command")
        assert game.eval(f"[hasflag({me},halt)] [hasflag({hook},noprog)]") == "1 1"
        client.run(RELAY.hello("key"))
    assert game.eval(f"[hasflag({me},halt)] [hasflag({hook},noprog)]") == "0 0"
