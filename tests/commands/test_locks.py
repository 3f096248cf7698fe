"""+sheet/lock: what the owner of an approved sheet can and cannot do."""

import pytest

from mushbot.rulesets.catalog import BOOKS
from tests.harness import Table

KNOWLEDGE = "int+occult"


def locked(ruleset, traits, *before, **house_rules):
    table = Table(ruleset, **house_rules).sheet(Alice=traits)
    table.do(*before, "Sam> +sheet/lock Alice")
    return table


@pytest.fixture(params=BOOKS)
def table(request):
    return locked(request.param, "wits=3, occult=4, willpower=2", "Alice> +hurt 1")


@pytest.mark.parametrize(
    "typed",
    [
        "+sheet/set wits=4",
        "+sheet/set wits=2",
        "+sheet/set willpower=0, wits=4",
        "+sheet/set template=vampire",
        "+sheet/set occult.ghosts",
        "+sheet/specialty occult=ghosts",
        "+heal 1",
        "+heal all",
        "+gain willpower",
        "+sheet/settemp willpower=2",
        ":rests. +heal all",
    ],
)
def test_the_owner_gains_nothing_by_hand_but_staff_can_give_it(table, typed):
    table.do("Alice> +spend willpower")
    sheet = table.show("Alice")
    assert "locked" in table.refused(f"Alice> {typed}")
    assert table.show("Alice") == sheet
    table.do("! staff Alice", f"Alice> {typed}")


def test_the_owner_still_spends_bleeds_rolls_and_changes_weapon(table):
    table.do("Alice> +spend willpower", "Alice> +hurt 1", "Alice> +roll wits")
    table.do("Alice> +sheet/set weapon=knife", "Alice> +sheet/settemp willpower=0")
    sheet = table.show("Alice")
    assert (sheet["pools"]["willpower"], sheet["details"]["weapon"]) == (0, "knife")
    assert sum(table.wounds("Alice").values()) == 2


def test_running_the_fight_lifts_no_lock(table):
    table.do("Alice> +combat/start", "Alice> +combat/join", "Bob> +combat/join")
    for typed in ("+heal all", "+sheet/set wits=5", "+sheet/set Alice/wits=5"):
        assert "locked" in table.refused(f"Alice> {typed}")


def test_only_staff_lock_and_unlock(table):
    assert "locked" in table.do("Alice> +sheet").text
    assert "Only staff" in table.refused("Alice> +sheet/unlock Alice")
    assert "Only staff" in table.refused("Alice> +sheet/lock Bob")
    assert "already locked" in table.refused("Sam> +sheet/lock Alice")
    (message,) = table.do("Sam> +sheet/unlock Alice")["messages"]
    assert sorted(message["to"]) == ["Alice", "Sam"]
    table.do("Alice> +sheet/set wits=4", "Sam> +sheet/lock Alice, Bob")
    assert "locked" in table.refused("Bob> +sheet/set wits=4")


def test_a_locked_sheet_must_list_a_specialty_to_use_one(table):
    assert "no specialty" in table.refused(f"Alice> +roll/spec {KNOWLEDGE}")
    table.sheet(Alice="occult.ghosts")
    assert "specialty" in table.do(f"Alice> +roll/spec {KNOWLEDGE}").text


@pytest.mark.parametrize(
    ("ruleset", "traits", "typed"),
    [
        ("nwod", "template=werewolf", "+sheet/buy primal urge=2"),
        ("nwod", "template=werewolf", "+gain/locus"),
        ("nwod", "template=werewolf", "+gain/rite 2"),
        ("nwod", "template=werewolf", "+gain/flesh 1"),
        ("nwod", "template=werewolf", "+gain/downtime great"),
        ("nwod", "template=werewolf", "+sheet/set willpower=0, essence=8"),
        ("nwod", "template=werewolf", "+sheet/set form=gauru, essence=8"),
        ("nwod", "template=mage", "+sheet/trade"),
        ("v5", "hunger=3", "+sheet/set hunger=1"),
        ("revised", "template=garou", "+sheet/set breed=metis"),
        ("revised", "template=vampire, generation=13", "+sheet/set generation=8"),
        ("revised", "template=garou", "+sheet/set form=crinos"),
        ("nocturne", "template=garou", "+sheet/set mastery=both"),
    ],
)
def test_a_rulesets_own_commands_are_guarded_too(ruleset, traits, typed):
    table = locked(ruleset, traits)
    assert "locked" in table.refused(f"Alice> {typed}")
    table.do("Sam> +sheet/unlock Alice", f"Alice> {typed}")


def test_a_lasting_condition_stays_by_any_route():
    table = locked("nwod", "stamina=2")
    table.do("! dice consciousness 1 ...", "Alice> +hurt 7b")
    table.fight("Alice", "Bob").do("! dice consciousness 1 ...", "Sam> +init/new")
    table.do("Sam> +combat/stop")
    assert "unconscious" in table.show("Alice")["conditions"]
    assert "locked" in table.refused("Alice> +combat/lift me=unconscious")
    table.do("Alice> +combat/start", "Alice> +init/set Alice=5")
    assert "locked" in table.refused("Alice> +combat/lift Alice=unconscious")
    assert "locked" in table.refused("Alice> +combat/condition Alice=unconscious, 1")
    table.do("Sam> +combat/lift Alice=unconscious")


