import pytest

from mushbot.commands.catalog import commands_of
from mushbot.rulesets.catalog import BOOKS
from tests.harness import Table

EXAMPLES = [example for found in commands_of(BOOKS["revised"]) for example in found.examples]


def settings_for(example):
    """Alice is staff, and is first in a fight with Bob unless the example makes its own."""
    table = Table().sheet(Alice="dex=3, willpower=3")
    table.do("! staff Alice", "Alice> +hurt 1a", "Alice> +spend willpower=2")
    if example == "+combat/join":
        table.do("Sam> +combat/start")
    elif not example.startswith(("+combat/start", "+init/roll")):
        table.fight("Alice", "Bob")
    if example.startswith("+rules/reset"):
        table.do("Sam> +rules/set defense_timeout=60")
    return table


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_in_the_help_works(example):
    assert settings_for(example).do(f"Alice> {example}")["messages"]


@pytest.mark.parametrize("ruleset", BOOKS)
def test_every_command_and_subject_has_a_private_page(ruleset):
    table = Table(ruleset)
    subjects = table.do("Alice> +mushbot").text.split("one of: ")[1].split(".")[0].split(", ")
    for command in commands_of(BOOKS[ruleset]):
        result = table.do(f"Alice> +mushbot +{command.name}")
        assert command.usage in result.text
        assert [message["to"] for message in result["messages"]] == [["Alice"]]
    assert "poses" in subjects
    for subject in subjects:
        assert f"== {subject} (" in table.do(f"Alice> +mushbot {subject}").text


def test_an_unknown_topic_or_command_points_to_the_help():
    table = Table()
    assert "Did you mean combat?" in table.refused("Alice> +mushbot combta")
    assert "+mushbot" in table.refused("Alice> +frobnicate")
