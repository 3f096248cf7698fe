"""Linked sheets: whose must be read before a command, and what a reading does to them.

The game is the master of traits. Wounds and points are taken from it at the first reading, and
after that as the house rule ``linked_state`` says.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from attrs import field, frozen

from mushbot.app import standings
from mushbot.app.jobs import Job, Runner
from mushbot.app.messages import Reply, Request
from mushbot.app.roster import Roster
from mushbot.app.timers import NOWHERE
from mushbot.app.transfer import player_sheets
from mushbot.engine.events import Tone
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import link_orders, pools, shared_state, sheet_values
from mushbot.engine.state.character import Character, Link
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.people import Person, dbref_of, each_once
from mushbot.engine.text.wording import counted, first_few, spoken
from mushbot.engine.values import copy_with
from mushbot.sheetfiles.attributes import take_attributes
from mushbot.sheetfiles.filed import Filed
from mushbot.sheetfiles.layout import NO_LAYOUT, Layout
from mushbot.store import codec

_THE_GAME = Person("", "the game")
_MOST_LISTED = 12
_MOST_WORDS = 100
_LEDGER = "_MUSHBOT.WRITTEN"
_NOTHING_READ = "No trait was found. Check the READABLE list on the relay."


@frozen
class Reading:
    """Someone's allow-listed attributes, unevaluated, or why there are none."""

    who: str
    attributes: Mapping[str, str]
    fault: str = ""
    name: str = ""
    """If they are in a room that the bot has just heard from."""


@frozen
class Links:
    """For the dispatcher's thread."""

    runner: Runner
    layout: Layout = NO_LAYOUT
    roster: Roster = field(factory=Roster)

    def everyone(self, now: float) -> Reply:
        """The standing of every linked sheet."""
        linked = player_sheets(self.runner.database, with_field="link")
        with self.runner.view(NOWHERE, (), now) as scene:
            return _standings_of(scene, linked)

    def players(self) -> list[str]:
        """The id of each who has a sheet in the game's own family of rules."""
        game = self.runner.game
        start = codec.character_id(game.books[game.ruleset].family, "")
        with self.runner.database.transaction(writes=False) as transaction:
            keys = transaction.ids_with(codec.KINDS[Character].tag, start)
        return [key.removeprefix(start) for key in keys if key.startswith(start)]

    def standings(self, ids: Sequence[str], now: float) -> Reply:
        with self.runner.view(NOWHERE, (), now) as scene:
            sheets = (scene.records.character(scene.book.family, who) for who in ids)
            return _standings_of(scene, sheets)

    def concerned(self, requests: Sequence[Request], now: float) -> set[str]:
        """All whose traits these commands, or whatever falls due, might use."""
        with self.runner.database.transaction(writes=False) as transaction:
            due = [codec.decode_any(row) for row in transaction.waiting(by=now)]
        ids = {found.id for found in due if isinstance(found, Character)}
        ids |= _present(requests)
        with self.runner.view(NOWHERE, (), now) as scene:
            for request in (request for request in requests if request.sender.staff):
                for name in _possible_names(request.text):
                    ids |= {found.id for found in scene.records.characters_called(name)}
            # A command can reach the fight that its typist or its target has left behind.
            afar = {r.sender.id for r in requests} | ids - _present(requests)
            rooms = {room for who in afar for one in scene.sheets_of(who) for room in one.fights}
            rooms |= {request.room for request in requests}
            for found in (*due, *map(scene.records.encounter, rooms)):
                ids |= {f.id for f in found.fighters} if isinstance(found, Encounter) else set()
        return ids

    def refresh(self, readings: Sequence[Reading], now: float) -> Reply:
        """It makes an entry in the log only if something has changed."""
        decide = partial(_take_all, readings, self.layout)
        reply = self.runner.commit(Job(room=NOWHERE, now=now, decide=decide, actor=_THE_GAME))
        if self.roster.orders and reply.standings:
            self.roster.recall(self.runner)
        return reply


def _present(requests: Sequence[Request]) -> set[str]:
    return {person.id for request in requests for person in request.present}


def _possible_names(line: str) -> set[str]:
    """Each part of its commands, and each short run of words in one."""
    parts = re.split(r'[=/,"]', line.partition("+")[2].partition(" ")[2])[:_MOST_WORDS]
    words = " ".join(parts).split()[:_MOST_WORDS]
    runs = {" ".join(words[at : at + n]) for at in range(len(words)) for n in (1, 2, 3)}
    return {*parts, *runs, *(run.rstrip(".!?)]") for run in runs)}


def _take_all(readings: Sequence[Reading], layout: Layout, scene: Scene) -> str:
    # What the game has changed is no news to keep for their return.
    scene.connected = {reading.who for reading in readings}
    for reading in readings:
        filed, attributes = Filed(scene.rules, ""), reading.attributes
        take_attributes(filed, [(name, value, name) for name, value in attributes.items()], layout)
        has_traits = bool(filed.values.keys() & set(sheet_values.written_names(scene.rules)))
        is_new = has_traits and _link_as_ordered(scene, reading)
        before = scene.character(reading.who)
        if before.link:
            reader = Person(before.id, before.name) if is_new else before.link.by
            _take_traits(scene, reading, before.link, filed, reader)
            if has_traits:
                shared_state.take_changes(scene, before, filed.values, _ledger(reading))
    return "sheet/read"


