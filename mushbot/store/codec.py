"""Documents as rows of JSON.

Field names and their defaults are the stored format, since a default may be left out. To
change one, add a function to that kind's ``upgrades``; the format number is their count plus one.
"""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from attrs import frozen
from cattrs.preconf.json import make_converter
from msgspec.json import Encoder

from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.records import Document, Notebook
from mushbot.engine.state.settings import StaffSettings
from mushbot.engine.state.story import Story
from mushbot.engine.text.parsing import name_key
from mushbot.store.records import Row, StoreError

D = TypeVar("D", bound=Document)
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


@frozen
class Kind:
    tag: str
    upgrades: tuple[Upgrade, ...] = ()

    @property
    def format(self) -> int:
        return len(self.upgrades) + 1


KINDS: dict[type, Kind] = {
    Character: Kind("character"),
    Encounter: Kind("encounter"),
    StaffSettings: Kind("house_rules"),
    Notebook: Kind("notebook"),
    Story: Kind("story"),
}
GAME_WIDE = "game"

_SHAPES = {kind.tag: shape for shape, kind in KINDS.items()}
_converter = make_converter()  # it forgives a true or a 2.0 for an integer, which msgspec does not
_encoder = Encoder(enc_hook=dict)  # for a Mapping of any other class


def character_id(family: str, who: str) -> str:
    return f"{family}/{who}"


def encode(document: Document) -> Row:
    kind = KINDS[type(document)]
    body = _encoder.encode(document).decode()
    if isinstance(document, Character):
        key = character_id(document.family, document.id)
        return Row(kind.tag, key, kind.format, body, name_key(document.name), document.deadline)
    if isinstance(document, Encounter):
        return Row(kind.tag, document.room, kind.format, body, due=document.deadline)
    if isinstance(document, Story):
        return Row(kind.tag, document.id, kind.format, body, due=document.deadline)
    key = document.key if isinstance(document, Notebook) else GAME_WIDE
    return Row(kind.tag, key, kind.format, body)


def decode_any(row: Row) -> Document:
    document: Document = decode(row, _SHAPES[row.kind])
    return document


def decode(row: Row, shape: type[D]) -> D:
    kind = KINDS[shape]
    if row.format > kind.format:
        raise StoreError(f"A newer mushbot wrote the {row.kind} {row.id}. Upgrade mushbot.")
    body = json.loads(row.body)
    for upgrade in kind.upgrades[row.format - 1 :]:
        body = upgrade(body)
    return _converter.structure(body, shape)
