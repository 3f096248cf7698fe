"""Putting conditions on characters, and ending them on time."""

from collections.abc import Callable, Iterable

from mushbot.engine.effects import sources
from mushbot.engine.effects.profile import profile
from mushbot.engine.events import Audience
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import CONDITIONS, with_aliases
from mushbot.engine.scene import Scene
from mushbot.engine.sheets.death import DOOR
from mushbot.engine.sheets.health import is_out, refit
from mushbot.engine.state.character import Character, Condition, Expiry, Moment
from mushbot.engine.text.parsing import choose
from mushbot.engine.text.wording import spoken


def until(scene: Scene, moment: Moment, rounds: int = 0) -> Expiry:
    """That moment of this round, or of so many rounds on."""
    return Expiry(scene.room, moment, scene.fight.round + rounds)


def add(
    scene: Scene,
    who: str,
    name: str,
    expiry: Expiry | None = None,
    *,
    amount: int = 0,
    source: str | None = None,
    note: str = "",
    deadline: float | None = None,
    seen_in: str = "",
) -> None:
    """Replaces one of the same name, source and note. With no expiry it outlasts the fight."""
    kind = scene.rules.rows(CONDITIONS)[name]
    deadline = scene.character(who).clock.own(deadline, scene.now)
    new = Condition(kind.name, amount, source, expiry, note, deadline, seen_in)
    others = [
        old
        for old in scene.character(who).conditions
        if (old.name, old.source, old.note) != (name, source, note)
    ]
    _replace(scene, who, (*others, new), [new])


def add_for_fight(
    scene: Scene, who: str, name: str, amount: int = 0, *, source: str | None = None, note: str = ""
) -> None:
    """It lasts the fight, unless something ends it sooner."""
    expiry = until(scene, Moment.FIGHT_END)
    add(scene, who, name, expiry, amount=amount, source=source, note=note)


def level_of(character: Character, name: str) -> int:
    """Its amount. One that the storyteller added has none, and counts as 1."""
    return max(1, character.amount(name)) if character.has(name) else 0


def increase(
    scene: Scene, who: str, name: str, expiry: Expiry | None, by: int = 1, *, note: str = ""
) -> int:
    """Keep a count. Returns the new total."""
    amount = scene.character(who).amount(name, note=note) + by
    add(scene, who, name, expiry, amount=amount, note=note)
    return amount


def remove(
    scene: Scene, who: str, *names: str, source: str | None = None, note: str | None = None
) -> None:
    character = scene.character(who)
    if any(map(character.has, names)):
        ending = [c for name in names for c in character.matching(name, source=source, note=note)]
        _drop(scene, who, ending.__contains__)


def expire(scene: Scene, who: str, moment: Moment) -> None:
    """End what ends now, and what should have ended in an earlier round."""
    if not scene.character(who).conditions:
        return
    now = scene.fight.round

    def is_due(condition: Condition) -> bool:
        expiry = condition.expiry
        if not (expiry and expiry.counts_rounds_in(scene.room)):
            return False
        has_come = moment in (expiry.moment, Moment.ROUND_END)
        return expiry.round < now or (expiry.round == now and has_come)

    _announce_ends(scene, who, _drop(scene, who, is_due))


def lapse(scene: Scene, who: str) -> None:
    """End those whose deadline has come, and let the ruleset act on each."""
    clock = scene.character(who).clock
    ended = _drop(scene, who, lambda found: clock.is_past(found.deadline, scene.now))
    for condition in ended:
        if hook := scene.rules.hooks.lapsed.get(condition.name):
            with scene.heard_in(scene.room or condition.seen_in):
                hook(scene, who, condition)
    _announce_ends(scene, who, [c for c in ended if c.name not in scene.rules.hooks.lapsed])


def end_with_fight(scene: Scene, who: str) -> list[Condition]:
    return _drop(scene, who, lambda found: bool(found.expiry and found.expiry.room == scene.room))


def resume(scene: Scene, who: str, shed: Iterable[Condition]) -> None:
    """Put back those that have not run out, nor been gained again since."""
    character, now = scene.character(who), scene.fight.round
    back = [
        old
        for old in shed
        if not (old.expiry and old.expiry.counts_rounds_in(scene.room) and old.expiry.round < now)
        and not character.has(old.name, note=old.note)
    ]
    if back:
        _replace(scene, who, (*character.conditions, *back), back)


