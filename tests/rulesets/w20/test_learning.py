"""Special manoeuvres and pack tactics must be learned."""

from tests.rulesets.revised.ring import CRINOS, Ring


def test_the_first_special_maneuver_is_free_and_the_rest_are_learned():
    ring = Ring("w20", alice=CRINOS)
    ring.attack("/hamstring Bob")
    assert "taunt=1" in ring.denied("attack/taunt Bob")
    for typed in ("/hamstring-bite Bob", "/hamstring Bob with sword"):
        assert ring.attack(typed).kinds == ["attack"]
    assert ring.sheet(Alice="taunt=1").attack("/taunt Bob").kinds == ["attack"]


def test_a_pack_knows_as_many_tactics_as_its_lowest_gnosis():
    ring = Ring("w20", alice=CRINOS, others=(CRINOS, CRINOS, CRINOS)).sheet(Ed="gnosis=1")
    ring.attack("/fur-gnarl Bob")
    assert ring.attack("/fur-gnarl Bob", by="Cy").kinds == ["attack"]
    assert "savage=1" in ring.put("Ed", "stunned").denied("attack/savage Bob")
    assert ring.attack("/wishbone Bob").kinds == ["attack"]
    assert ring.sheet(Ed="gnosis=2").attack("/savage Bob").kinds == ["attack"]
