"""A track of Health boxes, on which wounds wrap round and get worse."""

from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import death, health, sheet
from mushbot.engine.sheets.health import marked, with_wounds
from mushbot.engine.state.character import Character
from mushbot.engine.values import copy_with

KINDS = ("bashing", "lethal", "aggravated")


def _lightest(character: Character) -> str:
    return next(kind for kind in KINDS if character.wounds.get(kind))


def _changed(character: Character, kind: str, levels: int) -> Character:
    return with_wounds(character, **{kind: character.wounds.get(kind, 0) + levels})


class WrappingTrack:
    """It is as long as the trait ``health``. A subclass adds ``status``."""

    kinds = KINDS

    def boxes(self, rules: Ruleset, character: Character) -> int:
        return sheet.traits(rules, character)["health"]

    def last_box(self, rules: Ruleset, character: Character) -> str | None:
        return _lightest(character) if marked(character) >= self.boxes(rules, character) else None

    def hurt(self, rules: Ruleset, character: Character, kind: str, levels: int) -> Character:
        """On a full track a point replaces a lighter wound, or else worsens the lightest."""
        boxes = self.boxes(rules, character)
        fitting = min(levels, boxes - marked(character))
        character = _changed(character, kind, fitting)
        for _ in range(levels - fitting):
            lightest = _lightest(character)
            if lightest == KINDS[-1]:
                break
            worse = KINDS[max(KINDS.index(kind), KINDS.index(lightest) + 1)]
            character = _changed(_changed(character, lightest, -1), worse, 1)
        is_dead = character.wounds.get(KINDS[-1], 0) >= boxes
        return copy_with(character, dead=character.dead or is_dead)

    def refit(self, rules: Ruleset, character: Character) -> Character:
        """After the track shrinks, the wounds in the lost boxes are taken again."""
        spilled = []
        for _ in range(marked(character) - self.boxes(rules, character)):
            spilled.append(_lightest(character))
            character = _changed(character, spilled[-1], -1)
        for kind in reversed(spilled):
            character = self.hurt(rules, character, kind, 1)
        # With nothing spilled, the boxes that are left may still all be aggravated.
        return self.hurt(rules, character, KINDS[0], 0)


def rewrap(scene: Scene, who: str, track: WrappingTrack) -> Character:
    """Fit their wounds to a track whose length may have changed, and say if any overflow."""
    before = scene.character(who)
    after = death.outcome(scene, track.refit(scene.rules, before))
    if after != before:
        scene.save(after)
        lead = health.track(scene.rules, after, f"{after.name}'s wounds overflow")
        scene.emit(lead, None if who in scene.present or after.npc else scene.player_and_actor(who))
    death.announce_door(scene, before)
    return after
