"""Debian's TinyMUX, allowing mortals the least that a game can."""

from contextlib import contextmanager

from mushbot.demo.game import NO_THROTTLE, boot, launch
from mushbot.demo.tinymux import Unavailable, locate
from mushbot.net.dialects.tinymux.server import MAX_INPUT_BYTES
from tests.conformance.rig import Rig, missing
from tests.wire.rig import STRICT, Site

STOCK_QUOTA = {"command_quota_max": "100", "command_quota_increment": "1"}


class TinyMuxRig(Rig):
    longest_line = MAX_INPUT_BYTES

    def __init__(self, game):
        super().__init__()
        self.port, self._game, self._site = game.port, game, Site(game)

    @classmethod
    @contextmanager
    def boot(cls):
        try:
            root = locate()
        except Unavailable as reason:
            missing("TinyMUX", reason, needed_in_ci=True)
        with boot(NO_THROTTLE | STRICT | {"pcreate_per_hour": "1000"}, root=root) as game:
            yield cls(game)

    def reboot(self):
        game = self._game
        game.stop()
        (game.directory / "data/netmux.db.new").replace(game.directory / "data/netmux.db")
        game.process = launch(game.directory)
        self._site = Site(game)

    def install(self, bot_name, verbs):
        self._site.add_to_config(self._site.paste(bot_name, verbs))

    def uninstall(self):
        self._site.remove_hooks_from_config()
        self._site.uninstall()

    def snapshot(self):
        attributes = "[lattr(me/MUSHBOT*)] [v(QUEUEMAX)] [lattr(*DiceBot/MUSHBOT*)]"
        return self._eval(f"[lcon(#2)] [config(hook_obj)] {attributes}"), self._run("@hook/list")

    def dig(self):
        return self._site.dig()

    def create(self, name, password):
        self._run(f"@pcreate {name}={password}")
        return self._eval(f"pmatch({name})")

    def connect(self, name, password):
        return self._game.connect(name, password)

    def is_connected(self, who):
        return self._eval(f"hasflag({who},connected)") == "1"

    def disconnect(self, who):
        self._run(f"@boot {who}")

    def move(self, who, room):
        self._run(f"@tel {who}={room}")

    def rename(self, who, name):
        self._run(f"@name {who}={name}")

    def promote(self, who):
        self._run(f"@set {who}=staff")

    def gag(self, who, room):
        self._run(f"@set {who}=gagged")

    def show_colour(self, player):
        player.run("@set me=ansi")

    def set_attribute(self, who, name, value):
        self._run(f"&{name} {who}={value}")

    def allow(self, *names):
        self._run(f"&READABLE {self._site.relay}={' '.join(names)}")

    def standing(self, who, which):
        return self._eval(f"get({who}/_MUSHBOT.{which})")

    @contextmanager
    def stock_quota(self):
        self._run(*(f"@admin {name}={value}" for name, value in STOCK_QUOTA.items()))
        try:
            yield
        finally:
            self._run(*(f"@admin {name}={value}" for name, value in NO_THROTTLE.items()))

    def _run(self, *commands):
        self._site.wizard.run()
        return self._site.wizard.run(*commands)

    def _eval(self, softcode):
        return self._site.wizard.eval(softcode)


RIG = TinyMuxRig
