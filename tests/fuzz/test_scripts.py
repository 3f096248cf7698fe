"""Any text as a script for ``mushbot play``."""

from contextlib import closing, suppress

from hypothesis import given
from hypothesis import strategies as st

from mushbot.harmless import one_line
from mushbot.play import transcript
from mushbot.play.rehearsal import Rehearsal
from mushbot.play.script import ScriptError, read_line
from tests.audit.games import audit
from tests.fuzz.effort import NUMBERS, ODD, examples, joined, mangled
from tests.harness import START

LINES = (
    *("! staff Sam", '! players Ann, "Bob B"', "! restart", "! show", "! show Ann", "# a note"),
    *("! dice roll 8 7 1", "! dice roll 10 ...", "! dice initiative 5 ...", "! dice tiebreak 3"),
    *("! wait 90s", "! wait 3d", "! wait 3650d", "! wait 9999999d", "Ann> +roll/spec 3"),
    *("Ann> :waves. (+roll 3)", "Ann> say +roll 3", "Ann> +hurt 3l", "Sam> +init/new"),
    *("Ann> +sheet/set template=garou, rage=3", "Ann> +roll rage", "Ann> hello"),
)
MARKS = ("!", ">", ",", '"', " ", "...", ":", "d", "h")
lines = mangled(st.sampled_from(LINES), joined(MARKS, NUMBERS, ODD, most=2), most=1)


@examples(300)
@given(mangled(lines, joined(MARKS, NUMBERS, ODD, most=4)))
def test_a_line_is_read_or_explained(line):
    try:
        instruction = read_line(line)
    except ScriptError as error:
        assert one_line(str(error)) == str(error)  # noqa: PT017
    else:
        assert (instruction is None) == (line.strip()[:1] in ("", "#"))


@examples(15, shrink=False)
@given(st.lists(lines, min_size=15, max_size=15))
def test_any_script_leaves_a_log_that_can_be_read(tmp_path_factory, script):
    path = tmp_path_factory.mktemp("script") / "game.db"
    with closing(Rehearsal(ruleset="revised", seed=1, now=START, path=path)) as rehearsal:
        for line in script:
            with suppress(ScriptError):
                if (instruction := read_line(line)) and (result := rehearsal.run(instruction)):
                    transcript.as_json(line, result)
                    transcript.as_text(instruction, result)
    assert audit(path, "list").exit_code == audit(path, "verify").exit_code == 0
