"""The versions of a document, as the log's ``images`` table holds them.

An image holds whole documents, or stands on the same document's last image: ``before`` is then only
a digest, and ``after`` is a list of edits. Every so often ``after`` is whole again, so that reading
one replays few. docs/storage.md gives the format.

A reader here raises one of ``records.UNREADABLE`` if the images are not as mushbot writes them.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import lru_cache
from typing import Any

import msgspec
from sqlalchemy import Connection

from mushbot.store import edits
from mushbot.store.connection import sqlite_of
from mushbot.store.records import UNREADABLE, Change, Row, to_json

_SHORTEST_EDITED = 1000
"""Finding the edits of a shorter document would cost more time than the space is worth."""
_MOST_REPLAYED = 250
_CHARACTERS_A_REPLAY = 50
"""A longer document waits longer to be stored whole, so that each change's share is the same."""
_NEWEST = 2**63 - 1

_OF_ENTRY = "SELECT * FROM images WHERE entry = ? ORDER BY position"
# The index has an entry's images in the order of their rowids, which saves sorting by position.
_LAST_OF_DOCUMENT = """
    SELECT * FROM images WHERE kind = ? AND id = ? AND entry <= ?
    ORDER BY entry DESC, rowid DESC LIMIT 1
"""
# Only tampering puts an image at no entry's number, and it must not pass for a document's last.
_LEFT_EARLIER = """
    SELECT entry, after FROM images
    WHERE kind = ?3 AND id = ?4 AND entry BETWEEN 1 AND ?1 AND typeof(entry) = 'integer'
        AND (entry < ?1 OR position < ?2)
    ORDER BY entry DESC, position DESC
"""

Image = tuple[int, int, str, str, str | None, str | None]
"""A row of the table: entry, position, kind, id, before and after."""
Latest = dict[tuple[str, str], str | None]
"""By kind and id, the ``after`` of a document's last image, for those that are known."""


def made_of(
    connection: Connection, number: int, changes: Sequence[Change], latest: Latest
) -> Iterator[Image]:
    """The images for a new entry, which are noted in ``latest``."""
    seen: set[tuple[str, str]] = set()
    for position, change in enumerate(changes):
        document = change.kind, change.id
        before, latest[document] = _sides(connection, change, latest, document in seen)
        yield number, position, *document, before, latest[document]
        seen.add(document)


def of_entry(connection: Connection, number: int) -> list[Image]:
    return sqlite_of(connection).execute(_OF_ENTRY, (number,)).fetchall()


def entries_changing(connection: Connection, kind: str, id: str, after: int) -> list[int]:
    query = "SELECT entry FROM images WHERE kind = ? AND id = ? AND entry > ? ORDER BY entry DESC"
    return [entry for (entry,) in sqlite_of(connection).execute(query, (kind, id, after))]


def last_change(connection: Connection, kind: str, id: str, up_to: int) -> Change | None:
    """What the last entry to change a document did to it, up to that entry."""
    image = sqlite_of(connection).execute(_LAST_OF_DOCUMENT, (kind, id, up_to)).fetchone()
    return change_of(connection, image) if image else None


def change_of(connection: Connection, image: Image) -> Change:
    """Both versions are whole."""
    _, _, kind, id, stored, _ = image
    if stored is None:
        return change_from(None, image)
    if "body" in (before := json.loads(stored)):
        return change_from(Row(kind, id, **before), image)
    _, left = left_before(connection, image)
    if not follows(left, image):
        raise ValueError(f"The log's earlier images of the {kind} {id} were changed.")
    return change_from(left, image)


def change_after(left: Row | None, image: Image) -> Change:
    """As ``change_of``, for a reader that has kept what the document's last image left."""
    _, _, kind, id, stored, _ = image
    before = json.loads(stored) if stored else None
    return change_from(before and (Row(kind, id, **before) if "body" in before else left), image)


