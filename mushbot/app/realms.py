"""In a game with realms, players in one room may neither see nor hear each other.

What a command says aloud has a voice, and the relay tells only those who would hear it. But in a
fight it also tells of others, so there each reader gets it without those hidden from them.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from attrs import define, evolve

from mushbot.app import sight
from mushbot.app.delivery import Delivery, deliver
from mushbot.app.messages import Among, Message, Sight, Voice
from mushbot.engine.events import Asking, Content, Event, Roster, Said, Tone
from mushbot.engine.scene import Scene
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.people import STAFF, Person, dbref_of, each_once
from mushbot.engine.state.records import REALMS
from mushbot.engine.values import copy_with
from mushbot.engine.views.fight import prompts, prompts_for, waited_for
from mushbot.engine.views.unseen import told_of

_Heard = list[Event]


def of_typist(scene: Scene, unheard: Collection[str], seen: Sight) -> "Hearing":
    return Hearing(scene, Voice(scene.actor.id), seen, unheard)


def of_clock(scene: Scene, fight: Encounter | None) -> "Hearing":
    """It speaks as whoever acted, or else whomever it changed, waits for, or keeps time for."""
    changed = (r.after for r in scene.revisions() if isinstance(r.after, Character))
    parties = _players(scene, (who for event in scene.events for who in event.parties))
    is_asking = scene.encounter and scene.encounter.fighters and any(map(_is_prompt, scene.events))
    awaited = _players(scene, waited_for(scene)) if is_asking else ()
    speakers = [one.id for one in parties] + [one.id for one in changed if not one.npc]
    speakers += (one.id for one in awaited)
    if fight:
        speakers += (one.id for one in fight.fighters if fight.is_duel)
        speakers.append(fight.storyteller.id)
    voice = Voice(next(iter(speakers), ""), each_once((*parties, *awaited)))
    return Hearing(scene, voice, sight.remembered(scene) if fight else (), None)


@define(slots=False)
class Hearing:
    """Who hears what of one command. Nobody is attacked without being told, or waited for unasked.

    ``sight`` is empty unless someone is hidden where there is a fight.
    """

    scene: Scene
    voice: Voice
    sight: Sight
    unheard: Collection[str] | None

    def deliver(self, tag: str, number: int | None) -> Delivery:
        scene = self.scene
        whole = deliver(tag, scene, number)
        if not self.sight:
            return evolve(whole, messages=tuple(_voiced(whole.messages, self.voice)))
        # Objects, and whoever has come in since, are taken to see only the speaker.
        hidden = sight.hidden_from_any(self.sight) - {self.voice.speaker}
        for_the_rest = [
            heard
            for event in scene.events
            for heard in ([event] if event.to or event.room else self._form(event, "", hidden))
        ]
        known = [row[0] for row in self.sight]
        rest = _without(deliver(tag, scene, number, for_the_rest).messages, known, scene.room)
        messages = list(_voiced(rest, self.voice))
        in_full = list(_without(whole.in_full, self._spared, ""))
        for heard, is_deaf, readers in self._groups:
            theirs = deliver(tag, scene, number, heard)
            voice = Voice("") if is_deaf else self.voice
            messages += _voiced(_only_to(theirs.messages, readers), voice)
            in_full += _only_to(theirs.in_full, [who for who in readers if who in self._spared])
        return Delivery(tuple(messages), tuple(in_full), whole.left_out, self._spared)

    def audience(self, seen: list[str]) -> dict[str, object]:
        """For the log. Someone who is hidden sees people who do not hear them."""
        if self.sight:
            hearers = [who for who in seen if who not in self._spared]
            return {"witnesses": hearers, REALMS: [list(row) for row in self.sight]}
        if self.unheard is None:
            return {"witnesses": seen}
        return {"witnesses": [w for w in seen if dbref_of(w) not in self.unheard], REALMS: True}

    @cached_property
    def _groups(self) -> list[tuple[_Heard, bool, list[str]]]:
        """What is heard, whether the game would keep the speaker from them, and by whom."""
        groups: list[tuple[_Heard, bool, list[str]]] = []
        for reader, *hidden in self.sight:
            events = self._meant_for(reader)
            heard = [one for event in events for one in self._form(event, reader, set(hidden))]
            alike = heard, self.voice.speaker in hidden
            if same := next((group for group in groups if group[:2] == alike), None):
                same[2].append(reader)
            else:
                groups.append((*alike, [reader]))
        return groups

    @cached_property
    def _spared(self) -> frozenset[str]:
        """Those who do not hear it all."""
        return frozenset(
            who for heard, _, ids in self._groups for who in ids if heard != self._meant_for(who)
        )

    @cached_property
    def _waits(self) -> list[Said]:
        is_asking = self.scene.encounter and any(map(_is_prompt, self.scene.events))
        return prompts(self.scene) if is_asking else []

    def _meant_for(self, reader: str) -> _Heard:
        return [
            event
            for event in self.scene.events
            if (any(one.id == reader for one in event.to) if event.to else not event.room)
        ]

    def _form(self, event: Event, reader: str, hidden: set[str]) -> _Heard:
        scene, content = self.scene, event.content
        fight = scene.encounter or scene.saved_encounter
        involved = (*event.parties, *(content.asked if isinstance(content, Asking) else ()))
        if not (fight and hidden) or any(one.id == reader for one in _players(scene, involved)):
            return [event]
        is_deaf, is_storyteller = self.voice.speaker in hidden, reader == fight.storyteller.id
        if is_storyteller:  # as +combat shows them everyone
            hidden = set()
        if content in self._waits and not event.parties:
            awaited = _players(scene, waited_for(scene))
            if is_deaf and not is_storyteller and all(one.id in hidden for one in awaited):
                return []
            if told_of(scene, event, hidden):
                return _saying(event, prompts_for(scene, reader, hidden))
            return [event]
        if event.to or (isinstance(content, Asking) and reader in content.asked):
            return [event]
        if is_deaf and all(one.id in hidden for one in _players(scene, event.parties)):
            return []
        if isinstance(content, Roster):
            left = tuple(entry for entry in content.entries if entry[0] not in hidden)
            return _saying(event, [Roster.of(content.lead, left)] if left else [])
        return [] if told_of(scene, event, hidden) else [event]


def _saying(event: Event, contents: Iterable[Content]) -> _Heard:
    return [copy_with(event, content=content) for content in contents]


def _voiced(messages: Iterable[Message], voice: Voice) -> Iterator[Message]:
    return (copy_with(message, voice=voice) for message in messages)


def _only_to(messages: Iterable[Message], readers: list[str]) -> Iterator[Message]:
    """Staff, as staff, are told with the rest."""
    for message in (one for one in messages if one.among is not Among.STAFF):
        if message.to is None:
            left_out = {person.id for person in message.without}
            to = tuple(Person(who, "") for who in readers if who not in left_out)
        else:
            to = tuple(person for person in message.to if person.id in readers)
        if to:
            among = Among.ROOM if message.to is None else message.among
            yield Message(message.room, to, message.lines, among=among)


def _without(messages: Iterable[Message], readers: Collection[str], room: str) -> Iterator[Message]:
    """They still get what staff are told, and what is said aloud anywhere but in ``room``."""
    for message in messages:
        is_elsewhere = message.room != room and (message.to is None or message.among is Among.ROOM)
        if is_elsewhere or message.among is Among.STAFF:
            yield message
        elif message.to is None:
            left_out = each_once((*message.without, *(Person(who, "") for who in readers)))
            yield copy_with(message, without=left_out)
        elif to := tuple(person for person in message.to if person.id not in readers):
            told = tuple(person for person in message.to if STAFF in to and person not in to)
            yield copy_with(message, to=to, without=(*message.without, *told))


def _is_prompt(event: Event) -> bool:
    return isinstance(event.content, Said) and event.content.tone is Tone.PROMPT


def _players(scene: Scene, ids: Iterable[str]) -> tuple[Person, ...]:
    """An NPC's is the storyteller."""
    fight = scene.encounter or scene.saved_encounter
    if fight is None:
        return ()
    known = {one.id: one for one in (*fight.departed, *fight.fighters)}
    found = (known[who] for who in dict.fromkeys(ids) if who in known)
    return each_once(fight.storyteller if one.npc else Person(one.id, one.name) for one in found)
