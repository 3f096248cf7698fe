import pytest

from mushbot.rulesets.common.moon import PHASES
from tests.harness import START
from tests.rulesets.nwod.helpers import WEREWOLF, brawl, end_round, pool, rolled, sheets, traits


@pytest.fixture
def wolf():
    return sheets(Alice=WEREWOLF)


def essence(table):
    return table.show("Alice")["pools"]["essence"]


@pytest.mark.parametrize(
    ("form", "changes"),
    [
        ("dalu", [1, 0, 1, -1, 1, 2, 0, 1, 2, 0]),
        ("gauru", [3, 1, 2, 0, 2, 4, 1, 4, 3, 1]),
        ("urshul", [2, 2, 2, -3, 1, 3, 2, 7, 3, 1]),
        ("urhan", [0, 2, 1, 0, -1, 0, 2, 5, 4, 1]),
    ],
)
def test_the_forms(wolf, form, changes):
    names = ("strength", "dexterity", "stamina", "manipulation", "size", "health")
    names += ("initiative", "speed", "perception", "defense")
    before = traits(wolf, "Alice", *names)
    assert not wolf.do(f"Alice> +shift/essence {form}").kinds
    after = traits(wolf, "Alice", *names)
    assert [new - old for new, old in zip(after, before, strict=True)] == changes
    assert (wolf.show("Alice")["form"], essence(wolf)) == (form, 6)


@pytest.mark.parametrize("verb", ["+shift", "+combat/shift"])
@pytest.mark.parametrize(("hits", "form"), [(0, "urshul"), (1, "dalu")])
def test_a_shift_by_roll_uses_hishu_stamina_and_the_turn(wolf, verb, hits, form):
    wolf.do("Alice> +shift/essence urshul")
    wolf.fight("Alice", "Bob")
    result = rolled(wolf, f"Alice> {verb} dalu", "shift", hits)
    assert (result.roll("shift")["pool"], wolf.show("Alice")["form"]) == (6, form)
    assert "Primal" not in result.public
    assert "Bob's turn" in wolf.refused("Alice> +shift gauru")
    wolf.do("Alice> +shift/essence gauru")
    assert "Only 1" in wolf.refused("Alice> +shift/essence hishu")


def test_bad_shifts(wolf):
    assert "rage" in wolf.refused("Alice> +shift/rage gauru")
    assert "crinos" in wolf.refused("Alice> +shift crinos")
    assert "already" in wolf.refused("Alice> +shift hishu")
    assert "werewolves" in wolf.refused("Bob> +shift gauru")
    assert "+shift" in wolf.fight("Alice").refused("Alice> +sheet/set form=gauru")


def test_gauru_lasts_stamina_and_primal_urge_in_turns(wolf):
    wolf.sheet(Alice="primal urge=4").fight("Alice", "Bob")
    assert "7 turns" in wolf.do("Alice> +shift/essence gauru").text
    for _ in range(7):
        assert wolf.show("Alice")["form"] == "gauru"
        wolf.do("Alice> +combat/pass", "! restart")
        result = wolf.do("Bob> +combat/pass")
        assert all(said["to"] in ("room", ["Alice", "Sam"]) for said in result["messages"])
    assert wolf.show("Alice")["form"] == "hishu"


def test_gauru_ignores_pain_until_it_ends_with_the_fight(wolf):
    wolf.fight("Bob", "Alice").do("Alice> +shift/essence gauru", "Alice> +hurt 12b")
    assert not wolf.do("Bob> +combat/pass").kinds
    assert wolf.show("Alice")["penalty"] == 0
    assert "social" in wolf.refused("Alice> +roll man+persuasion")
    wolf.do("Sam> +combat/stop")
    assert wolf.wounds("Alice") == {"lethal": 4, "bashing": 4}


