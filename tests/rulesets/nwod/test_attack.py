import pytest

from tests.rulesets.nwod.helpers import brawl, end_round, pool, rolled, sheets


@pytest.mark.parametrize(
    ("typed", "dice", "kind"),
    [
        (" Bob", 6, "bashing"),
        ("/strike Bob=+2, spec", 9, "bashing"),
        (" Bob with brass knuckles", 7, "bashing"),
        (" Bob with club", 8, "bashing"),
        ("/melee Bob with sword", 9, "lethal"),
        (" Bob with knife=off-hand", 5, "lethal"),
        (" Bob with knife=silver", 7, "lethal"),
        ("/all-out Bob with knife", 9, "lethal"),
        (" Bob=head", 3, "bashing"),
        (" Bob with stake=called heart", 3, "lethal"),
        (" Bob=cover prone", 8, "bashing"),
        (" Bob=surprise", 8, "bashing"),
        ("/throw Bob with knife", 7, "lethal"),
        ("/throw Bob with knife=range 12", 5, "lethal"),
        ("/shoot Bob with heavy pistol", 11, "lethal"),
        (" Bob with heavy pistol=range 2", 9, "lethal"),
        (" Bob with heavy pistol=range 3", 11, "lethal"),
        (" Bob with heavy pistol=range 30", 11, "lethal"),
        (" Bob with heavy pistol=range 31", 9, "lethal"),
        (" Bob with heavy pistol=range 120", 7, "lethal"),
        (" Bob with heavy pistol=cover slight", 10, "lethal"),
        (" Bob with heavy pistol=cover wall", 9, "lethal"),
        (" Bob with heavy pistol=cover head", 8, "lethal"),
        (" Bob with heavy pistol=cover prone", 9, "lethal"),
        (" Bob with heavy pistol=from wall", 10, "lethal"),
        (" Bob with small smg=burst", 11, "lethal"),
        (" Bob with small smg=medium-burst", 12, "lethal"),
        (" Bob with small smg=auto", 13, "lethal"),
    ],
)
def test_one_roll_settles_an_attack(typed, dice, kind):
    table = brawl()
    result = rolled(table, f"Alice> +combat/attack{typed}", hits=2)
    assert (result.kinds, result.roll("attack")["pool"]) == (["attack"], dice)
    assert (table.wounds("Bob"), table.turn()) == ({kind: 2}, (1, "Bob"))


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("/attack Bob=flank", "flank"),
        ("/attack Bob=vs 7", "vs"),
        ("/attack Bob=range 5", "range"),
        ("/attack Bob=cover wall", "cover"),
        ("/attack Bob=head, called eye", "clash"),
        ("/attack Bob with rifle=burst", "automatic"),
        ("/attack Bob with rifle=all-out", "close"),
        ("/attack Bob with heavy pistol=range 121", "120 yards"),
        ("/attack Bob, Cy with small smg=burst", "1 target"),
        ("/attack Bob, Cy", "1 target"),
        ("/attack/shoot Bob with knife", "light pistol"),
        ("/attack/bite Bob", "bite"),
        ("/attack/pin Bob", "grapple"),
        ("/block", "block"),
        ("/defense dodge", "never asked"),
        ("/aim=burst", "burst"),
        ("/run with knife", "weapon"),
        ("/reload with rifle", "full"),
        ("/escape", "Nobody"),
        ("/release", "nobody"),
        ("/retrieve", "not disarmed"),
        ("/stand", "feet"),
    ],
)
def test_refusals(typed, named):
    assert named in brawl("Alice", "Bob", "Cy").refused(f"Alice> +combat{typed}")


@pytest.mark.parametrize(
    ("target", "weapon", "dice", "kind"),
    [
        ("armor=reinforced clothes", "knife", 6, "lethal"),
        ("armor=reinforced clothes", "rapier", 8, "lethal"),
        ("armor=reinforced clothes", "rifle", 13, "lethal"),
        ("armor=thin kevlar", "rifle", 11, "bashing"),
        ("armor=thin kevlar", "crossbow", 9, "lethal"),
        ("armor=riot gear", "sword", 8, "lethal"),
        ("template=vampire", "rifle", 13, "bashing"),
        ("template=werewolf", "knife=silver", 7, "aggravated"),
    ],
)
def test_armor_and_natures(target, weapon, dice, kind):
    table = brawl().sheet(Bob=target)
    result = rolled(table, f"Alice> +combat/attack Bob with {weapon}", hits=1)
    assert (result.roll("attack")["pool"], table.wounds("Bob")) == (dice, {kind: 1})


def test_weapon_qualities():
    table = brawl().sheet(Bob="weapon=spear")
    assert pool(table, "Alice> +combat/attack Bob") == 5
    result = table.do("! dice attack 9 2 ...", "Bob> +combat/attack Alice with large ax=+3")
    # Strength 2, untrained, 3 for the ax, too heavy, Defense 3; the 9 earns a die.
    assert (result.roll("attack")["pool"], len(result.roll("attack")["faces"])) == (3, 4)


def test_minimum_damage_is_for_hits():
    table = brawl(minimum_damage=3)
    rolled(table, "Alice> +combat/attack Bob", hits=1)
    rolled(table, "Bob> +combat/attack Alice")
    assert (table.wounds("Bob"), table.wounds("Alice")) == ({"bashing": 3}, {})


def test_sims_and_three_bikers():
    biker = "str=3, brawl=2"
    table = sheets(Alice=biker, Bob=biker, Cy=biker, Sam="dex=4, wits=2")
    table.fight("Alice", "Bob", "Cy", "Sam")
    for _ in range(2):
        pools = [pool(table, f"{name}> +combat/attack Sam") for name in ("Alice", "Bob", "Cy")]
        assert pools == [3, 4, 5]
        table.do("Sam> +combat/pass")


