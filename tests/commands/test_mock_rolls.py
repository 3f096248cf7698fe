"""What a mock fighter spends comes back, so their rolls say that they are mock."""

import pytest

from mushbot.rulesets.catalog import BOOKS
from tests.harness import Table


def sparring(ruleset="revised", traits="willpower=3"):
    table = Table(ruleset).sheet(Alice=traits, Cy=traits)
    joined = table.do("Sam> +combat/start/mock", "Alice> +combat/join")
    assert "(mock)" not in joined.text
    return table


@pytest.mark.parametrize("ruleset", BOOKS)
def test_a_mock_fighters_roll_is_marked_and_an_onlookers_is_not(ruleset):
    table, roll = sparring(ruleset), "+roll 5" if ruleset == "nocturne" else "+roll/wp 5"
    assert "Alice (mock) rolls" in table.do(f"Alice> {roll}").public
    assert "(mock)" not in table.do(f"Cy> {roll}").text
    assert table.do("Bob> +roll/log").text.count("(mock)") == 1
    assert "(mock)" not in table.do("Alice> +combat/leave", f"Alice> {roll}").text


@pytest.mark.parametrize(
    "line",
    [
        "Sam> +roll/wp Alice/5",
        "Alice> +roll/extended/rolls=1/wp 5",
        "Alice> +roll/assist/wp 5=Cy",
        "Alice> +roll/versus/wp 5=Cy",
    ],
)
def test_every_kind_of_roll_is_marked(line):
    assert "Alice (mock) rolls" in sparring().do(line).public


def test_so_is_what_others_are_told_in_place_of_a_secret_roll():
    table = sparring(traits="template=garou, primal-urge=3")
    told = table.do("Alice> +roll wits+primal-urge # sniffing").public
    assert "Alice (mock) rolls" in told
    assert "Primal" not in told
    assert "Alice (mock) rolls" in table.do("Bob> +roll/log").text
    messages = table.do("Alice> +roll/versus/private wits+primal-urge=Cy")["messages"]
    assert any("(mock) rolls in private" in m["text"] for m in messages if m["to"] == ["Cy"])
