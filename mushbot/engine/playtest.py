"""Trying changed tables in a throwaway fight, before a real one depends on them.

No check of one column can tell that a ruleset's code expects, say, some weapon to suit every
armed manoeuvre. Playing the manoeuvre can.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from attrs import astuple, frozen

from mushbot.dice.source import SeededDice
from mushbot.engine.combat import exchanges, initiative, rounds
from mushbot.engine.game import Game
from mushbot.engine.houserules.resolver import resolve
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import MANEUVERS, TRAITS, WEAPONS
from mushbot.engine.scene import Scene
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Action
from mushbot.engine.state.people import Person
from mushbot.engine.state.records import Document, LogEntry, PublishedSeed, Revision, Search
from mushbot.engine.state.settings import Layers

_STRONG, _WEAK = Person("strong", "Strong"), Person("weak", "Weak")
_RATINGS = {_STRONG.id: 5, _WEAK.id: 1}
"""So that the blow lands, and the later steps are reached."""
_MOST_ANSWERS = 10


class Unplayable(Refusal):
    def __init__(self, table: str, row: str) -> None:
        super().__init__(f"The rules could not play {row} that way. Keep closer to the book.")
        self.row = f"{table}.{row}"


@lru_cache(maxsize=32)
def require_playable(book: Ruleset, layers: Layers) -> None:
    rules = resolve(book, layers).rules
    if rules.tables is book.tables:
        return
    for maneuver, weapon in _attempts(book, rules):
        is_shipped = maneuver in ("", *book.rows(MANEUVERS)) and weapon in (
            None,
            *book.rows(WEAPONS),
        )
        # What fails by the book too is no fault of a house rule.
        if _fails(book, layers, maneuver, weapon) and not (
            is_shipped and _fails(book, (), maneuver, weapon)
        ):
            table = MANEUVERS if maneuver else WEAPONS
            raise Unplayable(table.name, maneuver or str(weapon))


def _attempts(book: Ruleset, rules: Ruleset) -> Iterator[tuple[str, str | None]]:
    """Every manoeuvre bare-handed, a changed one with each sort of weapon, and changed weapons."""
    sorts = {}
    for weapon in rules.rows(WEAPONS).values():
        cells = astuple(weapon, filter=lambda column, _: column.name not in ("name", "aliases"))
        sorts[tuple(cell if isinstance(cell, str) else bool(cell) for cell in cells)] = weapon.name
        if weapon is not book.rows(WEAPONS).get(weapon.name):
            yield "", weapon.name
    for row in rules.rows(MANEUVERS).values():
        yield row.name, None
        if row is not book.rows(MANEUVERS).get(row.name):
            yield from ((row.name, weapon) for weapon in sorts.values())


def _fails(book: Ruleset, layers: Layers, maneuver: str, weapon: str | None) -> bool:
    rules = resolve(book, layers).rules
    scene = Scene(
        game=Game({book.name: book}, book.name, layers),
        records=_Sparrers(rules),
        dice=SeededDice(b"trial"),
        now=0.0,
        room="trial",
        actor=_STRONG,
        present=(_STRONG, _WEAK),
    )
    is_aimed = not maneuver or rules.rows(MANEUVERS)[maneuver].targets
    targets = (_WEAK.id,) if is_aimed else ()
    action = Action(actor=_STRONG.id, maneuver=maneuver, targets=targets, weapon=weapon)
    try:
        with suppress(Refusal):
            initiative.open_order(scene, book.name, combat=True)
            initiative.enter(scene, (_STRONG, _WEAK), score=1)
            rounds.perform(scene, rounds.plan(scene, action))
            for _ in range(_MOST_ANSWERS):
                if scene.fight.exchanges:
                    exchanges.answer_by_default(scene, scene.fight.exchanges[0], "waits")
    except Exception:  # whatever it is, a real fight would have met it
        return True
    return False


@frozen
class _Sparrers:
    """Saved state that holds two sheets and nothing else."""

    rules: Ruleset

    def character(self, family: str, who: str) -> Character:
        rows = self.rules.rows(TRAITS).values()
        traits = {
            row.name: max(row.low, row.default, min(row.high, _RATINGS[who]))
            for row in rows
            if not row.derived
        }
        return Character(id=who, family=family, name=who, traits=traits)

    def characters_called(self, name: str) -> Sequence[Character]:
        return ()

    def wounded_characters(self) -> Sequence[Character]:
        return ()

    def encounter(self, room: str) -> None:
        return None

    def staff_settings(self) -> None:
        return None

    def next_number(self) -> int:
        return 1

    def notebook(self, key: str) -> None:
        return None

    def current(self, like: Document) -> None:
        return None

    def history(self, room: str, most: int) -> Iterator[LogEntry]:
        return iter(())

    def entry(self, number: int) -> None:
        return None

    def find(self, wanted: Search, most: int) -> Sequence[LogEntry]:
        return ()

    def seed(self, number: int) -> None:
        return None

    def public_seeds(self, most: int) -> Sequence[PublishedSeed]:
        return ()

    def revisions_in(self, number: int) -> Sequence[Revision]:
        return ()
