"""+sheet, +hurt, +heal, +spend and +gain: who may do what, and how names are found."""

import pytest

from tests.harness import Table


@pytest.fixture
def table():
    return Table()


def test_a_new_sheet_is_a_mortal_with_attributes_at_one(table):
    sheet = table.show("Alice")
    assert (sheet["traits"]["strength"], sheet["traits"]["brawl"]) == (1, 0)
    assert sheet["details"]["template"] == "mortal"
    assert sheet["health"] == {"boxes": 7, "bashing": 0, "lethal": 0, "aggravated": 0}


def test_the_sheet_is_shown_only_to_whoever_asked(table):
    table.do("Alice> +sheet/set dex=3, armor=kevlar, willpower=4", "Alice> +hurt 2l")
    (message,) = table.do("Sam> +sheet Alice")["messages"]
    assert message["to"] == ["Sam"]
    for part in ("Dexterity 3", "kevlar vest", "Willpower 4/4", "[X][X][ ]", "Hurt (-1)"):
        assert part in " ".join(message["text"].split())


@pytest.mark.parametrize(
    "typed",
    ["+sheet Bob", "+sheet/set Bob/dex=5", "+hurt Bob=1b", "+heal Bob=1b", "+spend Bob/willpower"],
)
def test_only_staff_touch_another_players_sheet(table, typed):
    table.sheet(Bob="willpower=3").do("Bob> +hurt 1b", "Cy> +combat/start", "Bob> +combat/join")
    assert "Only staff" in table.refused(f"Alice> {typed}")
    assert table.do(f"Sam> {typed}")["ok"]


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("dex=3, brwal=2", "Brawl"),
        ("dex=3, brawl=eleven", "0 to 10"),
        ("dex=3, brawl=11", "0 to 10"),
        ("dex=3, brawl", "needs a value"),
        ("dex=3, armor=cardboard", "+mushbot armor"),
        ("dex=3, initiative=9", "follows from"),
        ("dex=3, Bob/wits=2", "one sheet"),
    ],
)
def test_one_bad_item_sets_nothing(table, typed, hint):
    assert hint in table.refused(f"Alice> +sheet/set {typed}")
    assert table.show("Alice")["traits"]["dexterity"] == 1


def test_a_pool_is_filled_only_when_first_set(table):
    table.do("Alice> +sheet/set willpower=5")
    assert table.show("Alice")["pools"] == {"willpower": 5}
    table.do("Alice> +spend willpower=3", "Alice> +sheet/set willpower=7")
    assert table.show("Alice")["pools"] == {"willpower": 2}


def test_a_pool_stays_between_nothing_and_its_size(table):
    assert "+sheet/set willpower" in table.refused("Alice> +spend willpower")
    table.do("Alice> +sheet/set willpower=3", "Alice> +spend wp=2")
    assert "1 Willpower left" in table.refused("Alice> +spend willpower=2")
    assert "1 to 100" in table.refused("Alice> +spend willpower=-1")
    table.do("Alice> +gain willpower=9")
    assert table.show("Alice")["pools"] == {"willpower": 3}
    assert "full" in table.refused("Alice> +gain willpower")


def test_the_room_never_hears_of_a_secret_pool(table):
    result = table.do("Alice> +sheet/set gnosis=4", "Alice> +spend gnosis")
    assert [message["to"] for message in result["messages"]] == [["Alice"]]


def test_healing_takes_the_named_type_or_the_lightest(table):
    table.do("Alice> +hurt 2l", "Alice> +hurt 2 bashing", "Alice> +hurt 1a", "Alice> +heal 1l")
    assert table.wounds("Alice") == {"bashing": 2, "lethal": 1, "aggravated": 1}
    table.do("Alice> +heal 3")
    assert table.wounds("Alice") == {"aggravated": 1}
    assert "no bashing" in table.refused("Alice> +heal 1b")
    table.do("Alice> +heal all")
    assert table.wounds("Alice") == {}


@pytest.mark.parametrize("typed", ["0b", "-1b", "101b", "2s", "2x", "lethal", "1.5b"])
def test_bad_damage_is_refused(table, typed):
    table.refused(f"Alice> +hurt {typed}")
    assert table.wounds("Alice") == {}


def test_only_staff_raise_the_dead(table):
    table.do("Alice> +hurt 8l")
    assert "staff" in table.refused("Alice> +heal 1l")
    table.do("Sam> +heal Alice=1l")
    assert not table.show("Alice")["dead"]


def test_an_exact_name_beats_a_prefix_and_a_shared_prefix_is_refused(table):
    table.do("! players Daniel", "Sam> +init/npc Dan/5", "Sam> +hurt Dan=1l")
    assert (table.wounds("Dan"), table.wounds("Daniel")) == ({"lethal": 1}, {})
    assert "Dan or Daniel" in table.refused("Sam> +hurt Da=1l")


def test_accents_tell_people_apart_but_need_not_be_typed(table):
    table.do("! players Zo\u00eb", "Sam> +hurt Zoe=1b", "! players Zoe", "Sam> +hurt ZO\u00cb=1b")
    assert (table.wounds("Zo\u00eb"), table.wounds("Zoe")) == ({"bashing": 2}, {})


def test_a_name_with_quotes_is_printed_as_typed(table):
    name = 'Al "Red" O\'Day'
    assert name in table.do(f"Sam> +init/npc {name}/4").text
    assert name in table.do(f"Sam> +hurt {name}=1b").text
