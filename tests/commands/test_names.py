import pytest

from mushbot.rulesets.catalog import BOOKS
from tests.harness import Table

NAMES = [
    ("Mary Rose", "mary  rose"),
    ("Mary Rose", '"Mary Rose"'),
    ("Zoë", "Zoe"),
    ("Søren Łuk", "soren luk"),
    ("Seán O'Day", "sean o\u2019day"),
    ("D'Arcy", "darcy"),
    ("Jean-Luc", "jean-l"),
]


@pytest.mark.parametrize("ruleset", BOOKS)
@pytest.mark.parametrize(("name", "typed"), NAMES)
def test_a_name_works_wherever_one_is_typed(ruleset, name, typed):
    table = Table(ruleset)
    table.do(f"! players Mary, {name}", f"Sam> +sheet/set {typed}/willpower=3")
    assert table.do(f"Alice> +roll 5={typed}, Bob")["messages"][0]["to"] == ["Alice", name, "Bob"]
    assert table.do(f"Sam> +roll {typed}/wits+2").roll("roll")["who"] == name
    assert name in table.do("! dice roll 9 ...", f"Alice> +roll/versus 5={typed}").public
    assert f"gives {name}" in table.do(f"Alice> +roll/assist 5={typed}").public
    table.do(f"Sam> +hurt {typed}/a=1", f"Sam> +spend {typed}/willpower=1/why")
    assert table.wounds(name) == {"aggravated": 1}
    assert table.show(name)["pools"]["willpower"] == 2
    table.fight("Alice", typed)
    assert name in table.do(f"Alice> +combat/attack {typed} knife").public


@pytest.mark.parametrize(
    ("typed", "reached"),
    [
        ("Mary Rose Bob", ["Mary Rose", "Bob"]),
        ("Bob Mary", ["Bob", "Mary"]),
        ("Mary Bob, Cy", ["Mary", "Bob", "Cy"]),
    ],
)
def test_names_between_spaces_are_read_longest_first(typed, reached):
    result = Table().do("! players Mary, Mary Rose, Rose", f"Alice> +roll 5={typed}")
    assert result["messages"][0]["to"] == ["Alice", *reached]


def test_an_unknown_two_word_name_never_reaches_those_whom_its_words_begin():
    table = Table()
    table.do("! players Mary, Rosemary")
    assert "Nobody" in table.refused("Alice> +roll 5=Mary Rose")


def test_an_exact_name_beats_a_looser_one_and_a_doubtful_one_changes_nothing():
    table = Table()
    table.do("! players Zoë, Zoe, Dan, Daniel", "Sam> +hurt Zoë=1b", "Sam> +hurt Dan=1l")
    assert "Dan or Daniel" in table.refused("Sam> +hurt Da=1l")
    assert [name for name in ("Zoë", "Zoe", "Dan", "Daniel") if table.wounds(name)] == [
        "Zoë",
        "Dan",
    ]


def test_an_npcs_name_can_hold_quotes():
    table, name = Table(), 'Al "Red" O\'Day'
    table.do(f"Sam> +init/npc {name}/5")
    assert f"{name} rolls" in table.do(f"Sam> +roll {name}/5").public
