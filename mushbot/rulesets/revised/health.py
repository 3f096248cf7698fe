"""The seven-level health track."""

from attrs import evolve

from mushbot.engine.character import Character
from mushbot.engine.health import marked, with_wounds
from mushbot.engine.ruleset import HealthStatus, Ruleset

LEVELS = (
    HealthStatus(label="Unhurt"),
    HealthStatus(label="Bruised"),
    HealthStatus(label="Hurt", penalty=-1),
    HealthStatus(label="Injured", penalty=-1),
    HealthStatus(label="Wounded", penalty=-2),
    HealthStatus(label="Mauled", penalty=-2),
    HealthStatus(label="Crippled", penalty=-5),
    HealthStatus(label="Incapacitated", penalty=-5, conditions=("incapacitated",), out=True),
)
BOXES = len(LEVELS) - 1


class SevenLevels:
    kinds = ("bashing", "lethal", "aggravated")

    def boxes(self, rules: Ruleset, character: Character) -> int:
        return BOXES

    def hurt(self, rules: Ruleset, character: Character, kind: str, levels: int) -> Character:
        """On a full track each level makes a bashing one worse. With none left, it kills."""
        fitting = min(levels, BOXES - marked(character))
        character = with_wounds(character, **{kind: character.wounds.get(kind, 0) + fitting})
        bashing = character.wounds.get("bashing", 0)
        worsened = min(levels - fitting, bashing)
        worse = "lethal" if kind == "bashing" else kind
        character = with_wounds(
            character,
            bashing=bashing - worsened,
            **{worse: character.wounds.get(worse, 0) + worsened},
        )
        return evolve(character, dead=character.dead or levels > fitting + worsened)

    def status(self, rules: Ruleset, character: Character) -> HealthStatus:
        return LEVELS[marked(character)]
