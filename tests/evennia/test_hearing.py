"""Who acts, and which of their lines count."""

import pytest

from mushbot.commands.parsing.poses import commands_in
from tests.wire.rig import heard, unheard

pytestmark = pytest.mark.xdist_group("evennia-traps")


@pytest.mark.parametrize(
    ("line", "command"),
    [
        (":swings.|/+roll 3|/He grins.", "+roll 3"),
        ("pose swings. |r+roll 3|n", "+roll 3"),
        ("emote swings.|_+roll 3 # a||b", "+roll 3 # a|b"),
        (":'s fist flies. +roll 3 # $add(1,2)", "+roll 3 # $add(1,2)"),
        ('"+roll 3', "+roll 3"),
        ("'+roll 3", "+roll 3"),
    ],
)
def test_each_stock_way_to_speak(bot, alice, line, command):
    assert commands_in(heard(bot, alice, line).text, ["roll"]) == [command]


def test_the_games_own_commands_are_kept_and_its_emits_count(rig, bot, alice):
    rig.py(f"o({alice.dbref!r}).cmdset.add('world.props.HouseCommands')")
    for verb in ("@emit", "narrate"):
        assert heard(bot, alice, f"{verb} It rains. +roll 3").text == ":It rains. +roll 3"
    alice.run()
    own = ["roll", "+init", "+sheets"]
    assert alice.run(*own) == [f"The game's own {name}" for name in own]
    assert unheard(bot, alice)
    assert heard(bot, alice, "+roll 3").text == "+roll 3"


def test_a_staff_emit_counts_only_in_their_own_room(rig, bot, alice):
    rig.promote(alice.dbref)
    assert heard(bot, alice, "remit here=+roll 3").text == ":+roll 3"
    assert unheard(bot, alice, f"remit {rig.dig()}=+roll 3", "pemit me=+roll 3")


def test_nicks_work(bot, alice):
    alice.run("nick d $1 = +roll $1", "nick hit $1 = :swings. +roll $1")
    assert heard(bot, alice, "d 3").text == "+roll 3"
    assert heard(bot, alice, "hit 4").text == ":swings. +roll 4"


def test_what_the_room_never_saw_does_not_count(bot, alice, mal):
    hidden_in_a_link, crashing = ":waves. |lc +roll 3 |lthello|le", ":{x} +roll 3"
    assert unheard(bot, alice, hidden_in_a_link, crashing, f"whisper {mal.name}=+roll 3")


def test_a_difficulty_after_a_hyphen_is_not_taken_for_a_choice_of_command(rig, bot, alice):
    assert rig.huh in " ".join(alice.run("+roll-2"))
    assert unheard(bot, alice)
    assert heard(bot, alice, "+roll dex-2").text == "+roll dex-2"


def test_a_line_typed_in_an_editor_is_only_text(rig, bot, alice):
    rig.py(f"evennia.EvEditor(o({alice.dbref!r}))")
    alice.send("+roll 3", ":q!", "+sheet later")
    assert bot.next_request().text == "+sheet later"


def test_quelled_staff_are_not_staff(rig, bot, alice):
    rig.py(f"o({alice.dbref!r}).account.permissions.add('Builder')")
    assert not heard(bot, alice, "+sheet").sender.staff
    rig.promote(alice.dbref)
    alice.run("quell")
    assert not heard(bot, alice, "+sheet").sender.staff
    alice.run("unquell")
    assert heard(bot, alice, "+sheet").sender.staff


def test_the_game_chooses_the_lock_for_staff(rig, bot, alice):
    rig.py(f"o({alice.dbref!r}).permissions.add('Storyteller')")
    assert heard(bot, alice, "+sheet").sender.staff


def test_the_character_acts_and_not_the_account(rig, bot, room, alice):
    first = heard(bot, alice, "+sheet").sender
    made = f"o({alice.dbref!r}).account.create_character(key='Second Self', location=o({room!r}))"
    rig.py(f"setattr(o({alice.dbref!r}).account, 'check_available_slots', lambda: None)")
    second = rig.py(f"{made}[0].dbref")
    assert "Only players" in " ".join(alice.run("ooc", "+roll 3"))
    alice.run("ic Second Self")
    sender = heard(bot, alice, "+sheet").sender
    assert (sender.name, sender.id.partition(":")[0]) == ("Second Self", second)
    assert sender.id != first.id


def test_neither_force_nor_a_puppeted_object_can_roll(rig, bot, room, alice, mal):
    rig.py(f"o({mal.dbref!r}).account.permissions.add('Developer')")
    forced = [f"force {alice.name}={line}" for line in ("+roll 3", ":flails. +roll 3")]
    mal.run(*forced, "create/drop Crate")
    alice.read_until("flails")
    assert "Only players" in " ".join(mal.run("ic Crate", "+roll 3"))
    assert unheard(bot, alice)


def test_the_unseen_are_not_listed(rig, bot, alice, mal):
    rig.py(f"o({mal.dbref!r}).locks.add('view:false()')")
    assert [one.name for one in heard(bot, alice, "+sheet").present] == [alice.name]


def test_a_flood_costs_only_the_flooder(stage, bot, alice, mal):
    mal.send(*["+sheet flood"] * 200)
    mal.read_until("too fast")
    alice.send("+roll calm")
    alice.read_until("<calm>")
    assert "skipped" not in bot.log()
    stage.stop_shared_bot()  # the rest of the flood would reach the next test
