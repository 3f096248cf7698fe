"""``mushbot doctor`` against each server."""

from mushbot.doctor.findings import CHECKS
from tests.cli.doctoring import doctor, write_config
from tests.wire.rig import heard


def test_a_sound_install_passes_and_the_running_bot_plays_on(examine, bot, alice):
    logins = bot.log().count("Logged in")
    report = examine()
    assert (report.status, list(report.checks("ok"))) == (0, list(CHECKS)), report.text
    assert heard(bot, alice, "+sheet").text == "+sheet"
    assert bot.log().count("Logged in") == logins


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
