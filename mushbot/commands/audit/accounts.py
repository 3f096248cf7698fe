"""What the game, the shell and the web page all say of an entry, beyond its own text."""

from collections.abc import Iterable
from functools import cache

from attrs import frozen

from mushbot.commands.audit.differences import Comparer, Comparison
from mushbot.engine.events import Track
from mushbot.engine.houserules.resolver import resolve
from mushbot.engine.rules.ruleset import Game, Ruleset
from mushbot.engine.state.character import Character
from mushbot.engine.state.people import dbref_of
from mushbot.engine.state.records import ARCHIVE_START, CONFIG_CHANGED, Bout, Records, undoer
from mushbot.engine.text.wording import listed
from mushbot.engine.values import copy_with


@frozen
class Wounding:
    character: Character
    before: Track
    after: Track

    @property
    def tracks(self) -> tuple[Track, Track]:
        """Each with a lead that says whose it is."""
        name = self.character.name
        return copy_with(self.before, lead=f"{name} before"), copy_with(
            self.after, lead=f"{name} after"
        )


class Accounts:
    """It reads one state of the log. Sheets are read by today's house rules."""

    def __init__(self, game: Game, records: Records) -> None:
        self._game, self.records = game, records
        self.name = cache(lambda who: records.person(who).name)
        self._rules = cache(self._rules_of)
        self._comparer = Comparer(lambda sheet: self._rules(sheet.family), self.name)

    def audience(self, number: int, to: Iterable[str]) -> str:
        """By the names in the entry's own text, or it would seem to have gone to a stranger."""
        names = ((self.records.person(str(who), number).name, self.name(str(who))) for who in to)
        told = [now if then == now else f"{then} (now {now})" for then, now in names]
        return listed(told or ["nobody"], "and")

    def undone(self, number: int) -> str:
        undo = self.records.undoing_of(number)
        return undone_by(undoer(undo.actor_name, undo.details), undo.number) if undo else ""

    def changes(self, number: int) -> list[Comparison]:
        is_play = self._is_play(number)
        return self._comparer.compare(self.records.revisions_in(number) if is_play else ())

    def changes_to(self, number: int, sheet: Character) -> list[Comparison]:
        return self._comparer.compare(self.records.revisions_in(number, sheet))

    def title(self, bout: Bout) -> str:
        actor, *targets = map(self.name, bout.people)
        return f"{actor} against {listed(targets, 'and')}" if targets else f"{actor}'s action"

    def in_words(self, bout: Bout) -> str:
        numbers = ", ".join(f"#{number}" for number in bout.entries)
        return f"{self.title(bout)}: {numbers}{', awaiting an answer' * bout.is_open}."

    def outcome(self, bout: Bout) -> list[Wounding]:
        """What the parts of it that stand did to those who were in it."""
        standing = (number for number in bout.entries if not self.records.undoing_of(number))
        return [one for one in self.woundings(*standing) if one.character.id in bout.people]

    def health(self, number: int, bouts: Iterable[Bout]) -> list[Wounding]:
        """What an entry did to anyone's health or, if nothing, what came of its attacks."""
        if not self._is_play(number):
            return []
        return self.woundings(number) or [one for bout in bouts for one in self.outcome(bout)]

    def woundings(self, *numbers: int) -> list[Wounding]:
        """From before the first of these entries to after the last."""
        ends: dict[str, tuple[Character, Character]] = {}
        for before, after in (pair for one in numbers for pair in self.records.harm_in(one)):
            ends[after.id] = ends.get(after.id, (before,))[0], after
        found = ((after, self._comparer.health(before, after)) for before, after in ends.values())
        return [Wounding(sheet, *tracks) for sheet, tracks in found if tracks]

    def namesakes(self, name: str) -> list[tuple[str, str]]:
        """The ids and present names of all who have had the name, unless a search by it is plain.

        The search finds the first of them.
        """
        found = [(one.id, one.name) for one in self.records.people_called(name)] if name else []
        return found if len(found) > 1 else []

    def on_namesakes(self, name: str) -> str:
        if not (found := [f"{now} ({who})" for who, now in self.namesakes(name)]):
            return ""
        return f"These are of {found[0]}. For another {name}, give the id: {listed(found[1:])}."

    def _is_play(self, number: int) -> bool:
        """The entry that stands for an archive holds every document, and changed none."""
        past = self.records.entry(number)
        return bool(past and past.kind != ARCHIVE_START)

    def _rules_of(self, family: str) -> Ruleset | None:
        book, by_staff = self._game.home_book(family), self.records.staff_settings()
        layers = self._game.configured + (by_staff.settings if by_staff else ())
        return resolve(book, layers).rules if book else None


def author(kind: str, actor_name: str) -> str:
    """The clock logs an edit to the config file, but did not make it."""
    return "the config file" if kind == CONFIG_CHANGED else actor_name or "the clock"


def undone_by(name: str, number: int) -> str:
    return f"undone by {name} in #{number}"


def dbref(id: str) -> str:
    """As a reader is shown an id. An NPC's, or one from a script, stays whole."""
    return dbref_of(id) if id.startswith("#") else id
