"""A throwaway Evennia on loopback, as its admin and its players reach it."""

import ast
import secrets
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from mushbot.demo.client import Client
from tests.conformance.rig import free_ports
from tests.evennia.installation import ADMIN, ADMIN_PASSWORD, PATIENCE_SECONDS, environment
from tests.wire.rig import PATIENCE, eventually


class EvenniaClient(Client):
    def connect(self, name, password):
        # What is sent before the greeting may be lost.
        self.read_until("for more info", PATIENCE)
        self.send(f"connect {name} {password}", "option NOCOLOR=on")
        self.read_until("NOCOLOR", PATIENCE)
        return self

    def run(self, *commands, timeout=PATIENCE):
        marker = secrets.token_hex(8).upper()
        self.send(*commands, f"option {marker}=?")
        return self.read_until(marker, timeout)[:-1]


class Game:
    def __init__(self, home: Path, folder: Path) -> None:
        self._home, self.folder = home, folder
        self.settings = folder / "server/conf/settings.py"
        self.port, amp_port = free_ports(2)
        self.configure(f"TELNET_PORTS = [{self.port}]\nAMP_PORT = {amp_port}")

    def configure(self, lines: str) -> None:
        self.settings.write_text(f"{self.settings.read_text()}{lines}\n")

    def start(self) -> None:
        self._launcher("start")
        self.admin = EvenniaClient(self.port).connect(ADMIN, ADMIN_PASSWORD)

    def reload(self) -> None:
        self.admin.run()
        self._launcher("reload")
        self.admin.read_until("Server restarted", PATIENCE)
        self.admin.run()

    def stop(self) -> None:
        """By the ids that the portal and the server recorded, if they still run in this folder."""
        for name in ("portal", "server"):
            with suppress(FileNotFoundError, psutil.NoSuchProcess):
                record = self.folder / f"server/{name}.pid"
                process = psutil.Process(int(record.read_text()))
                if Path(process.cwd()) == self.folder:
                    process.kill()
                    eventually(lambda process=process: process.status() == psutil.STATUS_ZOMBIE)
            record.unlink(missing_ok=True)

    def log(self) -> str:
        return (self.folder / "server/logs/server.log").read_text()

    def py(self, expression: str):
        """Its value in the game, where ``o`` finds an object by dbref."""
        time.sleep(0.015)  # the admin too may send only 80 commands a second
        names = "{'evennia': evennia, 'o': evennia.ObjectDB.objects.get_id}"
        self.admin.send(f"py '=> ' + ascii(str(eval({expression!a}, {names})))", "option END=?")
        seen = self.admin.read_until("No option named 'END'", PATIENCE)
        values = [line.removeprefix("=> ") for line in seen if line.startswith("=> ")]
        assert values, "\n".join(seen)
        return ast.literal_eval(values[0])

    def _launcher(self, operation: str) -> None:
        # Not a pipe: the daemons would hold it open.
        with (self.folder / "launcher.log").open("a") as log:
            subprocess.run(
                [self._home / "env/bin/evennia", operation],
                cwd=self.folder,
                env=environment(self._home),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                timeout=PATIENCE_SECONDS,
                check=True,
            )


@contextmanager
def boot(home: Path, settings: str = "") -> Iterator[Game]:
    with tempfile.TemporaryDirectory(prefix="evennia-") as scratch:
        folder = shutil.copytree(home / "game", Path(scratch).resolve() / "game")
        shutil.copy(Path(__file__).with_name("props.py"), folder / "world")
        game = Game(home, folder)
        game.configure(f"DELAY_CMD_LOGINSTART = 0\n{settings}")
        try:
            game.start()
            yield game
        finally:
            game.stop()
