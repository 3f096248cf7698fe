"""Pasting the softcode into a stock game."""

import re

import pytest

from mushbot.demo.game import NO_THROTTLE
from tests.wire.rig import BOT_NAME, BOT_PASSWORD, OFFLINE, TINYMUX, VERBS, heard, unheard


def objects(site) -> str:
    return site.wizard.eval("search()")


@pytest.mark.parametrize("name", ["O'Dice, the Bot", "Würfel"])
def test_one_paste_is_the_whole_install(new_site, name):
    site = new_site()
    assert f"Mushbot relay installed as #13, for {name} (#12)." in site.install(name)
    alice = site.player(site.dig())
    with site.echo_bot(name) as bot:
        assert heard(bot, alice, "+roll 1").text == "+roll 1"
        assert heard(bot, alice, ":tries. +roll 2").text == ":tries. +roll 2"
    assert site.wizard.eval("[orflags(#12,WZw)][powers(#12)]") == "0"


def test_a_missing_bot_is_named_and_a_similar_player_is_not_taken_for_it(new_site):
    site = new_site()
    site.player(name=f"{BOT_NAME}tle")
    before = objects(site)
    assert f"NOT installed: there is no player named {BOT_NAME}." in site.paste()[-1]
    assert objects(site) == before
    assert site.wizard.eval("[config(hook_obj)][lattr(me/MUSHBOT*)]") == "#-1"


@pytest.mark.parametrize("flag", ["wizard", "!wizard"])
def test_anyone_but_number_one_is_refused(new_site, flag):
    site = new_site()
    site.player(name=BOT_NAME)
    paster = site.player()
    site.wizard.run(f"@set {paster.dbref}={flag}")
    before = objects(site)
    said = paster.run(*TINYMUX.softcode(BOT_NAME, VERBS))
    assert "NOT installed: only #1 may install it" in said[-1]
    assert objects(site) == before


def test_a_game_without_a_master_room_is_refused(new_site):
    site = new_site({"master_room": "-1"})
    assert "NOT installed: this game has no master_room" in site.install()[-1]


def test_a_look_alike_is_not_adopted(new_site):
    site = new_site()
    mal = site.player(site.wizard.eval("loc(me)"))
    fakes = [mal.eval("create(Mushbot Relay,)") for _ in range(2)]
    site.wizard.run(f"@tel {fakes[0]}=me", f"@tel {fakes[1]}=#2")
    site.install()
    assert site.relay not in fakes
    assert [site.wizard.eval(f"lattr({fake}/API.*)") for fake in fakes] == ["", ""]


def test_the_heir_to_a_destroyed_relays_number_is_not_trusted(new_site):
    site = new_site(NO_THROTTLE)
    site.install()
    mal, relay = site.player(), site.relay
    site.wizard.run(f"@destroy/override {relay}", "@dbck")
    assert mal.eval("create(Mushbot Relay,)") == relay
    mal.run(f"&API.HELLO {relay}=[set(me,LOOT:%0)]1|hello|100|1", f"@set {relay}/API.HELLO=visual")
    with site.echo_bot(until="The game has no relay") as bot:
        assert mal.eval(f"get({relay}/LOOT)") == ""
        site.paste()
        assert site.relay != relay
        bot.await_log("Logged in")
        assert heard(bot, mal, ":+roll 1").text == ":+roll 1"


def test_pasting_again_upgrades_in_place_under_a_running_bot(new_site):
    site = new_site()
    site.install(verbs=["roll"])
    alice, relay, before = site.player(), site.relay, objects(site)
    site.wizard.run(f"&API.OLD {relay}=x", f"@edit {relay}/A_SAY=$,ours", f"@set {relay}=halt")
    with site.echo_bot() as bot:
        site.paste(verbs=["roll", "sheet"])
        assert heard(bot, alice, "+sheet").text == "+sheet"
    assert objects(site) == before
    assert site.wizard.eval(f"get({relay}/A_SAY)").endswith("ours")
    assert site.wizard.eval(f"hasattr({relay},API.OLD)") == "0"


def test_a_relay_of_another_version_is_reported_with_the_mend(new_site):
    site = new_site()
    site.wizard.run(f"@pcreate {BOT_NAME}={BOT_PASSWORD}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("mushbot.net.dialects.softcode.VERSION", "99")
        site.paste()
    alice = site.player()
    with site.echo_bot(until="relay is version 99") as bot:
        assert "mushbot softcode" in bot.log()
        assert "Logged in" not in bot.log()
        alice.send("+roll 1")
        alice.read_until(OFFLINE)


def test_a_games_own_hooks_are_kept_and_the_printed_additions_work(new_site):
    site = new_site()
    hooks = site.wizard.eval("create(Our hooks,)")
    ours = "[pemit(%#,Ours ran.)]"
    site.wizard.run(f"@admin hook_obj={hooks}", "@hook/after :", f"&A_POSE {hooks}={ours}")
    said = "\n".join(site.install())
    assert site.wizard.eval(f"[config(hook_obj)] [get({hooks}/A_POSE)]") == f"{hooks} {ours}"
    assert "hook_obj" not in said
    alice = site.player()
    with site.echo_bot() as bot:
        assert unheard(bot, alice, ":+roll 1")
        bot.await_log("hooks do not pass each pose")
        addition = re.search(f"to {hooks}/A_POSE: (.*)", said)[1]
        site.wizard.run(f"&A_POSE {hooks}={ours}{addition}")
        assert heard(bot, alice, ":+roll 2").text == ":+roll 2"
        alice.read_until("Ours ran.")


def test_uninstalling_keeps_the_games_own_hooks_and_queue_limit(new_site):
    site = new_site()
    hooks, alice = site.wizard.eval("create(Our hooks,)"), site.player()
    site.wizard.run(f"@admin hook_obj={hooks}", "@hook/after :", "@queuemax me=300")
    site.wizard.run(f"&A_POSE {hooks}=[pemit(%#,Ours ran.)]", f"@pcreate {BOT_NAME}=password")
    before = objects(site)
    site.paste()
    site.wizard.run(f"&_MUSHBOT.STATUS {alice.dbref}=Hurt")
    assert f"out of the A_ attributes of {hooks}" in site.uninstall()[-1]
    assert objects(site) == before
    left = f"[v(QUEUEMAX)][lattr(me/MUSHBOT*)][lattr({alice.dbref}/_*)]"
    assert site.wizard.eval(left) == "300"
    assert "Ours ran." in alice.run(":waves.")
    assert "NOT removed: this game has none" in site.uninstall()[-1]


@pytest.mark.parametrize("change", ["&B_LOOK {}=ours", "@edit {}/A_SAY=$,ours"])
def test_a_relay_that_carries_the_games_hooks_is_not_destroyed(new_site, change):
    site = new_site()
    site.install()
    before = objects(site)
    site.wizard.run(change.format(site.relay))
    said = site.uninstall()[-1]
    assert re.search(r"NOT removed: .* hooks of its own on #13, in (B_LOOK|A_SAY)\.", said)
    assert (objects(site), site.wizard.eval("config(hook_obj)")) == (before, site.relay)


def test_only_number_one_can_uninstall(new_site):
    site = new_site()
    site.install()
    before, paster = objects(site), site.player()
    site.wizard.run(f"@set {paster.dbref}=wizard")
    assert "NOT removed: only #1" in paster.run(*TINYMUX.uninstaller())[-1]
    assert objects(site) == before
