import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness import Table


@pytest.fixture
def table():
    return Table().sheet(
        Alice="dex=3, brawl=2, wits=2, int=4, primal-urge=3, self-control=4, martial arts=1"
    )


@pytest.mark.parametrize(
    ("typed", "pool", "difficulty"),
    [
        ("dex+brawl", 5, 6),
        ("Dexterity + BRAWL - 1", 4, 6),
        ("dex-1", 2, 6),
        ("7", 7, 6),
        ("wits+primal-urge-1", 4, 6),
        ("Self-Control", 4, 6),
        ("dex + martial arts", 4, 6),
        ("int", 4, 6),
        ("dext+bra vs 8", 5, 8),
        ("5vs7", 5, 7),
        ("dex+brawl=7", 5, 7),
        ("5 vs 7 # round 2 vs Bob=3", 5, 7),
        ("100", 100, 6),
    ],
)
def test_ways_to_write_a_pool(table, typed, pool, difficulty):
    roll = table.do(f"Alice> +roll {typed}").roll("roll")
    assert (roll["pool"], roll["difficulty"], len(roll["faces"])) == (pool, difficulty, pool)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("+roll", "+roll dex"),
        ("+roll dex + brwal", "Did you mean Brawl?"),
        ("+roll st", "Strength"),
        ("+roll s+brawl", "Type more"),
        ("+roll dex+", "missing"),
        ("+roll 101", "at most 100"),
        ("+roll 60+60", "at most 100"),
        ("+roll 9999999", "at most 100"),
        ("+roll " + "9" * 1500, "at most 100"),
        ("+roll 5 # " + "x" * 2000, "at most 2000"),
        ("+roll 0", "no dice"),
        ("+roll dex-5", "no dice"),
        ("+roll 3 vs 1", "2 to 10"),
        ("+roll 3 vs 11", "2 to 10"),
        ("+roll 3 vs Bob", "vs 6"),
        ("+roll 3 vs 6=7", "one difficulty"),
        ("+roll 3=Nobody", "Nobody"),
        ("+roll 3=", "name"),
        ("+roll/w 3", "/wp"),
        ("+roll/9 3", "revised has no"),
        ("+roll/again=1 5", "revised has no"),
        ("+roll 3 # \x1b[31m", "control character"),
        ("+roll \u00b2", "No trait"),
    ],
)
def test_bad_input_rolls_nothing_and_says_why(table, typed, hint):
    assert hint in table.refused(f"Alice> {typed}")


def test_a_plain_roll_shows_its_working_in_two_lines(table):
    (message,) = table.do("! dice roll 8 7 1 3 2", "Alice> +roll dex+brawl")["messages"]
    assert message["to"] == "room"
    assert message["text"].split("\n") == [
        "<roll #2> Alice rolls Dexterity 3 + Brawl 2 = 5 dice vs 6:",
        "    [8] [7] 1 3 2 = 2 hits - 1 cancelled = 1 success",
    ]


def test_a_comment_comes_back_as_typed(table):
    comment = "50% [add(1,1)] {a;b}  %r \\"
    (message,) = table.do(f"Alice> +roll 4 # {comment}")["messages"]
    assert message["text"].endswith(comment)


@pytest.mark.parametrize(
    ("typed", "audience"),
    [
        ("/private 5", ["Alice"]),
        ("/secret 5", ["Alice"]),
        (" 5=Bob", ["Alice", "Bob"]),
        (" 5 vs 7=Mary Rose, Bob", ["Alice", "Mary Rose", "Bob"]),
        (' 5="Mary Rose" Bob', ["Alice", "Mary Rose", "Bob"]),
        (" 5=mary, Mary, Alice", ["Alice", "Mary"]),
    ],
)
def test_a_private_roll_reaches_only_those_named(table, typed, audience):
    result = table.do("! players Mary, Mary Rose", f"Alice> +roll{typed}")
    assert [message["to"] for message in result["messages"]] == [audience]


WORDS = ["dex", "brawl", "primal", "urge", "vs", "5", "0", "101", "Bob", "wp", "\u00e9", "\u0663"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*WORDS, *'+-=#/, "']), max_size=9).map("".join))
def test_any_text_makes_one_roll_or_a_refusal(text):
    result = SHARED.attempt(f"Alice> +roll{text}")
    assert len(result["rolls"]) == result["ok"]


SHARED = Table()
