"""Running a script: one room, a clock that moves when told to, and dice that can be chosen."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from attrs import evolve

from mushbot.app.dispatcher import Dispatcher
from mushbot.app.messages import Among, Message, Reply, Request
from mushbot.app.seeds import SeedKeeper
from mushbot.dice.scripted import DiceScript, MisfitFaces
from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.state.people import STAFF, Person
from mushbot.engine.text.parsing import fold_name
from mushbot.engine.values import copy_with
from mushbot.play import script
from mushbot.play.script import Instruction, ScriptError
from mushbot.play.snapshots import Snapshot, snapshot
from mushbot.store.database import Database

ROOM = "play"
MOST_PEOPLE = 1000
MOST_DAYS = 36_500


def player_called(name: str) -> Person:
    """With no game to vouch for anyone, the name is the identity."""
    return Person(f"play:{fold_name(name)}", name)


class Rehearsal:
    def __init__(
        self,
        *,
        ruleset: str,
        seed: int,
        now: float,
        path: Path | None = None,
        house_rules: Mapping[str, object] | None = None,
        renamed_verbs: Mapping[str, str] | None = None,
    ) -> None:
        self._renamed_verbs = renamed_verbs
        self.now = now
        self._end_of_time = now + MOST_DAYS * 86400
        self.dice = DiceScript()
        # It outlasts a restart, so that restarting changes nothing in a transcript.
        self._seeds = SeedKeeper(lambda n: f"{seed}{f'/{n}' * (n > 1)}".encode(), self.dice)
        self.database = Database.open(path, live=False)
        self._path, self._ruleset, self._house_rules = path, ruleset, house_rules or {}
        self._people: dict[str, Person] = {}
        self._here: dict[str, None] = {}
        """The ids of those in the script's room. Each of the others has a room alone."""
        self._dispatcher = self._start()

    def run(self, instruction: Instruction) -> Reply | Snapshot | None:
        try:
            result = self._run(instruction)
        except (MisfitFaces, Refusal) as error:
            raise ScriptError(str(error)) from error
        if isinstance(result, Reply):
            messages = map(self._as_delivered, result.messages)
            return evolve(result, messages=tuple(found for found in messages if found.to != ()))
        return result

    def view(self) -> AbstractContextManager[Scene]:
        return self._dispatcher.view(ROOM, self._present(), self.now)

    def close(self) -> None:
        self.database.close()

    def _run(self, instruction: Instruction) -> Reply | Snapshot | None:
        match instruction:
            case script.Speak(name, text):
                sender = self._arrive(name)
                request = Request(sender, ROOM, self._present(), text)
                if sender.id not in self._here:
                    request = Request(sender, f"{ROOM}/{sender.id}", (sender,), text)
                return self._dispatcher.handle(request, self.now)
            case script.Wait(seconds):
                return self._wait(self.now + seconds)
            case script.Show(name):
                with self.view() as scene:
                    return snapshot(scene, name)
            case script.Arrive(names, staff):
                for person in map(self._arrive, names):
                    self._people[person.id] = copy_with(person, staff=staff or person.staff)
            case script.Move(names, away):
                self._move(names, away=away)
            case script.Faces(kind, faces, repeat_last):
                self.dice.queue(kind, faces, repeat_last=repeat_last)
            case script.Restart():
                self._restart()
        return None

    def _present(self) -> tuple[Person, ...]:
        return tuple(self._people[who] for who in self._here)

    def _move(self, names: tuple[str, ...], *, away: bool) -> None:
        for person in map(self._arrive, names):
            if away:
                self._here.pop(person.id, None)
            else:
                self._here[person.id] = None

    def _as_delivered(self, message: Message) -> Message:
        """As a relay would, find out who of a group is there."""
        if message.to is None and message.room.startswith(f"{ROOM}/"):
            return copy_with(message, to=(self._people[message.room.partition("/")[2]],))
        if message.among:
            here = filter(None, (self._people.get(person.id) for person in message.to or ()))
            is_for_room = message.among is Among.ROOM
            return copy_with(
                message,
                to=tuple(
                    one for one in here if (one.id in self._here if is_for_room else one.staff)
                ),
            )
        staff = [person for person in self._people.values() if person.staff]
        if not staff or not message.to or STAFF not in message.to:
            return message
        served = {person.id for person in message.without}
        staff = [person for person in staff if person.id not in served]
        named = {person.id: person for person in (*message.to, *staff) if person != STAFF}
        return copy_with(message, to=tuple(named.values()))

    def _arrive(self, name: str) -> Person:
        person = player_called(name)
        if person.id not in self._people and len(self._people) >= MOST_PEOPLE:
            raise ScriptError(f"a script has at most {MOST_PEOPLE:,} people")
        if person.id not in self._people:
            self._here[person.id] = None
        return self._people.setdefault(person.id, person)

    def _wait(self, until: float) -> Reply:
        if until > self._end_of_time:
            raise ScriptError(f"a script's waits come to at most {MOST_DAYS:,} days")
        reply = Reply()
        while (due := self._dispatcher.next_deadline()) is not None and due <= until:
            self.now = max(self.now, due)
            reply += self._dispatcher.expire(self.now)
        self.now = until
        return reply

    def _restart(self) -> None:
        if self._path:
            self.database.close()
            self.database = Database.open(self._path, live=False)
        self._dispatcher = self._start()

    def _start(self) -> Dispatcher:
        dispatcher = Dispatcher(
            self.database,
            ruleset=self._ruleset,
            house_rules=self._house_rules,
            dice=self._seeds,
            apologise=False,
            renamed_verbs=self._renamed_verbs,
            connected=self._here,
        )
        dispatcher.resume(self.now, took_time=False)
        return dispatcher
