"""A vampire's blood, Disciplines and wounds."""

import pytest

from tests.harness import Table
from tests.rulesets.revised.ring import BOTCH, Ring, pool, rolled

both = pytest.mark.parametrize("ruleset", ["revised", "w20"])
VAMPIRE = "template=vampire, generation=9"


def vampire(more="str=4", *wounds, **options):
    table = Table(**options).sheet(Alice=f"{VAMPIRE}, willpower=3, {more}")
    table.do(*(f"Alice> +hurt {wound}" for wound in wounds))
    return table


def blood(table, name="Alice"):
    return table.show(name)["pools"]["blood"]


def strength(table):
    return table.show("Alice")["traits"]["strength"]


@pytest.mark.parametrize(
    ("generation", "size", "per_turn"),
    [
        *((13, 10, 1), (12, 11, 1), (11, 12, 1), (10, 13, 1), (9, 14, 2)),
        *((8, 15, 3), (7, 20, 4), (6, 30, 6), (5, 40, 8), (4, 50, 10)),
    ],
)
def test_generation_sizes_the_pool_and_limits_each_round(generation, size, per_turn):
    ring = Ring(alice=f"template=vampire, generation={generation}")
    assert blood(ring) == size
    ring.do(f"Alice> +spend blood={per_turn}")
    assert "a turn" in ring.refused("Alice> +boost strength")
    ring.next_round().do("Alice> +boost strength")
    assert blood(ring) == size - per_turn - 1


def test_blood_on_the_sheet_is_what_the_pool_holds():
    table = vampire("blood=5")
    assert blood(table) == 5
    table.do("Alice> +gain blood=20")
    assert blood(table) == 14
    assert "holds 14" in table.refused("Alice> +sheet/set blood=15")
    assert "past the generation's 5" in table.do("Alice> +sheet/set wits=6").text


@pytest.mark.parametrize(
    ("typed", "rolled_damage", "dice", "wounds"),
    [
        (" Bob", 4, 7, {"bashing": 1}),
        (" Bob", 2, 7, {}),
        (" Bob with knife", 4, 7, {"lethal": 3}),
        (" Bob with rifle", 5, 7, {"bashing": 2}),
        (" Bob with rifle=head", 5, 7, {"lethal": 4}),
        (" Bob with rifle=incendiary", 5, 7, {"lethal": 4}),
        (" Bob with bow", 4, 7, {"lethal": 3}),
        (" Bob with klaive", 4, 2, {"aggravated": 3}),
    ],
)
def test_what_a_vampire_soaks_and_halves(typed, rolled_damage, dice, wounds):
    ring = Ring(bob=f"{VAMPIRE}, fortitude=2")
    result = ring.attack(typed, attack=1, damage=rolled_damage, soak=1)
    assert (pool(result, "soak"), ring.wounds("Bob")) == (dice, wounds)


@both
def test_potence_adds_successes_to_strength_rolls(ruleset):
    ring = Ring(ruleset, alice=f"{VAMPIRE}, potence=2")
    ring.attack(" Bob with knife", attack=1, damage=1)
    assert ring.wounds("Bob") == {"lethal": 3}
    assert ring.attack("/grapple Bob", attack=BOTCH).roll("attack")["successes"] == 2
    assert ring.do("! dice roll 2 ...", "Alice> +roll str").roll("roll")["successes"] == 2
    assert ring.do("! dice roll 2 ...", "Alice> +roll dex").roll("roll")["successes"] == 0


def test_celerity_buys_an_action_a_dot_for_one_blood():
    ring = Ring(alice=f"{VAMPIRE}, celerity=2")
    ring.do("Alice> +combat/celerity")
    assert "once a round" in ring.refused("Alice> +combat/celerity")
    assert [pool(ring.attack()) for _ in range(3)] == [5, 5, 5]
    assert (ring.turn(), blood(ring)) == ((2, "Alice"), 13)


@both
def test_feral_claws_are_aggravated_and_cost_one_blood_a_scene(ruleset):
    ring = Ring(ruleset, alice=f"{VAMPIRE}, protean=2", bob=f"{VAMPIRE}, protean=1")
    assert "Protean 2" in ring.refused("Bob> +boost/claws")
    for _ in range(2):
        ring.attack("/claw Bob", attack=1, damage=1)
    assert (ring.wounds("Bob"), blood(ring)) == ({"aggravated": 2}, 13)
    ring.do("Sam> +combat/stop", "Alice> +boost/claws")
    assert blood(ring) == 12


