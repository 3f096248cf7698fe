"""Who may duel, and how one technique leads to the next."""

import pytest

from tests.rulesets.revised.ring import DUELIST, Ring, difficulty, pool, rolled


def duel(**settings):
    return Ring("w20", alice=DUELIST, bob=DUELIST, **settings)


@pytest.mark.parametrize(
    ("sheet", "weapon", "may"),
    [
        ("melee=4", "klaive", False),
        ("melee=4, klaviskar-specialty=1", "klaive", True),
        ("melee=3, klaviskar-specialty=1", "klaive", False),
        ("melee=4, klaviskar-specialty=1", "sword", False),
        ("melee=3, klaviskar=1", "sword", True),
        ("melee=2, klaviskar=5", "klaive", False),
        ("melee=3, klaviskar=1", "axe", False),
    ],
)
def test_prerequisites(sheet, weapon, may):
    ring = Ring("w20", alice=sheet)
    assert ring.attempt(f"Alice> +combat/attack/probe Bob with {weapon}")["ok"] == may


def test_klaviskar_stands_in_for_melee_except_in_a_probe():
    ring = Ring("w20", alice="klaviskar=6, weapon=klaive")
    assert [pool(ring.attack("/blind Bob")), pool(ring.attack("/probe Bob"))] == [9, 7]


@pytest.mark.parametrize(
    ("technique", "hint"), [("riposte", "follows a parry"), ("prise-dargent", "riposte or a bind")]
)
def test_a_follow_up_needs_its_opening(technique, hint):
    assert hint in duel().denied(f"attack/{technique} Bob")


def test_a_bind_takes_an_action_for_each_success_after_the_first():
    ring = duel()
    ring.do("Bob> +combat/actions 2")
    ring.attack("/bind Bob", attack=2)
    ring.attack("/probe Alice", by="Bob")
    assert "bound" in ring.denied("attack/probe Alice", by="Bob")
    assert ring.next_round().conditions("Bob") == []


def test_a_binder_does_nothing_else_that_round():
    ring = duel()
    ring.do("Alice> +combat/defense dodge", "Alice> +combat/actions 2")
    ring.attack("/bind Bob", attack=2)
    assert "keeping up a bind" in ring.denied("attack/kick Bob")
    ring.attack("/taunt Bob")
    assert "defense" not in ring.attack(" Alice", by="Bob", attack=1).kinds


@pytest.mark.parametrize(
    ("technique", "usual"), [("prise-dargent", 4), ("klaviskar-disarm", 6), ("disarm", 7)]
)
def test_a_bind_opens_one_follow_up_at_two_less(technique, usual):
    ring = duel()
    ring.attack("/bind Bob", attack=2)
    assert difficulty(ring.attack(f"/{technique} Bob")) == usual - 2
    assert difficulty(ring.attack("/klaviskar-disarm Bob")) == 6


def test_a_prise_dargent_can_only_be_dodged():
    ring = duel()
    ring.attack("/bind Bob", attack=1)
    assert "+combat/dodge or /take" in ring.ask_bob("/prise-dargent Bob").public


def test_a_blinding_cut_adds_one_to_the_blinds_difficulty():
    ring = duel()
    ring.attack("/blind Bob", attack=1)
    assert [difficulty(ring.attack(" Alice", by="Bob")) for _ in range(2)] == [6 + 3, 6]


def test_the_loser_of_a_disarm_can_be_the_duelist():
    ring = duel()
    ring.attack("/klaviskar-disarm Bob", attack=1, resist=[1, 2])
    assert (ring.conditions("Alice"), ring.conditions("Bob")) == (["disarmed"], [])


@pytest.mark.parametrize(
    ("seen", "passes", "dice"), [(1, 0, 7 + 2), (4, 0, 7 - 1), (1, 1, 7 + 2), (1, 2, 7)]
)
def test_a_feint_changes_one_attack_within_two_actions(seen, passes, dice):
    ring = duel()
    ring.attack("/feint Bob", attack=3, resist=seen)
    for _ in range(passes):
        ring.act("pass")
    assert [pool(ring.attack("/probe Bob")) for _ in range(2)] == [dice, 7]


