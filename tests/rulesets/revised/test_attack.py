"""From the attack roll to the wound."""

import pytest

from tests.harness import Table

FIGHTER = "str=3, dex=3, sta=2, brawl=2, melee=3, firearms=4, dodge=1, willpower=3"


def fight(alice="", bob="", **rules):
    table = Table(**rules).sheet(Alice=f"{FIGHTER}, {alice}", Bob=f"{FIGHTER}, {bob}")
    return table.fight("Alice", "Bob")


def hits(kind, count):
    return f"! dice {kind} {'9 ' * count}2 ..."


def land(table, typed=" Bob", *, attack=1, damage=0, soak=0):
    table.do("Bob> +combat/defense take", hits("attack", attack), hits("damage", damage))
    return table.do(hits("soak", soak), f"Alice> +combat/attack{typed}")


@pytest.mark.parametrize(
    ("typed", "pool", "difficulty", "damage_dice", "kind"),
    [
        (" Bob", 5, 6, 3, "bashing"),
        ("/kick Bob", 5, 7, 4, "bashing"),
        (" Bob with sap", 6, 4, 3, "bashing"),
        (" Bob with a knife", 6, 4, 4, "lethal"),
        (" Bob with sword", 6, 6, 5, "lethal"),
        (" Bob with great sword", 6, 7, 9, "lethal"),
        (" Bob with klaive", 6, 6, 5, "aggravated"),
        (" Bob with heavy pistol", 7, 6, 5, "lethal"),
        (" Bob with rifle", 7, 6, 8, "lethal"),
    ],
)
def test_pools_and_damage(typed, pool, difficulty, damage_dice, kind):
    table = fight()
    result = land(table, typed, damage=2)
    assert (result.roll("attack")["pool"], result.roll("attack")["difficulty"]) == (
        pool,
        difficulty,
    )
    assert (result.roll("damage")["pool"], result.roll("damage")["difficulty"]) == (damage_dice, 6)
    assert table.wounds("Bob") == {kind: 2}


@pytest.mark.parametrize(
    ("options", "difficulty"),
    [
        ("range 2", 4),
        ("range 3", 6),
        ("range 25", 6),
        ("range 26", 8),
        ("range 50", 8),
        ("cover prone", 7),
        ("cover wall", 8),
        ("cover head", 9),
        ("head", 8),
        ("flank", 5),
        ("rear", 4),
        ("vs 9", 9),
        ("range 50, cover head", 10),
    ],
)
def test_a_heavy_pistols_difficulty(options, difficulty):
    result = land(fight(), f" Bob with heavy pistol={options}")
    assert result.roll("attack")["difficulty"] == difficulty


@pytest.mark.parametrize(
    ("sheet", "typed", "hint"),
    [
        ("", " Bob with heavy pistol=range 51", "50 yards"),
        ("", " Bob=range 5", "only to shots"),
        ("", " Bob=flank, rear", "one of them"),
        ("", "/kick Bob with knife", "no weapon"),
        ("", "/shoot Bob with knife", "with light revolver"),
        ("str=2", " Bob with great sword", "Strength 3"),
        ("", " Bob=-5", "no dice"),
    ],
)
def test_an_impossible_attack_is_refused(sheet, typed, hint):
    assert hint in fight(sheet).refused(f"Alice> +combat/attack{typed}")


def test_willpower_and_extra_dice_on_an_attack():
    table = fight()
    attack = land(table, " Bob=wp, +2", attack=0).roll("attack")
    assert (attack["pool"], attack["successes"]) == (7, 1)
    assert table.show("Alice")["pools"]["willpower"] == 2


def test_the_defence_comes_off_the_damage_pool():
    table = fight("str=5", "dodge=2")
    table.do(hits("attack", 5), "Alice> +combat/attack Bob with sword", hits("defense", 4))
    assert table.do("Bob> +combat/dodge").roll("damage")["pool"] == 7


def test_three_net_successes_add_two_dice():
    assert land(fight(), attack=3).roll("damage")["pool"] == 5


def test_a_tie_misses():
    table = fight()
    table.do(hits("attack", 2), "Alice> +combat/attack Bob", hits("defense", 2))
    assert table.do("Bob> +combat/dodge").kinds == ["defense"]


@pytest.mark.parametrize(
    ("weapon", "answer", "pool", "difficulty"),
    [
        ("", "dodge", 4, 5),
        ("with shotgun", "dodge", 4, 9),
        ("", "block", 5, 6),
        ("with sword", "block", 5, 6),
        ("with sword", "parry with knife", 6, 6),
        ("", "dodge +2, vs 7", 6, 7),
    ],
)
def test_defences(weapon, answer, pool, difficulty):
    table = fight()
    table.do(hits("attack", 1), f"Alice> +combat/attack Bob {weapon}")
    defense = table.do(f"Bob> +combat/{answer}").roll("defense")
    assert (defense["pool"], defense["difficulty"]) == (pool, difficulty)


@pytest.mark.parametrize(
    ("rule", "typed", "answer"),
    [
        ("dodge_difficulty", "", "dodge"),
        ("dodge_gun_difficulty", "with rifle", "dodge"),
        ("block_parry_difficulty", "", "block"),
    ],
)
def test_house_rules_for_defences(rule, typed, answer):
    table = fight(**{rule: 3})
    table.do(hits("attack", 1), f"Alice> +combat/attack Bob {typed}")
    assert table.do(f"Bob> +combat/{answer}").roll("defense")["difficulty"] == 3


