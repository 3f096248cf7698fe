"""Room mode on a game with no relay. Mal is a mortal who tries what a mortal can."""

import pytest

from mushbot.demo.game import NO_THROTTLE, boot
from mushbot.net.dialects import dialect_for
from mushbot.net.events import Trouble
from tests.wire.rig import BOT_NAME, BOT_PASSWORD, Site, checkup, eventually, heard, order

ROOM_MODE = dialect_for("tinymux", "room")


@pytest.fixture(scope="module")
def shared(tinymux_root):
    with boot(NO_THROTTLE | {"pcreate_per_hour": "1000"}, root=tinymux_root) as game:
        site = Site(game)
        site.wizard.run(f"@pcreate {BOT_NAME}={BOT_PASSWORD}")
        with site.echo_bot(mode="room") as bot:
            yield site, bot


@pytest.fixture
def room():
    return "#0"


def rollers(bot, *players):
    """Whom the bot has heard, up to one more pose from each of these players."""
    found = []
    for player in players:
        player.send(":+sheet later")
        while (request := bot.next_request()).text != ":+sheet later":
            found.append(request.sender.id.partition(":")[0])
    return found


def name(site, player):
    return site.wizard.eval(f"name({player.dbref})")


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        (";'s [add(1,2)]%r+roll 3", ":'s [add(1,2)]%r+roll 3"),
        ("pose " + "é" * 3900 + " +roll 3", ":" + "é" * 3900 + " +roll 3"),
        ("sa +roll 3", '"+roll 3'),
    ],
    ids=["semipose", "long", "say"],
)
def test_speech_arrives_as_typed(bot, alice, typed, text):
    assert heard(bot, alice, typed).text == text


def test_an_imitated_tag_rolls_only_for_the_imitator(site, bot, alice, mal):
    tag = f"%r%[{name(site, alice)}%({alice.dbref}%)%,saypose%] {name(site, alice)} +roll 1"
    mal.run(f":waves.{tag}", f"@emit {tag}", f"@pemit *{BOT_NAME}={tag}", f"@pemit Dice Tray={tag}")
    alice.read_until(f"[{name(site, alice)}({alice.dbref}),saypose]")
    assert rollers(bot, alice, mal) == [mal.dbref]


def test_an_odesc_cannot_roll_for_whoever_looks(site, bot, alice, mal):
    witness = site.player()
    mal.run("@create Sign +roll 1", "@odesc Sign=+roll 1", "@desc Sign=Read.", "drop Sign")
    alice.run("look Sign +roll 1")
    witness.read_until(f"{name(site, alice)} +roll 1")
    assert rollers(bot, alice, mal) == []


def test_borrowed_code_that_emits_as_a_player_does_not_roll_for_them(bot, alice, mal):
    alice.run("@desc me=[emit(borrowed)]")
    mal.run(f"@adesc me=:+roll 1 [u({alice.dbref}/desc)]", "@desc me=Mal")
    alice.send(f"look {mal.dbref}")
    alice.read_until("borrowed")
    assert rollers(bot, alice, mal) == [mal.dbref]


def test_an_echo_through_audible_things_does_not_roll_twice(site, bot, alice, mal):
    box = mal.eval("create(Box,)")
    mal.run(f"@set {box}=audible", f"drop {box}")
    site.wizard.run("@set #0=audible", f"@forwardlist #0={box}", "@prefix #0=Echo:")
    alice.send(":+roll once")
    alice.read_until("Echo:")
    assert rollers(bot, alice, mal) == [alice.dbref]
    site.wizard.run("@set #0=!audible")
    alice.send(":+sheet twice", ":+sheet twice")
    assert rollers(bot, alice, mal) == [alice.dbref] * 2


def test_objects_emits_and_gagged_players_do_not_count(site, bot, alice, mal):
    mal.run("@create Pup", "drop Pup", "@force Pup=:barks. +roll 3", "@emit +roll 3")
    alice.read_until("barks")
    site.wizard.run(f"@set {mal.dbref}=gagged")
    mal.run(":mumbles. +roll 3")
    site.wizard.run(f"@set {mal.dbref}=!gagged")
    assert rollers(bot, alice, mal) == []


def test_a_wizard_can_force_a_player(site, bot, alice):
    request = heard(bot, site.wizard, f"@force {alice.dbref}=:+sheet")
    assert request.sender.id == f"{alice.dbref}:0"


def test_a_mortal_cannot_take_the_tray_or_overhear_a_secret(site, bot, alice, mal):
    key, bug = site.wizard.eval(f"get(*{BOT_NAME}/MUSHBOT.KEY)"), mal.eval("create(Bug,)")
    mal.run(f"&SPY {bug}=[pemit(owner(me),Overheard: %m)]", f"@lock/use {bug}=SPY/1")
    seen = mal.run(
        *(f"{command} Dice Tray" for command in ("get", "enter", "examine")),
        f"think [get(*{BOT_NAME}/MUSHBOT.KEY)][u(*{BOT_NAME}/MUSHBOT.FRAME,x)]",
        f"@set {bug}=monitor",
        f"drop {bug}",
    )
    secret = order(to=[f"{alice.dbref}:0"], lines=[[("a secret", "plain")]])
    alice.send(":+roll first", f":{secret}", ":+roll last")
    seen += mal.read_until("<last>") + mal.run(f"@set {bug}=!monitor")
    assert "a secret" in alice.read_until("<last>")
    assert any("Overheard: think" in line for line in seen)
    assert not [line for line in seen if "a secret" in line or key in line]
    assert rollers(bot, alice, mal) == [alice.dbref] * 3


def test_a_flood_costs_the_bot_no_money(site, bot, alice, mal):
    before = site.wizard.eval(f"money(*{BOT_NAME})")
    mal.run(*[":chatters."] * 500, *[":+sheet"] * 30)
    assert rollers(bot, alice, mal) == [mal.dbref] * 30
    assert site.wizard.eval(f"money(*{BOT_NAME})") == before


def test_the_tray_is_remade_and_follows_the_bot(new_site):
    site = new_site(NO_THROTTLE)
    client, far = site.game.create(BOT_NAME, BOT_PASSWORD), site.dig()

    def tray_is_in(room):
        client.send(ROOM_MODE.hello("key"))
        assert "deaf" not in client.read_until("|hello|")[-1]
        where = f"loc(get({client.dbref}/MUSHBOT.TRAY))"
        return eventually(lambda: site.wizard.eval(where) == room)

    client.send(*ROOM_MODE.arrive("key"))
    assert tray_is_in("#0")
    site.wizard.run(f"@tel {client.dbref}={far}")
    assert tray_is_in(far)
    assert tray_is_in(far)
    client.run("@destroy/override/instant Dice Tray")
    assert tray_is_in(far)
    site.player(far).send(":+roll 1")
    client.read_until(",saypose] key|")
    assert checkup(site, dialect=ROOM_MODE).troubles == ()


def test_a_bot_that_cannot_afford_its_tray_says_so(new_site):
    site = new_site({"starting_money": "5", "paycheck": "0"})
    site.wizard.run(f"@pcreate {BOT_NAME}={BOT_PASSWORD}")
    assert checkup(site, dialect=ROOM_MODE).troubles == (Trouble("deaf"),)
    with site.echo_bot(mode="room") as bot:
        bot.await_log("needs 30 pennies")