def test_with_no_blood_to_spare_claws_are_only_nails():
    ring = Ring(alice="template=vampire, protean=2")
    ring.do("Alice> +boost dex")
    ring.attack("/claw Bob", attack=1, damage=1)
    assert ring.wounds("Bob") == {"lethal": 1}


def test_a_boost_lasts_the_scene_and_dots_past_the_ceiling_three_turns(tmp_path):
    table = vampire(path=tmp_path / "db")
    assert "2 Blood a turn" in table.refused("Alice> +boost strength=3")
    table.do(*["Alice> +boost strength=2"] * 3, "! restart", "! wait 8s")
    assert "no further than 10" in table.refused("Alice> +boost strength")
    assert (strength(table), blood(table)) == (10, 8)
    table.do("! wait 1s")
    assert strength(table) == 6
    table.do("! wait 1h")
    assert strength(table) == 4


def test_in_a_fight_the_three_turns_run_from_the_last_boost():
    ring = Ring(alice=f"{VAMPIRE}, str=5")
    ring.do("Alice> +boost strength=2")
    ring.next_round().do("Alice> +boost dex=1, sta=1", "! wait 2h")
    assert [strength(ring.next_round()) for _ in range(4)] == [7, 7, 7, 6]
    ring.do("Sam> +combat/stop")
    assert strength(ring) == 5


def test_a_boost_from_before_a_fight_sees_it_out():
    table = vampire()
    table.do("Alice> +boost strength")
    table.fight("Alice", "Bob").do("! wait 3h")
    assert strength(table) == 5
    table.do("Sam> +combat/stop")
    assert strength(table) == 4


@pytest.mark.parametrize(("humanity", "cost"), [(6, 2), (3, 5), (9, 0)])
def test_looking_alive(humanity, cost):
    table = vampire(f"humanity={humanity}")
    table.do("Alice> +boost/alive")
    assert (blood(table), table.show("Alice")["conditions"]) == (14 - cost, ["looking-alive"])
    table.do("! wait 1h", "Alice> +sheet/set path=Night")
    assert table.show("Alice")["conditions"] == []
    assert "Humanity" in table.refused("Alice> +boost/alive")


def test_blood_heals_normal_wounds_at_rest_as_fast_as_generation_allows():
    table = vampire("str=4", "3l", "2b", "1a")
    table.do("Alice> +heal/blood all")
    assert table.wounds("Alice") == {"lethal": 3, "aggravated": 1}
    table.do("! wait 6s")
    assert (table.wounds("Alice"), blood(table)) == ({"aggravated": 1}, 9)
    assert "rising" in table.refused("Alice> +heal/blood aggravated")
    table.fight("Alice").do("Alice> +hurt 1l")
    assert "rest" in table.refused("Alice> +heal/blood")


@pytest.mark.parametrize(
    ("rules", "rising"),
    [
        ({}, "! wait 1d"),
        ({"time_ratio": "2"}, "! wait 12h"),
        ({"auto_healing": False}, "! wait 9d \n Alice> +heal/rise"),
    ],
)
def test_rising_heals_what_blood_pays_for_and_willpower_buys_more(rules, rising):
    table = vampire("str=4", "3a", "2l", **rules)
    table.do(rising)
    assert (table.wounds("Alice"), blood(table)) == ({"aggravated": 2}, 14 - 2 - 5)
    table.do("Alice> +heal/blood 1a")
    assert table.wounds("Alice") == {"aggravated": 1}
    assert table.show("Alice")["pools"] == {"willpower": 2, "blood": 2}
    assert "need 5" in table.refused("Alice> +heal/blood 1a")


def test_the_underfed_and_incapacitated_rise_into_torpor():
    table = vampire("blood=2", "7l")
    table.do("! wait 9d")
    assert (table.wounds("Alice"), table.show("Alice")["conditions"]) == ({"lethal": 5}, ["torpor"])
    table.do("Alice> +gain blood=5")
    assert "torpor" in table.refused("Alice> +heal/blood")
    table.do("Sam> +combat/lift Alice=torpor", "Alice> +heal/blood")


