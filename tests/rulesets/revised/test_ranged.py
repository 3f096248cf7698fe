"""Shots, ammunition, bows and throws."""

import pytest

from tests.rulesets.revised.ring import BOTCH, Ring, difficulty, pool, rolled

SMG = " Bob with small smg"


@pytest.mark.parametrize(
    ("options", "revised", "w20"),
    [
        ("from prone", (8, 6), (8, 6)),
        ("from wall", (8, 7), (8, 7)),
        ("from head", (8, 8), (8, 8)),
        ("cover wall", (8, 8), (8, 8)),
        ("moving", (8, 7), (8, 7)),
        ("running", (8, 7), (8, 7)),
        ("moving, running", (8, 7), (8, 8)),
        ("range 2", (8, 4), (8, 4)),
        ("range 26", (8, 8), (8, 8)),
        ("burst", (11, 7), (11, 7)),
        ("auto", (18, 8), (18, 8)),
    ],
)
def test_options_on_a_shot(options, revised, w20):
    for ruleset, expected in (("revised", revised), ("w20", w20)):
        assert rolled(Ring(ruleset).attack(f"{SMG}={options}")) == [expected]


def test_a_called_shot_and_a_specialty():
    assert difficulty(Ring().attack(" Bob=called")) == 8
    assert Ring("w20").attack(f"{SMG}=spec", attack=2).roll("attack")["successes"] == 4


def test_a_head_shot_is_lethal_to_a_vampire():
    ring = Ring(bob="template=vampire")
    assert difficulty(ring.attack(f"{SMG}=head", attack=1, damage=2)) == 8
    assert ring.wounds("Bob") == {"lethal": 2}


def test_cover_that_is_taken_counts_both_ways_until_it_is_left():
    ring = Ring()
    ring.act("cover from wall")
    assert difficulty(ring.attack(SMG)) == 7
    assert difficulty(ring.attack(" Alice with rifle", by="Bob")) == 8
    ring.act("cover")
    assert difficulty(ring.attack(SMG)) == 6


def test_three_turns_of_aim_and_a_scope_add_five_dice_to_one_shot():
    ring = Ring()
    assert "aim" in ring.denied(f"attack{SMG}=scope")
    for _ in range(3):
        ring.act("aim")
    assert "Perception" in ring.denied("aim")
    assert [pool(ring.attack(f"{SMG}=scope")), pool(ring.attack(SMG))] == [8 + 5, 8]


@pytest.mark.parametrize(
    ("typed", "dice"), [("/sweep Alice", {"attack": 1}), (" Alice", {"attack": 1, "damage": 2})]
)
def test_a_fall_or_a_stun_spoils_an_aim(typed, dice):
    ring = Ring(alice="sta=1")
    ring.act("aim")
    ring.attack(typed, by="Bob", **dice)
    assert "aiming" not in ring.conditions("Alice")


@pytest.mark.parametrize(
    ("ruleset", "net", "pools"),
    [("revised", 2, [4, 4]), ("revised", 5, [6, 4, 4]), ("w20", 5, [8])],
)
def test_the_damage_of_a_burst(ruleset, net, pools):
    result = Ring(ruleset).attack(f"{SMG}=burst", attack=net)
    assert [size for size, _ in rolled(result, "damage")] == pools


@pytest.mark.parametrize(("successes", "pools"), [(6, [5, 5, 5]), (4, [5, 4, 4]), (2, [4, 4])])
def test_a_spray_shares_its_successes_evenly(successes, pools):
    result = Ring(others=("", "")).attack(" Bob, Cy, Di with small smg=auto", attack=successes)
    assert [size for size, _ in rolled(result, "damage")] == pools


def test_each_target_of_a_spray_dodges_their_own_share():
    ring = Ring(others=("",))
    ring.do("Bob> +combat/defense ask", "Cy> +combat/defense ask")
    ring.attack(" Bob, Cy with small smg=auto", attack=4)
    assert ring.play("Cy> +combat/dodge", defense=2).kinds == ["defense"]
    assert pool(ring.play("Bob> +combat/dodge", defense=1), "damage") == 4


