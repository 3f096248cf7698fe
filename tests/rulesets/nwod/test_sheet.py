import pytest

from tests.rulesets.nwod.helpers import WEREWOLF, rolled, sheets, traits


def test_derived_traits_follow_the_sheet():
    table = sheets(Bob="str=2, dex=3, wits=2, sta=2, com=2, res=3")
    derived = ("defense", "health", "initiative", "size", "speed", "willpower", "morality")
    assert traits(table, "Bob", *derived) == [2, 7, 5, 5, 10, 5, 7]
    table.sheet(Bob="dex=1, sta=4, com=1")
    assert traits(table, "Bob", *derived) == [1, 9, 2, 5, 8, 4, 7]
    assert table.show("Bob")["pools"] == {"willpower": 4}


@pytest.mark.parametrize(
    ("typed", "size", "speed"),
    [
        ("species=child", 3, 7),
        ("species=toddler, size=2", 2, 7),
        ("species=turtle", 5, 5),
        ("species=wolf", 5, 12),
        ("species=caribou", 5, 14),
        ("species=horse, size=7", 7, 16),
        ("species=cheetah", 5, 19),
        ("armor=chain mail", 5, 7),
    ],
)
def test_size_and_speed(typed, size, speed):
    table = sheets(Bob=f"str=2, dex=2, {typed}")
    assert traits(table, "Bob", "size", "health", "speed") == [size, size + 1, speed]


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("defense=3", "follows"),
        ("gnosis=2", "template=mage"),
        ("wisdom=2", "werewolf or mage"),
        ("form=gauru", "werewolves"),
        ("template=werewolf, morality=5", "Harmony"),
        ("template=werewolf, essence=11", "at most 10"),
        ("template=werewolf, wisdom=6", "0 to 5"),
        ("template=werewolf, primal urge=5, manipulation=6", "at 5"),
        ("template=mage, gnosis=6, occult=7", "at 6"),
    ],
)
def test_what_a_sheet_cannot_hold(typed, named):
    assert named in sheets().refused(f"Bob> +sheet/set {typed}")


def test_a_new_template_starts_afresh():
    table = sheets(Bob="template=mage, wisdom=6")
    assert table.show("Bob")["pools"]["mana"] == 6
    table.sheet(Bob="template=werewolf")
    assert traits(table, "Bob", "wisdom", "gnosis", "harmony", "primal-urge") == [0, 0, 7, 1]
    assert table.show("Bob")["pools"] == {"willpower": 2, "essence": 7}
    table.sheet(Bob="template=mortal")
    assert (traits(table, "Bob", "morality", "harmony"), table.show("Bob")["form"]) == (
        [7, 0],
        None,
    )


@pytest.mark.parametrize(
    ("typed", "pool", "size", "limit"),
    [
        ("werewolf, primal urge=1", "essence", 10, 1),
        ("werewolf, primal urge=4", "essence", 13, 2),
        ("werewolf, primal urge=10", "essence", 100, 15),
        ("mage, gnosis=3", "mana", 12, 3),
        ("mage, gnosis=7", "mana", 20, 7),
    ],
)
def test_pool_sizes_and_limits_a_turn(typed, pool, size, limit):
    table = sheets(Bob=f"template={typed}").fight("Bob", "Cy")
    table.do(f"Bob> +gain {pool}=100", f"Bob> +spend {pool}={limit}", "Bob> +spend willpower")
    assert f"Only {limit} " in table.refused(f"Bob> +spend {pool}")
    table.do("Bob> +combat/pass", "Cy> +combat/pass", f"Bob> +spend {pool}")
    assert table.show("Bob")["pools"][pool] == size - limit - 1


def test_renown_is_capped_by_the_highest_primary():
    table = sheets(Bob=f"{WEREWOLF}, auspice=elodoth, tribe=hunters in darkness, honor=3, purity=2")
    table.sheet(Bob="glory=3, wisdom=3")
    assert "Honor or Purity" in table.refused("Bob> +sheet/set glory=4")
    assert "primary" in table.refused("Bob> +sheet/set honor=2")
    table.sheet(Bob="purity=4").sheet(Bob="glory=4")
    assert traits(table, "Bob", "glory") == [4]


@pytest.mark.parametrize(("template", "power"), [("mage", "gnosis"), ("werewolf", "primal-urge")])
def test_merit_dots_buy_power(template, power):
    table = sheets(Bob=f"template={template}")
    for rating, left in ((2, 4), (3, 1)):
        table.do(f"Bob> +sheet/buy {power}={rating}")
        assert traits(table, "Bob", power, "merit-dots") == [rating, left]
    assert "costs 3" in table.refused(f"Bob> +sheet/buy {power}=4")
    assert "Gnosis" in table.refused("Bob> +sheet/buy strength=2")


def test_the_wisdom_trade():
    table = sheets(Bob="template=mage")
    for wisdom, experience in ((6, 5), (5, 10)):
        table.do("Bob> +sheet/trade")
        assert traits(table, "Bob", "wisdom", "experience") == [wisdom, experience]
        assert table.show("Bob")["pools"]["mana"] == wisdom
    assert "below 5" in table.refused("Bob> +sheet/trade")
    table = sheets({"wisdom_trade": False}, Bob="template=mage")
    assert "wisdom_trade" in table.refused("Bob> +sheet/trade")


@pytest.mark.parametrize(("sin", "dice"), [(1, 2), (3, 2), (4, 3), (6, 3), (7, 4), (9, 5)])
def test_degeneration_dice(sin, dice):
    table = sheets(Bob="morality=9")
    result = rolled(table, f"Bob> +roll/degeneration {sin}", "degeneration", hits=1)
    assert (result.roll("degeneration")["pool"], traits(table, "Bob", "morality")) == (dice, [9])


@pytest.mark.parametrize(
    ("template", "trait", "hits"),
    [("mortal", "morality", 0), ("werewolf", "harmony", 1), ("mage", "wisdom", 0)],
)
def test_a_failed_degeneration_costs_a_dot_and_risks_a_derangement(template, trait, hits):
    table = sheets(Bob=f"template={template}")
    table.do("! dice degeneration 2 ...")
    result = rolled(table, "Bob> +roll/degeneration 7", "derangement", hits)
    assert result.roll("derangement")["pool"] == 6
    assert traits(table, "Bob", trait, "derangements") == [6, 1 - hits]
    assert trait not in result.public.lower()
    assert "6 or lower" in table.refused("Bob> +roll/degeneration 7")
    assert "staff" in table.refused("Cy> +roll/degeneration Bob=1")
