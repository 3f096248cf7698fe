import pytest

from tests.rulesets.nocturne.duel import Duel


def held(**sheets):
    duel = Duel(**sheets)
    duel.blow("/grapple Bob", 20, "dodge", 2)
    return duel


def test_a_grapple_is_wrestled_with_strength_and_does_no_damage():
    duel = Duel(Bob="str=3, brawl=1, armor=2")
    _, answer = duel.blow("/grapple Bob", 10, "block", 6)
    assert answer.roll("defense")["pool"] == 4
    assert (duel.conditions("Bob"), duel.wounds("Bob")) == (["immobilized"], {})
    for line in ("attack Alice", "retreat", "move 1"):
        assert "immobilized" in duel.refused(f"Bob> +combat/{line}")


@pytest.mark.parametrize(
    ("sheet", "follow_up", "kind"),
    [
        ("", "/clinch", "lethal"),
        ("", "/body-slam", "lethal"),
        ("", "/bite", "bashing"),
        ("template=vampire", "/bite", "lethal"),
        ("", "", "bashing"),
    ],
)
def test_follow_ups_meet_only_a_brace(sheet, follow_up, kind):
    duel = held(Alice=sheet, Bob="sta=2, armor=2")
    duel.do("Bob> +combat/defense dodge")
    result, _ = duel.blow(f"{follow_up} Bob", 14, against=7)
    assert (result.roll("defense")["pool"], duel.wounds("Bob")) == (4, {kind: 2})


@pytest.mark.parametrize(("way", "modifier"), [("escape", 3), ("slip", 4)])
def test_an_escape_must_beat_the_holder(way, modifier):
    duel = held(Bob="str=3, dex=4")
    duel.do(f"! dice attack {11 - modifier}", "! dice defense 10", f"Bob> +combat/{way}")
    assert duel.conditions("Bob") == ["immobilized"]
    duel.do("Alice> +combat/hold")
    duel.do(f"! dice attack {12 - modifier}", "! dice defense 10", f"Bob> +combat/{way}")
    assert duel.conditions("Bob") == []


@pytest.mark.parametrize(
    "line", ["+combat/release", "+hurt 6b", "+combat/leave", "+combat/run", "+combat/attack Cy"]
)
def test_what_ends_a_hold(line):
    duel = held(Cy="").turn_of("Alice")
    duel.do(f"Alice> {line}")
    assert duel.conditions("Bob") == []


def test_the_bound_and_the_unconscious_brace():
    duel = Duel(Cy="")
    duel.do("Sam> +combat/condition Bob=immobilized", "Cy> +hurt 6b")
    assert "rolls to brace" in duel.blow(" Bob", 2, against=20)[0].public
    assert "+combat/lift" in duel.refused("Bob> +combat/escape")
    assert "rolls to brace" in duel.blow(" Cy", 2, against=20)[0].public


def test_blinding_lasts_a_turn_for_each_success():
    duel = Duel("dex=2, stealth=2")
    duel.blow("/blind Bob", 11, "block", 10)
    assert duel.wounds("Bob") == {}
    blows = [duel.blow(" Alice", 2, "dodge", 20, "Bob", "Alice")[0] for _ in range(3)]
    assert [blow.roll("attack")["pool"] for blow in blows] == [-2, -2, 1]


def test_blinding_someone_who_has_acted_still_costs_them_a_turn():
    duel = Duel()
    duel.blow("/blind Alice", 11, "dodge", 10, "Bob", "Alice")
    assert (duel.turn(), duel.conditions("Alice")) == ((2, "Alice"), ["blinded"])
    duel.do("Alice> +combat/pass", "Bob> +combat/pass")
    assert duel.conditions("Alice") == []


@pytest.mark.parametrize(
    ("face", "template", "level", "lasts"),
    [
        (19, "mortal", "maim", False),
        (20, "mortal", "maim", True),
        (20, "vampire", "maim", False),
        (20, "mortal", "knockout", False),
    ],
)
def test_a_gouge_destroys_the_eyes_at_stamina_plus_five(face, template, level, lasts):
    duel = Duel(Bob=f"template={template}").agree(level)
    duel.blow("/eye-gouge Bob", face, "dodge", 2)  # margins of 15 and 16
    assert "blinded" in duel.conditions("Bob")
    duel.do("Sam> +combat/stop")
    assert ("blinded" in duel.conditions("Bob")) == lasts


def test_taunts_add_up_and_last_one_action():
    duel = Duel(Cy="str=3, brawl=1")
    duel.blow("/taunt Cy", 12, against=10)
    duel.blow("/taunt Cy", 15, against=10, who="Bob")
    assert duel.blow(" Bob", 2, "dodge", 20, who="Cy")[0].roll("attack")["pool"] == 4 - 3
    assert duel.conditions("Cy") == []


def test_taunts_can_leave_only_defence():
    duel = Duel()
    duel.blow("/taunt Bob", 20, against=10)
    for line in ("attack Alice", "run"):
        assert "no dots" in duel.refused(f"Bob> +combat/{line}")
    duel.do("Bob> +combat/pass")
    assert duel.conditions("Bob") == []


@pytest.mark.parametrize(
    ("face", "rules", "frenzied"),
    [(13, {}, True), (14, {}, False), (14, {"taunt_frenzy_difficulty": 17}, True)],
)
def test_a_taunt_forces_a_private_frenzy_roll(face, rules, frenzied):
    duel = Duel(Bob="template=garou", **rules)
    duel.do(f"! dice frenzy {face}")
    result, _ = duel.blow("/taunt Bob", 12, against=10)
    assert "against frenzy" in result.text
    assert "against frenzy" not in result.public
    assert ("frenzied" in duel.conditions("Bob")) == frenzied


def test_a_shielded_mind_ignores_taunts():
    duel = Duel(Bob="template=mage, mind shield=1")
    duel.blow("/taunt Bob", 20)
    assert duel.conditions("Bob") == []


def gang(size, **rules):
    """So many against Bob, Alice among them."""
    duel = Duel(**rules)
    for name in ("Cy", "Di", "Ed")[: size - 1]:
        duel.do(f"! players {name}", f"Sam> +init/set {name}=1", f"{name}> +combat/engage Bob")
    return duel


def defence_of_alice(duel, attack=" Alice"):
    return duel.blow(attack, 2, "dodge", 20, "Bob", "Alice")[1].roll("defense")["pool"] - 1


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_teamwork_helps_only_the_groups_close_defence(size):
    duel = gang(size)
    first, answer = duel.blow(" Bob", 2, "dodge", 20)
    assert (first.roll("attack")["pool"], answer.roll("defense")["pool"]) == (1, 1)
    assert defence_of_alice(duel) == size - 1
    assert defence_of_alice(duel, " Alice with rifle") == 0


def test_attacking_engages_and_falling_disengages():
    duel = Duel(Cy="")
    duel.blow(" Bob", 2, "dodge", 20, who="Cy")
    assert defence_of_alice(duel) == 1
    duel.do("Cy> +hurt 6b")
    assert defence_of_alice(duel) == 0


@pytest.mark.parametrize(("setting", "defence"), [("attack", 0), ("both", 2)])
def test_teamwork_can_help_attacks(setting, defence):
    duel = gang(3, teamwork=setting)
    assert duel.blow(" Bob", 2, "dodge", 20)[0].roll("attack")["pool"] == 3
    assert defence_of_alice(duel) == defence
