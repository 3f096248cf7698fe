"""RhostMUSH with its default options, from RHOSTMUSH_ROOT."""

from contextlib import contextmanager

from mushbot.net.dialects.rhostmush.character import MAX_INPUT_BYTES
from mushbot.net.dialects.rhostmush.markup import stored_size
from tests.conformance.rig import Rig
from tests.rhostmush.game import NO_THROTTLE, RELAY, boot

STOCK_QUOTA = {"command_quota_max": "100", "command_quota_increment": "1"}
# The server's own default, which the stock config raises.
FEWEST_FUNCTIONS = {"function_invocation_limit": "2500"}
# The server straightens curly quotes as they are typed.
LETTERS = "éÿßЖ語😀—\xa0"


class RhostRig(Rig):
    # The server counts each of those letters as 8 or 9 bytes, and the suite counts UTF-8. With
    # this much ASCII between them, the two limits are within the suite's margin of each other.
    alphabet = LETTERS + "a" * 800
    longest_line = MAX_INPUT_BYTES * len(alphabet.encode()) // stored_size(alphabet)
    markup = ("%cr", "%ch", "%x<#ff0000>", "%fa", "%f:", "%<065>", "%<u0041>", "%<", "%m", "%-m")

    def __init__(self, game):
        super().__init__()
        self.port, self.game = game.port, game

    @classmethod
    @contextmanager
    def boot(cls):
        with boot(NO_THROTTLE | FEWEST_FUNCTIONS) as game:
            yield cls(game)

    def reboot(self):
        self.game.reboot()

    def install(self, bot_name, verbs):
        assert "Mushbot relay installed" in self.game.paste(verbs, bot_name)

    def uninstall(self):
        assert "Mushbot relay removed." in self.game.run(*RELAY.uninstaller())

    def snapshot(self):
        things = "[trim(iter(search(type=thing),if(not(hasflag(%i0,going)),%i0)))]"
        settings = f"[config(master_room)] [config(hook_obj)] [lflags(me)] {things}"
        attributes = "[lattr(me/MUSHBOT*)] [lattr(*DiceBot/MUSHBOT*)]"
        return self.game.eval(f"{settings} {attributes}"), self.game.run("@hook/list")

    def dig(self):
        self.game.run("@dig A room")
        return self.game.eval("[lastcreate(me,r)]")

    def create(self, name, password):
        self.game.run(f"@pcreate {name}={password}")
        return self.game.eval(f"[pmatch({name})]")

    def connect(self, name, password):
        return self.game.connect(name, password)

    def is_connected(self, who):
        return self.game.eval(f"[hasflag({who},connected)]") == "1"

    def disconnect(self, who):
        self.game.run(f"@boot {who}")

    def move(self, who, room):
        self.game.run(f"@teleport {who}={room}")

    def rename(self, who, name):
        self.game.run(f"@name {who}={name}")

    def promote(self, who):
        self.game.run(f"@set {who}=guildmaster")

    def gag(self, who, room):
        self.game.run(f"@set {room}=auditorium", f"@lock/speech {room}=!{who}")

    def show_colour(self, player):
        player.run("@set me=ansi")

    def set_attribute(self, who, name, value):
        self.game.run(f"&{name} {who}={value}")

    def allow(self, *names):
        self.game.run(f"&READABLE {self.game.relay}={' '.join(names)}")

    def standing(self, who, which):
        return self.game.eval(f"[get({who}/_MUSHBOT.{which})]")

    @contextmanager
    def stock_quota(self):
        self.game.run(*(f"@admin {name}={value}" for name, value in STOCK_QUOTA.items()))
        try:
            yield
        finally:
            self.game.run(*(f"@admin {name}={value}" for name, value in NO_THROTTLE.items()))


RIG = RhostRig
