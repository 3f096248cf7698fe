"""``mushbot doctor`` against each server."""

import re

import pytest

from mushbot.commands.catalog import verbs
from mushbot.doctor.findings import CHECKS
from tests.cli.doctoring import doctor, prompt_doctor, write_config
from tests.cli.shell import mushbot
from tests.conformance.probe import Probe
from tests.conformance.stage import play
from tests.wire.rig import BOT_NAME, OFFLINE

ROLLED = re.compile(r"a typed roll came back as( (10|[1-9])){3,}")


def test_a_sound_install_passes_and_the_running_bot_plays_on(stage, alice, tmp_path):
    with stage.real_bot(tmp_path) as bot:
        logged = mushbot("audit", "list", cwd=tmp_path).stdout
        report = doctor(tmp_path)
        assert (report.status, list(report.checks("ok"))) == (0, list(CHECKS)), report.text
        assert ROLLED.search(report.checks("ok")["relay"])
        assert mushbot("audit", "list", cwd=tmp_path).stdout == logged
        assert "rolls 2 dice" in play(alice, "+roll 2")
        assert bot.log().count("Logged in") == 1


def test_a_bot_that_hears_but_throws_no_dice_fails(stage, examine):
    if stage.server != "tinymux":
        pytest.skip("It waits for the doctor's patience to run out, and no server plays a part")
    stage.shared_bot()
    assert "showed no dice" in examine().checks("FAILED")["relay"]


def test_with_no_bot_running_it_rolls_all_the_same_and_leaves_the_relay_offline(
    stage, examine, alice
):
    with stage.probe() as probe:
        owed = probe.typed(alice).sender.id
    report = examine()
    assert report.status == 0, report.text
    assert ROLLED.search(report.checks("ok")["relay"])
    assert "does not have the secret" in report.checks("note")["relay"]
    alice.send("+roll 1")
    alice.read_until(OFFLINE)
    with Probe(stage.rig) as probe:
        assert owed in probe.arrive().unsettled


def test_it_is_not_taken_for_a_bot_that_has_only_just_stopped(stage, rig, tmp_path):
    write_config(tmp_path, rig.port, server=stage.server)
    with prompt_doctor(tmp_path) as examine:
        with stage.probe():
            pass
        report = examine()
    assert report.status == 0, report.text
    assert ROLLED.search(report.checks("ok")["relay"])


def test_it_says_to_wait_when_a_person_passes_for_the_stopped_bot(stage, rig, examine):
    if stage.server != "tinymux":
        pytest.skip("It waits for the doctor's patience to run out, and no server plays a part")
    with stage.probe() as probe, rig.as_the_bot():
        probe.hello()
        probe.client.close()
        assert "try again in 65 seconds" in examine().checks("FAILED")["relay"]


def test_a_paste_that_lost_a_line_fails(stage, rig, examine):
    if stage.server == "evennia":
        pytest.skip("tests/evennia edits the relay's file")
    stage.stop_shared_bot()
    stage.prepare("relay")
    rig.run(f"&FN.IS_OPEN {rig.relay}=0")
    report = examine()
    rig.install(BOT_NAME, verbs())
    assert "relay's FN.IS_OPEN is missing or changed" in report.checks("FAILED")["relay"]


def test_told_to_type_the_verbs_it_names_those_that_the_game_has(stage, rig, examine):
    stage.prepare("room")
    assert "answers none" in examine(flags=["--type-verbs"]).checks("ok")["verbs"]
    with rig.own_command("+heal"):
        report = examine(flags=["--type-verbs"])
    assert "already answers +heal. " in report.checks("FAILED")["verbs"], report.text


def test_a_wrong_password_is_named(examine):
    report = examine(password="not-the-password")
    assert (report.status, list(report.checks("FAILED"))) == (1, ["login"]), report.text
    assert list(report.checks("skipped")) == ["relay", "pose hooks", "verbs", "charset"]
    assert "not-the-password" not in report.text


def test_the_wrong_family_is_given_the_right_one(stage, examine):
    report = examine(server="pennmush" if stage.server == "tinymux" else "tinymux")
    assert report.status == 1
    assert f'Set server = "{stage.server}"' in report.checks("FAILED")["server"]


def test_room_mode_is_not_passed_beside_a_relay(stage, rig, tmp_path):
    stage.stop_shared_bot()
    stage.prepare("relay")
    write_config(tmp_path, rig.port, server=stage.server, more='mode = "room"')
    report = doctor(tmp_path)
    assert (report.status, list(report.checks("FAILED"))) == (1, ["relay"]), report.text
    assert 'Set mode = "relay"' in report.text
