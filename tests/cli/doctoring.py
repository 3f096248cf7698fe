"""Run ``mushbot doctor``, and read its report."""

import re
import sys
from contextlib import contextmanager
from subprocess import PIPE, STDOUT, Popen

from attrs import frozen

from tests.cli.shell import environment, mushbot
from tests.wire.rig import BOT_PASSWORD

_AT_A_WORD = (
    "import mushbot.cli.doctor, mushbot.commands.catalog, twisted.internet.reactor;"
    "from mushbot.cli.main import main; print(flush=True); input(); main(['doctor'])"
)


@frozen
class Report:
    status: int
    text: str

    def checks(self, verdict):
        rows = re.findall(rf"^{verdict} +(\w+(?: hooks)?) +(.*(?:\n .*)*)", self.text, re.MULTILINE)
        return dict(rows)


def write_config(folder, port, name="DiceBot", server="tinymux", more=""):
    text = f'[game]\nport = {port}\nname = "{name}"\nserver = "{server}"\n{more}\n'
    (folder / "mushbot.toml").write_text(text)


def doctor(folder, password=BOT_PASSWORD, flags=()):
    result = mushbot("doctor", *flags, cwd=folder, MUSHBOT_PASSWORD=password)
    assert "Traceback" not in result.stderr, result.stderr
    return Report(result.returncode, result.stdout + result.stderr)


@contextmanager
def prompt_doctor(folder):
    """Gives what runs a doctor that has done its imports, as on a very fast machine."""
    with Popen(
        [sys.executable, "-c", _AT_A_WORD],
        cwd=folder,
        env=environment(MUSHBOT_PASSWORD=BOT_PASSWORD),
        stdin=PIPE,
        stdout=PIPE,
        stderr=STDOUT,
        text=True,
    ) as process:

        def run():
            text, _ = process.communicate("\n", timeout=180)
            return Report(process.returncode, text)

        process.stdout.readline()
        yield run
