"""What a plain player can and cannot forge when the bot has only names to go on."""

import pytest

from tests.cli.doctoring import doctor
from tests.conformance.texts import said
from tests.wire.rig import heard, order

pytestmark = pytest.mark.xdist_group("evennia-traps")


@pytest.fixture(scope="module")
def room(stage):
    return stage.room_for_room_mode()


@pytest.fixture
def bot(stage, room):
    return stage.shared_bot("room")


def senders(bot, player, *lines):
    """Whom the bot takes these lines to be from."""
    player.send(*lines, ":+sheet later")
    found = []
    while (request := bot.next_request()).text != ":+sheet later":
        found.append(request.sender.name)
    return found


def test_poses_says_and_whispers(bot, alice):
    assert heard(bot, alice, ":'s é語 flies.|/+roll 3").text == ":'s é語 flies.\n+roll 3"
    assert heard(bot, alice, "say +roll 3").text == '"+roll 3'
    assert heard(bot, alice, "whisper RoomBot=+sheet").text == "+sheet"


@pytest.mark.parametrize("line_break", ["|/", "%r", r'$eval("a" + "\\n")', "$just(a b c,2)"])
def test_a_second_line_never_rolls_for_another(bot, alice, mal, line_break):
    assert senders(bot, mal, f":waves.{line_break}{alice.name} swings. +roll 3") == [mal.name]


def test_nor_does_a_real_line_feed_as_the_web_client_can_send(rig, bot, alice, mal):
    pose = f":waves.\n{alice.name} swings. +roll 3"
    rig.py(f"o({mal.dbref!r}).execute_cmd({pose!r})")
    assert senders(bot, mal) == [mal.name]


def test_pages_and_channels_are_not_heard(bot, alice, mal):
    text = f"|/{alice.name} swings. +roll 3"
    assert senders(bot, mal, f"page RoomBot={text}", f"pub {text}") == []


def test_whoever_can_name_a_character_can_pass_for_another(rig, bot, room, alice, mal):
    victim = heard(bot, alice, ":+sheet").sender
    mal.run("ooc")
    mal.send(f"chardelete {mal.name}", "yes", f"charcreate {alice.name} Junior")
    mal.read_until("Created new character")
    mal.run(f"ic {alice.name} Junior")
    rig.move(rig.py(f"evennia.search_object('{alice.name} Junior')[0].dbref"), room)
    assert heard(bot, mal, ":swings. +roll 3").sender == victim
    mal.send(":" + order("room", to=[victim.id], lines=said("her secret")), ":+roll done")
    alice.read_until("her secret")
    assert "her secret" not in " ".join(mal.read_until("<done>"))


def test_a_name_that_is_given_up_takes_its_sheet_along(rig, bot, alice, mal):
    before = heard(bot, alice, ":+sheet").sender
    rig.rename(alice.dbref, "Formerly")
    rig.rename(mal.dbref, alice.name)
    assert heard(bot, mal, ":+sheet").sender == before


def test_private_answers_go_to_the_account_of_that_name(rig, bot, alice):
    namesake = rig.player(rig.dig(), "Zed")
    rig.rename(alice.dbref, "Zed")
    sender = heard(bot, alice, ":+sheet").sender
    alice.send(":" + order("room", to=[sender.id], lines=said("her secret")))
    assert "pages" in namesake.read_until("her secret")[-1]


def test_staff_can_act_as_anyone(rig, bot, alice, mal):
    rig.promote(mal.dbref)
    forgeries = (f"force {alice.name}=:+roll 3", f"remit here={alice.name} +roll 3")
    assert senders(bot, mal, *forgeries) == [alice.name] * 2


def test_a_screen_reader_is_shown_a_comments_codes(bot, alice):
    alice.run("option SCREENREADER=on")
    alice.send(":" + order("room", lines=said("one|/two")))
    assert alice.read_until("two")[-1] == "two"


def test_a_page_never_goes_to_a_longer_name(rig, bot, room):
    alicia = rig.player(room, "Alicia")
    alicia.send(":" + order("room", to=["name:ali"], lines=said("a secret")), ":+roll done")
    assert "a secret" not in " ".join(alicia.read_until("<done>"))


@pytest.mark.parametrize("is_private", [False, True])
def test_output_is_not_evaluated_even_by_a_game_with_more_markup(bot, alice, is_private):
    sender = heard(bot, alice, ":+sheet").sender
    text = ": $add(1,2) {you} a%rb |/ |lcquit|ltclick|le."
    alice.send(":" + order("room", to=[sender.id] if is_private else None, lines=said(text)))
    assert alice.read_until("click")[-1].endswith(text.replace("|lc", "| lc"))


def test_a_burst_of_output_is_paced(bot, alice):
    sender = heard(bot, alice, ":+sheet").sender
    many = order("room", to=[sender.id] * 120, lines=said("tick"), among="room")
    alice.send(f":{many}", ":+roll done")
    assert sum("tick" in line for line in alice.read_until("<done>")) == 120


def test_those_present_come_and_go(stage, rig, room):
    early, leaver = rig.player(room), rig.player(room)
    with stage.echo_bot("room") as bot:
        late = rig.player(room)
        rig.move(leaver.dbref, rig.dig())
        assert {one.name for one in heard(bot, late, ":+sheet").present} == {early.name, late.name}


def test_the_doctor_passes_a_stock_game_and_the_bot_comes_back(stage, room, tmp_path):
    with stage.real_bot(tmp_path, "room") as bot:
        report = doctor(tmp_path)
        assert (report.status, report.checks("ok")["charset"]) == (0, "Unicode")
        bot.await_log("Logged in", times=2)
