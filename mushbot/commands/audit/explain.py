"""+roll: explaining an entry to someone who saw it, and checking its dice."""

import hashlib
import re
import textwrap
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from mushbot.commands.audit.accounts import Accounts, author, dbref
from mushbot.dice.source import faces
from mushbot.engine.events import Block, Page, Rows, Said, Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.authority import Right
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.scene import Scene
from mushbot.engine.state.records import ASKED_BY, DENIED, LogEntry, PublishedSeed
from mushbot.engine.text.parsing import parse_number
from mushbot.engine.text.wording import as_typed, long_duration
from mushbot.engine.views.unseen import hidden_in

_LARGEST = 10**9 - 1
_LISTED_SEEDS = 3
_HEX_A_LINE = 64

COMMANDS = Commands()


@COMMANDS.add(
    "+roll/explain <number>",
    "See again a result that you saw, with the rules in force, and check its dice.",
    "+roll/explain 1",
    aliases=("roll/check", "roll/verify"),
)
def explain(scene: Scene, call: Call) -> None:
    """One who did not see an entry cannot tell it from one that does not exist."""
    past = scene.records.entry(entry_number(call.text))
    texts = list(_seen(scene, past)) if past else []
    if not past and table.may(scene, Right.AUDIT):
        raise Refusal("No entry has that number. +audit lists the latest.")
    if not past or not (texts or table.may(scene, Right.AUDIT)):
        raise Refusal("You saw no result with that number. Give the one after its #.")
    accounts = Accounts(scene.game, scene.records)
    blocks: list[Block] = [*_context(scene, past)]
    if undone := accounts.undone(past.number):
        blocks.append(Said(f"It was {undone}.", Tone.BAD))
    blocks += map(Said, texts)
    if table.may(scene, Right.AUDIT):
        blocks += _behind_the_screen(accounts, past)
    blocks += _dice(scene, past)
    scene.tell(Page(f"Entry #{past.number}", tuple(blocks)))


@COMMANDS.add(
    "+roll/seed [<number>]",
    "See the hash of the seed that the dice come from, and the seeds now revealed.",
    "+roll/seed",
    aliases=("roll/seeds",),
)
def seeds(scene: Scene, call: Call) -> None:
    listed = list(scene.records.public_seeds(_LISTED_SEEDS))
    if call.text:
        found = scene.records.seed(parse_number(call.text, "The seed", 1, _LARGEST))
        if not found or found.secret:
            raise Refusal("No public seed has that number. +roll/seed lists the latest.")
        listed = [found]
    blocks: list[Block] = [
        *map(_seed, listed),
        Said("To check a result: +roll/explain <its number>"),
    ]
    scene.tell(Page("Dice seeds", tuple(blocks)))


def entry_number(text: str) -> int:
    return parse_number(text.removeprefix("#"), "The entry", 1, _LARGEST)


def caveats(past: LogEntry, undone: str = "") -> str:
    """What follows the actor's name in a list of entries."""
    words = ["denied"] * (past.kind == DENIED) + ["unverified"] * _is_unverified(past)
    words += [f"asked by {past.details[ASKED_BY]}"] if ASKED_BY in past.details else []
    words += filter(None, [undone])
    return f" ({', '.join(words)})" if words else ""


def age(scene: Scene, past: LogEntry) -> str:
    return f"{long_duration(scene.now - past.at)} ago"


def _is_unverified(past: LogEntry) -> bool:
    return bool(past.details.get("unverified"))


def _seen(scene: Scene, past: LogEntry) -> Iterator[str]:
    """Each thing that was said to the actor, unwrapped. Staff see all."""
    who = scene.actor.id
    for message in past.details.get("messages", ()):
        audience = past.details.get("witnesses", ()) if message["to"] == "room" else message["to"]
        if who in audience or table.may(scene, Right.AUDIT):
            text = re.sub(r"\n {4,}", " ", re.sub(r"^<[^>]*> ", "", message["text"]))
            yield from filter(None, map(str.strip, text.split("\n")))


