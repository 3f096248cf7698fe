import pytest

from tests.harness import Table
from tests.recovery.waiting import DAY, HOUR, heals_after

both = pytest.mark.parametrize("ruleset", ["revised", "w20"])


def hurt(ruleset, sheet, *wounds, **house_rules):
    table = Table(ruleset, **house_rules).sheet(Alice=sheet)
    table.do(*(f"Alice> +hurt {wound}" for wound in wounds))
    return table


def mortal(ruleset, *wounds, **house_rules):
    return hurt(ruleset, "template=mortal", *wounds, **house_rules)


def stays(table):
    before = table.wounds("Alice")
    table.do("! wait 400d")
    return table.wounds("Alice") == before


@both
def test_the_bashing_table(ruleset):
    table = mortal(ruleset, "7b")
    table.do("Alice> +health/treat")
    for hours in (12, 6, 3, 1, 1, 1, 1):
        assert heals_after(table, hours * HOUR)


@both
def test_bashing_needs_treatment_only_past_wounded(ruleset):
    assert heals_after(mortal(ruleset, "4b"), HOUR)
    assert stays(mortal(ruleset, "5b"))


@both
@pytest.mark.parametrize("wounds", [["7l"], ["3a", "4l"]])
def test_the_lethal_table_which_serves_for_aggravated_too(ruleset, wounds):
    table = mortal(ruleset, *wounds)
    table.do("Alice> +health/care")
    for days in (150, 90, 60, 30, 7, 3, 1):
        assert heals_after(table, days * DAY)


def test_lethal_heals_before_aggravated():
    table = mortal("revised", "1a", "1l")
    assert heals_after(table, 3 * DAY)
    assert table.wounds("Alice") == {"aggravated": 1}


@both
def test_crippled_heals_only_while_in_care(ruleset):
    table = mortal(ruleset, "6l")
    table.do("Alice> +health/treat")
    assert stays(table)
    table.do("Alice> +health/care", "! wait 80d", "Alice> +health/care off")
    assert stays(table)
    table.do("Alice> +health/care")
    assert heals_after(table, 10 * DAY)
    table.do("Alice> +hurt 1l", "Alice> +health/treat")
    assert stays(table), "the care ended at Mauled"


def test_lethal_needs_rest_and_bashing_does_not():
    table = mortal("revised", "1l", "1b")
    table.do("Alice> +health/rest off")
    assert heals_after(table, HOUR)
    assert stays(table)
    table.do("Alice> +health/rest")
    assert heals_after(table, DAY)


@pytest.mark.parametrize(
    ("ruleset", "rules", "levels", "after"),
    [
        ("revised", {}, 1, 0),
        ("revised", {}, 2, 2),
        ("revised", {}, 3, 4),
        ("w20", {}, 1, 2),
        ("revised", {"untreated_lethal_worsens_from": "hurt"}, 2, 3),
        ("w20", {"untreated_lethal_worsens_from": "injured"}, 1, 0),
    ],
)
def test_an_untreated_day(ruleset, rules, levels, after):
    table = mortal(ruleset, f"{levels}l", **rules)
    table.do("! wait 1d")
    assert table.wounds("Alice").get("lethal", 0) == after


@both
def test_worsening_stops_when_the_track_is_full(ruleset):
    table = mortal(ruleset, "3a", "2b")
    table.do("! wait 400d")
    assert table.wounds("Alice") == {"aggravated": 3, "lethal": 2, "bashing": 2}
    assert not table.show("Alice")["dead"]


@pytest.mark.parametrize(("wound", "lethal"), [("1l", 5), ("1b", 3)])
def test_only_a_new_serious_wound_undoes_treatment(wound, lethal):
    table = mortal("revised", "3l")
    table.do("Alice> +health/treat", f"Alice> +hurt {wound}", "! wait 1d")
    assert table.wounds("Alice") == {"lethal": lethal}


@both
def test_vampires_with_no_blood_neither_heal_nor_worsen(ruleset):
    table = hurt(ruleset, "template=vampire, blood=0", "1a", "3l", "1b")
    assert stays(table)
    assert "needs blood" in table.do("Alice> +health").text


@both
@pytest.mark.parametrize("shape", ["form=crinos", "breed=metis", "breed=lupus, form=homid"])
def test_a_shifter_regenerates_each_turn_and_rests_off_aggravated(ruleset, shape):
    table = hurt(ruleset, f"template=garou, {shape}", "2a", "2l", "1b")
    for seconds in (3, 3, 3, DAY - 9):
        assert heals_after(table, seconds)
    table.do("Alice> +health/rest off")
    assert stays(table)
    table.do("Alice> +health/rest on")
    assert heals_after(table, DAY)


@both
def test_aggravated_waits_while_a_shifter_is_in_breed_form(ruleset):
    table = hurt(ruleset, "template=garou, form=crinos", "1a")
    table.do("! wait 20h")
    assert stays(table.sheet(Alice="form=homid"))
    assert "needs another form" in table.do("Alice> +health").text
    assert heals_after(table.sheet(Alice="form=lupus"), 4 * HOUR)


def test_in_breed_form_a_shifter_heals_as_a_human_but_gets_no_worse():
    assert heals_after(hurt("revised", "template=garou", "2l"), 3 * DAY)
    assert stays(hurt("revised", "template=garou", "3l"))


@pytest.mark.parametrize(
    ("ruleset", "rules", "wound", "hours"),
    [
        ("revised", {}, "7l", 24),
        ("revised", {}, "7b", 24),
        ("w20", {}, "7l", 8),
        ("w20", {}, "7b", None),
        ("revised", {"breed_form_regen": "lethal-only"}, "7l", 8),
        ("w20", {"breed_form_regen": "daily"}, "7l", 24),
    ],
)
def test_incapacitated_in_breed_form(ruleset, rules, wound, hours):
    table = hurt(ruleset, "template=garou", wound, **rules)
    if hours:
        assert heals_after(table, hours * HOUR)
    assert stays(table)


@pytest.mark.parametrize("template", ["kitsune", "ananasi"])
def test_two_of_the_fera_heal_as_humans_in_w20(template):
    sheet = f"template={template}, form=crinos"
    assert heals_after(hurt("revised", sheet, "1b"), 3)
    assert heals_after(hurt("w20", sheet, "1b"), HOUR)
    table = hurt("w20", sheet, "2a")
    table.do("Alice> +health/treat")
    assert heals_after(table, 3 * DAY)


@pytest.mark.parametrize("template", ["mortal", "mage", "kitsune", "ananasi"])
def test_time_alone_kills_nobody(template):
    table = hurt("w20", f"template={template}", "6a")
    table.do("! wait 400d")
    assert table.wounds("Alice") == {"aggravated": 6, "lethal": 1}
    assert not table.show("Alice")["dead"]
