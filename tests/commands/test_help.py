import pytest

from mushbot.commands.catalog import commands_of
from mushbot.rulesets.catalog import BOOKS
from tests.commands.stages import ONLY_EXPLAINS, stages
from tests.harness import Table

COMMANDS = [(ruleset, found) for ruleset, book in BOOKS.items() for found in commands_of(book)]
EXAMPLES = [(ruleset, c.name, example) for ruleset, c in COMMANDS for example in c.examples]


def test_every_command_has_help_and_an_example():
    assert [(ruleset, c.name) for ruleset, c in COMMANDS if not (c.help and c.examples)] == []


@pytest.mark.parametrize(("ruleset", "name", "example"), EXAMPLES)
def test_every_example_in_the_help_works(ruleset, name, example):
    """If a new one fails here, give it a stage in stages.py."""
    if reason := ONLY_EXPLAINS.get((ruleset, name)) or ONLY_EXPLAINS.get(name):
        assert reason in Table(ruleset).fight("Alice").refused(f"Alice> {example}")
        return
    refusals = []
    for table in stages(ruleset, name):
        result = table.attempt(f"Alice> {example}")
        if result["ok"]:
            assert result["messages"]
            return
        refusals.append(result.text)
    pytest.fail(" ".join(refusals))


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