@pytest.mark.parametrize(("technique", "next_turn"), [("swing-slash", 3), ("fleche", 4)])
def test_a_long_technique_takes_later_rounds_actions(technique, next_turn):
    ring = duel()
    ring.attack(f"/{technique} Bob")
    assert ring.reach("Alice").turn()[0] == next_turn


def test_a_fleche_leaves_no_dodge_for_one_attack():
    ring = duel()
    ring.do("Alice> +combat/defense ask", "Alice> +combat/actions 4", "Bob> +combat/actions 2")
    ring.attack("/fleche Bob")
    ring.act("guard")
    assert "/dodge" not in ring.attack(" Alice", by="Bob", attack=1).public
    ring.do("Alice> +combat/take")
    assert "/dodge" in ring.attack(" Alice", by="Bob", attack=1).public


def test_after_a_swing_slash_all_else_that_round_is_two_harder():
    ring = duel()
    ring.act("actions 3")
    assert [difficulty(ring.attack(f"/{name} Bob")) for name in ("swing-slash", "probe")] == [7, 7]


def test_a_silver_shield_adds_to_parries():
    ring = duel()
    ring.do("Alice> +combat/defense parry")
    ring.act("silver-shield", action=3)
    assert pool(ring.attack(" Alice", by="Bob", attack=1), "defense") == 7 + 3
    ring.reach("Alice")
    assert pool(ring.attack(" Alice", by="Bob", attack=1), "defense") == 7


def test_a_stop_hit_cannot_be_dodged_or_parried():
    assert duel().ask_bob("/stop-hit Bob").kinds == ["attack", "damage"]


def test_a_stop_hit_needs_the_initiative_and_leaves_a_failed_duelist_open():
    ring = duel()
    ring.do("Alice> +combat/defense ask")
    ring.attack("/stop-hit Bob")
    assert "higher initiative" in ring.denied("attack/stop-hit Alice", by="Bob")
    assert "+combat/block or /take" in ring.attack(" Alice", by="Bob", attack=1).public


def test_a_klaviskar_parry_with_no_action_left_gives_initiative_for_a_round():
    ring = duel()
    ring.answer("klaviskar-parry", defense=2)
    assert ring.show()["order"] == ["Bob", "Alice"]
    assert ring.next_round().show()["order"] == ["Alice", "Bob"]


def test_a_klaviskar_parry_can_take_the_place_of_a_declared_action():
    ring = duel(flow="declared")
    ring.do("Bob> +combat/defense ask", "Bob> +combat/attack Alice")
    ring.play("Alice> +combat/attack Bob", attack=1)
    assert rolled(ring.play("Bob> +combat/klaviskar-parry", defense=1), "defense") == [(7, 6 + 1)]


@pytest.mark.parametrize("flow", ["turns", "declared"])
@pytest.mark.parametrize("answer", ["parry", "klaviskar-parry"])
def test_a_riposte_asked_for_with_the_parry_follows_at_once(flow, answer):
    ring = duel(flow=flow)
    ring.do("Bob> +combat/defense ask", "Bob> +combat/actions 2")
    if flow == "declared":
        ring.do("Bob> +combat/guard")
    assert "/parry riposte" in ring.play("Alice> +combat/attack Bob", attack=1).public
    result = ring.play(f"Bob> +combat/{answer} riposte", defense=1)
    assert (rolled(result), result.roll("attack")["who"]) == ([(3, 4)], "Bob")
    assert ring.show()["round"] == 2


def test_a_riposte_can_be_typed_out_of_turn_and_be_parried():
    ring = duel(others=("",))
    ring.do("Sam> +init/set Bob=1", "Bob> +combat/actions 2", "Alice> +combat/defense ask")
    assert "can riposte" in ring.answer("parry", defense=1).public
    assert (
        "+combat/parry or /take" in ring.play("Bob> +combat/attack/riposte Alice", attack=1).public
    )
    assert ring.play("Alice> +combat/klaviskar-parry", defense=1).kinds == ["defense"]
