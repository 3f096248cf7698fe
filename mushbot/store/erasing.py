"""Erasing a character: one pass through the log, which rewrites and seals what holds them."""

import json
from collections.abc import Iterator
from typing import Any

from attrs import frozen
from sqlalchemy import Connection

from mushbot.engine.text.wording import counted
from mushbot.store import evidence, images, log, seals, shared
from mushbot.store.connection import sqlite_of
from mushbot.store.records import ARCHIVE_START, ERASURE, UNREADABLE, Entry, Row
from mushbot.store.redaction import Redactor
from mushbot.store.rewriting import refusal, require_sound_seals
from mushbot.store.subject import Subject

_REWRITE = """
    UPDATE entries SET actor_id = ?, actor_name = ?, command = ?, details = ? WHERE number = ?
"""
_DROP_UNSENT = "DELETE FROM unsent WHERE entry IN (SELECT entry FROM seals) OR instr(messages, ?)"
_DROP_SHARED = "DELETE FROM shared WHERE hash = ?"

_Versions = tuple[Row | None, Row | None]
"""A document as it was logged, and as it is to be."""


@frozen
class _Rewrite:
    row: Any
    last_hash: str
    entry: Entry
    images: list[images.Image]


def count(connection: Connection, subject: Subject, *, keep_mentions: bool) -> int:
    """How many entries an erasure would rewrite. It refuses what ``erase`` would."""
    require_sound_seals(connection)
    return sum(1 for _ in _rewrites(connection, _redactor(connection, subject, keep_mentions)))


def erase(connection: Connection, subject: Subject, now: float, *, keep_mentions: bool) -> int:
    """Inside ``rewriting.unguarded``. Returns how many entries it rewrote."""
    sqlite, redactor = sqlite_of(connection), _redactor(connection, subject, keep_mentions)
    rewritten, outdated = 0, set[str]()
    for found in _rewrites(connection, redactor):
        number, entry = found.row.number, found.entry
        details = shared.stored(connection, number, entry.details, set())
        outdated |= shared.hashes_in(found.row.details) - shared.hashes_in(details)
        sqlite.execute(_REWRITE, (entry.actor_id, entry.actor_name, entry.command, details, number))
        sqlite.execute("DELETE FROM images WHERE entry = ?", (number,))
        sqlite.executemany("INSERT INTO images VALUES (?, ?, ?, ?, ?, ?)", found.images)
        seals.seal(connection, found.last_hash, number)
        rewritten += 1
    sqlite.executemany(_DROP_SHARED, zip(outdated))
    sqlite.execute(_DROP_UNSENT, (f'"{subject.id}"',))
    for row in [Row(*columns) for columns in sqlite.execute("SELECT * FROM documents")]:
        if (new := redactor.document(row)) is None:
            sqlite.execute("DELETE FROM documents WHERE kind = ? AND id = ?", (row.kind, row.id))
        elif new != row:
            change = "UPDATE documents SET body = ?, name_key = ? WHERE kind = ? AND id = ?"
            sqlite.execute(change, (new.body, new.name_key, row.kind, row.id))
    text = f"A character was erased, which rewrote {counted(rewritten, 'entry', 'entries')}."
    seals.vouch(connection, now, ERASURE, text, entries=rewritten)
    return rewritten


def _redactor(connection: Connection, subject: Subject, keep_mentions: bool) -> Redactor:
    return Redactor(subject, log.head(connection)[0] + 1, keep_mentions=keep_mentions)


def _rewrites(connection: Connection, redactor: Redactor) -> Iterator[_Rewrite]:
    """It keeps each document's last version, so the caller may rewrite an entry at once."""
    left: dict[tuple[str, str], _Versions] = {}
    _, last_hash = log.BEFORE_THE_FIRST
    for row, changed in evidence.stored_entries(connection):
        try:
            old = log.entry_of(connection, row)
            is_admins = row.kind in (*seals.VOUCHING, ARCHIVE_START)
            new = old if is_admins else redactor.entry(row.number, old)
            kept = [found for image in changed if (found := _image(redactor, image, left))]
            is_rewritten = new != old or kept != changed
            is_sound = not is_rewritten or (
                seals.fits(connection, last_hash, row, changed)
                and not any(shared.altered(connection, json.loads(row.details)))
            )
        except UNREADABLE:
            raise refusal(f"Entry {row.number} cannot be read") from None
        if not is_sound:
            raise refusal(f"Entry {row.number} does not match its hash")
        if is_rewritten:
            yield _Rewrite(row, last_hash, new, kept)
        last_hash = row.hash


def _image(
    redactor: Redactor, image: images.Image, left: dict[tuple[str, str], _Versions]
) -> images.Image | None:
    document = image[2], image[3]
    last, last_redacted = left.pop(document, (None, None))
    change = images.change_after(last, image)
    before = last_redacted if change.before == last else redactor.document(change.before)
    after = redactor.document(change.after)
    if change.after:
        left[document] = change.after, after
    if (before, after) == (change.before, change.after):
        return image
    return images.restated(image, before, after) if before or after else None
