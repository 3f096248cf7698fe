import pytest

from tests.harness import Table


def roll(typed, faces, table=None):
    table = table or Table().sheet(Alice="willpower=1")
    return table.do(f"! dice roll {faces}", f"Alice> +roll{typed}")


def verdict(result):
    return result.roll("roll")["successes"], result.roll("roll")["outcome"]


@pytest.mark.parametrize(
    ("typed", "faces", "expected"),
    [
        (" 5", "1 4 6 7 3", (1, "success")),
        (" 3", "7 1 1", (0, "failure")),
        (" 3", "5 3 2", (0, "failure")),
        (" 3", "5 3 1", (0, "botch")),
        (" 3", "1 1 3", (0, "botch")),
        (" 3 vs 2", "2 2 5", (3, "success")),
        (" 2 vs 10", "10 9", (1, "success")),
        ("/wp 4", "1 1 3 5", (1, "success")),
        ("/wp 3", "8 8 1", (2, "success")),
        ("/spec 2", "10 3 10 7", (3, "success")),
        ("/spec 2", "10 7 1", (1, "success")),
    ],
)
def test_the_classic_roll(typed, faces, expected):
    assert verdict(roll(typed, faces)) == expected


def test_cancelling_and_botches_are_named():
    assert "1 hit - 1 cancelled = failure" in roll(" 3", "8 1 1").text
    assert "BOTCH" in roll(" 3", "5 3 1").text


@pytest.mark.parametrize(
    ("rules", "typed", "faces", "expected"),
    [
        ({"tens": "double"}, "/spec 2", "10 6", (3, "success")),
        ({"tens": "plain"}, "/spec 2", "10 6", (2, "success")),
        ({"tens_need_specialty": False}, " 1", "10 6", (2, "success")),
        ({"rerolled_ones_cancel": False}, "/spec 1", "10 1", (1, "success")),
        ({"botch": "more-ones"}, " 3", "7 1 1", (0, "botch")),
        ({"botch": "never"}, " 3", "5 3 1", (0, "failure")),
        ({"specialty_dots": 1}, "/spec dex", "10 6", (2, "success")),
        ({"untrained_penalties": False}, " wits+occult+drive", "6", (1, "success")),
    ],
)
def test_house_rules_for_dice(rules, typed, faces, expected):
    assert verdict(roll(typed, faces, Table(**rules))) == expected


def test_willpower_is_spent_and_refused_at_nothing():
    table = Table().sheet(Alice="willpower=1")
    table.do("Alice> +roll/wp 3")
    assert table.show("Alice")["pools"] == {"willpower": 0}
    assert "0 Willpower" in table.refused("Alice> +roll/wp 3")


def test_a_fighter_spends_one_willpower_a_round():
    table = Table().sheet(Alice="willpower=5").fight("Alice")
    table.do("Alice> +roll/wp 3")
    assert "one Willpower" in table.refused("Alice> +roll/wp 3")
    table.do("Alice> +combat/pass", "Alice> +roll/wp 3")
    assert table.show("Alice")["pools"] == {"willpower": 3}


def test_a_specialty_needs_four_dots():
    table = Table().sheet(Alice="dex=3, brawl=3", Bob="dex=1, brawl=4")
    assert "4 or more" in table.refused("Alice> +roll/spec dex+brawl")
    assert "specialty" in table.do("Bob> +roll/spec dex+brawl").text


def test_untrained_talents_skills_and_knowledges():
    table = Table()
    assert table.do("Alice> +roll dex+brawl").roll("roll")["difficulty"] == 6
    assert table.do("Alice> +roll dex+drive").roll("roll")["difficulty"] == 7
    assert "Occult" in table.refused("Alice> +roll int+occult")


def test_wounds_take_dice_from_actions_but_not_virtues():
    table = Table().sheet(Alice="dex=3, brawl=2, courage=3")
    result = table.do("Alice> +hurt 4l", "Alice> +roll dex + brawl")
    assert result.roll("roll")["pool"] == 3
    assert "- 2 for wounds" in result.text
    assert table.do("Alice> +roll/nowound dex + brawl").roll("roll")["pool"] == 5
    assert table.do("Alice> +roll courage").roll("roll")["pool"] == 3


def test_the_incapacitated_make_only_rolls_that_ignore_wounds():
    table = Table()
    table.do("Alice> +hurt 7b")
    assert "/nowound" in table.refused("Alice> +roll 10")
    assert table.do("Alice> +roll/nowound 3").roll("roll")["pool"] == 3


def test_a_willpower_ignores_wounds_for_a_round():
    table = Table().sheet(Alice="willpower=2").fight("Alice")
    table.do("Alice> +hurt 4b", "Alice> +combat/grit")
    assert table.do("Alice> +roll 5").roll("roll")["pool"] == 5
    assert table.do("Alice> +combat/pass", "Alice> +roll 5").roll("roll")["pool"] == 3


def test_armor_hampers_only_dexterity():
    table = Table().sheet(Alice="armor=flak jacket")
    assert table.do("Alice> +roll dex+athletics").roll("roll")["difficulty"] == 8
    assert table.do("Alice> +roll str+athletics").roll("roll")["difficulty"] == 6