def end_from_source(scene: Scene, source: str) -> None:
    """End what one fighter keeps up on others, such as a hold."""
    for fighter in scene.fight.fighters:
        ended = _drop(scene, fighter.id, lambda condition: condition.source == source)
        _announce_ends(scene, fighter.id, ended)


def visible(rules: Ruleset, character: Character, *, to_all: bool = False) -> list[str]:
    """The conditions that players see, with those that follow from wounds."""
    kinds = rules.rows(CONDITIONS)
    marked = [c.name for c in character.conditions if c.name in kinds and not kinds[c.name].hidden]
    marked = [name for name in marked if not (to_all and kinds[name].secret)]
    return list(dict.fromkeys([*rules.health.status(rules, character).conditions, *marked]))


def find_visible(rules: Ruleset, word: str) -> str:
    kinds = [kind for kind in rules.rows(CONDITIONS).values() if not kind.hidden]
    return choose(word, with_aliases(kinds), "condition", "+mushbot conditions lists them.").name


def obstacle(rules: Ruleset, character: Character) -> str | None:
    """Why a character cannot act, as a word that follows "is"."""
    if character.dead:
        return "dead"
    if character.at_deaths_door:
        return DOOR
    status = rules.health.status(rules, character)
    if status.out:
        return status.label.lower()
    for found in _stopping(rules, character) if character.conditions else ():
        return "helpless" if rules.rows(CONDITIONS)[found.name].secret else spoken(found.name)
    for source in profile(rules, character).stopped_by:
        return "helpless" if source.secret else f"stopped by {source.label}"
    return None


def audience(scene: Scene, who: str, name: str) -> Audience:
    """Who may hear of a condition by name."""
    if not scene.rules.rows(CONDITIONS)[name].secret:
        return None
    return scene.owners(who, and_actor=True)


def will_recover(rules: Ruleset, character: Character, room: str) -> bool:
    """Whether the passing of rounds in that room is all that they need to act again."""
    if is_out(rules, character):
        return False
    expiries = [found.expiry for found in _stopping(rules, character)]
    if stopped_by := profile(rules, character).stopped_by:
        held = ((effect, sources.of_effect(rules, effect)) for effect in character.effects)
        ends = {(source.table, source.id): effect.expiry for effect, source in held}
        others = (source for source in stopped_by if source.table != CONDITIONS.name)
        expiries += [ends.get((source.table, source.id)) for source in others]
    return all(end and end.room == room and end.moment is not Moment.FIGHT_END for end in expiries)


def _stopping(rules: Ruleset, character: Character) -> list[Condition]:
    kinds = rules.rows(CONDITIONS)
    return [c for c in character.conditions if c.name in kinds and kinds[c.name].stops]


def _drop(scene: Scene, who: str, ends: Callable[[Condition], bool]) -> list[Condition]:
    held = scene.character(who).conditions
    ended = list(filter(ends, held))
    if ended:
        _replace(scene, who, tuple(found for found in held if found not in ended), ended)
    return ended


def _replace(scene: Scene, who: str, held: tuple[Condition, ...], changed: list[Condition]) -> None:
    """A condition's effects can change the length of the health track."""
    before, rules = scene.character(who), scene.rules
    scene.update(who, conditions=held)
    kinds = [rules.rows(CONDITIONS).get(found.name) for found in changed]
    if any(kind and (kind.effects or kind.name == rules.effects.handicap) for kind in kinds):
        refit(scene, before)
    elif all(found.name in rules.effects.inert for found in changed):
        scene.character(who).reckon_as(before, rules)


def _announce_ends(scene: Scene, who: str, ended: list[Condition]) -> None:
    if not ended or is_out(scene.rules, scene.character(who)):
        return
    character, kinds = scene.character(who), scene.rules.rows(CONDITIONS)
    for name in dict.fromkeys(condition.name for condition in ended):
        if name in kinds and not kinds[name].hidden and not character.has(name):
            over, to = f"no longer {spoken(name)}.", audience(scene, who, name)
            scene.say_of(character.name, f"{{}} is {over}", f"{{}} are {over}", to)
