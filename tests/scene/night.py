"""Five players, six NPCs and five rounds, played by people who know only what the room was told.

``type_in(name, line)`` must have the line accepted, and give back what the room then saw.
"""

import re
from collections import Counter

STORYTELLER = "Morgan"
ROUNDS = 5
MISTAKE_IN = 2
ATTACKS = {
    "Ann": "+combat/attack {}",
    "Bob": "+combat/attack {} with knife",
    "Cy": "+combat/attack {}",
    "Di": "+combat/attack {} with knife",
    "Ed": "+combat/attack {}",
}
SHEET = "+sheet/set str=2, dex=4, sta=5, wits=3, brawl=3, melee=3"


class Night:
    def __init__(self, type_in):
        self._type_in = type_in
        self.round = 0
        self.commands = Counter()
        """By round and name. Round 0 is the setting up."""
        self.seen = []
        self._targets = {}

    def play(self):
        self._type(STORYTELLER, "+combat/start")
        self._type(STORYTELLER, "+rules/scene flow=free")
        for name in ATTACKS:
            self._type(name, "+combat/join")
        self._type(STORYTELLER, "+combat/npc 6 thug")
        for self.round in range(1, ROUNDS + 1):
            self._play_round()
        return self

    def check(self):
        for (_, name), count in self.commands.items():
            assert count <= (3 if name == STORYTELLER else 1), self.commands
        assert {name for number, name in self.commands if number == 1} == set(ATTACKS)
        assert f"Round {ROUNDS + 1}." in " ".join(self.seen)
        assert sum("Morgan undoes" in text for text in self.seen) == 1

    def _play_round(self):
        waiting = self._waiting()
        if self.round == MISTAKE_IN:
            self._hurry_and_take_it_back()
            assert self._waiting() == waiting
        for name in waiting:
            self._type(name, self._choice(name))
        if not waiting and f"Round {self.round + 1}." not in " ".join(self.seen):
            self._type(STORYTELLER, "+combat/round")

    def _hurry_and_take_it_back(self):
        self._type(STORYTELLER, "+combat/round")
        assert f"Round {self.round + 1}." in self.seen.pop()
        self._type(STORYTELLER, "+combat/undo")

    def _waiting(self):
        """Nobody, if the bot has played this round by itself because no player could act."""
        prompt = re.findall(r"Waiting for (.*?)(?::|, and nobody).*", self.seen[-1])
        is_over = f"Round {self.round + 1}." in " ".join(self.seen)
        return [] if is_over or not prompt else re.split(", | and ", prompt[-1])

    def _choice(self, name):
        so_far = " ".join(self.seen)
        fallen = re.findall(r"(Thug\d) takes [^.]*: (?:down|dead)\.", so_far)
        fallen += re.findall(r"(Thug\d) (?:falls unconscious|is dead)", so_far)
        standing = [thug for n in range(1, 7) if (thug := f"Thug{n}") not in fallen]
        if not standing:
            return "+combat/pass"
        since = so_far.rpartition(f"{name} declares")[2]
        if re.search(rf"{name} (?:is disarmed|drops the [^,.]*), until", since):
            del self._targets[name]
            return "+combat/pick-up"
        must_choose = re.search(rf"{name}'s action|actions of [^.]*{name}", since)
        if self._targets.get(name) in standing and not must_choose:
            return "+combat/again"
        self._targets[name] = standing[list(ATTACKS).index(name) % len(standing)]
        return ATTACKS[name].format(self._targets[name])

    def _type(self, name, line):
        self.commands[self.round, name] += 1
        self.seen.append(" ".join(self._type_in(name, line).split()))
