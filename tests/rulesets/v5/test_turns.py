import pytest

from tests.harness import Table
from tests.rulesets.v5.fights import answer, attack, conditions, duel, scoring, taken


def test_initiative_counts_successes_and_dexterity_breaks_ties():
    table = Table("v5").sheet(Alice="dex=1, wits=4, hunger=5", Bob="dex=3", Cy="dex=1")
    table.do("Sam> +combat/start", "! dice initiative 7 7 1 1 1")
    result = table.do("Alice> +combat/join")
    assert (result.roll("initiative")["successes"], "hunger" in result.text) == (2, False)
    table.do(scoring("initiative", 2), "Bob> +combat/join")
    table.do("! dice initiative 10 10", "Cy> +combat/join")
    table.do("Cy> +combat/pass", "Bob> +combat/pass", "Alice> +combat/pass")
    assert (table.show()["order"], table.turn()) == (["Cy", "Bob", "Alice"], (2, "Cy"))


@pytest.mark.parametrize(
    ("rounds", "bonus"), [(["aim"], 1), (["aim"] * 2, 2), (["aim"] * 3, 2), (["aim", "pass"], 0)]
)
def test_aim_helps_one_attack(rounds, bonus):
    table = duel()
    for action in rounds:
        table.do(f"Alice> +combat/{action}", "Bob> +combat/pass")
    assert taken(table, 0).roll("attack")["pool"] == 7 + bonus
    table.do("Bob> +combat/pass")
    assert taken(table, 0).roll("attack")["pool"] == 7


@pytest.mark.parametrize(
    ("typed", "rules", "pool"), [("dodge", {}, 8), ("guard", {"dodge_bonus": 1}, 7)]
)
def test_a_turn_given_to_dodging_lasts_until_the_next(typed, rules, pool):
    table = duel(**rules)
    table.do("Alice> +combat/pass", f"Bob> +combat/{typed}")
    assert table.turn() == (2, "Alice")
    attack(table, 3)
    assert table.do("! wait 5m").roll("defense")["pool"] == pool
    assert (table.turn(), conditions(table, "Bob")) == ((2, "Bob"), [])


def test_one_quick_and_one_free_action_go_with_each_major_one():
    table = duel()
    table.do("Alice> +combat/free shouts", "Alice> +combat/interact", "Alice> +combat/quick")
    assert table.turn() == (1, "Bob")
    assert "free action" in table.refused("Alice> +combat/move")
    assert "quick action" in table.refused("Alice> +combat/quick")
    table.do("Bob> +combat/pass", "Alice> +combat/move", "Alice> +combat/quick")
    table.do("Bob> +combat/quick", "Alice> +combat/pass", "Bob> +combat/quick")
    assert table.turn() == (2, "Bob")


def test_terrain_hinders_athletics_or_movement():
    table = duel(terrain=2)
    assert table.do("Alice> +roll dex+athletics vs 2").roll("roll")["difficulty"] == 4
    table.do("Sam> +rules/scene terrain_mode=movement", "Alice> +combat/move")
    assert table.do("Alice> +roll dex+athletics vs 2").roll("roll")["difficulty"] == 2
    assert "quick action" in table.refused("Alice> +combat/quick")


def test_heavy_cover_blocks_each_attacker_until_they_reposition():
    table = duel(names=("Alice", "Cy", "Bob"))
    table.do("Bob> +combat/cover heavy")
    assert "reposition" in table.refused("Alice> +combat/attack Bob with rifle")
    table.do("Alice> +combat/reposition Bob")
    assert taken(table, 0, " Bob with rifle").roll("attack")["difficulty"] == 3
    table.refused("Cy> +combat/attack Bob")
    table.do("Cy> +combat/pass")
    attack(table, 0, " Alice", "Bob")
    assert conditions(table, "Bob") == []


def test_a_stun_costs_exactly_one_major_action():
    table = duel()
    table.do("Sam> +combat/condition Bob=stunned", "Bob> +combat/quick", "Alice> +combat/pass")
    assert (table.turn(), conditions(table, "Bob")) == ((2, "Alice"), [])
    table.do("Alice> +combat/pass", "Sam> +combat/condition Alice=stunned", "Bob> +combat/pass")
    assert table.turn() == (3, "Bob")
    table.do("Bob> +combat/pass")
    assert table.turn() == (4, "Alice")


def test_the_disarmed_need_a_turn_to_retrieve_their_weapon():
    table = duel(bob="weapon=sword")
    taken(table, 3, "/disarm Bob")
    assert "disarmed" in table.refused("Bob> +combat/attack Alice with sword")
    table.do("Bob> +combat/retrieve", "Alice> +combat/pass")
    assert attack(table, 0, "/melee Alice", "Bob").roll("attack")["pool"] == 8


@pytest.fixture
def grapple():
    """Alice holds Bob, and it is his turn."""
    table = duel(names=("Alice", "Bob", "Cy"))
    taken(table, 2, "/grapple Bob")
    return table


def both(table):
    return [conditions(table, name) for name in ("Alice", "Bob")]


def test_a_grapple_locks_both_in_close_combat(grapple):
    assert (both(grapple), grapple.wounds("Bob")) == ([["grappling"]] * 2, {})
    for typed in ("move", "attack Cy", "attack Alice with rifle"):
        assert "grappling" in grapple.refused(f"Bob> +combat/{typed}")


@pytest.mark.parametrize(("held", "left"), [(2, []), (3, ["grappling"])])
def test_breaking_free_needs_the_higher_roll(grapple, held, left):
    grapple.do(scoring("attack", 3), scoring("defense", held), "Bob> +combat/escape")
    assert both(grapple) == [left, left]


def test_a_pin_hinders_escape(grapple):
    grapple.do("Bob> +combat/pass", "Cy> +combat/pass")
    attack(grapple, 3, "/pin Bob")
    grapple.refused("Bob> +combat/dodge")
    answer(grapple, 2, "counter")
    assert "pinned" in conditions(grapple, "Bob")
    result = grapple.do(scoring("attack", 1), scoring("defense", 0), "Bob> +combat/escape")
    assert (result.roll("attack")["pool"], both(grapple)) == (5, [[], []])


def test_control_can_change_hands(grapple):
    attack(grapple, 3, "/grapple Alice", "Bob")
    grapple.do("Alice> +combat/take")
    grapple.refused("Alice> +combat/release")
    grapple.do("Bob> +combat/release")
    assert both(grapple) == [[], []]


@pytest.mark.parametrize("typed", ["+combat/release", "+combat/leave", "+hurt 10a"])
def test_a_grapple_ends_with_its_holder(grapple, typed):
    grapple.do(f"Alice> {typed}")
    assert conditions(grapple, "Bob") == []


@pytest.mark.parametrize(("successes", "left"), [(1, ["pinned"]), (2, [])])
def test_a_pin_added_by_hand_is_escaped_against_the_difficulty(successes, left):
    table = duel()
    table.do("Sam> +combat/condition Alice=pinned")
    assert "cannot move" in table.refused("Alice> +combat/cover")
    table.do(scoring("attack", successes), "Alice> +combat/escape")
    assert conditions(table, "Alice") == left