def test_a_werewolf_still_shifts_regenerates_and_sees_the_moon():
    table = locked("nwod", "template=werewolf, auspice=rahu", moon="full")
    table.do("Alice> +hurt 1l", "Alice> +hurt 1b", "Alice> +heal/essence", "Alice> +gain/moon")
    table.do("Alice> +shift/essence dalu")
    table.fight("Alice", "Bob").do("Alice> +combat/pass", "Bob> +combat/pass")
    sheet = table.show("Alice")
    assert (sheet["form"], sheet["pools"]["essence"], table.wounds("Alice")) == ("dalu", 6, {})


def test_a_vampire_still_mends_and_grows_hungry():
    table = locked("v5", "hunger=1", "Alice> +hurt 1s")
    table.do("! dice rouse 2", "Alice> +heal/mend")
    assert (table.wounds("Alice"), table.show("Alice")["traits"]["hunger"]) == ({}, 2)


def test_time_still_heals():
    table = locked("revised", "stamina=2", "Alice> +hurt 1b")
    table.do("! wait 2h")
    assert table.wounds("Alice") == {}


def test_a_lock_outlasts_the_mock_fight_in_which_it_was_set():
    table = Table()
    table.do("Alice> +combat/start/mock", "Alice> +combat/join", "Sam> +sheet/lock Alice")
    table.do("Alice> +hurt 2l", "Alice> +combat/stop")
    assert table.wounds("Alice") == {}
    assert "locked" in table.refused("Alice> +sheet/set wits=5")


@pytest.mark.parametrize("ruleset", ["revised", "w20"])
def test_a_garou_still_shifts_and_a_vampire_still_spends_blood(ruleset):
    table = locked(ruleset, "template=garou, rage=4")
    table.do("Alice> +shift/rage crinos", "Alice> +shift homid")
    assert table.show("Alice")["form"] == "homid"
    table = locked(ruleset, "template=vampire", "Alice> +hurt 1l")
    table.do("Alice> +heal/blood", "Alice> +boost strength=1")
    assert (table.wounds("Alice"), table.show("Alice")["traits"]["strength"]) == ({}, 2)


def test_a_garou_can_give_up_a_crossing_and_turn_a_frenzy_but_not_wish_it_away():
    table = locked("revised", "template=garou, gnosis=3, rage=4", moon="full")
    table.do("! dice gnosis 10 2 2", "Alice> +shift/sideways", "Alice> +shift/sideways")
    assert table.show("Alice")["conditions"] == []
    table.do("! dice rage 9 ...", "Alice> +roll rage", "Alice> +shift/fox")
    assert "locked" in table.refused("Alice> +combat/lift me=frenzied")


def test_where_no_rule_shifts_the_owner_sets_the_form():
    table = locked("nocturne", "template=garou")
    table.do("Alice> +sheet/set form=crinos, helmet=on")
    assert table.show("Alice")["form"] == "crinos"


def running_own_fight(start="+combat/start", ruleset="revised"):
    table = locked(ruleset, "str=3, dex=3, brawl=3").sheet(Bob="str=3, dex=3, brawl=3")
    table.do(f"Alice> {start}", "Bob> +combat/join", "Alice> +combat/join")
    table.do("Sam> +init/set Bob=50")
    return table


ATTACKED = ("! dice attack 9 ...", "Bob> +combat/attack Alice")
WOUNDED = (*ATTACKED, "! dice damage 9 2 ...", "! dice soak 2 ...", "Alice> +combat/take")
MISSED = ("Bob> +combat/pass", "! dice attack 2 ...", "Alice> +combat/attack Bob")
RULINGS = [
    (WOUNDED, "+combat/undo"),
    (ATTACKED, "+combat/undo"),
    (MISSED, "+combat/undo"),
    (("Sam> +combat/mod Alice=-2",), "+combat/undo"),
    (("Sam> +combat/condition Alice=prone",), "+combat/undo"),
    (("Sam> +combat/condition Alice=prone",), "+combat/lift Alice=prone"),
    (ATTACKED, "+combat/override Alice=none"),
    ((), "+combat/mod Alice=5"),
    ((), "+combat/mod Bob, me=5"),
    ((), "+combat/condition Alice=covered"),
]


@pytest.mark.parametrize(("before", "typed"), RULINGS)
def test_a_storyteller_rules_on_their_own_locked_character_only_in_a_mock_fight(before, typed):
    table = running_own_fight()
    table.do(*before)
    assert "locked" in table.refused(f"Alice> {typed}")
    table.do("! staff Alice", f"Alice> {typed}")
    running_own_fight("+combat/start/mock").do(*before, f"Alice> {typed}")


def test_a_storyteller_does_not_pick_their_own_locked_characters_pool():
    table = running_own_fight(ruleset="v5")
    assert "locked" in table.refused("Alice> +combat/pool Alice=strength+brawl")
    table.do("Alice> +combat/pool Bob=strength+brawl")


def test_a_locked_storyteller_still_undoes_what_is_not_their_own_result():
    table = running_own_fight()
    table.do("Alice> +combat/mod Bob=-2", "Alice> +combat/undo")
    table.do("Bob> +combat/pass", "Alice> +combat/undo")
    table.do("Alice> +combat/npc thug", "Alice> +combat/undo")
    table.do("Alice> +combat/stop", "Alice> +combat/undo")
    assert table.turn() == (1, "Bob")
