"""What each column of a table can hold, worked out from its type and the book's own rows."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from attrs import fields, frozen

from mushbot.engine.refusal import Refusal, first_that_fits
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.text.parsing import keyword, name_key, parse_flag, parse_number
from mushbot.engine.text.wording import as_typed, listed, quoted

Item = bool | int | str
Cell = Item | tuple[Item, ...] | None

_PROSE = {"help": 200, "note": 200, "source": 200, "description": 200, "label": 18, "group": 18}
"""Columns of free text, and how long it may be."""
_CODES = ("again",)
"""Numbers that name a kind of thing, so that those in between mean nothing."""
_LONGEST_NAME = 24
_LONGEST_LIST = 8
_USUAL_MOST = 20
_MOST_ACTIONS = 3


@frozen(kw_only=True)
class Column:
    name: str
    kind: type
    """Of the cell or, with ``many``, of each item in it."""
    many: bool
    optional: bool
    known: tuple[Any, ...]
    """The items that the book has here."""
    limits: tuple[int, int]
    length: int | None
    """Of its lists, if they all have the same parts, as short, medium and long range do."""

    @property
    def is_word(self) -> bool:
        """Whether it holds text that means something to the code."""
        return self.kind is str and self.name not in (*_PROSE, "aliases")

    @property
    def allowed(self) -> str:
        if self.kind is bool:
            each = "on or off"
        elif self.kind is int and self.name not in _CODES:
            each = " to ".join(map(str, dict.fromkeys(self.limits)))
        elif self.kind is str and not self.is_word:
            return "any names" if self.many else "any text"
        else:
            each = listed(map(str, self.known or ("none",)))
        return f"{self.length or 'several'} of {each}" if self.many else each

    def parse(self, text: str) -> Cell:
        """A word that the book lacks comes through: whether it will do depends on other rows."""
        text = " ".join(text.split())
        if keyword(text) in ("", "none") and text.lower() not in self.known:
            if self.many:
                return ()
            if self.optional or self.kind is str:
                return None if self.optional else ""
        if not self.many:
            return self._item(text)
        parts = re.split(r"[,/ ]" if self.kind is int else ",", text)
        items = [self._item(part.strip()) for part in parts if part.strip()]
        if self.kind is str:
            items = list(dict.fromkeys(items))
        if self.length and len(items) != self.length:
            raise Refusal(f"{self.name} takes {self.length} values, with commas between them.")
        if len(items) > max(_LONGEST_LIST, len(self.known)):
            raise Refusal(f"That is too many for {self.name}. Give fewer.")
        return tuple(items)

    def _item(self, text: str) -> Item:
        if self.kind is bool:
            return parse_flag(self.name, text)
        if self.kind is int and self.name not in _CODES:
            return parse_number(text, self.name, *self.limits)
        spelled: dict[str, Item] = {keyword(str(item)): item for item in self.known}
        if keyword(text) in spelled:
            return spelled[keyword(text)]
        if self.kind is not str:
            raise self.refusal(text)
        if self.name not in _PROSE:
            return slug(text)
        if len(text) > _PROSE[self.name]:
            raise Refusal(f"{self.name} has at most {_PROSE[self.name]} characters. Shorten it.")
        if odd := [letter for letter in text if not letter.isprintable()]:
            raise Refusal(f"{self.name} holds an invisible U+{ord(odd[0]):04X}. Take it out.")
        return text

    def refusal(self, text: str) -> Refusal:
        return Refusal(with_choices(f"{self.name} cannot be {quoted(text)}.", map(str, self.known)))


@lru_cache(maxsize=256)
def columns(book: Ruleset, table: str) -> Mapping[str, Column]:
    """All but ``name``. ``book`` has no house rules."""
    rows = list(book.tables[table].values())
    hints = get_type_hints(type(rows[0]))
    return {
        field.name: _column(field.name, hints[field.name], [getattr(r, field.name) for r in rows])
        for field in fields(type(rows[0]))
        if field.name != "name"
    }


def items_of(cell: Cell) -> tuple[Item, ...]:
    if isinstance(cell, tuple):
        return cell
    return () if cell is None or cell == "" else (cell,)


def cell_text(cell: Cell) -> str:
    """A cell as a player would type it."""
    return ", ".join(map(as_typed, items_of(cell))) or "none"


def slug(text: str) -> str:
    """A name as the tables spell it."""
    name = re.sub(r"[\s_]+", "-", name_key(text).replace("'", ""))
    if len(name) > _LONGEST_NAME or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        raise Refusal(f"{quoted(text)} is no name. Use 1 to {_LONGEST_NAME} of a-z, 0-9 and -.")
    return name


def with_choices(cause: str, names: Iterable[str]) -> str:
    """A cause, and as many choices as fit on its line."""
    names = list(names)
    if not names:
        return f"{cause} Leave it as it is."
    cut = ([*names[:count], "others"] for count in range(min(len(names) - 1, 12), 0, -1))
    return first_that_fits(*(f"{cause} Try {listed(some)}." for some in (names, *cut)))


def _column(name: str, hint: Any, cells: list[Cell]) -> Column:
    optional = get_origin(hint) in (Union, UnionType)
    if optional:
        hint = next(part for part in get_args(hint) if part is not NoneType)
    many = get_origin(hint) is tuple
    kind = get_args(hint)[0] if many else hint
    known: tuple[Any, ...] = tuple(dict.fromkeys(item for cell in cells for item in items_of(cell)))
    lengths = {len(cell) for cell in cells if isinstance(cell, tuple) and cell}
    return Column(
        name=name,
        kind=kind,
        many=many,
        optional=optional,
        known=known,
        limits=_limits(name, known or (0,)) if kind is int else (0, 0),
        length=lengths.pop() if kind is int and len(lengths) == 1 else None,
    )


def _limits(name: str, known: tuple[int, ...]) -> tuple[int, int]:
    """Code is ready for a zero or a minus only where the book has one."""
    least, most = min(known), max(known)
    if name in ("targets", "actions"):
        return least, most if name == "targets" else max(most, _MOST_ACTIONS)
    low = min(least, 1) if least >= 0 else min(least, -10)
    if name.endswith("difficulty"):
        return min(least, 2) if least >= 0 else low, max(most, 10)
    return low, max(2 * most, _USUAL_MOST)
