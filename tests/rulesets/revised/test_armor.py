"""Both armor tables, wear, linings and spikes."""

import pytest

from mushbot.rulesets.catalog import BOOKS
from tests.commands.stages import being, fight
from tests.rulesets.revised.ring import Ring, difficulty, pool, rolled

# Soak dice, Dexterity penalty, and whether it stops bullets.
REVISED = {
    "reinforced clothing": (1, 0, True),
    "armor t-shirt": (2, 1, True),
    "kevlar vest": (3, 1, True),
    "flak jacket": (4, 2, True),
    "full riot gear": (5, 3, True),
}
W20 = {
    "heavy clothing": (1, 0, False),
    "hardened leather": (2, 0, False),
    "hardened leather & chain": (3, 1, True),
    "chainmail": (3, 1, True),
    "dyneema cloth": (2, 0, True),
    "biker jacket": (1, 1, False),
    "leather duster": (2, 2, False),
    "bearskin coat": (3, 3, False),
    "steel breastplate": (3, 2, True),
    "kevlar vest": (3, 1, True),
    "flak vest": (4, 2, True),
    "riot suit": (5, 3, True),
}
TABLES = {"revised": REVISED, "w20": W20}

STAGES = {
    "classic": [
        [
            "Sam> +rules/set armor_wears_out=on",
            "Sam> +rules/set armor_table=w20",
            *being("armor=biker jacket"),
            *fight("Bob", "Alice"),
            "Alice> +combat/defense take",
            *("! dice attack 9 ...", "! dice damage 9 9 3 ...", "! dice soak 9 ..."),
            "Bob> +combat/attack Alice",
            "Sam> +combat/stop",
        ]
    ]
}
"""Worn armor, for the help's example of +sheet/repair."""


def soak_dice(ring, weapon="knife", levels=1, **dice):
    """Of a lethal blow, which a mortal's Stamina does not help with. Bob is then healed."""
    result = ring.attack(f" Bob with {weapon}", attack=1, damage=levels, **dice)
    ring.attempt("Sam> +heal Bob=all")
    return sum(size for size, _ in rolled(result, "soak"))


@pytest.mark.parametrize(("ruleset", "name"), [(r, name) for r in TABLES for name in TABLES[r]])
def test_every_armor(ruleset, name):
    rating, penalty, stops_bullets = TABLES[ruleset][name]
    ring = Ring(ruleset, bob=f"armor={name}")
    assert (soak_dice(ring), soak_dice(ring, "rifle")) == (rating, rating * stops_bullets)
    assert difficulty(ring.attack(" Alice", by="Bob")) == 6 + penalty


@pytest.mark.parametrize(("ruleset", "count"), [("revised", 5), ("w20", 13)])
def test_each_ruleset_has_only_its_own_kinds(ruleset, count):
    ring = Ring(ruleset)
    tries = [ring.attempt(f"Bob> +sheet/set armor={row}") for row in BOOKS[ruleset].tables["armor"]]
    assert sum(result["ok"] for result in tries) == count


def test_a_trashcan_lid_counts_only_after_a_roll():
    ring = Ring("w20", bob="armor=trashcan lid")
    assert rolled(ring.attack(" Bob with knife", attack=1), "resist") == [(3 + 4, 6)]
    assert (soak_dice(ring, resist=0), soak_dice(ring, resist=1)) == (0, 2)


def test_armor_is_ruined_at_four_times_its_rating_and_can_be_mended():
    ring = Ring("w20", bob="armor=hardened leather")
    assert [soak_dice(ring, levels=levels) for levels in (4, 3, 1, 1)] == [2, 2, 2, 0]
    assert "in a fight" in ring.refused("Bob> +sheet/repair")
    ring.do("Sam> +combat/stop", "Bob> +sheet/repair")
    ring.fight("Alice", "Bob").do("Bob> +combat/defense take")
    assert soak_dice(ring) == 2


def test_armor_is_past_mending_at_six_times_its_rating():
    ring = Ring("w20", bob="armor=biker jacket")
    assert "destroyed" in ring.attack(" Bob with axe", attack=1, damage=6).public
    ring.do("Sam> +combat/stop")
    assert "past mending" in ring.refused("Bob> +sheet/repair")


@pytest.mark.parametrize(
    ("lining", "with_armor", "alone"),
    [("dyneema-lining", 3 + 1, 0), ("thunderwyrm-hide", 3 + 1, 1), ("spider-silk", 3 + 2, 2)],
)
def test_linings(lining, with_armor, alone):
    assert soak_dice(Ring("w20", bob=f"armor=chainmail, {lining}=1")) == with_armor
    assert soak_dice(Ring("w20", bob=f"{lining}=1")) == alone
    assert "armor table" in Ring().refused(f"Bob> +sheet/set {lining}=1")


def test_spider_silk_is_ruined_by_four_dice_of_nine_or_more():
    ring = Ring("w20", bob="spider-silk=1")
    assert soak_dice(ring, levels=(8, 8, 8, 8, 2)) == 2
    assert [soak_dice(ring, levels=levels) for levels in (3, 1, 1)] == [2, 2, 0]


def test_spikes_give_a_soakable_level_to_a_bare_handed_attacker():
    ring = Ring("w20", alice="armor=chainmail", bob="armor=chainmail, spikes=1")
    ring.attack(" Bob with sword", attack=1)
    assert ring.wounds("Alice") == {}
    assert pool(ring.attack("/grapple Bob", attack=1), "soak") == 3
    assert ring.wounds("Alice") == {"lethal": 1}
