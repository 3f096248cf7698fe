"""The bot's words arrive literally, whole, and only where they were sent."""

import random
import re
import string

from mushbot.engine.people import STAFF
from tests.wire.rig import heard, order

PIECES = [
    *string.ascii_letters,
    *string.punctuation * 3,
    *"éÿßЖ語😀“”—\xa0",
    *[" ", "  ", "   "] * 8,
    *["%r", "%b", "%xr", "%#", "%q0", "%0", "##", "#@", "#$", "\\\\", "[add(1,2)]", "lit(", ")]"],
]


def test_random_text_comes_back_literally(bot, alice):
    chance = random.Random(20)
    for _ in range(300):
        text = "".join(chance.choices(PIECES, k=chance.randint(1, 60)))
        assert heard(bot, alice, f"+roll {text}").text == f"+roll {text}"
        assert alice.read_line() == f"<{text}>"


def test_spaces_and_blank_lines_are_kept(bot, alice):
    lines = ["   indented", "", "a  b   c", " ", "end  "]
    room = heard(bot, alice, "+sheet").room
    alice.send(order(room, lines=[[(line, "plain")] for line in lines]))
    assert [alice.read_line() for _ in lines] == lines


def test_colour_is_only_for_those_who_want_it(bot, alice, mal):
    alice.run("@set me=ansi")
    mal.run()
    line = [("<dice> ", "tag"), ("3", "good"), (" and ", "plain"), ("botch", "bad")]
    alice.send(order(heard(bot, alice, "+sheet").room, lines=[line]))
    coloured = alice.read_until("botch")[-1]
    assert "\x1b[31m" in coloured
    assert re.sub(r"\x1b\[\d+m", "", coloured) == mal.read_line() == "<dice> 3 and botch"


def test_long_output_is_split_and_never_cut(bot, alice):
    line = [("(語), " * 2, style) for style in ("good", "plain", "bad", "tag")]
    alice.run("@set me=ansi")
    alice.send(order(heard(bot, alice, "+sheet").room, lines=[line], times=400), "+roll done")
    shown = [re.sub(r"\x1b\[\d+m", "", row) for row in alice.read_until("<done>")[:-1]]
    assert shown == ["(語), " * 8] * 400


def test_a_line_longer_than_the_servers_buffer_is_broken_but_complete(bot, alice):
    alice.send("+roll " + "%, " * 2600, "+roll done")
    assert "".join(alice.read_until("<done>")[:-1]) == "<" + "%, " * 2600 + ">"


def test_many_small_calls_stay_within_the_servers_function_limit(bot, alice):
    sender = heard(bot, alice, "+sheet").sender
    alice.send(order(to=[sender.id] * 130, lines=[[("x", "plain")]]), "+roll done")
    assert alice.read_until("<done>")[:-1] == ["x"] * 130


def test_room_output_stays_in_its_room_and_private_output_follows_the_player(site, bot, alice, mal):
    far = site.player(site.dig())
    far.run("@lock/page me=#0")
    alice.send(order(to=[heard(bot, far, "+sheet").sender.id]), "+roll here")
    assert "hello" not in mal.read_until("<here>")
    assert far.run() == ["hello"]


def test_a_latin_1_client_can_play(site, bot, room):
    old = site.game.client(utf8=False).create("Latin")
    site.wizard.run(f"@tel {old.dbref}={room}")
    assert heard(bot, old, "+roll café ÿ").text == "+roll café ÿ"
    old.read_until("<café ÿ>")


def test_a_message_for_staff_reaches_each_of_them_once_and_nobody_else(site, bot, alice, mal):
    named, unnamed = site.player(), site.player()
    site.wizard.run(f"@set {named.dbref}=royalty", f"@set {unnamed.dbref}=staff")
    to = [heard(bot, named, "+sheet").sender.id, STAFF.id]
    alice.send(order(to=to, lines=[[("[add(1,1)] ## a,b", "plain")]]), "+roll here")
    assert len(mal.read_until("<here>")) == 1
    for player in (named, unnamed):
        assert [line for line in player.run() if "##" in line] == ["[add(1,1)] ## a,b"]