def _standings_of(scene: Scene, sheets: Iterable[Character | None]) -> Reply:
    found = (standings.standing(scene, sheet) for sheet in sheets)
    return Reply(standings=tuple(filter(None, found)))


def _link_as_ordered(scene: Scene, reading: Reading) -> bool:
    """The end of a mock fight would undo it, so it waits for that."""
    by = link_orders.giver(link_orders.standing(scene), reading.who)
    if by is None or scene.character(reading.who).link:
        return False
    names = (reading.name, *(other.name for other in scene.sheets_of(reading.who)))
    person = Person(reading.who, next(filter(None, names), ""))
    scene.introduce(person)
    character = scene.character(reading.who)
    if character.before_mock or not character.name:
        return False
    scene.save(copy_with(character, locked=True, link=Link(by=by)))
    link_orders.withdraw(scene, dbref_of(reading.who))
    scene.say(f"{by.name} has linked your sheet to the game's, and locked it.", to=(person,))
    return True


def _ledger(reading: Reading) -> dict[str, int]:
    items = re.findall(r"([a-z0-9-]+):(-?[0-9]{1,9})", reading.attributes.get(_LEDGER, ""))
    return {name: int(total) for name, total in items}


def _take_traits(scene: Scene, reading: Reading, link: Link, filed: Filed, reader: Person) -> None:
    """``reader`` gets the report of a first reading."""
    rules, before = scene.rules, scene.character(reading.who)
    written = sheet_values.written_names(rules)
    given = {name: filed.values[name] for name in written if name in filed.values}
    faults = filed.problems if given else [reading.fault or _NOTHING_READ]
    if _digest(rules, before, given, faults) == link.digest:
        return
    refused: dict[str, str] = {}
    if given:
        scene.update(before.id, link=None)  # lets its traits be set
        values = _changes(rules, link.given, given) if link.given else filed.values
        refused = sheet_values.fill_in_what_fits(scene, before.id, values)
        if link.given:
            _keep_points(scene, before)
    digest = _digest(rules, scene.character(before.id), given, faults)
    said = (*faults, *(f"{filed.places.get(name, name)}: {why}" for name, why in refused.items()))
    scene.update(
        before.id, link=copy_with(link, given=given or link.given, digest=digest, faults=said)
    )
    if not link.digest and given:
        for line in _report(rules, scene.character(before.id), filed):
            scene.say(line, to=(reader,))
    told = each_once((Person(before.id, before.name), link.by))
    for fault in [fault for fault in said if fault not in link.faults][:_MOST_LISTED]:
        scene.say(f"Not taken from the game for {before.name}: {fault}", Tone.BAD, told)


def _changes(
    rules: Ruleset, was: sheet_values.Values, given: sheet_values.Values
) -> dict[str, str]:
    """What the game no longer has is unset. What play changes, it sets only by changing it."""
    values = dict.fromkeys(was, "") | dict(given)
    return {k: v for k, v in values.items() if k not in rules.sheet.in_play or v != was.get(k)}


def _keep_points(scene: Scene, before: Character) -> None:
    """In some rulesets a pool's rating means its points, which a new reading must not refill."""
    had, now = pools.points_left(scene.rules, before), scene.character(before.id).pools
    kept = {pool: left for pool, left in before.pools.items() if pool in had}
    scene.update(before.id, pools={pool: now[pool] for pool in now if pool not in had} | kept)


def _digest(
    rules: Ruleset, character: Character, given: sheet_values.Values, faults: Sequence[str]
) -> str:
    """Of both sides, so that a change on either brings the sheet back in line."""
    held = sheet_values.values_of(rules, character)
    ours = [held.get(name) for name in given if name not in rules.sheet.in_play]
    return hashlib.sha256(json.dumps([given, ours, faults]).encode()).hexdigest()[:16]


def _report(rules: Ruleset, character: Character, filed: Filed) -> Iterator[str]:
    name, held = character.name, sheet_values.values_of(rules, character)
    yield f"Read {counted(len(filed.values), 'value')} for {name}. See +sheet {name}."
    if filed.skipped:
        yield f"Not understood: {first_few(list(filed.skipped), _MOST_LISTED)}."
    blank = sheet_values.values_of(rules, Character(id="", family=rules.family, name=""))
    own = [
        f"{spoken(key)} {held[key]}"
        for key in sheet_values.written_names(rules)
        if key not in (*filed.values, *rules.sheet.in_play) and held.get(key) != blank.get(key)
    ]
    if own:
        yield f"Not in the game, so kept as they were: {first_few(own, _MOST_LISTED)}."