def test_full_auto_needs_half_a_clip():
    ring = Ring()
    for _ in range(6):
        ring.attack(f"{SMG}=burst")
    assert "holds 13" in ring.denied(f"attack{SMG}=auto")


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        (" Bob with rifle=burst", "not automatic"),
        (f"{SMG}=burst, auto", "one of them"),
        (" Bob, Cy with small smg", "Add =auto"),
        (f"{SMG}=heart", "wood"),
        (" Bob with spear=range 5", "vs <n>"),
    ],
)
def test_a_shot_that_cannot_be_fired(typed, hint):
    assert hint in Ring(others=("",)).denied(f"attack{typed}")


def test_the_rate_of_fire_counts_each_gun():
    ring = Ring()
    ring.act("actions 3")
    ring.attack(" Bob with heavy revolver")
    ring.attack(" Bob with heavy revolver")
    assert "2 shots" in ring.denied("attack Bob with heavy revolver")
    assert rolled(ring.attack(" Bob with heavy revolver=offhand")) == [(8 - 3, 7)]


def emptied(ruleset="revised", **settings):
    ring = Ring(ruleset, **settings)
    for _ in range(6):
        ring.attack(" Bob with light revolver")
    assert "is empty" in ring.denied("attack Bob with light revolver")
    return ring


def test_a_speedloader_or_a_clip_costs_two_dice_that_round():
    ring = emptied()
    ring.act("reload speedloader")
    assert ring.turn() == (7, "Alice")
    assert [pool(ring.attack(" Bob with light revolver")) for _ in range(2)] == [6, 8]


@pytest.mark.parametrize("ruleset", ["revised", "w20"])
def test_loading_by_hand_takes_the_turn_and_no_roll(ruleset):
    ring = emptied(ruleset)
    assert (ring.act("reload").kinds, ring.turn()) == ([], (7, "Bob"))
    assert pool(ring.attack(" Bob with light revolver")) == 8


def test_filling_a_clip_takes_a_roll():
    ring = Ring()
    ring.attack(f"{SMG}=auto")
    assert rolled(ring.act("reload loose"), "action") == [(8, 6)]
    assert "is empty" in ring.denied(f"attack{SMG}")
    ring.act("reload loose", action=1)
    assert pool(ring.attack(SMG)) == 8


def test_w20_reloading_needs_firearms():
    assert "Firearms" in emptied("w20", alice="firearms=0").denied("reload")


@pytest.mark.parametrize(
    ("ruleset", "weapon", "next_shot"),
    [("revised", "bow", 3), ("revised", "crossbow", 4), ("w20", "bow", 3), ("w20", "crossbow", 3)],
)
def test_how_long_a_bow_takes_to_load(ruleset, weapon, next_shot):
    ring = Ring(ruleset)
    ring.attack(f" Bob with {weapon}")
    assert "/reload" in ring.denied(f"attack Bob with {weapon}")
    ring.act("reload")
    assert ring.reach("Alice").turn()[0] == next_shot
    assert ring.attack(f" Bob with {weapon}").kinds == ["attack"]


def test_a_bow_without_archery():
    ring = Ring(alice="archery=0, crafts=1")
    assert rolled(ring.attack(" Bob with bow", attack=BOTCH)) == [(3 + 3, 7)]
    assert "snapped" in ring.denied("attack Bob with bow")
    assert rolled(ring.act("restring"), "action") == [(2 + 1, 7)]


@pytest.mark.parametrize(
    ("successes", "levels", "is_staked"), [(5, 3, True), (4, 3, False), (5, 2, False)]
)
def test_the_heart_needs_five_successes_and_three_levels(successes, levels, is_staked):
    ring = Ring(bob="template=vampire")
    ring.attack(" Bob with crossbow=heart", attack=successes, damage=levels + 1, soak=1)
    assert ring.conditions("Bob") == ["staked"] * is_staked


def test_a_thrown_knife_leaves_the_hand():
    ring = Ring(alice="weapon=knife")
    result = ring.attack("/throw Bob", attack=1)
    assert (rolled(result), pool(result, "damage")) == ([(6, 6)], 4)
    assert "Add: with" in ring.denied("attack/melee Bob")


@pytest.mark.parametrize(("ruleset", "soak"), [("revised", []), ("w20", [(3, 6)])])
def test_shooting_through_a_wall(ruleset, soak):
    assert rolled(Ring(ruleset).attack(f"{SMG}=through", attack=1, damage=1), "soak") == soak
