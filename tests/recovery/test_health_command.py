import pytest

from tests.harness import Table


@pytest.fixture
def table():
    table = Table().sheet(Bob="medicine=1")
    table.do("Alice> +hurt 3l")
    return table


def is_treated(table):
    table.do("! wait 1d")
    return table.wounds("Alice") == {"lethal": 3}


def test_health_says_what_when_and_what_it_needs_in_private(table):
    result = table.do("! wait 2h", "Alice> +health")
    assert [message["to"] for message in result["messages"]] == [["Alice"]]
    assert "1 lethal needs treatment (+health/treat), then 7 days" in result.text
    assert "worsens by 1 lethal in 22 hours" in result.text
    assert "heals in 7 days" in table.do("Alice> +health/treat").text
    assert "heals in 7 days" in table.do("Sam> +health Alice").text


@pytest.mark.parametrize(
    ("rule", "allowed"),
    [("patient", {"Alice", "Bob", "Sam"}), ("medic", {"Bob", "Sam"}), ("staff", {"Sam"})],
)
@pytest.mark.parametrize("switch", ["treat", "care"])
@pytest.mark.parametrize("healer", ["Alice", "Bob", "Cy", "Sam"])
def test_who_may_treat(table, rule, allowed, switch, healer):
    table.do(f"Sam> +rules/set treatment_by={rule}")
    result = table.attempt(f"{healer}> +health/{switch} Alice")
    assert not result.public
    assert result["ok"] == is_treated(table) == (healer in allowed)


def test_a_patient_can_always_leave_care():
    table = Table(treatment_by="staff")
    table.do("Alice> +hurt 6l", "Sam> +health/care Alice")
    assert "staff" in table.refused("Bob> +health/care Alice=off")
    assert "needs constant care" in table.do("Alice> +health/care off").text


@pytest.mark.parametrize("switch", ["treat", "care"])
def test_a_medic_learns_nothing_of_what_the_patient_is(switch):
    heard = set()
    for template in ("mortal", "vampire", "garou"):
        table = Table().sheet(Bob="medicine=1", Alice=f"template={template}")
        result = table.do("Alice> +hurt 3l", f"Bob> +health/{switch} Alice")
        heard.add(tuple(m["text"] for m in result["messages"] if "Bob" in m["to"]))
    assert len(heard) == 1


@pytest.mark.parametrize(
    ("before", "line", "hint"),
    [
        ("", "Bob> +health Alice", "Only staff"),
        ("", "Bob> +health/rest Alice=off", "Only staff"),
        ("", "Alice> +health/list", "Only staff"),
        ("", "Alice> +health/rest me=maybe", "on or off"),
        ("", "Bob> +health/treat Zed", "Nobody"),
        ("", "Bob> +health/treat", "no wounds"),
        ("Alice> +hurt 5l", "Bob> +health/treat Alice", "dead"),
        ("Bob> +hurt 7b", "Bob> +health/treat Alice", "while down"),
        ("Sam> +combat/start\nAlice> +combat/join", "Bob> +health/treat Alice", "in a fight"),
        ("Sam> +combat/start\nBob> +combat/join", "Bob> +health/treat Alice", "in a fight"),
        ("Sam> +init/npc Guard/5", "Sam> +health/treat Guard", "NPC"),
    ],
)
def test_refusals(table, before, line, hint):
    table.do(before)
    assert hint in table.refused(line)


def test_staff_hear_when_worsening_stops_and_can_look_it_up_later(table):
    assert "Alice Injured. Untreated" in table.do("Sam> +health/list").text
    result = table.do("! wait 400d")
    (alert,) = [message for message in result["messages"] if "Sam" in message["to"]]
    assert "Alice is Incapacitated" in alert["text"]
    assert not table.show("Alice")["dead"]
    assert "Alice Incapacitated" in table.do("! restart", "Sam> +health/list").text
    assert "Nobody" in table.do("Sam> +heal Alice=all", "Sam> +health/list").text
