"""A character as one viewer sees them. Bookkeeping is in nobody's view."""

from collections.abc import Mapping

from mushbot.engine.events import Track
from mushbot.engine.refusal import Denied
from mushbot.engine.rules.authority import Right
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.sheets import (
    conditions,
    effects,
    health,
    known_powers,
    own_gear,
    pools,
    sheet,
    tracks,
)
from mushbot.engine.state.character import Character
from mushbot.engine.values import transient
from mushbot.engine.views.viewer import Viewer


@transient
class SheetView:
    """The numbers on a sheet. Each part is worked out only when it is read."""

    _rules: Ruleset
    _character: Character

    @property
    def written(self) -> Mapping[str, int]:
        return sheet.ratings(self._rules, self._character)

    @property
    def traits(self) -> Mapping[str, int]:
        """As they count now."""
        return sheet.traits(self._rules, self._character)

    @property
    def details(self) -> dict[str, str]:
        names = (detail.name for detail in self._rules.sheet.details)
        return {name: sheet.detail(self._rules, self._character, name) for name in names}

    @property
    def specialties(self) -> Mapping[str, tuple[str, ...]]:
        return self._character.specialties

    @property
    def powers(self) -> dict[str, str]:
        """The title of each, by its name."""
        return known_powers.titles(self._rules, self._character)

    @property
    def gear(self) -> list[str]:
        """Each item of their own, in words."""
        return [own_gear.in_words(self._character, item) for item in self._character.gear]

    @property
    def pools(self) -> dict[str, tuple[int, int]]:
        """The points left in each, and its size."""
        sizes = self._rules.sheet.pool_sizes(self._rules, self._character)
        left = pools.points_left(self._rules, self._character, sizes)
        return {pool: (points, sizes[pool]) for pool, points in left.items()}

    @property
    def tracks(self) -> list[Track]:
        """The named ones, beside their wounds."""
        return tracks.all_shown(self._rules, self._character)

    @property
    def penalty(self) -> int:
        return self._rules.health.status(self._rules, self._character).penalty

    @property
    def locked(self) -> bool:
        return self._character.locked

    @property
    def linked(self) -> bool:
        return bool(self._character.link)


@transient(kw_only=True)
class CharacterView:
    """A part that the viewer may not see is None, or is left out of its list."""

    id: str
    name: str
    npc: bool
    dead: bool
    is_out: bool
    state: str
    """How hurt they are, in a word or two."""
    track: Track | None
    conditions: tuple[str, ...]
    effects: tuple[str, ...]
    """Their labels."""
    sheet: SheetView | None

    def whole(self) -> tuple[Track, SheetView]:
        """The track and the sheet, or a refusal for a viewer who may not see both."""
        if self.track is None or self.sheet is None:
            raise Denied(f"Only staff can see {self.name}'s sheet. For your own, give no name.")
        return self.track, self.sheet


def character_view(rules: Ruleset, character: Character, viewer: Viewer) -> CharacterView:
    knows_secrets = viewer.may(Right.SECRETS, character.id)
    status, track = rules.health.status(rules, character), health.track(rules, character, "Health")
    sees_track = knows_secrets or not track.secret
    marked = conditions.visible(rules, character, to_all=not knows_secrets)
    sees_sheet = knows_secrets and viewer.may(Right.SHEET, character.id)
    return CharacterView(
        id=character.id,
        name=character.name,
        npc=character.npc,
        dead=character.dead,
        is_out=character.dead or status.out,
        state=track.label.lower() if sees_track else track.looks,
        track=track if sees_track else None,
        # A condition that follows from wounds would tell how deep they are.
        conditions=tuple(name for name in marked if sees_track or name not in status.conditions),
        effects=tuple(effects.labels(character, to_all=not knows_secrets)),
        sheet=SheetView(rules, character) if sees_sheet else None,
    )
