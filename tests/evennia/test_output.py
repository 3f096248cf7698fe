"""The bot's words stay words, whatever markup the game has and however a player reads."""

import re

import pytest

from tests.conformance.texts import random_texts, said
from tests.wire.rig import heard, order

pytestmark = pytest.mark.xdist_group("evennia-traps")

COLOUR = re.compile(r"\x1b\[[\d;]*m")
LINKS = "|lcquit|ltclick|le |luhttp://a.invalid|ltthis|le"


def show(bot, player, lines):
    room = heard(bot, player, "+sheet").room
    player.run()
    player.send(order(room, lines=lines), "+roll done")
    return player.read_until("done")[:-1]


def test_the_games_own_codes_and_functions_are_not_evaluated(rig, bot, alice):
    texts = ["a%rb %crc {/d", r"$add(1,2) \$add(1,2) \\$$ \\", "bar|", *random_texts(rig, 23, 30)]
    assert show(bot, alice, said(*texts)) == texts
    rig.show_colour(alice)
    shown = show(bot, alice, [[(text, "good")] for text in texts])
    assert [COLOUR.sub("", line) for line in shown] == texts


@pytest.mark.parametrize("colourless", ["on", "off"])
def test_text_never_becomes_a_link(bot, alice, colourless):
    alice.run("option MXP=on", f"option NOCOLOR={colourless}")
    shown = show(bot, alice, [*said(LINKS), [("|", "tag"), (LINKS[1:], "plain")]])
    spaced = "| lcquit|ltclick|le | luhttp://a.invalid|ltthis|le"
    assert [COLOUR.sub("", line) for line in shown] == [spaced] * 2


def test_a_screen_readers_second_parsing_finds_no_markup(bot, alice):
    alice.run("option SCREENREADER=on")
    assert show(bot, alice, said("a|/b||/c%rd")) == ["a| /b| | /c% rd"]