def _context(scene: Scene, past: LogEntry) -> Iterator[Said]:
    may_read = past.command and (table.may(scene, Right.AUDIT) or past.actor_id == scene.actor.id)
    is_hidden = past.actor_id in (hidden_in(past, scene.actor.id) or ()) and not may_read
    by = "Someone whom you could not see" if is_hidden else author(past.kind, past.actor_name)
    yield Said(f"{by}, {age(scene, past)}{f': {past.command}' if may_read else '.'}")
    if _is_unverified(past):
        yield Said("Unverified: the bot ran in room mode, where a name can be forged.", Tone.BAD)
    if ASKED_BY in past.details:
        yield Said(f"Asked by the game's code: {past.details[ASKED_BY]}.")
    if table.may(scene, Right.AUDIT) and past.room:
        fight = f", fight {past.fight}" if past.fight else ""
        yield Said(f"Room {dbref(past.room)}{fight}.")
    if not (ruleset := past.details.get("ruleset")):
        return
    rules = past.details.get("house_rules", {})
    changed = ", ".join(f"{key}={as_typed(value)}" for key, value in rules.items())
    yield Said(f"Rules: {ruleset}, with {changed or 'no house rules'}.")
    if past.details.get("rolls") and ruleset in scene.game.books:
        yield Said(scene.game.books[ruleset].dice.help)


def _behind_the_screen(accounts: Accounts, past: LogEntry) -> Iterator[Block]:
    """For staff: the text as shown leaves out an NPC's dice and modifiers."""
    private = (said["to"] for said in past.details.get("messages", ()) if said["to"] != "room")
    for audience in dict.fromkeys(accounts.audience(past.number, to) for to in private):
        yield Said(f"Private text went only to {audience}.")
    if rolls := tuple((_worked(roll),) for roll in past.details.get("rolls", ())):
        yield Rows(rolls, "Rolls")
    bouts = accounts.records.exchanges_of(past.number)
    yield from (Said(accounts.in_words(bout)) for bout in bouts)
    yield from (track for one in accounts.health(past.number, bouts) for track in one.tracks)
    if changes := tuple((found.in_words,) for found in accounts.changes(past.number)):
        yield Rows(changes, "Changes")


def _worked(roll: Mapping[str, Any]) -> str:
    terms = ", ".join(f"{label} {value:+}" for value, label in roll["terms"] if label)
    parts = (
        f"{roll['who']}, {roll['kind']}:",
        f"pool {roll['pool']}",
        terms and f"({terms})",
        "" if roll["difficulty"] is None else f"vs {roll['difficulty']}",
    )
    return f"{' '.join(filter(None, parts))}: {' '.join(map(str, roll['faces'])) or 'no dice'}"


def _dice(scene: Scene, past: LogEntry) -> Iterator[Block]:
    """Only throws from a public seed are listed: those are the ones that the room saw."""
    saw_room = table.may(scene, Right.AUDIT) or scene.actor.id in past.details.get("witnesses", ())
    rows, waiting = [], set()
    for throw in past.details.get("dice", ()) if saw_room else ():
        seed = scene.records.seed(throw["seed"]) if throw["seed"] else None
        if seed and not seed.secret:
            source = f"seed {seed.number}, roll {throw['roll']}, d{throw['sides']}"
            verdict = _verdict(past, throw, seed)
            rows.append((source, f"{' '.join(map(str, throw['faces']))}: {verdict}"))
            waiting |= set() if seed.revealed else {seed.number}
    if rows:
        yield Rows(tuple(rows), "Dice")
    elif past.details.get("rolls"):
        yield Said(
            "Dice that the room does not see, or that a script chose, cannot be checked here."
        )
    if waiting:
        yield Said(
            "A seed is revealed within a day of its first roll. Ask again then.", Tone.PROMPT
        )


def _verdict(past: LogEntry, throw: Mapping[str, Any], seed: PublishedSeed) -> str:
    if seed.revealed is None:
        return "not yet revealed"
    key = bytes.fromhex(seed.revealed)
    is_promised = hashlib.sha256(key).hexdigest() == past.details["seeds"][str(seed.number)]
    expected = list(islice(faces(key, throw["roll"], throw["sides"]), len(throw["faces"])))
    return "checked" if is_promised and expected == throw["faces"] else "DOES NOT MATCH"


def _seed(seed: PublishedSeed) -> Rows:
    rows = [("hash", seed.hash)]
    if seed.revealed:  # broken between bytes, so that a long one can be pasted as it is
        rows.append(("seed", " ".join(textwrap.wrap(seed.revealed, _HEX_A_LINE))))
    return Rows(tuple(rows), f"Seed {seed.number}, {'revealed' if seed.revealed else 'in use'}")
