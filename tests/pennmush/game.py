"""A throwaway PennMUSH game on loopback, from a built source tree."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from mushbot.demo.client import HOST, Client
from tests.conformance.rig import built_at, free_ports, missing
from tests.wire.rig import PATIENCE, eventually

LATIN_1 = "en_US.ISO-8859-1"
NOBODY = 65534

_CONFIG_FILES = {"mush": "mushcnf", "alias": "aliascnf", "restrict": "restrictcnf"}
_ISOLATED = {
    "ip_addr": HOST,
    "ssl_ip_addr": HOST,
    "use_dns": "no",
    "sendmail_prog": "/bin/false",
    "socket_file": "data/game.sock",
}
# Tests give wrong passwords on purpose, and log in many players.
_CONVENIENT = {"connect_fail_limit": "0", "max_logins": "0", "use_connlog": "no"}


class Game:
    """#0 is where new players start, #1 is One, and #2 is the master room."""

    def __init__(self, directory: Path, port: int, locale: str) -> None:
        self.directory, self.port, self._locale = directory, port, locale
        self._clients: list[Client] = []

    def start(self, *, quota: bool) -> None:
        log = self.directory / "log/netmush.log"
        log.unlink(missing_ok=True)
        # The server refuses to run as root.
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.getuid() == 0 else {}
        options = ["--no-session", *([] if quota else ["--disable-socket-quota"])]
        self._process = subprocess.Popen(
            ["./netmush", *options, "mush.cnf"],
            cwd=self.directory,
            env={"LC_ALL": self._locale, "LOCPATH": str(self.directory), "PATH": os.defpath},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **user,
        )
        # Watch the log, not the port, so as never to connect to another process's socket.
        eventually(lambda: "RESTART FINISHED" in self.log() or self._process.poll() is not None)
        assert self._process.poll() is None, self.log()

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        while self._clients:
            self._clients.pop().close()

    def restart(self, *, quota: bool) -> None:
        """As the game's own restart script does, it goes on from the last dump."""
        self.connect("One", "").send("@shutdown")
        self._process.wait(PATIENCE)
        self.stop()
        (self.directory / "data/outdb.gz").replace(self.directory / "data/indb.gz")
        self.start(quota=quota)

    def connect(self, name: str, password: str) -> Client:
        self._clients.append(client := Client(self.port))
        return client.connect(name, password)

    def log(self, name: str = "netmush") -> str:
        with suppress(FileNotFoundError):
            return (self.directory / f"log/{name}.log").read_text(errors="replace")
        return ""


@contextmanager
def boot(
    config: Mapping[str, object] | None = None,
    *,
    quota: bool = False,
    locale: str = LATIN_1,
    files: Mapping[str, bytes] | None = None,
) -> Iterator[Game]:
    root = built_at("PENNMUSH_ROOT", "PennMUSH")
    with tempfile.TemporaryDirectory(prefix="mushbot-penn-") as scratch:
        game = Game(Path(scratch), *free_ports(1), locale)
        _furnish(game.directory, root, {**_CONVENIENT, **(config or {}), "port": game.port})
        for name, content in (files or {}).items():
            (game.directory / name).write_bytes(content)
        if locale == LATIN_1:
            _make_latin_1(game.directory)
        if os.getuid() == 0:
            for path in (game.directory, *game.directory.rglob("*")):
                os.chown(path, NOBODY, NOBODY)
        try:
            game.start(quota=quota)
            yield game
        finally:
            game.stop()


def _furnish(directory: Path, root: Path, config: Mapping[str, object]) -> None:
    for name in ("data", "log", "txt"):
        (directory / name).mkdir()
    # The helper programs for DNS and TLS are left out.
    shutil.copy(root / "src/netmud", directory / "netmush")
    for text in (*root.glob("game/txt/*.txt"), root / "game/txt/colors.json"):
        shutil.copy(text, directory / "txt")
    for name, stock in _CONFIG_FILES.items():
        shutil.copy(root / f"game/{stock}.dst", directory / f"{name}.cnf")
    with (directory / "mush.cnf").open("a") as settings:
        settings.writelines(f"{key} {value}\n" for key, value in {**config, **_ISOLATED}.items())


def _make_latin_1(directory: Path) -> None:
    """Few systems have such a locale installed, and the server keeps accents only in one."""
    recipe = ["localedef", "-i", "en_US", "-f", "ISO-8859-1", str(directory / LATIN_1)]
    try:
        subprocess.run(recipe, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError) as error:
        missing("Latin-1 locale for PennMUSH", error, needed_in_ci=False)
