"""Entries made in room mode are marked wherever they are shown, and no others are."""

import csv
import io
import json
from contextlib import closing

import pytest

from tests.audit.games import audit, in_room_mode
from tests.harness import Table

NOTE = "Unverified: the bot ran in room mode"


@pytest.fixture
def table(tmp_path):
    """Fight 1, of which only entry 3 was made in room mode."""
    table = Table(path=tmp_path / "game.db")
    with closing(table.rehearsal):
        table.do("Sam> +combat/start", "Alice> +roll 3")
        with in_room_mode(table):
            table.do("Bob> +combat/join")
        table.do("Cy> +combat/join")
        yield table


def test_in_the_game(table):
    assert NOTE in table.do("Alice> +roll/explain 3").text
    assert NOTE in table.do("Sam> +audit 3").text
    assert "nverified" not in table.do("Alice> +roll/explain 4").text
    for typed, row in (("+audit", "#3 Bob (unverified),"), ("+combat/log", "join (unverified) #1")):
        listing = table.do(f"Sam> {typed}").text
        assert row in listing
        assert listing.count("unverified") == 1


def test_a_denial_has_both_marks(table):
    with in_room_mode(table):
        table.refused("Sam> +rules/set flow=free")
    assert "Sam (denied, unverified)" in table.do("Sam> +audit").text


@pytest.mark.usefixtures("table")
def test_in_the_shell(tmp_path):
    def printed(*arguments):
        return audit(tmp_path / "game.db", *arguments).stdout

    (marked,) = [line for line in printed("list").splitlines() if "unverified" in line]
    assert marked.startswith("#3 ")
    assert "[combat/join, unverified] Bob" in marked
    assert NOTE in printed("show", 3)
    assert "nverified" not in printed("show", 4)

    rows = csv.DictReader(io.StringIO(printed("export", "--format", "csv")))
    assert [row["unverified"] for row in rows] == ["no", "no", "yes", "no"]
    objects = map(json.loads, printed("export", "--format", "jsonl").splitlines())
    assert [found["unverified"] for found in objects] == [False, False, True, False]

    scene = printed("export", "--format", "scene", "--fight", 1)
    marks = ["Alice rolls", NOTE, "Bob rolls", "End of the unverified part", "Cy rolls"]
    assert sorted(marks, key=scene.index) == marks
