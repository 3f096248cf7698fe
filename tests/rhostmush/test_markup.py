"""The server reads markup a second time, as it sends a line."""

import pytest

from mushbot.net.bot import CUT_NOTICE
from mushbot.net.dialects.rhostmush.text import MAX_INPUT_BYTES
from tests.conformance.stage import play
from tests.wire.rig import heard, unheard

MARKUP = r"50%chance %xrred%xn %x<#ff0000> %fae %<065> %<u0041> %%xr \%xr %m %<"


@pytest.mark.parametrize("start", ["+roll ", ":+roll "])
def test_markup_stays_text_on_the_way_in(bot, alice, start):
    assert heard(bot, alice, start + MARKUP).text == start + MARKUP


def test_markup_stays_text_on_the_way_out(rig, bot, alice):
    rig.show_colour(alice)
    alice.run()
    alice.send(f"+roll {MARKUP}")
    assert alice.read_line() == f"<{MARKUP}>"


def test_the_markup_for_a_letter_is_that_letter(bot, alice):
    assert heard(bot, alice, "+sheet %<u00e9> é 5%é %<u1f600>").text == "+sheet é é 5%é 😀"


def test_markup_for_what_is_no_letter_stays_text(bot, alice):
    text = "%<u000a> %<u0085> %<ud800> %<u110000> %<010> %<999>"
    assert heard(bot, alice, f"+roll {text}").text == f"+roll {text}"
    assert alice.read_line() == f"<{text}>"


def test_bytes_that_are_not_utf8_are_read_as_latin1(bot, alice):
    alice.client.sock.sendall(b"+roll caf\xe9 \x80x\r\n")
    assert bot.next_request().text == "+roll café x"


def test_invalid_utf8_in_the_bots_room_does_no_harm(stage, rig, bot, room, alice):
    rig.move(stage.dbrefs["relay"], room)
    assert "\ufffd" in "".join(alice.run(":shows %<u000a> and %<233>."))
    assert unheard(bot, alice)


def test_a_name_cannot_hold_markup_and_its_colour_is_left_out(bot, alice):
    for name in ("%xrRed%xn", "R%<u00e9>d", "R%<101>d2", "Re|d"):
        alice.run(f"@name me={name}")
    assert heard(bot, alice, "+sheet").sender.name == "Red"


def test_a_letter_may_straddle_two_frames(bot, alice):
    line = "+sheet " + "é" * 2000
    assert heard(bot, alice, line).text == line


def test_the_longest_line_may_be_all_markup(bot, alice):
    line = "+sheet ".ljust(MAX_INPUT_BYTES, "\\")
    assert heard(bot, alice, line).text == line
    alice.send(line + "\\")
    alice.read_until(CUT_NOTICE)


def test_markup_in_a_sheet_stays_text(stage, rig, room, alice, tmp_path):
    rig.promote((sam := rig.player(room)).dbref)
    rig.set_attribute(alice.dbref, "WITS", "2")
    with stage.real_bot(tmp_path):
        rig.allow("WITS")
        play(sam, f"+sheet/link {alice.name}")
        rig.set_attribute(alice.dbref, "WITS", r"%xr\é%<065>")
        assert r"%xr\é%<065>" in play(alice, "+roll wits")
