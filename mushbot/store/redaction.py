"""What is left of a document or an entry once a character is erased from it."""

import json
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from attrs import evolve

from mushbot.engine.state.records import ASKED_BY, REALMS, RESEED, REWRITTEN, TELLS, UNDOES
from mushbot.engine.text.parsing import name_key
from mushbot.engine.values import copy_with
from mushbot.store import waiting
from mushbot.store.blanking import ERASED, Blanker, folded
from mushbot.store.people import ERASED_ID
from mushbot.store.records import PEOPLE, Entry, Row, to_json
from mushbot.store.subject import PROSE, Subject, as_json, comments_in

_SHORTEST_PART = 3
_IDS_AND_RULES = frozenset(
    (
        *("ruleset", "house_rules", "dice", "seeds", "algorithm", "kind", "outcome", "to"),
        *("witnesses", "storyteller", "story", "unverified", "final", "unseen", "roller"),
        *(PEOPLE, RESEED, UNDOES, REWRITTEN, ASKED_BY, REALMS, TELLS),
    )
)
"""The parts of an entry's details that hold nobody's words."""


class Redactor:
    """With ``keep_mentions``, the name stays as a word in entries that do not involve them."""

    def __init__(self, subject: Subject, number: int, *, keep_mentions: bool = False) -> None:
        self._subject, self._number, self._keep_mentions = subject, number, keep_mentions
        self._id = re.compile(rf"(?<!\w){re.escape(subject.id)}(?!\w)")
        self._keys = set(map(folded, subject.names))
        self._spared = {name for names in subject.others.values() for name in names}
        words = {word for name in self._keys for word in name.split()} - {"the"}
        self._parts = {word for word in words if len(word) >= _SHORTEST_PART} - self._spared
        self._names = Blanker(self._keys, self._spared)
        self._phrases = Blanker(subject.phrases)
        self._words, self._labels = Blanker(subject.words, self._spared), Blanker(subject.labels)
        self._beside_name = Blanker(self._parts | subject.words, self._spared)
        starts = {word[:end] for word in words for end in range(_SHORTEST_PART, len(word) + 1)}
        self._shortened = Blanker(starts - self._spared, self._spared)

    def document(self, row: Row | None) -> Row | None:
        """It depends on the row alone, so that each image still begins where the last ended."""
        if row is None or self._is_theirs(row.id):
            return None
        if row.id.startswith(waiting.NOTEBOOKS):
            return self._waiting(row)
        if not self._may_hold(row.body):
            return row
        old = json.loads(row.body)
        if row.kind != "notebook":
            new = self._in_document(old)
        elif not (new := self._notebook(old))["notes"]:
            return None
        if new == old:
            return row
        key = name_key(new["name"]) if row.kind == "character" else row.name_key
        return copy_with(row, body=to_json(new), name_key=key)

    def entry(self, number: int, old: Entry) -> Entry:
        is_involved = number in self._subject.involved
        if number in self._subject.of_bearers and not self._labels_are_own(old):
            old = evolve(old, details=self._in_details(old.details, self._labels))
        if not (is_involved or self._may_hold(old.command + to_json(old.details))):
            return old
        if old.actor_id == self._subject.id:
            new = self._typed_by_them(old)
        else:
            is_anothers = self._keep_mentions or number in self._subject.of_namesakes
            new = self._typed_by_another(old, is_involved, is_involved or not is_anothers)
        is_marked = is_involved and REWRITTEN not in new.details
        return evolve(new, details={**new.details, REWRITTEN: self._number}) if is_marked else new

    def _labels_are_own(self, entry: Entry) -> bool:
        """Whether whoever typed it used such a word themselves."""
        return entry.actor_id != self._subject.id and self._labels(entry.command) != entry.command

    def _typed_by_them(self, old: Entry) -> Entry:
        """What the bot said goes too, unless it tells how a fight's dice fell for others."""
        free_text = old.command.partition(" ")[2] if old.kind == "combat/other" else ""
        typed = Blanker((*comments_in(old.command), free_text, free_text.partition("#")[0]))
        details = {key: value for key, value in old.details.items() if key in _IDS_AND_RULES}
        rolls, said = (_listed(old.details.get(key)) for key in ("rolls", "messages"))
        details["rolls"] = [roll | {"terms": []} for roll in rolls]
        is_kept = old.fight and rolls and old.kind.startswith(("combat", "init"))
        details["messages"] = said if is_kept else [one | {"text": ERASED} for one in said]
        return evolve(
            old,
            actor_id=self._ids(self._subject.id),
            actor_name=ERASED,
            command=ERASED,
            details=self._in_details(details, lambda text: self._prose(typed(text), near=True)),
        )

    def _typed_by_another(self, old: Entry, is_involved: bool, by_name: bool) -> Entry:
        """Whatever else they typed is their own, even if the erased once said the same."""
        command = self._names(self._ids(old.command)) if by_name else self._ids(old.command)
        is_own_words = self._phrases(command) != command
        blank = partial(self._prose, near=is_involved, by_name=by_name, phrases=not is_own_words)
        command = self._shortened(self._words(command)) if is_involved else command
        return evolve(old, command=command, details=self._in_details(old.details, blank))

    def _prose(
        self, text: str, *, near: bool, by_name: bool = True, phrases: bool = True, **how: bool
    ) -> str:
        text = self._ids(text)
        text = self._phrases(text) if phrases else text
        blanked = self._names(text, **how) if by_name else text
        return self._beside_name(blanked) if near or blanked != text else blanked

    def _in_details(self, value: Any, blank: Callable[[str], str]) -> Any:
        if isinstance(value, Mapping):
            return {
                self._ids(key): self._in_details(
                    inner, self._ids if key in _IDS_AND_RULES or blank == self._ids else blank
                )
                for key, inner in value.items()
            }
        if isinstance(value, list):
            return [self._in_details(item, blank) for item in value]
        return blank(value) if isinstance(value, str) else value

    def _in_document(self, value: Any) -> Any:
        if isinstance(value, str):  # the rules' words are in lower case, and must stay as they are
            return self._names(self._ids(value), only_capitalised=True)
        if isinstance(value, list):
            return list(map(self._in_document, value))
        if not isinstance(value, dict):
            return value
        new = {self._ids(key): self._in_document(inner) for key, inner in value.items()}
        for key in (key for key in PROSE & value.keys() if isinstance(value[key], str)):
            near = key != "by" and bool(self._id.search(to_json(value)))
            new[key] = self._note(value[key], near=near)
        if "name" in value and value.get("id") == self._subject.id:
            new["name"] = ERASED
        elif "name" in value and value.get("id") in self._subject.others:
            new["name"] = value["name"]
        if "members" in value:
            new["members"] = [
                self._in_document(one) for one in value["members"] if not self._is_they(one)
            ]
        return new

    def _waiting(self, row: Row) -> Row | None:
        """Another's imported sheet is left whole, or its owner could not claim it."""
        old, theirs = json.loads(row.body), self._subject.imports
        if label := waiting.label_in(row.id):
            return None if label in theirs else row
        notes = {label: name for label, name in old["notes"].items() if label not in theirs}
        if notes == old["notes"]:
            return row
        return copy_with(row, body=to_json(old | {"notes": notes})) if notes else None

    def _notebook(self, old: dict[str, Any]) -> dict[str, Any]:
        notes = {}
        for key, text in old.get("notes", {}).items():
            found = as_json(text)
            is_by_them = text == self._subject.id or (found and self._is_they(found.get("by")))
            if is_by_them or self._is_theirs(key):
                continue
            if key in self._subject.others and folded(text) in self._subject.others[key]:
                notes[key] = text  # a namesake's name
            elif found is None:
                notes[self._note(key)] = "\n".join(map(self._note, text.split("\n")))
            else:
                new = self._in_document(found)
                notes[self._note(key)] = text if new == found else json.dumps(new)
        return old | {"notes": notes}

    def _note(self, text: str, *, near: bool = False) -> str:
        if text in self._subject.others:
            return text
        return self._prose(text, near=near, only_capitalised=self._keep_mentions)

    def _ids(self, text: str) -> str:
        if text.rpartition("/")[2] in self._subject.others:
            return text
        return self._id.sub(f"{ERASED_ID}{self._number}", text)

    def _is_they(self, person: object) -> bool:
        return isinstance(person, dict) and person.get("id") == self._subject.id

    def _is_theirs(self, key: str) -> bool:
        """Whether a document or a note is filed under them."""
        return key.endswith(self._subject.id) and self._ids(key) != key

    def _may_hold(self, text: str) -> bool:
        is_named = self._subject.id in text or self._names.may_find(text)
        return is_named or self._phrases.may_find(text) or self._subject.id.split(":")[0] in text


def _listed(value: object) -> list[dict[str, Any]]:
    return value if isinstance(value, list) else []
