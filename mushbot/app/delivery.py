"""Who gets which form of what a command said."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from attrs import evolve

from mushbot.app.messages import MOST_SINGLED_OUT, Among, Message
from mushbot.app.output_limit import Lines, OutputLimit
from mushbot.app.renaming import renamed
from mushbot.engine import preferences
from mushbot.engine.events import Event
from mushbot.engine.preferences import USUAL, Reader
from mushbot.engine.scene import Scene
from mushbot.engine.state.people import STAFF, Person
from mushbot.engine.values import transient
from mushbot.render.output import Passage, passages

_WAY_TO_DICE = "For the dice: +combat/dice"


@transient
class Delivery:
    messages: tuple[Message, ...]
    in_full: tuple[Message, ...]
    """For the log: each passage once, with nothing left out."""
    left_out: list[tuple[list[str], list[str], list[str]]]
    """What +combat/dice shows, if anyone in the room got a result without its dice."""
    spared: frozenset[str] = frozenset()
    """The ids of those for whom ``in_full`` has a form of their own, in place of the room's."""


def deliver(
    tag: str, scene: Scene, number: int | None = None, only: Sequence[Event] | None = None
) -> Delivery:
    """``number`` is that of the command's entry in the log, if it makes one.

    ``only`` takes the place of the scene's events.
    """
    settings = preferences.load_all(scene)
    messages: list[Message] = []
    in_full: list[Message] = []
    left_out: list[tuple[list[str], list[str], list[str]]] = []
    names = scene.game.verbs
    events = list(renamed(scene.events if only is None else only, names))
    rest = f"+roll/explain {number}" if number else f"+mushbot/page {scene.page + 1}=your command"
    limit = OutputLimit(names.in_text(f"For the rest: {rest}"), scene.page, is_logged=bool(number))
    for passage in passages(tag, events, names.in_text(_WAY_TO_DICE), number, scene.present):
        room, forms = passage.room or scene.room, _Forms(passage, settings, limit)
        if passage.to is None:
            messages += _to_room(room, forms, _maybe_in(room, scene, settings), passage.without)
            if any(map(passage.hides_dice, forms.asked_for)):
                left_out += passage.actions_in_full()
        else:
            messages += _to_people(room, forms, passage.to, _everyone(scene, settings))
        limit.charge(list(forms.asked_for.values()), passage.to)
        is_whole = not (passage.follows or any(event.in_round for event in passage.events))
        in_full.append(Message(room, passage.to, forms.uncut if is_whole else passage.in_full()))
    sent = tuple(message for message in messages if message.lines)
    return Delivery(sent, tuple(in_full), left_out)


class _Forms:
    """A passage, rendered once for each kind of reader."""

    def __init__(
        self, passage: Passage, settings: Mapping[str, Reader], limit: OutputLimit
    ) -> None:
        self._passage, self._settings, self._limit = passage, settings, limit
        self.uncut = passage.lines()
        self.usual = limit.cut(self.uncut, passage.to)
        self.asked_for = {USUAL: self.usual}
        self.spared = passage.spared

    def grouped(self, people: Iterable[Person]) -> dict[Lines, tuple[Person, ...]]:
        groups: dict[Lines, tuple[Person, ...]] = {}
        kinds: dict[Reader, list[Person]] = {}
        for person in people:
            kinds.setdefault(self._settings.get(person.id, USUAL), []).append(person)
        for reader, alike in kinds.items():
            if reader not in self.asked_for:
                self.asked_for[reader] = self._limit.cut(
                    self._passage.lines(reader), self._passage.to
                )
            for person in alike:
                lines = self._own_copy(person, reader) or self.asked_for[reader]
                groups[lines] = (*groups.get(lines, ()), person)
        return groups

    def _own_copy(self, person: Person, reader: Reader) -> Lines:
        if person.id not in self.spared:
            return ()
        return self._limit.cut(evolve(self._passage, read_by=person.id).lines(reader), None)

    def unusual(self, people: Iterable[Person]) -> dict[Lines, tuple[Person, ...]]:
        return {lines: to for lines, to in self.grouped(people).items() if lines != self.usual}


def _to_room(
    room: str, forms: _Forms, candidates: Iterable[Person], without: tuple[Person, ...]
) -> Iterator[Message]:
    each = forms.spared | {person.id: person for person in candidates}
    if not each:
        yield Message(room, None, forms.usual, without=without)
        return
    left_out = {person.id for person in without}
    readers = (person for person in each.values() if person.id not in left_out)
    own = forms.unusual(islice(readers, MOST_SINGLED_OUT - len(without)))
    yield Message(room, None, forms.usual, without=sum(own.values(), without))
    yield from (Message(room, to, lines, among=Among.ROOM) for lines, to in own.items())


def _to_people(
    room: str, forms: _Forms, to: tuple[Person, ...], anyone: Iterable[Person]
) -> Iterator[Message]:
    named, unnamed = {person.id for person in to}, {}
    if STAFF in to:
        others = (person for person in anyone if person.id not in named)
        unnamed = forms.unusual(islice(others, max(0, MOST_SINGLED_OUT - len(to))))
    for lines, group in forms.grouped(to).items():
        rest = (*(person for person in to if person not in group), *sum(unnamed.values(), ()))
        yield Message(room, group, lines, without=rest if STAFF in group else ())
    yield from (Message(room, group, lines, among=Among.STAFF) for lines, group in unnamed.items())


def _maybe_in(room: str, scene: Scene, settings: Mapping[str, Reader]) -> Iterable[Person]:
    """The clock does not know who is there, so it names them all and the game picks."""
    if not settings:
        return ()
    if scene.present and room == scene.room:
        return [person for person in scene.present.values() if person.id in settings]
    return _everyone(scene, settings)


def _everyone(scene: Scene, settings: Mapping[str, Reader]) -> Iterator[Person]:
    """The likeliest first, in case there are too many to name."""
    near = dict(scene.present)
    if fight := scene.encounter:
        near[fight.storyteller.id] = fight.storyteller
        near |= {fighter.id: Person(fighter.id, fighter.name) for fighter in fight.fighters}
    yield from (person for person in near.values() if person.id in settings)
    yield from (Person(who, "") for who in settings if who not in near)