def restated(image: Image, before: Row | None, after: Row | None) -> Image:
    """The image with other versions in it. It stands on the last image only if it did before."""
    was, became = (json.loads(side or "{}") for side in image[4:])
    if before is None or "digest" not in was:
        return *image[:4], _whole(before), _whole(after)
    edited = _after(before, after, became["depth"] - 1) if "edits" in became else _whole(after)
    return *image[:4], to_json({"digest": digest(before)}), edited


def change_from(before: Row | None, image: Image) -> Change:
    _, _, kind, id, _, after = image
    versions = [] if after is None else [json.loads(after)]
    return Change(kind, id, before, _replayed(kind, id, before, versions) if versions else None)


def left_before(connection: Connection, image: Image) -> tuple[int, Row | None]:
    """The entry that last changed the same document, or 0, and what it left."""
    _, _, kind, id, _, _ = image
    last_entry, versions = 0, []
    with closing(sqlite_of(connection).execute(_LEFT_EARLIER, image[:4])) as earlier:
        for entry, after in earlier:
            last_entry = last_entry or entry
            if after is None:
                break
            versions.append(json.loads(after))
            if "body" in versions[-1]:
                break
    return last_entry, _replayed(kind, id, None, versions[::-1]) if versions else None


def follows(left: Row | None, image: Image) -> bool:
    """Whether the image begins with the document as it was left."""
    _, _, _, _, before, _ = image
    if before is None or left is None:
        return before is None and left is None
    return _is_of(left, json.loads(before))


@lru_cache(maxsize=16)  # one entry's after is the next one's before
def digest(row: Row) -> str:
    """It shows a misfit. The entry's hash, which covers it, is what resists a forger."""
    text = f"{row.format} {row.name_key} {row.due} {row.body}"
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _is_of(row: Row, version: dict[str, Any]) -> bool:
    if "body" in version:
        return Row(row.kind, row.id, **version) == row
    return bool(version["digest"] == digest(row))


def _sides(
    connection: Connection, change: Change, latest: Latest, is_again: bool
) -> tuple[str | None, str | None]:
    """A document that was changed behind the log's back is stored whole, and play goes on."""
    before = change.before
    if before and len(before.body) >= _SHORTEST_EDITED and not is_again:
        document, wanted = (change.kind, change.id), digest(before)
        with suppress(*UNREADABLE):
            last = msgspec.json.decode(latest.get(document) or _last_after(connection, document))
            if _is_of(before, last) if "body" in last else last["digest"] == wanted:
                after = _after(before, change.after, last.get("depth", 0))
                return f'{{"digest":"{wanted}"}}', after
    return _whole(before), _whole(change.after)


def _last_after(connection: Connection, document: tuple[str, str]) -> str:
    found = sqlite_of(connection).execute(_LAST_OF_DOCUMENT, (*document, _NEWEST)).fetchone()
    return found[-1] if found else ""


def _after(before: Row, after: Row | None, depth: int) -> str | None:
    if after is None or depth >= min(len(after.body) // _CHARACTERS_A_REPLAY, _MOST_REPLAYED):
        return _whole(after)
    changed = edits.between(before.body, after.body)
    if 2 * sum(len(text) for _, _, text in changed) > len(after.body):
        return _whole(after)
    found = {"edits": changed, "depth": depth + 1, "digest": digest(after)}
    return to_json({"format": after.format, "name_key": after.name_key, "due": after.due, **found})


def _whole(row: Row | None) -> str | None:
    # The body stays text, so that an image gives back the document's exact bytes.
    if row is None:
        return None
    return to_json(
        {"format": row.format, "name_key": row.name_key, "due": row.due, "body": row.body}
    )


def _replayed(kind: str, id: str, start: Row | None, versions: Sequence[dict[str, Any]]) -> Row:
    """The last of these versions, which follow on from ``start``."""
    body = start.body if start else ""
    for version in versions:
        body = version["body"] if "body" in version else edits.applied(body, version["edits"])
    last = versions[-1]
    row = Row(kind, id, last["format"], body, last["name_key"], last["due"])
    if not _is_of(row, last):
        raise ValueError(f"The log's images of the {kind} {id} were changed.")
    return row
