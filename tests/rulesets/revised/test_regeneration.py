"""A shifter's wounds in a fight: regenerating, falling, waking and healing by Rage."""

import pytest

from tests.harness import Table
from tests.rulesets.revised.ring import BOTCH, CRINOS, WEREWOLF, Ring, rolled

both = pytest.mark.parametrize("ruleset", ["revised", "w20"])


def wounded(*wounds, ruleset="revised", bob=CRINOS, **rules):
    ring = Ring(ruleset, bob=bob, **rules)
    ring.do(*(f"Bob> +hurt {wound}" for wound in wounds))
    return ring


def bobs_turn(ring, **dice):
    return ring.reach("Alice").play("Alice> +combat/pass", **dice)


@pytest.mark.parametrize(
    ("ruleset", "rules", "left"),
    [
        ("revised", {}, "lethal"),
        ("w20", {}, "bashing"),
        ("revised", {"regen_order": "worst"}, "bashing"),
    ],
)
def test_regen_order(ruleset, rules, left):
    ring = wounded("1a", "1l", "1b", ruleset=ruleset, **rules)
    assert rolled(bobs_turn(ring, regeneration=3), "regeneration") == [(8, 8)]
    assert ring.wounds("Bob") == {"aggravated": 1, left: 1}
    at_rest = Table(ruleset, **rules).sheet(Bob=CRINOS)
    at_rest.do("Bob> +hurt 1l", "Bob> +hurt 1b", "! wait 3s")
    assert at_rest.wounds("Bob") == {left: 1}


@pytest.mark.parametrize(
    ("ruleset", "rules", "stops"),
    [("revised", {}, True), ("w20", {}, False), ("w20", {"regen_botch_stops": True}, True)],
)
def test_regen_botch_stops(ruleset, rules, stops):
    ring = wounded("2l", ruleset=ruleset, **rules)
    bobs_turn(ring, regeneration=BOTCH)
    assert ("regeneration" not in bobs_turn(ring).kinds) is stops
    assert ring.wounds("Bob") == {"lethal": 2}
    ring.do("Sam> +combat/stop", "! wait 6s")
    assert ring.wounds("Bob") == ({"lethal": 2} if stops else {})
    ring.do("! restart", "! wait 1h")
    assert ring.wounds("Bob") == {}


def test_a_botch_holds_until_the_shifter_really_rests():
    ring = wounded("2l")
    bobs_turn(ring, regeneration=BOTCH)
    ring.do("! wait 2h", "Sam> +combat/stop", "Bob> +health/rest =off", "! wait 3h")
    assert ring.wounds("Bob") == {"lethal": 2}
    ring.do("Bob> +health/rest =on", "! wait 61m")
    assert ring.wounds("Bob") == {}


@pytest.mark.parametrize(
    ("ruleset", "bob", "wound", "rolls"),
    [
        ("revised", "breed=homid", "2l", False),
        ("revised", "breed=lupus, form=lupus", "2l", False),
        ("revised", "breed=lupus", "2l", True),
        ("revised", "breed=metis, form=crinos", "2l", True),
        ("revised", "form=crinos", "2a", False),
        ("revised", "template=kitsune, form=crinos", "2l", True),
        ("revised", "template=ananasi, form=crinos", "2l", True),
        ("w20", "template=kitsune, form=crinos", "2l", False),
        ("w20", "template=ananasi, form=crinos", "2l", False),
        ("w20", "template=bastet, form=crinos", "2l", True),
    ],
)
def test_who_regenerates(ruleset, bob, wound, rolls):
    ring = wounded(wound, ruleset=ruleset, bob=f"{WEREWOLF}, {bob}")
    assert ("regeneration" in bobs_turn(ring).kinds) is rolls


def test_fera_regen_exceptions_let_ananasi_heal_by_blood():
    assert "kind" in wounded("1l", bob="template=ananasi").refused("Bob> +heal/blood")
    ring = wounded("2l", "2a", bob="template=ananasi", fera_regen_exceptions=True)
    ring.do("Bob> +heal/blood 2")
    assert "rest" in ring.refused("Bob> +heal/blood 1a")
    ring.do("Sam> +combat/stop", "Bob> +heal/blood 1a", "! wait 59m")
    assert (ring.wounds("Bob"), ring.show("Bob")["pools"]["blood"]) == ({"aggravated": 2}, 8)
    ring.do("! wait 1m")
    assert (ring.wounds("Bob"), ring.show("Bob")["pools"]["blood"]) == ({"aggravated": 1}, 3)


