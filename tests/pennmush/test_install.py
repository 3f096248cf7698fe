"""Pasting, pasting again, living with the game's own hooks, and saying what is amiss."""

import pytest

from mushbot.commands.catalog import verbs
from mushbot.net.dialects.pennmush.relay import DIALECT
from mushbot.net.dialects.pennmush.text import MAX_INPUT_BYTES
from mushbot.net.events import Trouble, Unusable
from mushbot.net.frames import VERSION
from tests.wire.rig import BOT_NAME, OFFLINE, PATIENCE, eventually

PASTE = DIALECT.softcode(BOT_NAME, verbs())
POSE = ":swings. +roll 3"


@pytest.fixture
def hooks(stage, rig):
    """The game's own hook object."""
    stage.prepare("relay")
    thing = rig.eval("[create(Hooks)]")
    rig.run(
        f"@set {thing}=wizard !no_command",
        f"&OWN {thing}=1[pemit(%#,own hook)]",
        f"&INSTEAD {thing}=$pose *:@pemit %#=own pose",
    )
    yield thing
    rig.run(*(f"@hook/{slot} pose" for slot in ("before", "after", "ignore", "override")))
    rig.run(*PASTE)


def test_the_paste_fits_the_servers_line_and_its_quota():
    assert len(PASTE) < 90
    assert max(len(line.encode()) for line in PASTE) <= MAX_INPUT_BYTES


def test_a_paste_that_cannot_work_says_why_and_changes_nothing(stage, rig, mal):
    stage.prepare("room")
    assert "only a wizard may install" in mal.run(*PASTE)[-1]
    assert "no player named Dice." in rig.run(*DIALECT.softcode("Dice", verbs()))[-1]
    assert "this game has none" in rig.run(*DIALECT.uninstaller())[-1]
    rig.run("@config/set function_side_effects=no")
    said = rig.run(*PASTE)
    rig.run("@config/set function_side_effects=yes")
    assert "function_side_effects" in said[-1]
    assert rig.snapshot() == stage.untouched


def test_any_wizard_can_install_upgrade_and_uninstall(stage, rig, alice, mal):
    stage.prepare("room")
    rig.run(f"@set {alice.dbref}=wizard")
    mal.run("@create Mushbot Relay", "&MUSHBOT_IS_RELAY Mushbot Relay=1")
    assert "poses work now" in alice.run(*PASTE)[-1]
    installed, relay = rig.snapshot(), rig.eval("[lcon(#2)]")
    rig.run(f"&READABLE {relay}=WITS", f"&FN.OLD {relay}=1", *PASTE)
    assert rig.eval(f"[get({relay}/READABLE)][get({relay}/FN.OLD)]") == "WITS"
    assert "only a wizard may remove" in mal.run(*DIALECT.uninstaller())[-1]
    assert rig.snapshot() == installed
    rig.set_attribute(mal.dbref, "_MUSHBOT.HEALTH", "boxes:7")
    assert "relay removed" in alice.run(*DIALECT.uninstaller())[-1]
    assert rig.snapshot() == stage.untouched


def test_a_running_bot_outlasts_a_paste(rig, probe, alice):
    rig.run(*PASTE)
    assert probe.texts(alice, "+roll 1", POSE) == ["+roll 1", POSE]


@pytest.mark.parametrize(
    "own",
    [["after pose={},OWN"], ["before pose={},OWN"], ["override/inplace pose={},INSTEAD"]],
    ids=["after", "before", "override"],
)
def test_the_games_own_hook_runs_beside_the_relay_and_outlasts_it(stage, rig, hooks, alice, own):
    stage.prepare("room")
    rig.run(*(f"@hook/{hook.format(hooks)}" for hook in own))
    before = rig.snapshot()
    stage.prepare("relay")
    seen = alice.run(POSE)
    assert sum(line.startswith("own") for line in seen) == 1
    assert sum(OFFLINE in line for line in seen) == 1
    stage.prepare("room")
    assert rig.snapshot() == before
    stage.prepare("relay")


def test_a_hook_that_the_game_takes_later_is_replaced_at_the_next_hello(rig, hooks, probe, alice):
    rig.run(f"@hook/after pose={hooks},OWN")
    assert probe.checkup().troubles == (Trouble("hooks", "POSE"),)
    assert probe.hears(alice, POSE) == []
    probe.hello()
    assert eventually(lambda: probe.texts(alice, POSE)) == [POSE]
    assert "own hook" in alice.run(POSE)


def test_with_no_hook_free_the_paste_says_what_to_add(rig, hooks, probe, alice):
    rig.run(f"@hook/after pose={hooks},OWN", f"@hook/before pose={hooks},OWN")
    probe.hello()
    assert probe.next_event().troubles == (Trouble("hooks", "POSE"),)
    call = rig.run(*PASTE)[-1].rpartition(" ")[2]
    rig.run(f"&AFTER {hooks}=[pemit(%#,own hook)]{call}", f"@hook/after pose={hooks},AFTER")
    assert probe.checkup().troubles == ()
    assert probe.texts(alice, POSE) == [POSE]


def test_a_halt_is_reported_and_a_paste_mends_it(rig, probe, alice):
    rig.run(f"@set {rig.relay}=halt")
    assert probe.hello() == Unusable("The relay is halted")
    assert probe.checkup().troubles == (Trouble("halted"),)
    assert alice.run(POSE) == [f"{alice.name} swings. +roll 3"]
    rig.run(*PASTE)
    assert probe.checkup().troubles == ()


@pytest.mark.parametrize("mishap", ["@tel {}=#0", "@set {}=no_command"])
def test_a_misplaced_relay_is_reported_and_a_paste_mends_it(rig, probe, mishap):
    rig.run(mishap.format(rig.relay))
    assert probe.hello().troubles == (Trouble("misplaced", rig.relay),)
    rig.run(*PASTE)
    assert probe.checkup().troubles == ()


def test_a_bot_of_another_version_is_not_sent_commands(probe, alice):
    hello = probe.dialect.hello(probe.key)
    probe.client.run(hello.replace(f"{probe.key},{VERSION},", f"{probe.key},1,"))
    assert OFFLINE in alice.run("+roll 1")[0]


def test_a_reboot_that_keeps_connections_needs_no_hello(rig, probe, alice):
    rig.wizard.send("@shutdown/reboot")
    alice.read_until("Reboot finished")
    rig.wizard.read_until("Reboot finished", PATIENCE)
    assert eventually(lambda: probe.texts(alice, f"{POSE} # é")) == [f"{POSE} # é"]
    assert probe.texts(alice, "+roll 1") == ["+roll 1"]
