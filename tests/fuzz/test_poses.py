"""Any prose, in a pose or a say."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from mushbot.commands.parsing.poses import MOST_COMMANDS, commands_in
from mushbot.engine.refusal import Refusal
from tests.fuzz.effort import ODD, examples, joined

VERBS = ("roll", "combat")
WORDS = (" +roll 5", "+roll", "+combat/pass", "+other", "swings", " ", "#", ".", "!", "6", "it's")
MARKS = ("(", ")", "<<", ">>", "%r", "%t", "%b", "%%", "%xr", "%c<#f00>", "\\", "'", " '")
QUOTES = ('"', "\u201c", "\u201d", "\u201e", "\xab", "\xbb", "\u2018", "\u2019")


@examples(300)
@given(st.sampled_from(':"'), joined(WORDS, MARKS, QUOTES, ODD, most=25))
def test_a_command_is_one_line_of_what_was_typed(kind, text):
    with suppress(Refusal):
        found = commands_in(kind + text, VERBS)
        assert len(found) <= MOST_COMMANDS
        for command in found:
            assert command in text
            assert "\n" not in command
            assert command[1:].lower().startswith(VERBS)


@examples(200)
@given(joined(WORDS, MARKS, ODD, most=20))
def test_nothing_inside_speech_counts(text):
    speech = "".join(letter for letter in text if letter not in QUOTES)
    assert commands_in(f':says, "{speech}"', VERBS) == []
