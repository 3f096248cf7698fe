"""Pasting, upgrading, uninstalling and the troubles, each on a new game."""

import pytest

from mushbot.app.messages import Message
from mushbot.demo.game import NO_THROTTLE
from mushbot.net.dialect import mend
from mushbot.net.events import Hello, Trouble, Typed, Unusable
from mushbot.render.text import Span
from tests.conformance.probe import Probe
from tests.conformance.servers.rhostmush import RhostRig
from tests.rhostmush.game import RELAY, boot
from tests.wire.rig import BOT_NAME, BOT_PASSWORD, VERBS


@pytest.fixture
def rig():
    with RhostRig.boot() as rig:
        rig.create(BOT_NAME, BOT_PASSWORD)
        yield rig


def checkup(rig):
    with Probe(rig) as doctor:
        return doctor.checkup()


def is_heard(rig, line):
    (probe := Probe(rig)).arrive()
    rig.player("#0").run(line, "+sheet later")
    return probe.next_event().text == line


def make_own_hooks(game):
    game.run("@create Hooks", "@set Hooks=inherit sidefx", "&A_POSE Hooks=[pemit(%#,Own hook.)]")
    hooks = game.eval("[lastcreate(me,t)]")
    game.run(f"@admin hook_obj={hooks[1:]}", "@hook/after P", "@hook/before look")
    return hooks


def test_a_stock_game_gets_a_master_room_and_a_healthy_relay(rig, game):
    assert isinstance(checkup(rig), Unusable)
    assert "The game had no master room" in game.paste(VERBS)
    assert checkup(rig) == Hello(1_000_000, 1_000_000)
    assert game.eval(f"[bittype(*{BOT_NAME})]") == "0"
    game.reboot()
    assert checkup(rig) == Hello(1_000_000, 1_000_000)


def test_the_paste_fits_the_stock_quota_and_reads_it():
    with boot({"player_name_spaces": "1"}) as game:
        game.run(f"@pcreate Dice O'Bot={BOT_PASSWORD}")
        assert "for Dice O'Bot" in game.paste(VERBS, "Dice O'Bot")
        assert Probe(RhostRig(game), name='"Dice O\'Bot"').arrive() == Hello(100, 1)
    assert len(RELAY.softcode(BOT_NAME, VERBS)) < 100


def test_the_games_own_master_room_is_used_and_kept(rig, game):
    master = rig.dig()
    game.run(f"@admin master_room={master[1:]}")
    before = rig.snapshot()
    said = game.paste(VERBS)
    assert "no master room" not in said
    assert "I don't see" not in said
    assert game.eval(f"[loc({game.relay})]") == master
    assert "what should I do" not in "".join(game.run(*RELAY.uninstaller()))
    assert rig.snapshot() == before
    assert game.eval(f"[hasflag({master},going)] [hasflag({master},byeroom)]") == "0 0"


def test_a_master_room_that_came_into_use_is_kept(rig, game):
    game.paste(VERBS)
    master = game.eval("[config(master_room)]")
    game.run("@create Globals", f"@teleport Globals=#{master}")
    assert f"master_room {master}" in game.run(*RELAY.uninstaller())
    assert game.eval("[config(master_room)]") == master


def test_pasting_again_keeps_the_relay_its_additions_and_the_running_bot(rig, game):
    game.paste(VERBS)
    relay, probe = game.relay, Probe(rig)
    probe.arrive()
    game.run(f"&READABLE {relay}=WITS", f"&A_POSE {relay}=[u(API.HEAR,pose)][pemit(%#,Added.)]")
    before = rig.snapshot()
    game.paste(VERBS)
    assert (game.relay, rig.snapshot()) == (relay, before)
    assert game.eval(f"[get({relay}/READABLE)]") == "WITS"
    assert "Added." in rig.player("#0").run(":+roll 1")
    assert isinstance(probe.next_event(), Typed)


def test_a_destroyed_relay_is_replaced(rig, game):
    game.paste(VERBS)
    game.run(f"@destroy/override {game.relay}")
    assert isinstance(checkup(rig), Unusable)
    game.paste(VERBS)
    assert checkup(rig).troubles == ()
    assert is_heard(rig, ":+roll 1")


def test_only_god_installs_or_uninstalls(rig, game):
    wizard = rig.player("#0")
    game.run(f"@set {wizard.dbref}=royalty")
    before = rig.snapshot()
    assert "NOT installed: only #1" in "".join(wizard.run(*RELAY.softcode(BOT_NAME, VERBS)))
    assert rig.snapshot() == before
    game.paste(VERBS)
    assert "NOT removed: only #1" in "".join(wizard.run(*RELAY.uninstaller()))
    assert is_heard(rig, "+roll 1")
    assert game.eval(f"<[lattr({wizard.dbref}/MUSHBOT*)]>") == "<>"