@pytest.mark.parametrize("side", ["flank", "rear"])
def test_house_rules_for_position(side):
    assert land(fight(**{f"{side}_modifier": -3}), f" Bob={side}").roll("attack")["difficulty"] == 3


@pytest.mark.parametrize("answer", ["block", "parry with sword"])
def test_a_shot_can_only_be_dodged(answer):
    table = fight()
    table.do(hits("attack", 1), "Alice> +combat/attack Bob with rifle")
    assert "+combat/dodge" in table.refused(f"Bob> +combat/{answer}")


def test_a_parry_needs_a_weapon_in_hand():
    table = fight()
    table.do(hits("attack", 1), "Alice> +combat/attack Bob")
    assert "with knife" in table.refused("Bob> +combat/parry")
    armed = fight(bob="weapon=sword")
    assert "/parry" in armed.do(hits("attack", 1), "Alice> +combat/attack Bob").public


@pytest.mark.parametrize(
    ("armor", "weapon", "dice"),
    [
        ("none", "", 2),
        ("kevlar vest", "", 5),
        ("kevlar vest", "with knife", 3),
        ("1", "with klaive", 1),
    ],
)
def test_a_mortal_soaks_lethal_damage_with_armor_alone(armor, weapon, dice):
    table = fight(bob=f"armor={armor}")
    table.do("Bob> +hurt 4b")
    assert land(table, f" Bob {weapon}", damage=2, soak=1).roll("soak")["pool"] == dice
    assert sum(table.wounds("Bob").values()) == 5


def test_with_nothing_to_soak_with_there_is_no_roll():
    assert land(fight(), " Bob with knife", damage=1).kinds == ["attack", "damage"]
    table = fight(bob="armor=3", armor_soaks_aggravated=False)
    assert land(table, " Bob with klaive", damage=1).kinds == ["attack", "damage"]


@pytest.mark.parametrize(
    ("rules", "taken"),
    [({}, 1), ({"ones_cancel_soak": True}, 2), ({"ones_cancel_damage": True}, 0)],
)
def test_ones_on_damage_and_soak(rules, taken):
    table = fight(bob="sta=3", **rules)
    table.do("Bob> +combat/defense take", hits("attack", 1))
    result = table.do("! dice damage 10 8 1", "! dice soak 7 1 1", "Alice> +combat/attack Bob")
    assert sum(table.wounds("Bob").values()) == taken
    assert result.roll("soak")["outcome"] != "botch"


@pytest.mark.parametrize(
    ("rule", "typed", "dice"), [(True, "", 1), (False, "", 3), (True, "with rifle", 8)]
)
def test_wounds_weaken_only_damage_from_strength(rule, typed, dice):
    table = fight(wounds_affect_damage=rule)
    table.do("Alice> +hurt 4b")
    assert land(table, f" Bob {typed}").roll("damage")["pool"] == dice


@pytest.mark.parametrize(("minimum", "wounds"), [(0, {}), (1, {"bashing": 1})])
def test_minimum_damage(minimum, wounds):
    table = fight(minimum_damage=minimum)
    land(table, damage=0)
    assert table.wounds("Bob") == wounds


def test_damage_equal_to_stamina_does_not_stun():
    table = fight()
    land(table, damage=2)
    assert (table.show("Bob")["conditions"], table.turn()) == ([], (1, "Bob"))


def test_more_damage_than_stamina_costs_one_turn_and_exposes_the_victim():
    table = fight()
    land(table, damage=3)
    assert (table.show("Bob")["conditions"], table.turn()) == (["stunned"], (2, "Alice"))
    table.do("Bob> +combat/defense dodge", hits("attack", 1), hits("damage", 0))
    result = table.do("Alice> +combat/attack Bob")
    assert (result.kinds, result.roll("attack")["difficulty"]) == (["attack", "damage"], 4)
    assert (table.show("Bob")["conditions"], table.turn()) == ([], (2, "Bob"))


def test_someone_stunned_after_acting_loses_the_next_round():
    table = fight()
    table.do("Sam> +init/set Bob=99", "Bob> +combat/pass")
    land(table, damage=3)
    assert table.turn() == (2, "Alice")
    table.do("Alice> +combat/pass")
    assert (table.show("Bob")["conditions"], table.turn()) == ([], (3, "Bob"))


def test_a_rounds_blows_add_up_to_a_stun_but_two_rounds_do_not():
    table = fight().sheet(Cy=FIGHTER)
    table.do("Sam> +init/set Cy=1")
    land(table, damage=1)
    table.do("Bob> +combat/pass", "Cy> +combat/pass")
    land(table, damage=2)
    assert table.show("Bob")["conditions"] == []
    table.do("Bob> +combat/pass", hits("attack", 1), hits("damage", 1), hits("soak", 0))
    table.do("Cy> +combat/attack Bob")
    assert table.show("Bob")["conditions"] == ["stunned"]


def test_a_fight_to_the_death():
    table = fight()
    assert "Incapacitated" in land(table, " Bob with rifle", damage=7).public
    assert table.turn() == (2, "Alice")
    assert "Dead" in land(table, " Bob with rifle", attack=0, damage=1).public
    assert table.show("Bob")["dead"]
    assert "dead" in table.refused("Alice> +combat/attack Bob")
