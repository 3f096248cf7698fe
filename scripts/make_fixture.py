"""Make this version's database for tests/releases: python scripts/make_fixture.py

Each family of rules gets a room with sheets, a house rule of its own and a fight under way. One
more has a story, with all else that is saved. It replaces this version's file, so run it before a
release and never after.
"""

import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from mushbot.app.dispatcher import Dispatcher
from mushbot.app.messages import Request
from mushbot.app.seeds import SeedKeeper
from mushbot.engine.combat import exchanges
from mushbot.engine.state.people import Person
from mushbot.play.rehearsal import ROOM
from mushbot.rulesets.catalog import BOOKS
from mushbot.store import backup, reading
from mushbot.store.connection import sqlite_of
from mushbot.store.database import Database

RELEASES = Path(__file__).resolve().parent.parent / "tests/releases"
MADE_AT = 1_790_000_000.0
SAM = Person("play:sam", "Sam", staff=True)

# The first is in the room that mushbot play uses.
FIGHTS = {
    ROOM: ("revised", "Alice", "Bob"),
    "nocturne": ("nocturne", "Cy", "Di"),
    "nwod": ("nwod", "Ed", "Flo"),
    "v5": ("v5", "Gus", "Hal"),
    "cofd": ("cofd", "Ivy", "Jo"),
}
WITHOUT_ANSWERS = ("nwod", "cofd")
"""There Defense is subtracted, so no attack ever waits. That fight is left in mid-round."""

STORY_ROOM, _STORY_PLAYERS = "story", ("Kit", "Lou")

_GAME = """
Sam> +rules/set minimum_damage=1
Sam> +sheet/set Bob/template=vampire, generation=10, armor=reinforced clothing
Sam> +sheet/set Alice/template=garou
Alice> +roll/private 4
"""
_FIGHT = """
Sam> +combat/start {ruleset}
Sam> +rules/scene flow=turns
Sam> +sheet/set {attacker}/strength=4, dexterity=5, brawl=5
Sam> +sheet/set {defender}/stamina=3, athletics=1
Sam> +hurt {defender}=1{wound}
Sam> +combat/join {attacker}, {defender}
Sam> +combat/npc thug
Sam> +init/set {attacker}=60
Sam> +init/set {defender}=50
{attacker}> +combat/attack {defender}
"""
_STORY = """
Sam> +story/start The Docks
Kit> +story/join
Lou> +story/join
Kit> +sheet/set template=garou, dex=3, sta=3, survival=2, gnosis=4, powers=Luna's Armor
Kit> +sheet/gear Fang=knife: damage +1
Kit> +roll/save sneak=dex+stealth vs 7
Kit> +roll/extended/target=20 ledger: dex
Kit> +power luna's armor
Lou> +mushbot/set screenreader=on
Lou> +hurt 1l
Sam> +sheet/lock Lou
Sam> +effect Lou=Blessed: roll +2 for good
Sam> +combat/cast Vex=sniper, stamina=5
Sam> +combat/start
Kit> +combat/join
Sam> +combat/npc/hidden Vex
Sam> +combat/zone Vex=roof
Sam> +story/pause
"""


class Game:
    """Several rooms on one database, each with Sam and its two players."""

    def __init__(self, database, now, seed):
        self.now = now
        dice = SeedKeeper(lambda number: f"fixture {seed}/{number}".encode())
        self.dispatcher = Dispatcher(
            database, ruleset="revised", house_rules={}, dice=dice, apologise=False
        )
        self.dispatcher.resume(now)

    def do(self, room, script):
        present = self._present(room)
        for line in script.strip().splitlines():
            name, _, text = line.partition("> ")
            [sender] = [person for person in present if person.name == name]
            reply = self.dispatcher.handle(Request(sender, room, present, text), self.now)
            assert reply.ok, f"{line}: {reply.messages[0].text}"
        return reply

    def view(self, room):
        return self.dispatcher.view(room, self._present(room), self.now)

    def asked(self, room):
        with self.view(room) as scene:
            return [scene.name(question.who) for _, question in exchanges.open_questions(scene)]

    def _present(self, room):
        names = _STORY_PLAYERS if room == STORY_ROOM else FIGHTS[room][1:]
        return (SAM, *(Person(f"play:{name.lower()}", name) for name in names))


def make(target):
    """The dice are not scripted, so seeds are tried until every attack needs an answer."""
    for seed in range(20):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "game.db")
            with closing(Database.open(path, live=False)) as database:
                if not _play(Game(database, MADE_AT, seed)):
                    continue
            target.unlink(missing_ok=True)
            with reading.snapshot(path) as connection:
                backup.copy(sqlite_of(connection), path, target)
            return
    raise SystemExit("With no seed did every attack wait for its defence. Mend this script.")


def _play(game):
    game.do(ROOM, _GAME)
    for room, (ruleset, attacker, defender) in FIGHTS.items():
        wound = BOOKS[ruleset].health.kinds[0][0]
        names = {"ruleset": ruleset, "attacker": attacker, "defender": defender, "wound": wound}
        game.do(room, _FIGHT.format(**names))
        if ruleset not in WITHOUT_ANSWERS and game.asked(room) != [defender]:
            return False
    game.do(STORY_ROOM, _STORY)
    return True


if __name__ == "__main__":
    fixture = RELEASES / f"{version('mushbot')}.db"
    make(fixture)
    print(f"Wrote {fixture}")