@both
def test_bashing_knocks_out_for_a_turn_and_then_until_a_waking_roll(ruleset):
    ring = wounded("7b", ruleset=ruleset, bob=f"{CRINOS}, primal-urge=2")
    assert ring.show("Bob")["form"] == "crinos"
    assert "waking" not in bobs_turn(ring, regeneration=1).kinds
    assert rolled(bobs_turn(ring, regeneration=1, waking=0), "waking") == [(10, 4 + 5)]
    assert ring.conditions("Bob") == ["unconscious"]
    bobs_turn(ring, regeneration=0, waking=1)
    assert (ring.conditions("Bob"), ring.turn()) == ([], (3, "Bob"))


def test_waking_needs_no_roll_by_house_rule_or_outside_a_fight():
    ring = wounded("7b", waking_roll=False)
    bobs_turn(ring, regeneration=1)
    assert ring.turn() == (1, "Bob")
    ring = wounded("7b")
    ring.do("Sam> +combat/stop", "! wait 3s")
    assert ring.conditions("Bob") == []


@both
@pytest.mark.parametrize("breed", ["homid", "lupus"])
def test_lethal_incapacitation_reverts_to_breed_form(ruleset, breed):
    ring = wounded("7l", ruleset=ruleset, bob=f"{CRINOS}, breed={breed}")
    assert (ring.show("Bob")["form"], bobs_turn(ring).kinds) == (breed, [])


def test_rage_healing_scars_and_frenzies_once_a_scene():
    ring = wounded("6a")
    assert "Incapacitated" in ring.refused("Bob> +heal/rage")
    ring.do("Bob> +hurt 1l")
    assert rolled(ring.play("Bob> +heal/rage", rage=2), "rage") == [(8, 8)]
    sheet = ring.show("Bob")
    assert (ring.wounds("Bob"), sheet["traits"]["battle-scars"]) == ({"aggravated": 5}, 1)
    assert (sheet["form"], sheet["conditions"]) == ("crinos", ["frenzied"])
    assert "has you" in ring.refused("Bob> +spend/halt")
    ring.do("Bob> +hurt 2a", "Bob> +combat/leave", "Bob> +combat/join", "! wait 2h")
    assert "once a scene" in ring.refused("Bob> +heal/rage")
    ring.do("Sam> +combat/stop")
    ring.play("Bob> +heal/rage", rage=0)
    ring.do("! wait 59m")
    assert "once a scene" in ring.refused("Bob> +heal/rage")
    ring.do("! wait 1m", "Bob> +heal/rage")


@pytest.mark.parametrize(
    ("ruleset", "rules", "wounds", "last", "rage", "track", "dead"),
    [
        ("revised", {}, ["6a"], "1a", None, {"aggravated": 7}, False),
        ("revised", {}, ["7l"], "1b", None, {"lethal": 7}, True),
        ("revised", {}, ["7b", "1b"], "1b", None, {"lethal": 2, "bashing": 5}, False),
        ("revised", {"rage_heal": "forced"}, ["6a"], "1a", 0, {"aggravated": 7}, True),
        ("revised", {"shifter_overflow": "rage"}, ["7l"], "1b", 1, {"lethal": 6}, False),
        ("w20", {}, ["6a"], "1a", 3, {"aggravated": 4}, False),
        ("w20", {}, ["6a"], "1a", 0, {"aggravated": 7}, True),
        ("w20", {}, ["7l"], "1b", 2, {"lethal": 5}, False),
        ("w20", {}, ["7l"], "1b", 0, {"lethal": 7}, True),
        ("w20", {}, ["7b"], "1b", None, {"lethal": 1, "bashing": 6}, False),
        ("w20", {}, ["7b", "1b"], "1b", 0, {"lethal": 1, "bashing": 6}, True),
    ],
)
def test_past_a_full_track(ruleset, rules, wounds, last, rage, track, dead):
    ring = wounded(*wounds, ruleset=ruleset, **rules)
    result = ring.play(f"Bob> +hurt {last}", **({} if rage is None else {"rage": rage}))
    assert rolled(result, "rage") == [(8, 8)] * (rage is not None)
    assert (ring.wounds("Bob"), ring.show("Bob")["dead"]) == (track, dead)
    assert ("frenzied" in ring.conditions("Bob")) is bool(rage)


def test_a_blow_that_rage_answers_does_not_stun_and_the_next_one_kills():
    ring = wounded(ruleset="w20")
    ring.attack(" Bob with klaive", attack=1, damage=6)
    ring.next_round().attack(" Bob with klaive", attack=1, damage=6, rage=1)
    assert ring.conditions("Bob") == ["frenzied"]
    assert ring.do("Bob> +hurt 1a").kinds == []
    assert (ring.show("Bob")["dead"], ring.show("Bob")["form"]) == (True, "homid")
