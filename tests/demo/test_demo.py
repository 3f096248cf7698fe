import re
import signal

import pexpect
import psutil
import pytest

from mushbot.demo.client import Client
from mushbot.demo.fight import HOUSE_RULES, play_fight
from tests.cli.shell import MUSHBOT, environment, mushbot
from tests.harness import Table


def assert_whole_fight(transcript):
    typed = re.findall(r"^(?:Alice|Bob)> (\S+)", transcript, re.MULTILINE)
    assert typed[:6] == [
        *("+sheet/set", "+sheet/set", ":vaults"),
        *("+power", "+combat/duel/mock", "+combat/join"),
    ]
    assert typed[6].startswith("+combat/attack")
    assert typed[-2:] == ["+combat/stop", "+combat/agree"]
    assert "Alice grows claws" in transcript
    assert "<!>" not in transcript
    assert "Alice ends the fight" in " ".join(transcript.split())
    assert "'s turn" in transcript
    assert "Huh?" not in transcript
    assert "\x1b" not in transcript


def test_the_fight_ends_when_someone_is_down_and_leaves_both_able_to_roll():
    table, typed = Table(**HOUSE_RULES), []
    table.do("! dice initiative 9", "! dice initiative 1", "! dice attack 9 ...")
    table.do("! dice damage 9 ...")

    def type_as(name, line):
        typed.append(line)
        return table.attempt(f"{name}> {line}").text

    play_fight(type_as)
    assert typed[6:] == ["+combat/attack/claw Bob", "+combat/take", "+combat/stop", "+combat/agree"]
    assert not table.show("Bob")["dead"]
    assert table.do("Bob> +roll 1")["rolls"][0]["pool"] == 1
    assert "no fight here" in table.do("Bob> +combat").text


@pytest.fixture
def at_a_terminal(tmp_path):
    """Start the demo on a pseudo-terminal, with its scratch files under ``tmp_path``."""
    terminals = []

    def start(tinymux_root):
        variables = environment(TINYMUX_ROOT=str(tinymux_root), TMPDIR=str(tmp_path))
        program, *arguments = (*MUSHBOT, "demo")
        terminals.append(
            pexpect.spawn(program, arguments, env=variables, encoding="utf-8", timeout=120)
        )
        return terminals[-1]

    yield start
    for terminal in terminals:
        if terminal.isalive():
            terminal.kill(signal.SIGTERM)
            terminal.expect(pexpect.EOF)
        terminal.close()


def finish(terminal):
    terminal.expect(pexpect.EOF)
    assert "Traceback" not in terminal.before
    return terminal.wait()


def test_with_no_terminal_it_prints_the_fight_and_exits(tinymux_root, tmp_path):
    result = mushbot("demo", cwd=tmp_path, TINYMUX_ROOT=str(tinymux_root))
    assert result.returncode == 0, result.stderr
    assert "TinyMUX is up" in result.stdout
    assert "No TinyMUX" not in result.stdout
    assert_whole_fight(result.stdout)


@pytest.mark.slow
def test_without_tinymux_it_says_why_and_plays_the_same_fight(tmp_path):
    result = mushbot("demo", cwd=tmp_path, TINYMUX_ROOT=str(tmp_path))
    assert result.returncode == 0, result.stderr
    assert "No TinyMUX: TINYMUX_ROOT is set, but there is no" in result.stdout
    assert_whole_fight(result.stdout)


def test_at_a_terminal_you_play_on_and_a_client_can_join(tinymux_root, at_a_terminal):
    terminal = at_a_terminal(tinymux_root)
    terminal.expect(r"MU\* client at 127\.0\.0\.1 port (\d+),")
    carol = Client(int(terminal.match[1])).create("Carol")
    try:
        carol.send("+roll 2 # from a client")
        terminal.expect("from a client")
        terminal.sendline("+roll 2 # from the terminal")
        assert "Alice" in " ".join(carol.read_until("from the terminal", timeout=30)[-2:])
        terminal.sendline("bob> :bows.")
        carol.read_until("Bob bows.", timeout=30)
    finally:
        carol.close()
    terminal.sendline("QUIT")
    assert finish(terminal) == 0


def test_the_line_that_the_welcome_suggests_is_accepted(tinymux_root, at_a_terminal):
    terminal = at_a_terminal(tinymux_root)
    terminal.expect(r"his name: +(Bob> .*?)\r\n")
    terminal.sendline(terminal.match[1])
    assert terminal.expect([r"<\w+ #\d+>", "<!>"]) == 0
    terminal.sendline("QUIT")
    assert finish(terminal) == 0


def test_quitting_as_the_other_player_ends_it_cleanly(tinymux_root, at_a_terminal):
    terminal = at_a_terminal(tinymux_root)
    terminal.expect("You are now Alice")
    terminal.sendline("Bob> QUIT")
    assert finish(terminal) == 0


@pytest.mark.parametrize(
    ("moment", "ending"),
    [
        ("Alice> ", signal.SIGINT),
        ("You are now Alice", signal.SIGINT),
        ("You are now Alice", signal.SIGHUP),
    ],
)
def test_an_interrupted_demo_leaves_nothing_behind(
    tinymux_root, at_a_terminal, tmp_path, moment, ending
):
    terminal = at_a_terminal(tinymux_root)
    terminal.expect(moment)
    started = psutil.Process(terminal.pid).children()
    assert len(started) == 2  # the game and the bot
    terminal.kill(ending)
    finish(terminal)
    assert [process for process in started if process.is_running()] == []
    assert list(tmp_path.iterdir()) == []