@pytest.mark.parametrize("name", ["Nobody", "Dice", "[create(Oops)]%xr, {"])
def test_a_missing_character_installs_nothing(rig, game, name):
    before = rig.snapshot()
    assert f"NOT installed: there is no player named {name}." in game.paste(VERBS, name)
    assert "NOT removed: none is installed" in "".join(game.run(*RELAY.uninstaller()))
    assert rig.snapshot() == before


def test_the_games_hook_object_is_left_alone_and_the_advice_works(rig, game):
    hooks = make_own_hooks(game)
    before = rig.snapshot()
    advice = game.paste(VERBS).partition("append:")[2].splitlines()
    assert rig.snapshot()[1] == before[1]
    assert [trouble.word for trouble in checkup(rig).troubles] == ["hooks"]
    assert is_heard(rig, "+roll 1")
    for line in (line.strip() for line in advice):
        if line.startswith("to "):
            place, call = line.removeprefix("to ").split(": ")
            own = game.eval(f"[get({place})]")
            game.run(f"&{place.partition('/')[2]} {hooks}={own}{call}")
        elif line.startswith("@hook"):
            game.run(line)
    assert checkup(rig).troubles == ()
    assert all(is_heard(rig, line) for line in (":+roll 1", "say +roll 1", "@emit +roll 1"))
    report = "\n".join(game.run(*RELAY.uninstaller()))
    assert f"Take the calls of API.HEAR out of these on {hooks}: A_POSE" in report
    assert "Own hook." in rig.player("#0").run(":+roll 1")


def test_uninstalling_keeps_hooks_that_were_on_and_wipes_standings(rig, game):
    game.run("@hook/after say", "@hook/before pose")
    before, alice = rig.snapshot(), rig.player("#0")
    game.paste(VERBS)
    game.paste(VERBS)
    rig.set_attribute(alice.dbref, "_MUSHBOT.HEALTH", "boxes:7")
    rig.uninstall()
    assert rig.snapshot() == before
    assert rig.standing(alice.dbref, "HEALTH") == ""


@pytest.mark.parametrize(
    ("damage", "trouble"),
    [
        ("@set {}=halt", Trouble("halted")),
        ("@set {}=no_command", Trouble("halted")),
        ("@teleport {}=#0", Trouble("misplaced")),
        ("@admin hook_obj=-1", Trouble("hooks", "the game has no hook object")),
        ("@hook/clear/after P", Trouble("hooks", "@hook/after is off for P")),
    ],
)
def test_a_trouble_is_reported_and_a_paste_mends_it(rig, game, damage, trouble):
    game.paste(VERBS)
    game.run(damage.format(game.relay))
    assert checkup(rig).troubles == Probe(rig).arrive().troubles == (trouble,)
    assert "paste" in mend(RELAY, trouble)
    game.paste(VERBS)
    assert checkup(rig).troubles == ()


def test_a_checkup_names_each_command_that_answers_a_verb(rig, game):
    game.paste(VERBS)
    patterns = {"A": "+roll *", "B": "+in*", "C": r"^\+sheet(/\w+)? .+", "D": "+rollback*"}
    game.run("@create Old Dice", *(f"&{k} Old Dice=${v}:think" for k, v in patterns.items()))
    old = game.eval("[lastcreate(me,t)]")
    game.run(f"@set {old}/C=regexp", f"@teleport {old}=#[config(master_room)]")
    assert {(one.word, one.detail) for one in checkup(rig).troubles} == {
        ("collision", f"{old}/{attribute} on Old Dice answers +{verb}")
        for attribute, verb in zip("ABC", ("roll", "init", "sheet"), strict=True)
    }


def test_a_game_with_no_timestamps_or_with_colour_aware_functions_works():
    with boot(NO_THROTTLE | {"enable_tstamps": "0", "ansi_default": "1"}) as game:
        rig = RhostRig(game)
        rig.create(BOT_NAME, BOT_PASSWORD)
        game.paste(VERBS)
        (probe := Probe(rig)).arrive()
        typed = probe.typed(alice := rig.player("#0"), "+roll é%xr%cn")
        assert (typed.sender.id, typed.text) == (f"{alice.dbref}:0", "+roll é%xr%cn")
        probe.show(Message(typed.room, (typed.sender,), ((Span("é%xr"),),)))
        assert alice.run() == ["é%xr"]
