"""Run mushbot as a user's shell would."""

import os
import subprocess
import sys

MUSHBOT = (sys.executable, "-m", "mushbot")


def environment(**variables: str) -> dict[str, str]:
    inherited = {k: v for k, v in os.environ.items() if k not in ("MUSHBOT_PASSWORD", "PYTHONPATH")}
    return inherited | variables


def mushbot(*arguments, cwd, program=MUSHBOT, typed="", **variables):
    return subprocess.run(
        [*program, *arguments],
        cwd=cwd,
        env=environment(**variables),
        input=typed,
        capture_output=True,
        text=True,
        timeout=180,
    )
