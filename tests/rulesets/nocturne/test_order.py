import pytest

from tests.harness import Table
from tests.rulesets.nocturne.duel import Duel

WIN, TIE, LOSS = 11, 10, 9


def join(table, name, face):
    return table.do(f"! dice initiative {face}", f"{name}> +combat/join")


def retreat(duel, face, pursuers=(10,), way="retreat"):
    duel.turn_of("Alice").do(*(f"! dice initiative {die}" for die in (face, *pursuers)))
    return duel.do(f"Alice> +combat/{way}")


def has_escaped(duel):
    return "Alice" not in duel.show()["order"]


def test_the_order_locks_and_late_joiners_go_last_in_their_own_order():
    table = Table("nocturne").sheet(Alice="wits=2, dex=3, initiative bonus=1")
    table.do("Sam> +combat/start")
    assert join(table, "Alice", 1).roll("initiative")["pool"] == 6
    join(table, "Bob", 6)
    table.do("Bob> +combat/pass")
    join(table, "Cy", 19)
    join(table, "Di", 20)
    table.do("Alice> +combat/pass", "Di> +combat/pass", "Cy> +combat/pass")
    assert (table.show()["order"], table.turn()) == (["Bob", "Alice", "Di", "Cy"], (2, "Bob"))


def test_any_tie_is_rolled_off():
    table = Table("nocturne").sheet(Alice="wits=5")
    table.do("Sam> +combat/start", "! dice tiebreak 3", "! dice tiebreak 20")
    join(table, "Alice", 6)
    join(table, "Bob", 10)
    assert table.show()["order"] == ["Bob", "Alice"]


def test_an_ambush_costs_the_first_turn_but_not_the_defence():
    duel = Duel(Cy="stealth=1")
    duel.do("! dice ambush 10", "! dice perception 9", "! dice perception 10")
    duel.do("Cy> +combat/ambush Alice, Bob")
    assert (duel.conditions("Alice"), duel.turn()) == (["surprised"], (1, "Bob"))
    assert "seen" in duel.refused("Cy> +combat/ambush Bob")
    assert duel.blow(" Alice", 2, "dodge", 20, "Cy", "Alice")[1].kinds == ["defense"]
    assert (duel.conditions("Alice"), duel.turn()) == ([], (2, "Alice"))


def test_no_ambush_once_the_fight_is_under_way():
    duel = Duel()
    duel.do("Alice> +combat/pass")
    assert "before" in duel.refused("Bob> +combat/ambush Alice")


@pytest.mark.parametrize(
    ("faces", "escaped"),
    [
        ((WIN, WIN), True),
        ((WIN, LOSS, WIN), True),
        ((WIN, TIE, TIE), False),
        ((LOSS, LOSS, WIN, WIN), False),
        ((LOSS, LOSS, WIN, WIN, WIN), True),
    ],
)
def test_retreat_takes_two_wins_in_a_set_of_three(faces, escaped):
    duel = Duel()
    for face in faces:
        retreat(duel, face)
    assert has_escaped(duel) == escaped


def test_a_win_is_out_of_reach_until_the_next_turn_and_an_attack_forfeits_it():
    duel = Duel()
    retreat(duel, WIN)
    assert "out of reach" in duel.refused("Bob> +combat/attack Alice")
    duel.blow(" Alice with rifle", 2, "dodge", 20, "Bob", "Alice")
    duel.blow(" Bob", 2, "dodge", 20)
    retreat(duel, WIN)
    assert not has_escaped(duel)


def test_the_best_pursuer_must_be_beaten_and_only_attackers_pursue():
    duel = Duel(Cy="")
    assert "does not get away" in retreat(duel, 15, (2, 16)).public
    duel.blow(" Alice", 2, "dodge", 20, "Bob", "Alice")
    assert [roll["who"] for roll in retreat(duel, WIN)["rolls"]] == ["Alice", "Bob"]


def test_with_no_pursuer_a_retreat_needs_no_roll():
    duel = Duel()
    assert duel.do("Bob> +combat/engage none", "Alice> +combat/retreat").kinds == []
    assert has_escaped(duel)


def test_side_stepping_escapes_those_who_cannot_follow():
    duel = Duel("template=garou")
    duel.do("Alice> +combat/side-step")
    assert has_escaped(duel)
    duel = Duel("template=garou", "side-step=1", Cy="")
    retreat(duel, LOSS, way="side-step")
    assert "side-stepped" in duel.turn_of("Cy").refused("Cy> +combat/attack Alice with rifle")
    retreat(duel, WIN)
    assert not has_escaped(duel)
    retreat(duel, WIN)
    assert has_escaped(duel)


def test_a_teleport_escapes_even_a_hold():
    duel = Duel("teleport=4", "teleport=9")
    duel.blow("/grapple Alice", 20, "take", who="Bob", target="Alice")
    assert duel.do("Alice> +combat/teleport").kinds == []
    assert (has_escaped(duel), duel.conditions("Alice")) == (True, [])


@pytest.mark.parametrize(("ward", "option"), [(15, ""), (0, "vs 15"), (15, "vs 5")])
@pytest.mark.parametrize(("face", "escaped"), [(10, False), (11, True)])
def test_a_ward_or_a_difficulty_makes_a_teleport_a_roll(ward, option, face, escaped):
    duel = Duel("teleport=4", teleport_ward=ward)
    duel.do(f"! dice teleport {face}", f"Alice> +combat/teleport {option}")
    assert has_escaped(duel) == escaped


def test_moving_is_free_up_to_speed_and_running_takes_the_turn():
    duel = Duel("dex=3, sta=2")
    duel.do("Alice> +combat/move 10")
    assert "5 m left" in duel.refused("Alice> +combat/move 6")
    assert "30 m" in duel.do("Alice> +combat/run").public
    duel.do("Bob> +combat/pass", "Alice> +combat/move 15")
    assert duel.turn() == (2, "Alice")
