"""A throwaway scene, which holds only what the one who asks is allowed to know."""

from copy import copy
from typing import Self

from mushbot.dice.source import Dice
from mushbot.engine.rights import table
from mushbot.engine.rules.authority import Right
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import CONDITIONS, TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets.health import is_out
from mushbot.engine.state.character import Character
from mushbot.engine.values import copy_with

ORDINARY_DOTS = 2


class Trial(Scene):
    """Nothing in it is saved or said. A sheet that the actor cannot see is an ordinary one."""

    def __init__(self, real: Scene, dice: Dice) -> None:
        vars(self).update(vars(real))
        self._real, self._book, self._rules = real, real.book, real.rules
        self._saved, self._edited, self._current = {}, {}, {}
        self._revised = self._done = None
        self._detach(dice)

    @property
    def book(self) -> Ruleset:
        return self._book

    @property
    def rules(self) -> Ruleset:
        return self._rules

    def copy(self, dice: Dice) -> Self:
        twin = copy(self)
        twin._detach(dice)
        return twin

    def is_like(self, other: "Trial") -> bool:
        return self._edited == other._edited and self.encounter == other.encounter

    def character(self, who: str, family: str = "") -> Character:
        key = (family or self._book.family, who)
        if key not in self._saved:
            real = self._real.character(who, family)
            self._saved[key] = _ordinary(self._real.rules, real) if self.hides(who) else real
        return self._edited.get(key) or self._saved[key] or super().character(who, family)

    def hides(self, who: str) -> bool:
        return not table.may(self._real, Right.SHEET, who)

    def _detach(self, dice: Dice) -> None:
        """Share nothing that a command can change, but for the sheets as first read."""
        self.dice, self.events, self.rolls = dice, [], []
        for name, value in vars(self).items():
            if isinstance(value, (dict, list, set)) and name != "_saved":
                setattr(self, name, value.copy())


def _ordinary(rules: Ruleset, real: Character) -> Character:
    """Built up from what the room can see, so that whatever else a sheet holds stays hidden."""
    kinds, odds = rules.rows(CONDITIONS), rules.odds
    seen = {
        *odds.overt,
        *(kind.name for kind in kinds.values() if not (kind.hidden or kind.secret)),
    }
    attributes = [row.name for row in rules.rows(TRAITS).values() if row.group == "Attributes"]
    character = Character(
        id=real.id,
        family=real.family,
        name=real.name,
        npc=real.npc,
        traits=dict.fromkeys((*attributes, *odds.skills), ORDINARY_DOTS),
        conditions=tuple(found for found in real.conditions if found.name in seen),
        effects=tuple(effect for effect in real.effects if not effect.secret),
    )
    if is_out(rules, real):
        boxes = rules.health.boxes(rules, character)
        character = rules.health.hurt(rules, character, rules.health.kinds[1], boxes)
    return copy_with(character, dead=real.dead)
