"""The relay's calls, its troubles, linked sheets and reloads."""

from collections import deque

import pytest

from mushbot.app.messages import Message
from mushbot.app.standings import Standing
from mushbot.commands.catalog import verbs
from mushbot.net.dialect import mend
from mushbot.net.events import Done, Trouble, Unusable
from mushbot.net.frames import VERSION
from mushbot.render.text import Span
from tests.conformance.probe import Probe
from tests.conformance.servers.evennia import EVENNIA, SETTINGS
from tests.wire.rig import BOT_NAME, BOT_PASSWORD, OFFLINE, PATIENCE, heard, unheard

pytestmark = pytest.mark.xdist_group("evennia-traps")


def showing(room, text, serial):
    return EVENNIA.batch(deque(EVENNIA.encode(Message(room, None, ((Span(text),),)))), serial)


def test_a_player_cannot_call_the_relay(bot, alice, mal):
    room = heard(bot, alice, "+sheet").room
    assert "No option named" in " ".join(mal.run(EVENNIA.hello("key", verbs())))
    mal.run(showing(room, "forged", 1))
    assert "forged" not in alice.run()
    assert unheard(bot, alice)


def test_whoever_takes_the_bots_name_later_is_not_the_bot(stage, rig, bot):
    def name_the_bot(name):
        account = f"o({stage.dbrefs['relay']!r}).account"
        rig.py(f"[(setattr(a, 'username', {name!r}), a.save()) for a in [{account}]]")

    name_the_bot("Retired")
    rig.rename(stage.dbrefs["relay"], "Retired")
    taker = rig.create(BOT_NAME, BOT_PASSWORD)
    probe = Probe(rig)
    try:
        assert isinstance(probe.hello(), Unusable)
    finally:
        rig.py(f"[(c.account.delete(), c.delete()) for c in [o({taker!r})]]")
        probe.client.close()
        name_the_bot(BOT_NAME)
        rig.rename(stage.dbrefs["relay"], BOT_NAME)


def test_a_checkup_names_each_collision_and_a_short_line_limit(rig, bot, room):
    rig.py(f"o({room!r}).cmdset.add('world.props.HouseCommands', persistent=True)")
    rig.py("evennia.create_channel('Combat', aliases=['+combat'])")
    rig.py(f"setattr({SETTINGS}, 'MAX_CHAR_LIMIT', 2000)")
    try:
        with Probe(rig) as doctor:
            troubles = doctor.checkup().troubles
    finally:
        rig.py(f"setattr({SETTINGS}, 'MAX_CHAR_LIMIT', 6000)")
        rig.py(f"o({room!r}).delete(), evennia.search_channel('Combat')[0].delete()")
    assert troubles == (
        Trouble("short", "2000"),
        Trouble("collision", "+init (world.props.HouseCommands)"),
        Trouble("collision", "+combat (the channel Combat)"),
    )
    assert all(trouble.detail in mend(EVENNIA, trouble) for trouble in troubles)


def test_a_bot_of_another_version_is_not_served(probe, alice):
    probe.ask(EVENNIA.hello(probe.key).replace(f" {VERSION}=", " 999="))
    assert OFFLINE in alice.run("+roll 3")[0]


def test_after_a_dropped_batch_the_bot_is_made_to_start_again(probe, alice):
    room = probe.typed(alice).room
    assert probe.ask(showing(room, "first", 1)) == Done(1)
    probe.client.send(showing(room, "dropped", 2) + " " * 6000, showing(room, "third", 3))
    probe.client.read_until("Some output was lost", PATIENCE)
    assert alice.run() == ["first"]


def test_sheets_are_read_from_dictionaries_and_categories(rig, probe, alice):
    who, attributes = probe.typed(alice).sender.id, f"o({alice.dbref!r}).attributes"
    rig.py(f"{attributes}.add('stats', {{'strength': 3, 'animal ken': '$add(1,1)\\n|r'}})")
    rig.py(f"{attributes}.add('brawl', 2, category='skills'), {attributes}.add('secret', 9)")
    rig.allow("stats.*", "skills.*")

    def read(who):
        (answer,) = probe.batch(EVENNIA.read_attributes(who, "t0ken"))
        return answer.reading

    assert read(who).attributes == {
        "STATS.STRENGTH": "3",
        "STATS.ANIMAL_KEN": "$add(1,1) |r",
        "SKILLS.BRAWL": "2",
    }
    assert "no such player" in read(f"{alice.dbref}:1").fault
    rig.py(f"{attributes}.add('stats', dict.fromkeys(range(501), 1))")
    assert "over 500" in read(who).fault


def test_the_uninstaller_removes_standings(rig, probe, alice):
    standing = Standing(probe.typed(alice).sender.id, "boxes:7", "rage:5:5", "Hurt")
    probe.batch(EVENNIA.write_standing(standing))
    written = ("HEALTH", "POOLS", "STATUS")
    assert [rig.standing(alice.dbref, which) for which in written] == [
        "boxes:7",
        "rage:5:5",
        "Hurt",
    ]
    rig.game.admin.run(*EVENNIA.uninstaller())
    assert [rig.standing(alice.dbref, which) for which in written] == [""] * 3


def test_an_upgrade_loses_no_answer_and_doubles_none(stage, rig, alice, tmp_path):
    with stage.echo_bot() as bot:
        before = heard(bot, alice, f"+init {tmp_path / 'go'}")
        rig.install(BOT_NAME, verbs())
        (tmp_path / "go").touch()
        alice.read_until("go>")
        assert heard(bot, alice, ":waves. +sheet").sender == before.sender
        alice.send("+roll after")
        assert not any("go>" in line for line in alice.read_until("<after>"))
    assert f"Mushbot relay installed for {BOT_NAME}" in rig.game.log()
