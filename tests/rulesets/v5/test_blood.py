import pytest

from tests.harness import Table
from tests.rulesets.v5.fights import answer, attack, conditions, duel, hunger, scoring, taken


def vampire(traits="hunger=1", **house_rules):
    return Table("v5", **house_rules).sheet(Alice=f"sta=7, com=2, res=3, {traits}")


@pytest.mark.parametrize(("face", "after"), [(5, 2), (6, 1)])
def test_a_rouse_check_under_six_raises_hunger_which_stays_private(face, after):
    table = vampire()
    result = table.do(f"! dice rouse {face}", "Alice> +roll/rouse")
    assert hunger(table) == after
    assert "Hunger" not in result.public
    assert not table.do("Alice> +roll/rouse/private").public


@pytest.mark.parametrize(("rules", "difficulty"), [({}, 4), ({"starving_difficulty": 2}, 2)])
def test_a_rouse_check_at_hunger_five_brings_a_frenzy_roll(rules, difficulty):
    table = vampire("hunger=4", **rules)
    assert table.do("! dice rouse 1", "Alice> +roll/rouse").kinds == ["rouse"]
    assert table.do("Alice> +roll/rouse").roll("frenzy")["difficulty"] == difficulty
    assert hunger(table) == 5


@pytest.mark.parametrize(("potency", "dice"), [(0, 1), (1, 2), (2, 2), (3, 3), (10, 6)])
def test_a_surge_adds_dice_and_raises_hunger_only_afterwards(potency, dice):
    table = vampire(f"template=vampire, blood potency={potency}")
    roll = table.do("! dice rouse 2", "! dice roll 1 ...", "Alice> +roll/surge 3").roll("roll")
    assert (roll["pool"], roll["outcome"], hunger(table)) == (3 + dice, "failure", 1)


def test_a_private_surge_shows_the_room_nothing():
    assert not vampire("hunger=5").do("Alice> +roll/private/surge 3").public


@pytest.mark.parametrize(("potency", "mended"), list(enumerate([1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5])))
def test_mending_works_even_if_the_check_fails(potency, mended):
    table = vampire(f"hunger=1, potency={potency}")
    table.do("Alice> +hurt 6s", "! dice rouse 3", "Alice> +heal/mend")
    assert (table.wounds("Alice"), hunger(table)) == ({"superficial": 6 - mended}, 2)


def test_aggravated_damage_takes_three_checks():
    table = vampire()
    assert table.do("Alice> +hurt 2a", "Alice> +heal/mend agg").kinds == ["rouse"] * 3
    assert table.wounds("Alice") == {"aggravated": 1}
    assert "no superficial" in table.refused("Alice> +heal/mend")
    table.do("Alice> +hurt 9a")
    assert "too hurt" in table.refused("Alice> +heal/mend agg")


def test_mending_in_a_fight_is_the_quick_action():
    table = duel("hunger=1")
    table.do("Alice> +hurt 3s", "Alice> +hurt 1a", "Alice> +heal/mend")
    assert table.turn() == (1, "Alice")
    assert "quick action" in table.refused("Alice> +heal/mend")
    assert "nightfall" in table.refused("Alice> +heal/mend aggravated")


@pytest.mark.parametrize(
    ("typed", "mark"), [("", "withdrawn"), ("terror vs 3", "shaken"), ("hunger=3", "fixated")]
)
def test_holding_off_a_frenzy_leaves_a_condition(typed, mark):
    table = vampire()
    roll = table.do(scoring("frenzy", 3), f"Alice> +roll/frenzy {typed}").roll("frenzy")
    assert (roll["pool"], roll["difficulty"], conditions(table, "Alice")) == (5, 3, [mark])
    table.do(f"Alice> +combat/lift Alice={mark}")


def test_a_frenzy_can_fail_bestially():
    result = vampire().do("! dice frenzy 2 2 2 2 1", "Alice> +roll/frenzy")
    assert result.roll("frenzy")["outcome"] == "bestial_failure"
    assert "public, violent or costly" in result.public


