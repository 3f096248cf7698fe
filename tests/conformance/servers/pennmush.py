"""PennMUSH, from the built tree that PENNMUSH_ROOT names."""

from contextlib import contextmanager

from mushbot.net.dialects.pennmush.relay import DIALECT
from mushbot.net.dialects.pennmush.text import MAX_TYPED_BYTES
from tests.conformance.rig import PASSWORD, Rig
from tests.pennmush.game import boot
from tests.wire.rig import BOT_NAME, PATIENCE

HOOKED = ("pose", "semipose", "say", "@emit", "@nsemit", "@chat")
NO_QUOTA = "1000000 1000000"


class PennMushRig(Rig):
    alphabet = "éÿßÑ\xa0«»"
    longest_line = MAX_TYPED_BYTES

    def __init__(self, game):
        super().__init__()
        self.port, self.game, self.wizard = game.port, game, game.connect("One", "")

    @classmethod
    @contextmanager
    def boot(cls, config=None, **options):
        with boot(config, **options) as game:
            yield cls(game)

    def run(self, *commands):
        self.wizard.run(timeout=PATIENCE)
        return self.wizard.run(*commands, timeout=PATIENCE)

    def eval(self, softcode):
        return next(line[1:] for line in self.run(f"think =[{softcode}]") if line.startswith("="))

    @property
    def relay(self):
        return self.eval(f"num(get(*{BOT_NAME}/MUSHBOT_RELAY))")

    def reboot(self, quota=False):
        self.game.restart(quota=quota)
        self.wizard = self.game.connect("One", "")

    def install(self, bot_name, verbs):
        assert "poses work now" in self.run(*DIALECT.softcode(bot_name, verbs))[-1]
        self.run(f"&COMMAND_QUOTA {self.relay}={NO_QUOTA}")

    def uninstall(self):
        self.run(*DIALECT.uninstaller())

    def snapshot(self):
        kept = f"[lcon(#2)] [lattr(me/MUSHBOT*)] [lattr(*{BOT_NAME}/MUSHBOT*)]"
        written = "[graball(list(attribs),_MUSHBOT*)] [lsearch(all,elock,_MUSHBOT.HEALTH:*)]"
        return self.eval(f"{kept} {written}"), self.run(*(f"@hook/list {one}" for one in HOOKED))

    def dig(self):
        return self.eval("dig(A room)")

    def create(self, name, password):
        dbref = self.eval(f"before(pcreate({name},{password}),:)")
        self.run(f"@set {dbref}=!ansi")
        return dbref

    def connect(self, name, password):
        return self.game.connect(name, password)

    def is_connected(self, who):
        return self.eval(f"hasflag({who},connected)") == "1"

    def disconnect(self, who):
        self.run(f"@boot {who}")

    def move(self, who, room):
        self.run(f"@tel {who}={room}")

    def rename(self, who, name):
        self.run(f"@name {who}={name}")

    def promote(self, who):
        self.run(f"@set {who}=royalty")

    def gag(self, who, room):
        """The GAGGED flag would stop their commands too."""
        self.run(f"@lock/speech {room}=!{who}")

    def show_colour(self, player):
        player.run("@set me=ansi color")

    def set_attribute(self, who, name, value):
        self.run(f"&{name} {who}={value}")

    def allow(self, *names):
        self.run(f"&READABLE {self.relay}={' '.join(names)}")

    def standing(self, who, which):
        return self.eval(f"get({who}/_MUSHBOT.{which})")

    @contextmanager
    def stock_quota(self):
        self.run(f"&COMMAND_QUOTA {self.relay}=100 1")
        self.reboot(quota=True)
        for player in self.players:
            player.client = self.connect(player.name, PASSWORD)
            player.run()
        try:
            yield
        finally:
            self.reboot()
            self.run(f"&COMMAND_QUOTA {self.relay}={NO_QUOTA}")


RIG = PennMushRig
