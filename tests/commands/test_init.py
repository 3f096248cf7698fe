import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness import Table


@pytest.fixture
def table():
    return Table()


def ordered(table, **scores):
    for name, score in scores.items():
        table.do(f"Sam> +init/set {name}={score}")
    return table


def test_initiative_is_a_die_plus_dexterity_and_wits(table):
    table.sheet(Alice="dex=3, wits=2").do("! dice initiative 7")
    assert "= 14" in table.do("Alice> +init/roll +2").text
    assert table.show() == {
        "input": "! show ",
        "round": 1,
        "order": ["Alice"],
        "turn": "Alice",
        "paused": False,
    }


def test_a_tie_goes_to_the_higher_rating(table):
    table.sheet(Alice="dex=4, wits=3", Bob="dex=3, wits=2")
    table.do("! dice initiative 7", "Bob> +init/roll", "! dice initiative 5")
    assert table.do("Alice> +init/roll").kinds == ["initiative"]
    assert table.show()["order"] == ["Alice", "Bob"]


def test_equal_ratings_roll_off_once(table):
    table.do("! dice initiative 5", "Alice> +init/roll", "! dice initiative 5")
    table.do(*(f"! dice tiebreak {face}" for face in (4, 4, 2, 9)), "Bob> +init/roll")
    assert table.show()["order"] == ["Bob", "Alice"]
    joined = table.do("! dice initiative 5", "! dice tiebreak 5", "Cy> +init/roll", "! restart")
    assert joined.kinds == ["initiative", "tiebreak"]
    assert table.show()["order"] == ["Cy", "Bob", "Alice"]


def test_removing_the_last_fighter_on_their_turn_starts_the_next_round(table):
    ordered(table, Alice=9, Bob=8, Cy=7).do("Alice> +init/next", "Bob> +init/next")
    table.do("Sam> +init/remove Cy")
    assert table.turn() == (2, "Alice")


def test_a_late_joiner_above_the_turn_acts_next_and_nobody_acts_twice(table):
    ordered(table, Alice=9, Bob=8).do("Alice> +init/next", "Sam> +init/set Cy=20")
    assert table.turn() == (1, "Cy")
    table.do("Cy> +init/next")
    assert table.turn() == (1, "Bob")


def test_leaving_and_coming_back_buys_no_roll_and_no_action(table):
    ordered(table, Alice=9, Bob=8).do("Alice> +init/next", "Alice> +init/remove Alice")
    assert table.do("Alice> +init/roll")["rolls"] == []
    assert (table.show()["order"], table.turn()) == (["Alice", "Bob"], (1, "Bob"))


def test_nobody_rerolls_their_own_place(table):
    table.do("Alice> +init/roll", "Bob> +init/roll")
    assert "already" in table.refused("Bob> +init/roll")


@pytest.mark.parametrize("typed", ["/new", "/set Bob=30", "/clear", "/remove Alice", "/npc Orc/3"])
def test_only_the_storyteller_changes_the_order(table, typed):
    table.do("Alice> +init/roll", "Bob> +init/roll")
    assert "Ask Alice" in table.refused(f"Bob> +init{typed}")
    assert table.do(f"Alice> +init{typed}")["ok"]


def test_a_player_ends_only_their_own_turn(table):
    ordered(table, Alice=9, Bob=8)
    assert "Alice's turn" in table.refused("Bob> +init/next")


def test_a_rolled_room_survives_a_restart(tmp_path):
    table = Table(path=tmp_path / "play.db")
    table.do("! players Di, Ed", "Bob> +hurt 2l")
    assert table.do("Sam> +init/new").kinds.count("initiative") == 6
    table.do("Sam> +init/next", "Sam> +init/next")
    before = table.show(), table.show("Bob")
    table.do("! restart")
    assert (table.show(), table.show("Bob")) == before
    assert before[0]["turn"] == before[0]["order"][2]


def test_wounds_slow_initiative_only_by_house_rule():
    for rule, score in ((False, "= 7"), (True, "= 5")):
        table = Table(wounds_affect_initiative=rule)
        assert score in table.do("Bob> +hurt 4b", "! dice initiative 5", "Bob> +init/roll").text


def test_an_npc_rolls_with_its_typed_rating_and_goes_with_the_order(table):
    assert "Guard 9" in table.do("! dice initiative 4", "Alice> +init/npc Guard/5").text
    table.do("Alice> +hurt Guard=1b", "Alice> +init/clear", "Alice> +init/npc Guard/5")
    assert table.wounds("Guard") == {}


NAMES = st.sampled_from(["Alice", "Bob", "Cy"])
CHANGES = st.one_of(
    st.builds("+init/set {}={}".format, NAMES, st.integers(1, 4)),
    st.builds("+init/remove {}".format, NAMES),
    st.just("+init/new"),
    st.just("+init/next"),
    st.just("+init/next"),
)


@pytest.mark.slow
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(CHANGES, min_size=10, max_size=25))
def test_no_change_of_order_skips_anyone_or_lets_them_act_twice(changes):
    table = ordered(Table(), Alice=3, Bob=2, Cy=1)
    acted = set()
    for change in changes:
        before = table.show()
        table.attempt(f"Sam> {change}")
        after = table.show()
        if change == "+init/next":
            acted.add(before["turn"])
        if after["round"] != before["round"]:
            assert set(after["order"]) <= acted
            acted = set()
        assert after["turn"] == next((n for n in after["order"] if n not in acted), None)
