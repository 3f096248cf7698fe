"""What the relay reads from players, and writes on them."""

import pytest

from mushbot.app.standings import Standing
from tests.rhostmush.game import RELAY


@pytest.fixture
def who(game, alice):
    return game.eval(f"[objid({alice.dbref})]")


def read(probe, who):
    (answer,) = probe.batch(RELAY.read_attributes(who, "t0ken"))
    return answer.reading


def test_only_listed_attributes_are_read(rig, game, probe, alice, who):
    game.run(f"&STAT_A {alice.dbref}=1", f"&SECRET {alice.dbref}=x")
    game.run(f"@skip 0=&_WITS {alice.dbref}=a%rb|c")
    rig.allow()
    assert read(probe, who).attributes == {}
    rig.allow("STAT_*", "_WITS", "STAT_A", "ABSENT")
    assert read(probe, who).attributes == {"STAT_A": "1", "_WITS": "a%rb|c"}


def test_many_large_sheets_are_read_in_one_batch(rig, game, probe, alice, who):
    rig.allow("S*X")
    game.run(f"@dolist/inline lnum(500)=&S[%d0]X {alice.dbref}=1")
    answers = probe.batch(*(RELAY.read_attributes(who, f"t{n}") for n in range(20)))
    assert [len(answer.reading.attributes) for answer in answers] == [500] * 20
    rig.set_attribute(alice.dbref, "S500X", "1")
    assert "over 500 attributes" in read(probe, who).fault


def test_a_sheet_that_is_too_long_or_gone_is_refused(rig, probe, alice, who):
    rig.allow("WITS")
    rig.set_attribute(alice.dbref, "WITS", "%" * 6900)
    assert read(probe, who).attributes == {"WITS": "%" * 6900}
    rig.set_attribute(alice.dbref, "WITS", "%" * 7000)
    assert "7,000 bytes" in read(probe, who).fault
    assert "no such player" in read(probe, f"{alice.dbref}:1").fault


def test_a_player_cannot_change_their_standing(rig, probe, alice, who):
    probe.batch(RELAY.write_standing(Standing(who, "boxes:7|lethal:2", "willpower:6:3", "Hurt")))
    alice.run("&_MUSHBOT.HEALTH me=boxes:9")
    assert rig.standing(alice.dbref, "HEALTH") == "boxes:7|lethal:2"
