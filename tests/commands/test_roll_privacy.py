"""Who sees a roll, then and in the log; and macros, which nobody else sees."""

import pytest

from mushbot.commands.roll import macros
from mushbot.rulesets.catalog import BOOKS
from tests.harness import Table

EVERYONE = ("Alice", "Bob", "Cy", "Sam")


def told(result, word):
    heard = [m["to"] for m in result["messages"] if word in " ".join(m["text"].split())]
    return {name for to in heard for name in (EVERYONE if to == "room" else to)}


def listed_for(table, word):
    return {name for name in EVERYONE if word in table.do(f"{name}> +roll/log").text}


@pytest.mark.parametrize("ruleset", BOOKS)
@pytest.mark.parametrize(
    ("typed", "seers"),
    [
        (" 5", EVERYONE),
        ("/private 5", ["Alice"]),
        (" 5=Bob", ["Alice", "Bob"]),
        ("/staff 5", ["Alice", "Sam"]),
        ("/staff 5=Bob", ["Alice", "Bob", "Sam"]),
        ("/blind 5", ["Sam"]),
        ("/blind 5=Bob, Alice", ["Bob"]),
        ("/private/versus 5=Bob", ["Alice", "Bob"]),
        ("/extended 5=Cy", ["Alice", "Cy"]),
    ],
)
def test_the_log_shows_a_roll_only_to_those_who_saw_it(ruleset, typed, seers):
    table = Table(ruleset)
    result = table.do(f"Alice> +roll{typed} # psst")
    assert told(result, "psst") == told(result, "Alice rolls") == set(seers)
    assert bool(result.public) == (seers == EVERYONE)
    table.do("! restart")
    assert listed_for(table, "psst") == listed_for(table, "Alice") == set(seers)


def test_a_blind_roll_goes_to_the_storyteller_and_never_to_the_roller():
    table = Table()
    assert "someone else" in table.refused("Sam> +roll/blind 5")
    assert "someone else" in table.refused("Alice> +roll/blind 5=me")
    table.do("Bob> +combat/start")
    assert told(table.do("Alice> +roll/blind 5"), "5 dice") == {"Bob"}


@pytest.mark.parametrize("face", [2, 9])
@pytest.mark.parametrize("lines", [("/blind 3", "/reroll"), ("/blind/wp 3",)])
def test_a_blind_reroll_tells_the_roller_the_same_whatever_fell(face, lines):
    table = Table("v5").sheet(Alice="willpower=3")
    result = table.do(f"! dice roll {face} ...", *(f"Alice> +roll{line}" for line in lines))
    assert told(result, "vs 1") == {"Sam"}
    assert table.show("Alice")["pools"]["willpower"] == 2
    assert listed_for(table, "Alice") == {"Sam"}


def test_no_error_tells_what_a_blind_roll_showed():
    table = Table("v5").sheet(Alice="willpower=3")
    table.do("! dice roll 2 3 9", "Alice> +roll/blind 3")
    assert table.refused("Alice> +roll/reroll 2") == table.refused("Alice> +roll/reroll 5")


def test_a_private_reroll_stays_private_in_the_log():
    table = Table("v5").sheet(Alice="willpower=3")
    table.do("! dice roll 2 3 9", "Alice> +roll 3=Bob", "Alice> +roll/reroll")
    assert listed_for(table, "reroll") == {"Alice", "Bob"}


@pytest.mark.parametrize("ruleset", BOOKS)
def test_an_npcs_numbers_stay_with_its_storyteller(ruleset):
    table = Table(ruleset)
    table.do("Cy> +combat/start", "Cy> +combat/npc thug")
    assert not told(table.do("Cy> +roll Thug/wits+2"), "Wits")
    assert (listed_for(table, "Thug rolls"), listed_for(table, "Wits")) == (set(EVERYONE), set())
    result = table.do("Cy> +roll Thug/wits+2=Bob")
    assert (told(result, "Thug rolls"), told(result, "Wits")) == ({"Bob", "Cy"}, {"Cy"})
    assert listed_for(table, "Wits") == {"Cy"}
    assert "Only staff" in table.refused("Bob> +roll Thug/wits")


def test_a_secret_trait_is_kept_from_the_log_and_from_an_opponent():
    table = Table().sheet(Alice="template=vampire, potence=2")
    table.do("Alice> +roll strength")
    assert listed_for(table, "Alice rolls") == set(EVERYONE)
    assert listed_for(table, "Strength") == {"Alice"}
    result = table.do("Bob> +roll/versus/private 5=Alice", "Alice> +roll/answer strength")
    assert (told(result, "Alice rolls"), told(result, "Potence")) == ({"Alice", "Bob"}, {"Alice"})


def test_the_storytellers_list_of_changes_does_not_tell_of_a_private_roll():
    table = Table().sheet(Alice="willpower=3")
    table.do("Cy> +combat/start", "Alice> +combat/join", "Alice> +roll/wp/private 5")
    assert "+roll" not in table.do("Cy> +combat/log").text
    assert "+roll" not in table.do("Cy> +combat/undo").text
    assert table.show("Alice")["pools"]["willpower"] == 3


def test_the_log_is_short_and_recent():
    table = Table()
    table.do("Alice> +roll 5 # stale", "! wait 25h", *(f"Bob> +roll 5 # n{n}." for n in range(12)))
    text = table.do("Cy> +roll/log").text
    assert "n1." not in text
    assert text.index("n2.") < text.index("n11.")
    text = table.do("! wait 5m", "Cy> +roll/log 30").text
    assert text.count("5 min ago") == 12
    assert "stale" not in text


def test_a_roll_for_someone_with_no_sheet_names_the_typist():
    result = Table("v5").do("Alice> +roll/npc Guard/5")
    assert "Guard (Alice's NPC) rolls 5 dice" in result.public


def test_a_macro_keeps_its_switches_and_difficulty_and_follows_the_sheet():
    table = Table().sheet(Alice="dex=2")
    table.do("Alice> +roll/save Sneak=/private dex+1 vs 8", "! restart")
    result = table.sheet(Alice="dex=4").do("Alice> +roll sneak-2")
    roll = result.roll("roll")
    assert (roll["pool"], roll["difficulty"], result.public) == (3, 8, "")
    assert table.do("Alice> +roll 1+sneak vs 5").roll("roll")["difficulty"] == 5
    assert "sneak" not in table.do("Bob> +roll/macros").text
    table.refused("Bob> +roll sneak")
    table.do("Alice> +roll/save sneak=none")
    table.refused("Alice> +roll sneak")


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("dex=5", "already means"),
        ("two words=5", "one word"),
        ("loop=loop", "No trait"),
        ("x=5=Bob", "only switches"),
        ("x=/rote 5", "revised has no"),
        ("x=5" + " " * 200 + "+1", "at most 200"),
        ("x=none", "no macro"),
    ],
)
def test_a_bad_macro_is_refused_when_it_is_saved(typed, hint):
    assert hint in Table().refused(f"Alice> +roll/save {typed}")


def test_macros_are_bounded():
    table = Table()
    table.do(*(f"Alice> +roll/save m{n}=5" for n in range(macros.MOST)), "Alice> +roll/save m0=6")
    assert "=none" in table.refused("Alice> +roll/save more=5")