def test_the_frenzy_house_rules():
    table = vampire("hunger=3, humanity=7", frenzy_pool="willpower", frenzy_difficulty=5)
    table.do("Alice> +spend willpower", "! dice frenzy 1 ...")
    roll = table.do("Alice> +roll/frenzy").roll("frenzy")
    assert (roll["pool"], roll["difficulty"], roll["outcome"]) == (4 + 2, 5, "failure")


@pytest.mark.parametrize(
    ("trigger", "barred", "allowed"),
    [
        ("rage", "dodge", "attack Bob"),
        ("terror", "attack Bob", "dodge"),
        ("hunger", "attack Bob", "attack/feed Bob"),
        ("protect", "aim", "attack Bob"),
    ],
)
def test_the_beast_drives_one_action(trigger, barred, allowed):
    table = duel("hunger=1")
    table.do("Bob> +combat/defense take", scoring("frenzy", 0), f"Alice> +roll/frenzy {trigger}")
    assert "frenzy drives you" in table.refused(f"Alice> +combat/{barred}")
    table.do(f"Alice> +combat/{allowed}")
    assert "frenzied" not in conditions(table, "Alice")


def test_a_frenzy_after_acting_or_before_the_fight_drives_the_next_turn():
    late = duel("hunger=1")
    late.do("Alice> +combat/pass", scoring("frenzy", 0), "Alice> +roll/frenzy", "Bob> +combat/pass")
    early = vampire()
    early.do(scoring("frenzy", 0), "Alice> +roll/frenzy")
    for table in (late, early.fight("Alice", "Bob")):
        table.refused("Alice> +combat/aim")
        table.do("Alice> +combat/pass")
        assert conditions(table, "Alice") == []


@pytest.mark.parametrize(("typed", "pool"), [("", 7), ("=stealth", 10)])
def test_feeding_is_harder_and_rouses_before_it_slakes(typed, pool):
    table = duel("hunger=3")
    table.do("! dice rouse 2")
    roll = taken(table, 3, f"/feed Bob{typed}").roll("attack")
    assert (roll["pool"], roll["difficulty"], hunger(table)) == (pool, 3, 3 + 1 - 1)
    assert (conditions(table, "Bob"), table.wounds("Bob")) == (["drained"], {})


def test_the_feeding_house_rules_and_a_sated_vampire():
    table = duel("hunger=2", feeding_slakes=3, feeding_damage=2)
    table.do("! dice rouse 9")
    taken(table, 3, "/feed Bob")
    assert (hunger(table), table.wounds("Bob")) == (0, {"aggravated": 2})
    assert table.do("Alice> +roll/rouse").kinds == ["rouse"]


@pytest.mark.parametrize(
    ("faces", "complicated"),
    [("10 ...", True), ("1 ...", True), ("7 ...", False), ("2 ...", False)],
)
def test_the_beast_complicates_feeding(faces, complicated):
    table = duel("hunger=2")
    table.do("Bob> +combat/defense take", f"! dice attack {faces}")
    assert ("complication" in table.do("Alice> +combat/attack/feed Bob").public) is complicated


def test_feeding_that_is_dodged_gains_nothing():
    table = duel("hunger=2")
    attack(table, 3, "/feed Bob")
    assert answer(table, 4, "dodge").kinds == ["defense"]
    assert (hunger(table), conditions(table, "Bob")) == (2, [])


@pytest.mark.parametrize(("typed", "checks"), [("", 1), (" rouse 0", 0), (" rouse 2", 2)])
def test_a_power_takes_the_turn_and_rouses(typed, checks):
    table = duel("hunger=1")
    assert table.do(f"Alice> +combat/power{typed}").kinds == ["rouse"] * checks
    assert table.turn() == (1, "Bob")


def test_a_victim_who_answers_learns_nothing_of_the_feeders_hunger():
    table = duel("hunger=2")
    attack(table, 3, "/feed Bob")
    messages = table.do("Bob> +combat/take")["messages"]
    assert [m["to"] for m in messages if "Hunger" in m["text"]] == [["Alice", "Sam"]]
