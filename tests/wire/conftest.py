from contextlib import ExitStack

import pytest

from mushbot.demo.game import NO_THROTTLE, boot
from tests.wire.rig import STRICT, Site


@pytest.fixture
def new_site(tinymux_root):
    """Boots games of the test's own, with nothing installed."""
    with ExitStack() as games:
        yield lambda config=None: Site(games.enter_context(boot(config, root=tinymux_root)))


@pytest.fixture(scope="package")
def shared(tinymux_root):
    with boot(NO_THROTTLE | STRICT | {"pcreate_per_hour": "1000"}, root=tinymux_root) as game:
        site = Site(game)
        site.install()
        with site.echo_bot() as bot:
            yield site, bot


@pytest.fixture
def site(shared):
    site, _ = shared
    earlier = len(site.game.clients)
    yield site
    for client in site.game.clients[earlier:]:
        client.close()


@pytest.fixture
def bot(shared):
    _, bot = shared
    bot.skip_requests()
    return bot


@pytest.fixture
def room(site):
    return site.dig()


@pytest.fixture
def alice(site, room):
    return site.player(room)


@pytest.fixture
def mal(site, room):
    return site.player(room)