@both
@pytest.mark.parametrize(
    ("more", "wounds", "torpor", "dead"),
    [
        ("blood=5", ["7l"], False, False),
        ("blood=5", ["7a"], False, False),
        ("blood=0", ["7l"], True, False),
        ("blood=5", ["7b", "1b"], False, False),
        ("blood=5", ["7b", "1l"], True, False),
        ("blood=5", ["7l", "9b"], True, False),
        ("blood=5", ["20l"], True, False),
        ("blood=5", ["7l", "1a"], False, True),
        ("blood=5", ["8l", "1a"], False, True),
    ],
)
def test_torpor_and_final_death(ruleset, more, wounds, torpor, dead):
    sheet = vampire(more, *wounds, ruleset=ruleset).show("Alice")
    assert ("torpor" in sheet["conditions"], sheet["dead"]) == (torpor, dead)


def test_losing_the_last_blood_while_incapacitated_is_torpor():
    table = vampire("blood=1", "7l")
    table.do("Alice> +spend blood")
    assert "torpor" in table.show("Alice")["conditions"]


BEAST = f"{VAMPIRE}, self-control=4, courage=3, conscience=2"


@pytest.mark.parametrize(
    ("kind", "dice", "difficulties"),
    [
        (
            "frenzy",
            4,
            {"smell of blood": 3, "sight of blood": 4, "harassed": 4, "life-threatening": 4}
            | {"malicious taunts": 4, "physical": 6, "taste of blood": 6, "loved one": 7}
            | {"humiliation": 8, "evil act": 9 - 2, "5": 5},
        ),
        (
            "rotschreck",
            3,
            {"cigarette": 3, "torch": 5, "bonfire": 6, "obscured sunlight": 7, "being burned": 7}
            | {"direct sunlight": 8, "burning building": 9, "vs 4": 4},
        ),
    ],
)
def test_provocations_by_name(kind, dice, difficulties):
    table = vampire(BEAST, "5a")
    for name, expected in difficulties.items():
        result = table.do(f"! dice {kind} 10 ...", f"Alice> +roll/{kind} {name}")
        assert rolled(result, kind) == [(dice, expected)], name


def test_three_successes_hold_for_three_turns_and_count_towards_five():
    ring = Ring(alice=BEAST)
    ring.play("Alice> +roll/frenzy physical", frenzy=3)
    assert "holding out" in ring.refused("Alice> +roll/frenzy physical")
    assert [ring.do("Sam> +combat/round").kinds for _ in range(2)] == [[], []]
    assert "overcomes" in ring.play("Sam> +combat/round", frenzy=2).text
    assert [ring.do("Sam> +combat/round").kinds for _ in range(3)] == [[], [], []]
    assert ring.conditions("Alice") == []


def test_outside_a_fight_the_clock_makes_the_next_roll_and_ends_the_frenzy(tmp_path):
    table = vampire(BEAST, path=tmp_path / "db")
    table.do("! dice frenzy 8 8 2 2", "Alice> +roll/frenzy 8", "! restart", "! dice frenzy 2 ...")
    assert table.do("! wait 5s").kinds == []
    assert rolled(table.do("! wait 1s"), "frenzy") == [(4, 8)]
    assert table.show("Alice")["conditions"] == ["frenzied"]
    table.do("! wait 1h")
    assert table.show("Alice")["conditions"] == []


@pytest.mark.parametrize(
    ("provocation", "kind", "barred"),
    [("humiliation", "frenzy", "evade"), ("bonfire", "rotschreck", "attack Bob")],
)
def test_willpower_buys_one_lucid_action(provocation, kind, barred):
    ring = Ring(alice=BEAST)
    ring.play(f"Alice> +roll/frenzy {provocation}", **{kind: 0})
    assert "+spend/lucid" in ring.denied(barred)
    ring.do("Alice> +spend/lucid")
    ring.act(barred)
    assert "+spend/lucid" in ring.denied(barred)
    assert (ring.conditions("Alice"), ring.show("Alice")["pools"]["willpower"]) == (["frenzied"], 2)
    ring.do("Sam> +combat/stop")
    assert ring.conditions("Alice") == []


@pytest.mark.parametrize(("numbs", "penalty"), [(True, 0), (False, -2)])
def test_frenzy_numbs_vampires(numbs, penalty):
    ring = Ring(alice=BEAST, frenzy_numbs_vampires=numbs).put("Alice", "frenzied")
    ring.do("Alice> +hurt 4l")
    assert ring.show("Alice")["penalty"] == penalty
