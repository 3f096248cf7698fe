"""Put the real bot in a throwaway game, by the steps that an admin takes."""

import os
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from mushbot.config import PASSWORD_VARIABLE
from mushbot.demo.client import HOST
from mushbot.demo.fight import HOUSE_RULES, DemoError
from mushbot.demo.game import Game

NAME = "DiceBot"

_MUSHBOT = (sys.executable, "-m", "mushbot")
_PATIENCE_SECONDS = 60


@contextmanager
def running_bot(game: Game) -> Iterator[None]:
    """Install the relay and keep ``mushbot run`` going, from its login to the block's end."""
    folder = game.directory / "mushbot"
    folder.mkdir()
    _write_config(folder, game.port)
    password = secrets.token_hex(8)
    _paste(game, [f"@pcreate {NAME}={password}", *_softcode(folder)])
    log = folder / "mushbot.log"
    with log.open("wb") as output:
        # In its own session, so that Ctrl-C reaches only the demo, which stops things in order.
        process = subprocess.Popen(
            [*_MUSHBOT, "run"],
            cwd=folder,
            env={**os.environ, PASSWORD_VARIABLE: password},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        _await_login(process, log)
        yield
    finally:
        _stop(process)


def _write_config(folder: Path, port: int) -> None:
    lines = ["[game]", f'host = "{HOST}"', f"port = {port}", f'name = "{NAME}"', "[house_rules]"]
    lines += [f'{key} = "{value}"' for key, value in HOUSE_RULES.items()]
    (folder / "mushbot.toml").write_text("\n".join(lines))


def _softcode(folder: Path) -> list[str]:
    printed = subprocess.run([*_MUSHBOT, "softcode"], cwd=folder, capture_output=True, text=True)
    if printed.returncode:
        raise DemoError(f"mushbot softcode failed:\n{printed.stderr}")
    return printed.stdout.splitlines()


def _paste(game: Game, lines: Sequence[str]) -> None:
    wizard = game.wizard()
    wizard.run(*lines, timeout=_PATIENCE_SECONDS)
    wizard.close()


def _await_login(process: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while b"Logged in" not in log.read_bytes():
        if process.poll() is not None or time.monotonic() > deadline:
            raise DemoError(f"The bot did not log in:\n{log.read_text(errors='replace')}")
        time.sleep(0.05)


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(timeout=10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
