import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mushbot.commands.parsing.poses import commands_in
from mushbot.engine.refusal import Refusal
from tests.harness import Table

VERBS = {"roll", "combat", "init"}
quick = settings(derandomize=True, max_examples=300, deadline=None)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (":swings. +roll dex+brawl", ["+roll dex+brawl"]),
        (":swings. +ROLL/wp 5 vs 7 # hard", ["+ROLL/wp 5 vs 7 # hard"]),
        (":swings. +roll 5%rThen she runs.", ["+roll 5"]),
        (":swings.%R%t+roll 5\nThen she runs. +init", ["+roll 5", "+init"]),
        (":ducks (+roll 3) and kicks <<+combat/attack Bob>>.", ["+roll 3", "+combat/attack Bob"]),
        (":ducks ( +roll 3 # low (very) ) and runs", ["+roll 3 # low (very)"]),
        (":ducks. (OOC: +roll 3) She runs.", ["+roll 3"]),
        (":nods (slowly). +roll 3 # (hard)", ["+roll 3 # (hard)"]),
        (":waits (+init) a while", ["+init"]),
        (':says, "Take this!" +roll 5', ["+roll 5"]),
        (':whispers. +roll 5="Mary Rose" Bob', ['+roll 5="Mary Rose" Bob']),
        (":is 6'2\" and scowls. +roll 5", ["+roll 5"]),
        (":'s fist flies at James' jaw. +roll 5", ["+roll 5"]),
        (":gets 'em. +roll 5", ["+roll 5"]),
        (":is at 100%%r +roll 5 # 50%%r", ["+roll 5 # 50%%r"]),
        (":swings. +roll dex+brawl.", ["+roll dex+brawl"]),
        (":swings (+roll 5 vs 7!) hard", ["+roll 5 vs 7"]),
        (":swings. +roll 5 # Take that!", ["+roll 5 # Take that!"]),
        (":swings.%b+roll 5%b%rThen she runs.", ["+roll 5"]),
        (":swings. %xh%xr+roll 5%xn", ["+roll 5"]),
        (":waits. <<%x<#ff8800>+init%cn>>", ["+init"]),
        ('"+roll 5', ["+roll 5"]),
        ('"+roll 5"', ["+roll 5"]),
    ],
)
def test_commands_that_count(line, expected):
    assert commands_in(line, VERBS) == expected


@pytest.mark.parametrize(
    "line",
    [
        ':says, "Just type +roll 5"',
        ':says, "Type (+roll 5) now." and grins',
        ":says, \u201cType <<+roll 5>>\u201d",
        ":says, 'Type +roll 5' and grins",
        ':says, "It never closes +roll 5',
        ':says, "One.%r%t"Two, +roll 5%rThree."',
        ":adds 2+roll 5",
        ":likes +rolling hills",
        ":checks +who",
        ":has never heard of +init.",
        '"try +roll 5',
        '"+roll 5%rand more',
    ],
)
def test_mentions_that_do_not_count(line):
    assert commands_in(line, VERBS) == []


def test_a_pose_of_too_many_commands_runs_none():
    with pytest.raises(Refusal, match="at most 5"):
        commands_in(":" + "(+roll 1)" * 6, VERBS)


PIECES = st.sampled_from([*"\"'()+ :x5\u201c\u201d", "<<", ">>", "%r", "%t", "%%", "+roll", "\n"])


@quick
@given(st.lists(PIECES, max_size=14).map("".join))
def test_whatever_is_found_is_one_line_of_the_pose_that_starts_with_a_verb(prose):
    for command in commands_in(f":{prose} +roll 1", VERBS):
        assert command.startswith("+roll")
        assert "\n" not in command
        assert command in f"{prose} +roll 1"


@quick
@given(st.lists(PIECES.filter(lambda piece: piece not in '"\u201d'), max_size=14).map("".join))
def test_nothing_inside_speech_counts(speech):
    assert commands_in(f':says, "Hey {speech}."', VERBS) == []


def test_only_the_command_is_stored():
    table = Table()
    result = table.do("Alice> :confesses a secret (+roll 3 # nerves) and weeps.")
    (logged,) = table.entries()
    assert result.roll("roll")["pool"] == 3
    assert logged.entry.command == "+roll 3 # nerves"
    assert "secret" not in repr(logged)
    assert "weeps" not in repr(logged)


def test_a_pose_with_no_command_gets_no_reply():
    assert Table().do("Alice> :waves.")["messages"] == []
