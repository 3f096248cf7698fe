"""A shifter's forms: their traits, changing between them, and what they soak."""

import pytest

from tests.harness import Table
from tests.rulesets.revised.ring import BOTCH, CRINOS, WEREWOLF, Ring, difficulty, pool, rolled

both = pytest.mark.parametrize("ruleset", ["revised", "w20"])
GAROU = "template=garou, str=2, dex=2, sta=2, man=2, app=2, per=2, primal-urge=2, rage=5, gnosis=3"


def garou(more="pack=Fangs", ruleset="revised"):
    return Table(ruleset).sheet(Alice=f"{GAROU}, {more}")


@both
@pytest.mark.parametrize(
    ("form", "traits", "perception"),
    [
        ("homid", (2, 2, 2, 2, 2), 6),
        ("glabro", (4, 2, 4, 1, 1), 6),
        ("crinos", (6, 3, 5, 0, 0), 5),
        ("hispo", (5, 4, 5, 0, 2), 5),
        ("lupus", (3, 4, 4, 0, 2), 4),
    ],
)
def test_each_form_has_its_traits_and_senses(ruleset, form, traits, perception):
    table = garou(f"form={form}", ruleset)
    now = table.show("Alice")["traits"]
    names = ("strength", "dexterity", "stamina", "manipulation", "appearance")
    assert tuple(map(now.get, names)) == traits
    assert difficulty(table.do("Alice> +roll per+alertness"), "roll") == perception


@pytest.mark.parametrize(("form", "expected"), [("homid", 6), ("glabro", 4), ("crinos", 4)])
def test_bastet_are_keen_in_every_form_but_the_human(form, expected):
    table = garou(f"template=bastet, form={form}")
    assert difficulty(table.do("Alice> +roll per"), "roll") == expected


@pytest.mark.parametrize("breed", ["homid", "metis", "lupus"])
def test_a_new_shifter_starts_in_homid(breed):
    table = garou(f"breed={breed}")
    assert table.show("Alice")["form"] == "homid"
    notice = table.do("Alice> +shift/rage homid")
    assert (notice.public, notice["rolls"], table.show("Alice")["pools"]["rage"]) == ("", [], 5)


@pytest.mark.parametrize(
    ("start", "goal", "faces", "roll", "end"),
    [
        ("homid", "crinos", "6 6 2 ...", (4, 6), "crinos"),
        ("homid", "crinos", "6 2 ...", (4, 6), "glabro"),
        ("homid", "glabro", "9 ...", (4, 6), "glabro"),
        ("homid", "lupus", "6 6 6 2", (4, 6), "hispo"),
        ("homid", "lupus", "1 2 ...", (4, 6), "homid"),
        ("glabro", "hispo", "7 6 2 ...", (6, 7), "crinos"),
        ("hispo", "glabro", "7 7 2 ...", (7, 7), "glabro"),
        ("lupus", "glabro", "6 2 ...", (6, 6), "hispo"),
    ],
)
def test_each_success_is_a_step(start, goal, faces, roll, end):
    table = garou(f"form={start}")
    result = table.do(f"! dice shift {faces}", f"Alice> +shift {goal}")
    assert (rolled(result, "shift"), table.show("Alice")["form"]) == ([roll], end)


@pytest.mark.parametrize(
    ("more", "typed", "rage"),
    [
        ("breed=homid", "/rage lupus", 4),
        ("breed=lupus", " lupus", 5),
        ("breed=metis", "/rage crinos", 5),
        ("form=hispo", " homid", 5),
    ],
)
def test_rage_and_breed_form_take_no_roll_and_no_action(more, typed, rage):
    table = garou(more).fight("Alice", "Bob")
    assert table.do(f"Alice> +shift{typed}")["rolls"] == []
    sheet = table.show("Alice")
    assert (sheet["form"], sheet["pools"]["rage"]) == (typed.split()[-1], rage)
    assert table.turn() == (1, "Alice")


def test_a_rolled_shift_takes_the_turn_even_if_it_fails():
    ring = Ring(alice=WEREWOLF, bob=WEREWOLF)
    assert "Alice's turn" in ring.refused("Bob> +shift crinos")
    assert "no visible effect" in ring.play("Alice> +shift crinos", shift=BOTCH).public
    assert ring.turn() == (1, "Bob")


def test_a_declared_shift_waits_for_its_place():
    ring = Ring(alice=WEREWOLF, bob=WEREWOLF, flow="declared")
    ring.do("Bob> +shift crinos", "! restart")
    assert ring.show("Bob")["form"] == "homid"
    ring.play("Alice> +combat/pass", shift=2)
    assert ring.show("Bob")["form"] == "crinos"


