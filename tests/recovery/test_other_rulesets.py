import pytest

from tests.harness import Table
from tests.recovery.waiting import DAY, HOUR, heals_after


def wounded(ruleset, template):
    table = Table(ruleset).sheet(Alice=f"template={template}")
    table.do("Alice> +hurt 1a", "Alice> +hurt 1l", "Alice> +hurt 1b")
    return table


@pytest.mark.parametrize(
    ("ruleset", "template", "waits"),
    [
        ("nwod", "mortal", (900, 2 * DAY, 7 * DAY)),
        ("nwod", "mage", (900, 2 * DAY, 7 * DAY)),
        ("nwod", "werewolf", (3, 900 - 3, 7 * DAY)),
        ("nocturne", "mortal", (HOUR, DAY, 7 * DAY)),
        ("nocturne", "garou", (HOUR, DAY, 7 * DAY)),
    ],
)
def test_the_lightest_heals_first(ruleset, template, waits):
    table = wounded(ruleset, template)
    for kind, seconds in zip(("bashing", "lethal", "aggravated"), waits, strict=True):
        assert heals_after(table, seconds)
        assert kind not in table.wounds("Alice")


@pytest.mark.parametrize(
    ("ruleset", "template"),
    [("nwod", "vampire"), *(("nocturne", dead) for dead in ("vampire", "wan-kuei", "wraith"))],
)
def test_the_undead_do_not_heal_by_time(ruleset, template):
    table = wounded(ruleset, template)
    table.do("! wait 400d")
    assert sum(table.wounds("Alice").values()) == 3


def test_a_second_wound_does_not_restart_the_wait():
    table = Table("nwod")
    table.do("Alice> +hurt 1l", "! wait 1d", "Alice> +hurt 1l")
    assert heals_after(table, DAY)
    assert heals_after(table, 2 * DAY)


def test_the_dying_wait_for_treatment_and_do_not_die():
    table = Table("nwod")
    table.do("Alice> +hurt 6l", "! wait 400d")
    assert table.wounds("Alice") == {"lethal": 6}
    assert "Alice Dying" in table.do("Sam> +health/list").text
    table.do("Sam> +health/treat Alice")
    assert "stable" in table.show("Alice")["conditions"]
    assert heals_after(table, 2 * DAY)
    assert table.show("Alice")["conditions"] == []


def test_v5_has_no_healing_by_the_clock():
    table = Table("v5")
    assert not table.do("Alice> +hurt 2s", "! wait 400d")["messages"]
    assert "Nothing heals by the clock" in table.do("Alice> +health").text
    assert "Nothing heals by the clock" in table.refused("Alice> +health/treat")
