"""Entries in words. Every line that leaves here is safe for a terminal."""

import json
from collections.abc import Iterator, Mapping

from sqlalchemy import Connection

from mushbot.audit import dice
from mushbot.audit.details import ROOM, UNVERIFIED, Details, ShownRoll, Throw
from mushbot.audit.entries import Changed, Logged, numbered
from mushbot.commands.audit.accounts import Accounts, author, dbref
from mushbot.engine.state.records import Bout
from mushbot.engine.text import wording
from mushbot.harmless import one_line
from mushbot.render import phrases
from mushbot.render.text import plain
from mushbot.store import seeds

_UNSET = "(unset)"


def in_brief(logged: Logged, accounts: Accounts) -> Iterator[str]:
    """A heading, and under it what was said."""
    entry = logged.entry
    place = f" in {dbref(entry.room)}" if entry.room else ""
    fight = f", fight {entry.fight}" if entry.fight else ""
    typed = f": {entry.command}" if entry.command else ""
    when = f"{logged.time:%Y-%m-%d %H:%M:%S}"
    # Before the name, where nothing that a player chose can stand.
    kind = entry.kind + ", unverified" * logged.details.unverified + ", undone" * bool(logged.undo)
    if logged.details.asked_by:
        kind += f", asked by {logged.details.asked_by}"
    yield one_line(f"#{logged.number} {when} [{kind}] {_actor(logged)}{place}{fight}{typed}")
    if logged.undone:
        yield one_line(f"  ! It was {logged.undone}.")
    for said in logged.details.messages:
        if said.to != ROOM:
            yield one_line(f"  ! Only to {accounts.audience(logged.number, said.to)}:")
        margin = "    " if said.to == ROOM else "  * "
        yield from (margin + one_line(line) for line in said.text.split("\n"))


def in_full(
    connection: Connection, logged: Logged, accounts: Accounts, *, raw: bool = False
) -> Iterator[str]:
    """With ``raw``, it gives ids and stored values in place of words."""
    entry, details = logged.entry, logged.details
    settings = (f"{key} = {_value(value)}" for key, value in details.house_rules.items())
    room = entry.room if raw else dbref(entry.room)
    sections = {
        "Entry": [f"#{logged.number}, {entry.kind}", logged.undone and f"It was {logged.undone}."],
        "When": [f"{logged.time:%Y-%m-%d %H:%M:%S} UTC"],
        "Who": [
            _actor(logged) + (f" ({entry.actor_id})" if raw and entry.actor_id else ""),
            UNVERIFIED * details.unverified,
            details.asked_by and f"Asked by {details.asked_by}",
        ],
        "Where": [room + (f", fight {entry.fight}" if entry.fight else "")],
        "Typed": [entry.command],
        "Rules": [details.ruleset, *settings],
        "Rolls": [roll_in_words(roll) for roll in details.rolls],
        "Dice": [
            line for throw in details.dice or () for line in _throw(connection, throw, details)
        ],
        "Shown": list(_addressed(logged, accounts)),
        **(_as_stored(logged) if raw else _in_words(connection, logged, accounts)),
        "Hash": [logged.hash],
    }
    for label, lines in sections.items():
        for place, line in enumerate(filter(None, lines)):
            yield f"{'' if place else label:9}{one_line(line)}"


def _as_stored(logged: Logged) -> dict[str, list[str]]:
    details = logged.entry.details
    others = details.keys() - set(Details.__annotations__)
    return {
        "Changed": [line for change in logged.changes for line in _change(change)],
        "Also": [f"{key} = {_value(details[key])}" for key in sorted(others)],
    }


def _in_words(connection: Connection, logged: Logged, accounts: Accounts) -> dict[str, list[str]]:
    bouts = accounts.records.exchanges_of(logged.number)
    tracks = (track for one in accounts.health(logged.number, bouts) for track in one.tracks)
    return {
        "Attack": [line for bout in bouts for line in _bout(connection, logged, bout, accounts)],
        "Health": [" ".join(map(plain, phrases.health(track))) for track in tracks],
        "Changed": [found.in_words for found in accounts.changes(logged.number)],
    }


def _bout(connection: Connection, shown: Logged, bout: Bout, accounts: Accounts) -> Iterator[str]:
    yield accounts.in_words(bout)
    for number in bout.entries:
        if number != shown.number and (part := numbered(connection, number)):
            yield from in_brief(part, accounts)


def roll_in_words(roll: ShownRoll) -> str:
    terms = ", ".join(f"{label} {value:+}".strip() for value, label in roll.terms)
    pool = f"pool {roll.pool}" + (f" ({terms})" if terms else "")
    against = "" if roll.difficulty is None else f" vs {roll.difficulty}"
    result = f"{wording.successes(roll.successes)}, {roll.outcome}"
    return f"{roll.who}, {roll.kind}: {pool}{against}: {_faces(roll.faces)} = {result}"


def _differences(change: Changed) -> Iterator[str]:
    """A document may leave out whatever is at its default."""
    before, after = dict(_leaves(change.before or {})), dict(_leaves(change.after or {}))
    for path in before | after:
        if before.get(path) != after.get(path):
            yield f"{path}: {before.get(path, _UNSET)} -> {after.get(path, _UNSET)}"


def _actor(logged: Logged) -> str:
    return author(logged.entry.kind, logged.entry.actor_name)


def _throw(connection: Connection, throw: Throw, details: Details) -> Iterator[str]:
    fell = f"{throw.kind}, d{throw.sides}: {_faces(throw.faces)}"
    if throw.seed is None:
        yield f"{fell}, scripted"
        return
    seed = seeds.find(connection, throw.seed)
    if fault := dice.fault_in(throw, details, seed):
        yield f"{fell}. WRONG: {fault}"
        return
    yield f"{fell}, as roll {throw.roll} of seed {throw.seed} gives"
    if seed and seed.revealed:
        yield f"  seed {seed.number} is {seed.revealed}"


def _addressed(logged: Logged, accounts: Accounts) -> Iterator[str]:
    for said in logged.details.messages:
        to = "" if said.to == ROOM else accounts.audience(logged.number, said.to)
        yield f"only to {to}:" if to else "to the room:"
        yield from (f"  {line}" for line in said.text.split("\n"))


def _change(change: Changed) -> Iterator[str]:
    fate = " (new)" if change.before is None else " (removed)" if change.after is None else ""
    yield change.title + fate
    yield from (f"  {line}" for line in _differences(change))


def _leaves(part: object, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(part, list) and any(isinstance(item, Mapping) for item in part):
        part = dict(enumerate(part, 1))
    if isinstance(part, Mapping):
        for key, inner in part.items():
            yield from _leaves(inner, f"{path}.{key}" if path else str(key))
    else:
        yield path, _value(part)


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _faces(faces: list[int]) -> str:
    return " ".join(map(str, faces)) or "no dice"