def test_kailindo_gives_one_shift_a_round_for_nothing():
    ring = Ring(alice=f"{WEREWOLF}, kailindo=1")
    ring.play("Alice> +shift crinos", shift=1)
    assert ring.turn() == (1, "Alice")
    ring.play("Alice> +shift crinos", shift=1)
    assert (ring.turn(), ring.show("Alice")["form"]) == ((1, "Bob"), "crinos")


def test_someone_held_can_shift_and_then_slip_out():
    ring = Ring("w20", bob=WEREWOLF)
    ring.attack("/grapple Bob", attack=1)
    assert "Dexterity" in ring.denied("escape dex", by="Bob")
    ring.do("Bob> +shift/rage lupus")
    ring.act("escape dex", by="Bob", action=1)
    assert ring.conditions("Bob") == []


def test_what_stops_a_shift():
    ring = Ring(alice=CRINOS, others=(WEREWOLF,))
    assert "shifter" in ring.refused("Bob> +shift crinos")
    assert "Did you mean crinos" in ring.refused("Alice> +shift crinso")
    assert "no roll" in ring.refused("Alice> +shift/rage/wp hispo")
    assert "stunned" in ring.put("Cy", "stunned").refused("Cy> +shift/rage crinos")
    ring.ask_bob("/claw Bob")
    assert "unanswered" in ring.refused("Alice> +shift homid")


@both
@pytest.mark.parametrize(
    ("bob", "typed", "dice", "kind"),
    [
        ("breed=homid", "knife", 5, "lethal"),
        ("breed=homid", "knife=silver", 5, "lethal"),
        ("breed=homid", "klaive", 0, "aggravated"),
        ("breed=homid", "/claw", 0, "aggravated"),
        ("breed=lupus, form=lupus", "knife=silver", 7, "lethal"),
        ("breed=lupus, form=lupus", "/claw", 0, "aggravated"),
        ("breed=lupus", "/claw", 5, "aggravated"),
        ("breed=lupus", "knife=silver", 0, "aggravated"),
        ("form=crinos", "/claw", 8, "aggravated"),
        ("form=crinos", "rifle=silver", 0, "aggravated"),
        ("form=crinos", "rifle", 8, "lethal"),
        ("form=crinos, armor=kevlar vest", "klaive", 3, "aggravated"),
        ("breed=metis, form=crinos", "/claw", 8, "aggravated"),
        ("breed=metis, form=crinos", "knife=silver", 0, "aggravated"),
        ("template=mortal", "knife=silver", 0, "lethal"),
    ],
)
def test_soak_by_breed_form_and_damage(ruleset, bob, typed, dice, kind):
    ring = Ring(ruleset, alice=CRINOS, bob=f"{WEREWOLF}, {bob}")
    result = ring.attack(
        f"{typed} Bob" if typed[0] == "/" else f" Bob with {typed}", attack=1, damage=2
    )
    assert rolled(result, "soak") == [(dice, 6)] * bool(dice)
    assert ring.wounds("Bob") == {kind: 2}


@pytest.mark.parametrize(
    ("rule", "soaks"), [("by-form", [1, 1]), ("lethal", [1, 0]), ("mortal", [0, 0])]
)
def test_shifter_stamina_soak(rule, soaks):
    ring = Ring(alice=CRINOS, bob=CRINOS, shifter_stamina_soak=rule)
    blows = [ring.attack(typed, attack=1, damage=1) for typed in (" Bob with knife", "/claw Bob")]
    assert [blow.kinds.count("soak") for blow in blows] == soaks


def test_silver_needs_a_weapon():
    assert "weapon" in Ring().denied("attack Bob=silver")


@pytest.mark.parametrize(
    ("alice", "move", "kind"),
    [
        ("form=lupus", "bite", "aggravated"),
        ("breed=lupus, form=lupus", "bite", "lethal"),
        ("breed=metis, form=crinos", "bite", "aggravated"),
        ("form=hispo", "claw", "aggravated"),
        ("form=lupus", "claw", "lethal"),
        ("form=glabro", "claw", "lethal"),
    ],
)
def test_when_teeth_and_claws_are_aggravated(alice, move, kind):
    ring = Ring(alice=f"{WEREWOLF}, {alice}")
    ring.attack(f"/{move} Bob", attack=1, damage=1)
    assert ring.wounds("Bob") == {kind: 1}


def test_an_attack_uses_the_forms_traits():
    result = Ring(alice=CRINOS).attack(attack=1)
    assert (pool(result), pool(result, "damage")) == (3 + 1 + 2, 4 + 4)
