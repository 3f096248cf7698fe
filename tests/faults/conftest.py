import pytest

from mushbot.commands.catalog import verbs
from mushbot.demo.game import NO_THROTTLE, boot
from tests.faults.install import Install
from tests.faults.proxy import Proxy
from tests.wire.rig import Site


@pytest.fixture
def game_config():
    return NO_THROTTLE


@pytest.fixture
def site(tinymux_root, game_config):
    """With the lines in its .conf file that the paste asks for."""
    with boot(game_config, root=tinymux_root) as game:
        site = Site(game)
        said = site.install(verbs=verbs())
        with (game.directory / "netmux.conf").open("a") as conf:
            conf.writelines(f"{line}\n" for line in said if line.startswith("hook_"))
        yield site


@pytest.fixture
def install(site, tmp_path):
    return Install(site, tmp_path)


@pytest.fixture
def alice(site):
    return site.player(name="Alice")


@pytest.fixture
def proxy(site):
    with Proxy(site.game.port) as proxy:
        yield proxy