def test_a_distant_shot_does_not_wear_defense():
    table = brawl("Alice", "Cy", "Bob")
    rolled(table, "Alice> +combat/attack Bob with rifle")
    assert pool(table, "Cy> +combat/attack Bob") == 6


@pytest.mark.parametrize("condition", ["surprised", "immobilized", "unconscious", "exposed"])
def test_no_defense(condition):
    table = brawl()
    table.do(f"Sam> +combat/condition Bob={condition}")
    assert pool(table, "Alice> +combat/attack Bob") == 8


def test_surprise_is_resisted_and_lasts_the_round():
    table = brawl()
    assert pool(table, "Sam> +combat/surprise Bob", "surprise") == 3
    assert pool(table, "Alice> +combat/attack Bob") == 8
    assert (table.turn(), table.show("Bob")["conditions"]) == ((2, "Alice"), [])
    rolled(table, "Sam> +combat/surprise Bob", "surprise", hits=1)
    assert pool(table, "Alice> +combat/attack Bob") == 6


def test_a_dodge_out_of_turn_costs_the_action_and_lasts_the_round():
    table = brawl("Alice", "Cy", "Bob")
    table.do("Bob> +combat/dodge")
    assert "no action" in table.refused("Bob> +combat/dodge")
    assert [pool(table, f"{name}> +combat/attack Bob") for name in ("Alice", "Cy")] == [4, 5]
    assert table.turn() == (2, "Alice")
    assert pool(table, "Alice> +combat/attack Bob") == 6


@pytest.mark.parametrize(
    ("typed", "dice"), [("dodge", 4), ("dodge wp", 2), ("attack Alice=all-out, -9", 8)]
)
def test_a_stance_taken_in_turn_lasts_until_the_next(typed, dice):
    table = brawl()
    table.do("Alice> +combat/pass", f"Bob> +combat/{typed}")
    assert pool(table, "Alice> +combat/attack Bob") == dice
    assert table.show("Bob")["conditions"] == []


def test_willpower_on_defense_meets_one_attack():
    table = brawl("Alice", "Cy", "Bob")
    table.do("Bob> +combat/resist")
    assert [pool(table, f"{name}> +combat/attack Bob") for name in ("Alice", "Cy")] == [4, 7]
    assert table.show("Bob")["pools"]["willpower"] == 1
    assert "Only 1" in table.refused("Bob> +roll/wp 3")


@pytest.mark.parametrize(("turns", "bonus"), [("aim", 1), ("aim " * 4, 3), ("aim run", 0)])
def test_aim(turns, bonus):
    table = brawl()
    for action in turns.split():
        table.do(f"Alice> +combat/{action}", "Bob> +combat/pass")
    assert pool(table, "Alice> +combat/attack Bob with rifle") == 13 + bonus
    end_round(table)
    assert pool(table, "Alice> +combat/attack Bob with rifle") == 13


def test_a_burst_at_several_and_reloading():
    table = brawl("Alice", "Bob", "Cy")
    table.do("! dice attack 8 2 ...", "! dice attack 8 8 2 ...")
    result = table.do("Alice> +combat/attack Bob, Cy with small smg=auto, wp")
    assert [roll["pool"] for roll in result["rolls"]] == [14, 14]
    assert (table.wounds("Bob"), table.wounds("Cy")) == ({"lethal": 1}, {"lethal": 2})
    end_round(table)
    assert "have 11" in table.refused("Alice> +combat/attack/shoot Bob=auto")
    table.do("Alice> +combat/reload")
    end_round(table)
    assert pool(table, "Alice> +combat/attack/shoot Bob=auto") == 13


@pytest.mark.parametrize("typed", ["reload", "wind"])
def test_a_crossbow_takes_three_turns_to_load(typed):
    table = brawl()
    rolled(table, "Alice> +combat/attack Bob with crossbow")
    table.do("Bob> +combat/pass", f"Alice> +combat/{typed}", *["Bob> +combat/pass"] * 3)
    assert table.turn() == (5, "Alice")


def test_running_and_lying_down():
    table = brawl("Bob", "Alice").sheet(Bob="dex=2")
    assert "18 yards" in table.do("Bob> +combat/run").text
    table.do("Alice> +combat/pass", "Bob> +combat/prone")
    assert pool(table, "Alice> +combat/attack Bob") == 8
    table.do("Bob> +combat/stand")
    assert pool(table, "Alice> +combat/attack Bob") == 6


@pytest.mark.parametrize("flow", ["declared", "free"])
def test_a_declared_dodge_meets_a_faster_attack_for_one_round(flow):
    table = brawl(flow=flow)
    table.do("Bob> +combat/dodge")
    assert pool(table, "Alice> +combat/attack Bob=wp") == 7
    table.do("Bob> +combat/pass")
    assert pool(table, "Alice> +combat/attack Bob") == 6


@pytest.mark.parametrize(
    ("armor", "blow", "shot", "kind"),
    [("2", 4, 8, "lethal"), ("4", 2, 6, "lethal"), ("1/2", 5, 8, "bashing")],
)
def test_armor_by_its_numbers(armor, blow, shot, kind):
    table = brawl("Alice", "Cy", "Bob").sheet(Bob=f"armor={armor}")
    assert pool(table, "Alice> +combat/attack Bob") == blow
    result = rolled(table, "Cy> +combat/attack Bob with light pistol", hits=1)
    assert (result.roll("attack")["pool"], table.wounds("Bob")) == (shot, {kind: 1})


def test_the_room_sees_a_claim_of_surprise():
    assert "by surprise" in rolled(brawl(), "Alice> +combat/attack Bob=surprise").public
