import pytest

from tests.harness import Table

TENS = ("! dice roll 10 ...", "Alice> +roll/spec 1")


@pytest.fixture
def table():
    return Table(tens="double")


def test_the_config_changes_the_book_and_staff_change_the_config(table):
    assert table.do(*TENS).roll("roll")["successes"] == 2
    assert "tens=double" in table.do("Alice> +rules").text
    assert "Sam sets tens to plain" in table.do("Sam> +rules/set tens=PLAIN").public
    assert table.do("! restart", *TENS).roll("roll")["successes"] == 1
    assert "Set by Sam" in table.do("Alice> +rules tens").text
    assert table.do("Sam> +rules/reset tens", *TENS).roll("roll")["successes"] == 2


def test_a_fight_keeps_the_rules_that_it_began_with(table):
    table.do("Alice> +combat/start", "Sam> +rules/set tens=plain")
    assert table.do(*TENS).roll("roll")["successes"] == 2
    assert table.do("Alice> +combat/stop", *TENS).roll("roll")["successes"] == 1


def test_a_scene_rule_is_shown_to_joiners_and_ends_with_the_fight(table):
    table.do("Alice> +combat/start", "Alice> +rules/scene tens=plain")
    assert "tens=plain" in table.do("Bob> +combat/join").text
    assert "Ask Alice" in table.refused("Bob> +rules/scene tens=double")
    assert "Ask Alice" in table.refused("Bob> +rules/reset tens")
    assert table.do(*TENS).roll("roll")["successes"] == 1
    assert table.do("Alice> +combat/stop", *TENS).roll("roll")["successes"] == 2


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("Alice> +rules/set tens=plain", "Only staff"),
        ("Alice> +rules/reset tens", "Only staff"),
        ("Alice> +rules/scene tens=plain", "+combat/start"),
        ("Sam> +rules/set tens=triple", "reroll, double or plain"),
        ("Sam> +rules/set tens", "value"),
        ("Sam> +rules/set minimum_damge=1", "minimum_damage"),
        ("Sam> +rules/set minimum_damage=lots", "0 to 10"),
        ("Sam> +rules/set ones_cancel_soak=2", "on or off"),
        ("Sam> +rules/reset tens", "not set"),
    ],
)
def test_a_bad_change_is_refused_with_the_choices(table, line, hint):
    assert hint in table.refused(line)
