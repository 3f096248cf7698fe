"""``mushbot doctor`` against each server."""

import pytest

from mushbot.doctor.findings import CHECKS
from tests.cli.doctoring import doctor, write_config
from tests.wire.rig import heard


@pytest.fixture
def examine(stage, rig, tmp_path):
    def examine(mode="relay", server=stage.server, **options):
        write_config(tmp_path, rig.port, stage.names[mode], server, f'mode = "{mode}"')
        return doctor(tmp_path, **options)

    return examine


def test_a_sound_install_passes_and_the_running_bot_plays_on(rig, examine, bot, alice):
    logins = bot.log().count("Logged in")
    report = examine()
    assert (report.status, list(report.checks("ok"))) == (0, list(CHECKS)), report.text
    bot.await_log("Logged in", times=logins + (not rig.allows_second_login))
    assert heard(bot, alice, "+sheet").text == "+sheet"


def test_a_wrong_password_is_named(examine):
    report = examine(password="not-the-password")
    assert (report.status, list(report.checks("FAILED"))) == (1, ["login"]), report.text
    assert list(report.checks("skipped")) == ["relay", "pose hooks", "verbs", "charset"]
    assert "not-the-password" not in report.text


def test_the_wrong_family_is_given_the_right_one(stage, examine):
    report = examine(server="pennmush" if stage.server == "tinymux" else "tinymux")
    assert report.status == 1
    assert f'Set server = "{stage.server}"' in report.checks("FAILED")["server"]


def test_with_no_relay_only_room_mode_passes(stage, examine):
    stage.stop_shared_bot()
    stage.prepare("room")
    report = examine()
    assert report.status == 1
    assert "mushbot softcode" in report.checks("FAILED")["relay"]
    report = examine("room")
    assert report.status == 0, report.text
