import os
import subprocess
import sys

from tests.wire.rig import BOT_PASSWORD


def doctor(folder) -> str:
    """What ``mushbot doctor`` prints for the config in this folder, having found no fault."""
    result = subprocess.run(
        [sys.executable, "-m", "mushbot", "doctor", "--config", folder / "mushbot.toml"],
        env=os.environ | {"MUSHBOT_PASSWORD": BOT_PASSWORD},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
