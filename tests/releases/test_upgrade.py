"""The manual's upgrade, made as an owner would make it, from the released code itself."""

import os
import shutil
import subprocess
import tomllib
from contextlib import contextmanager

import pytest

from mushbot.demo.game import NO_THROTTLE, boot
from tests.cli.installing import build_wheel, new_environment, pip_install
from tests.cli.shell import environment, mushbot
from tests.wire.rig import BOT_NAME, BOT_PASSWORD, PATIENCE, Site, eventually

RELEASED = "1005793"
TABLES = '[weapon.katana]\nlike = "sword"\ndamage = 3\n\n[trait.dominate]\ngroup = "Disciplines"\n'

pytestmark = pytest.mark.xdist_group("upgrade")


@pytest.fixture(scope="module")
def old_wheel(tmp_path_factory, pytestconfig):
    source = tmp_path_factory.mktemp("released")
    git = subprocess.run(
        ["git", "archive", RELEASED], cwd=pytestconfig.rootpath, capture_output=True
    )
    if git.returncode:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"This copy lacks the history back to {RELEASED}")
    subprocess.run(["tar", "-x"], cwd=source, input=git.stdout, check=True)
    return build_wheel(source, tmp_path_factory.mktemp("dist"))


class Owner:
    def __init__(self, site, program, folder):
        self.site, self.program, self.folder = site, program, folder

    def types(self, *arguments):
        done = mushbot(
            *arguments, cwd=self.folder, program=self.program, MUSHBOT_PASSWORD=BOT_PASSWORD
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def pastes(self):
        said = self.site.wizard.run(*self.types("softcode").splitlines())
        assert any("Mushbot relay installed" in line for line in said), said

    @contextmanager
    def running_the_bot(self):
        log = self.folder / "log"
        with log.open("w") as output:
            bot = subprocess.Popen(
                [*self.program, "run"],
                cwd=self.folder,
                env=environment(MUSHBOT_PASSWORD=BOT_PASSWORD),
                stderr=output,
            )
        try:
            eventually(lambda: "Logged in" in log.read_text() or bot.poll() is not None)
            assert bot.poll() is None, log.read_text()
            yield
        finally:
            bot.terminate()
            bot.wait(PATIENCE)
        assert "Traceback" not in log.read_text()


def say(player, command, wanted):
    player.send(command)
    return " ".join(player.read_until(wanted, PATIENCE))


def leave_an_attack_waiting(site, alice, bob):
    site.wizard.run("@tel me=#0")
    say(
        alice,
        "+sheet/set dex=10, melee=10, str=1, willpower=5, dominate=2, weapon=katana",
        "<sheet",
    )
    say(bob, "+sheet/set dex=3, dodge=2, stamina=5", "<sheet")
    say(bob, "+hurt 1l", "<hurt")
    site.wizard.send("+rules/set flow=turns", "+combat/start", "+init/set Alice=9")
    site.wizard.send("+init/set Bob=8", "+combat/mod Alice=20")
    alice.read_until("+20", PATIENCE)
    alice.send("+combat/attack Bob with katana=wp")  # or it might miss
    bob.read_until("Bob: +combat/dodge", PATIENCE)


def go_back(owner, home, old_wheel, old_config):
    folder = owner.folder
    owner.site.wizard.run(*owner.types("softcode", "--uninstall").splitlines())
    (folder / "mushbot.db.signed").unlink()
    pip_install(home, "--upgrade", old_wheel)
    assert "0.1.0" in owner.types("--version")
    (folder / "mushbot.toml").write_text(old_config)
    owner.pastes()
    [copy] = folder.glob("mushbot.db.0004-*.bak")
    owner.types("audit", "verify", "--db", copy.name)
    (folder / "mushbot.db").rename(folder / "newer.db")
    shutil.copy(copy, folder / "mushbot.db")


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_a_game_upgrades_in_the_middle_of_a_fight_and_can_go_back(
    way, old_wheel, tinymux_root, tmp_path, pytestconfig
):
    root, home, folder = pytestconfig.rootpath, tmp_path / "env", tmp_path / "game"
    version = tomllib.loads((root / "pyproject.toml").read_text())["project"]["version"]
    folder.mkdir()
    with boot(NO_THROTTLE, root=tinymux_root) as game:
        site = Site(game)
        owner = Owner(site, new_environment(home, old_wheel), folder)
        assert "0.1.0" in owner.types("--version")
        owner.types("init")
        config = folder / "mushbot.toml"
        config.write_text(config.read_text().replace("4201", str(game.port)))
        (folder / "tables.toml").write_text(TABLES)
        site.wizard.run(f"@pcreate {BOT_NAME}={BOT_PASSWORD}")
        owner.pastes()
        alice, bob = site.player(name="Alice"), site.player(name="Bob")
        with owner.running_the_bot():
            leave_an_attack_waiting(site, alice, bob)

        newer = build_wheel(root, tmp_path / "dist") if way == "wheel" else f"git+{root.as_uri()}"
        pip_install(home, "--upgrade", newer)
        assert version in owner.types("--version")
        with owner.running_the_bot():
            assert "to dodge" in say(bob, "+combat/dodge", "to dodge")
            assert "Dominate 2" in say(alice, "+roll dominate # own row", "own row")
            assert "fighting_storyteller" in owner.types("doctor")
        assert list(folder.glob("*.bak"))

        owner.pastes()
        old_config = config.read_text()
        config.write_text(old_config.replace("[house_rules]", '[house_rules]\ndeath = "confirm"'))
        with owner.running_the_bot():
            say(site.wizard, "+effect Alice=Blessed: roll +1", "Blessed")
            assert "Blessed" in say(alice, ":prays. +roll 2 # new paste", "new paste")
            say(site.wizard, "+combat/stop", "<combat")
        owner.types("audit", "verify", "--db", "mushbot.db")
        if way == "git":
            return

        go_back(owner, home, old_wheel, old_config)
        with owner.running_the_bot():
            assert "to dodge" in say(bob, "+combat/dodge", "to dodge")  # it is awaited again
            assert "<roll" in say(alice, ":shrugs. +roll 2", "<roll")
        pip_install(home, "--upgrade", newer)
        with owner.running_the_bot():
            assert "Dominate 2" in say(alice, "+roll dominate # new again", "new again")
        owner.types("audit", "verify", "--db", "mushbot.db")
