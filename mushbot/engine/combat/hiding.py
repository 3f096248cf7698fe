"""NPCs that the room does not know of.

One is kept outside the turn order, so no prompt, view or refusal about the fighters can name it.
"""

from collections.abc import Sequence

from mushbot.engine.combat import initiative
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import IN_THE_OPEN, Fighter
from mushbot.engine.values import copy_with


def hide(scene: Scene, who: str) -> None:
    """It keeps its initiative, its wounds and the actions that it has spent."""
    fighter = scene.fighter(who)
    initiative.strike_out(scene, who)
    lurking = copy_with(fighter, orders=(), declared=False, stride=None, routine=())
    scene.update_fight(hidden=(*scene.fight.hidden, lurking))


def change(scene: Scene, changed: Fighter) -> None:
    hidden = tuple(changed if one.id == changed.id else one for one in scene.fight.hidden)
    scene.update_fight(hidden=hidden)


def reveal(scene: Scene, lurking: Sequence[Fighter]) -> None:
    fight = scene.fight
    placed = {one.place.zone: 0 for one in lurking if one.place != IN_THE_OPEN}
    scene.update_fight(
        hidden=tuple(one for one in fight.hidden if one not in lurking),
        zones={**fight.zones, **placed, **fight.zones},
    )
    initiative.admit(scene, [copy_with(one, revealed_in=fight.round) for one in lurking])
