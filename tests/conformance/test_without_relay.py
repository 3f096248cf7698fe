"""Uninstalling, and room mode on the game that this leaves."""

import pytest

from mushbot.engine.state.people import STAFF
from tests.audit.games import audit
from tests.conformance.texts import random_texts, said
from tests.wire.rig import OFFLINE, heard, order


def test_uninstalling_leaves_the_game_as_it_was(stage, rig):
    stage.prepare("relay")
    assert rig.snapshot() != stage.untouched
    stage.prepare("room")
    assert rig.snapshot() == stage.untouched
    alice = rig.player(rig.dig())
    alice.send(rig.pose.format("tries. +roll 1"), "+roll 1")
    seen = "\n".join(alice.read_until(rig.huh))
    assert f"{alice.name} tries." in seen
    assert OFFLINE not in seen


def test_the_doctor_passes_only_room_mode(stage, examine):
    stage.stop_shared_bot()
    stage.prepare("room")
    report = examine()
    assert report.status == 1
    assert list(report.checks("FAILED")) == ["relay"]
    assert "mushbot softcode" in report.checks("FAILED")["relay"]
    report = examine("room")
    assert report.status == 0, report.text


@pytest.fixture(scope="module")
def room(stage):
    return stage.room_for_room_mode()


@pytest.fixture
def bot(stage, room):
    return stage.shared_bot("room")


def test_a_pose_rolls_for_its_poser(rig, bot, alice, mal):
    for player in (alice, mal):
        request = heard(bot, player, rig.pose.format(f"nods to {alice.name}. +roll 3"))
        assert request.sender.name == player.name
        assert request.text.startswith(":")
        assert request.text.endswith(f"nods to {alice.name}. +roll 3")
        assert {alice.name, mal.name} <= {one.name for one in request.present}


def test_nobody_is_staff(rig, bot, sam):
    request = heard(bot, sam, rig.pose.format("+sheet"))
    assert not any(one.staff for one in (request.sender, *request.present))


def test_other_rooms_and_the_bots_own_output_are_not_heard(rig, bot, alice):
    rig.player(rig.dig()).run(rig.pose.format("+roll far"))
    room = heard(bot, alice, rig.pose.format("+sheet")).room
    lines = said(f"{alice.name} tries. +roll 1", "+roll 2", "over")
    heard(bot, alice, rig.pose.format(order(room, lines=lines)))
    alice.read_until("over")
    assert heard(bot, alice, rig.pose.format("+sheet later")).text.endswith("+sheet later")


def test_private_output_stays_private(rig, bot, alice, mal, sam):
    request = heard(bot, alice, rig.pose.format("+sheet"))
    for to, text in ((request.sender.id, "my secret"), (STAFF.id, "their secret")):
        heard(bot, alice, rig.pose.format(order(request.room, to=[to], lines=said(text))))
    alice.send(rig.pose.format("+roll done"))
    seen = [" ".join(player.read_until("<done>")) for player in (alice, mal, sam)]
    assert "my secret" in seen[0]
    assert [text.count("secret") for text in seen] == [1, 0, 0]


def test_random_text_is_shown_literally(rig, bot, alice):
    request = heard(bot, alice, rig.pose.format("+sheet"))
    texts = [f"<{text}>" for text in random_texts(rig, seed=22, count=60)]
    for start in range(0, len(texts), 10):
        lines, to = texts[start : start + 10], [request.sender.id] if start % 20 else None
        alice.send(rig.pose.format(order(request.room, to, said(*lines, "over"))))
        shown = alice.read_until("over")[-len(lines) - 1 : -1]
        assert all(line in row for line, row in zip(lines, shown, strict=True)), shown


def test_the_bot_listens_on_after_the_doctors_visit(stage, rig, bot, alice, examine):
    logins = bot.log().count("Logged in")
    assert examine("room").status == 0
    bot.await_log("Logged in", times=logins + (stage.server == "evennia"))
    assert heard(bot, alice, rig.pose.format("+sheet")).sender.name == alice.name


def test_the_real_bot_rolls_and_marks_its_entries_unverified(stage, rig, alice, mal, tmp_path):
    with stage.real_bot(tmp_path, "room"):
        alice.send(rig.pose.format("limbers up. +sheet/set dexterity=4"))
        alice.send(rig.pose.format("throws a dart. +roll dex"))
        mal.read_until(f"{alice.name} rolls Dexterity 4")
    assert audit(tmp_path / "mushbot.db", "list").output.count(", unverified]") == 2