@pytest.mark.parametrize(
    ("form", "attack", "dice"),
    [("gauru", "bite", 11), ("gauru", "claw", 10), ("urshul", "bite", 10), ("urhan", "bite", 8)],
)
def test_natural_weapons(form, attack, dice):
    table = brawl().sheet(Alice=f"template=werewolf, form={form}")
    result = rolled(table, f"Alice> +combat/attack/{attack} Bob", hits=2)
    assert (result.roll("attack")["pool"], table.wounds("Bob")) == (dice, {"lethal": 2})


def test_hides_and_paws():
    table = brawl().sheet(Bob="template=werewolf, form=gauru")
    assert pool(table, "Alice> +combat/attack Bob with rifle") == 12
    table.do("Bob> +shift/essence urhan")
    assert "wolf" in table.refused("Bob> +combat/attack Alice with knife")


def test_regeneration_is_a_bashing_a_round_or_a_lethal_for_essence(wolf):
    wolf.fight("Alice", "Bob").do("Alice> +hurt 2b", "Alice> +hurt 2l", "Bob> +hurt 1b")
    end_round(wolf)
    assert wolf.wounds("Alice") == {"bashing": 1, "lethal": 2}
    wolf.do("Alice> +heal/essence")
    end_round(wolf)
    assert (wolf.wounds("Alice"), essence(wolf)) == ({"bashing": 1, "lethal": 1}, 6)
    end_round(wolf)
    assert (wolf.wounds("Alice"), wolf.wounds("Bob")) == ({"lethal": 1}, {"bashing": 1})


@pytest.mark.parametrize(
    ("typed", "change"),
    [
        ("+spend/gift 2", -2),
        ("+spend/fetish", -1),
        ("+spend/locus", -1),
        ("+gain/locus 2", 2),
        ("+gain/rite 9", 3),
        ("+gain/flesh 2", 2),
        ("+gain/downtime setbacks", 1),
        ("+gain/downtime small", 2),
        ("+gain/downtime great", 3),
    ],
)
def test_essence_comes_and_goes_in_private(wolf, typed, change):
    assert wolf.do(f"Alice> {typed}").public == ""
    assert essence(wolf) == 7 + change
    assert "werewolves" in wolf.refused(f"Bob> {typed}")


def test_devouring():
    table = brawl().sheet(Alice="template=werewolf, form=urshul")
    result = rolled(table, "Alice> +combat/attack/bite Bob=devour", hits=2)
    assert (essence(table), "grave sin" in result.text) == (9, True)


def test_the_auspice_moon_gives_one_essence_a_night(wolf):
    wolf.sheet(Alice="auspice=rahu").do("Sam> +rules/set moon=new")
    assert "full" in wolf.refused("Alice> +gain/moon")
    wolf.do("Sam> +rules/set moon=full", "Alice> +gain/moon", "! wait 5h")
    assert "already" in wolf.refused("Alice> +gain/moon")
    wolf.do("! wait 19h", "Alice> +gain/moon")
    assert essence(wolf) == 9


@pytest.mark.parametrize(("eclipse", "phase"), [(1_817_201_200, 0), (1_803_165_200, -1)])
def test_the_real_moon(wolf, eclipse, phase):
    """The eclipses of the sun on 2 August 2027 and of the moon on 20 February 2027."""
    wolf.sheet(Alice="auspice=elodoth").do(f"! wait {round((eclipse - START) / 3600)}h")
    assert f"is {PHASES[phase]}" in wolf.refused("Alice> +gain/moon")


def test_death_rage_is_the_werewolfs_secret_until_it_takes_hold():
    table = brawl().sheet(Bob="template=werewolf, sta=1")
    result = rolled(table, "Alice> +combat/attack Bob with knife=silver", hits=1)
    assert [said["to"] for said in result["messages"] if "Rage" in said["text"]] == [["Bob", "Sam"]]
    assert pool(table, "Bob> +roll/death-rage", "rage") == 2
    for _ in range(3):
        end_round(table)
    assert table.show("Bob")["form"] == "gauru"
    assert "Death Rage" in table.refused("Bob> +shift/essence hishu")
