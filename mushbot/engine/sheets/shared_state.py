"""Points and wounds that both the bot and the game change, so that neither's change is lost.

The game's relay keeps a ledger of all that its write-back has added to each figure. A figure less
its ledger therefore moves only when the game itself changes it, and the link's tally holds that
difference as it was last read. A reading adds each move to the sheet. The write-back is given what
its ledger should come to, so a call that is repeated, late or lost does no harm.
"""

from collections.abc import Mapping
from contextlib import suppress

from mushbot.engine.events import Tone
from mushbot.engine.refusal import OnlyTried, Refusal
from mushbot.engine.rules.game_code import LINKED_STATE
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import TRAITS
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import editing, health, pools, sheet
from mushbot.engine.sheets.sheet_values import LEFT, SPENT, Values
from mushbot.engine.state.character import Character, Tally
from mushbot.engine.state.people import each_once
from mushbot.engine.text.parsing import parse_number
from mushbot.engine.values import copy_with

Figures = Mapping[str, int]
"""By the name of a pool, a type of damage, or a trait that play changes, such as Hunger."""


def figures_of(rules: Ruleset, character: Character) -> dict[str, int]:
    unrated = {row.name: 0 for row in sheet.unrated_pools(rules)}
    played = rules.rows(TRAITS).keys() & set(rules.sheet.in_play)
    return (
        unrated
        | pools.points_left(rules, character)
        | {name: sheet.ratings(rules, character)[name] for name in sorted(played)}
        | {kind: character.wounds.get(kind, 0) for kind in rules.health.kinds}
    )


def owed(rules: Ruleset, character: Character) -> dict[str, int]:
    """What the ledger must come to for the game's figures to equal the sheet's."""
    tally = character.link.tally if character.link else None
    if tally is None or rules[LINKED_STATE] != "shared":
        return {}
    games = _untouched(rules, character) | dict(tally.figures)
    return {name: ours - games[name] for name, ours in figures_of(rules, character).items()}


def take_changes(scene: Scene, before: Character, values: Values, ledger: Figures) -> None:
    """``before`` is the sheet as it was until this reading's traits were taken."""
    rules, character = scene.rules, scene.character(before.id)
    link = character.link
    if link is None or character.before_mock:  # its end would undo them, so they wait for that
        return
    last, untouched = link.tally or Tally(), _untouched(rules, character)
    figures, faults = dict[str, int](), list[str]()
    for name, blank in untouched.items():
        try:
            given = _given(scene, character, name, values, is_written_back=bool(ledger))
        except Refusal as refusal:
            faults.append(str(refusal))
            figures |= {name: last.figures[name]} if name in last.figures else {}
            continue
        if given is not None or name in last.figures:
            figures[name] = (blank if given is None else given) - ledger.get(name, 0)
    scene.update(before.id, link=copy_with(link, tally=Tally(figures, bool(ledger), tuple(faults))))
    if link.tally is None or rules[LINKED_STATE] != "shared":
        return
    told = each_once((scene.player_of(before.id), link.by))
    for fault in (fault for fault in faults if fault not in last.faults):
        scene.say(f"Not taken from the game for {before.name}: {fault}", Tone.BAD, told)
    # Without its ledger, as after an uninstall, the bot's own changes would pass for the game's.
    if ledger or not last.has_ledger:
        had = untouched | figures_of(rules, before)
        moves = {
            name: now - last.figures.get(name, untouched[name]) for name, now in figures.items()
        }
        with scene.heard_only_by((scene.player_of(before.id),)):
            _move_points(scene, before.id, had, moves)
            _move_wounds(scene, before.id, moves)


def _untouched(rules: Ruleset, character: Character) -> dict[str, int]:
    """What a figure that the game leaves out stands for. Nothing passing may move it."""
    traits = {name: n for name, n in character.traits.items() if name not in rules.sheet.in_play}
    fresh = copy_with(character, pools={}, wounds={}, tracks={}, effects=(), conditions=())
    blank = figures_of(rules, copy_with(fresh, traits=traits))
    return {name: blank.get(name, 0) for name in figures_of(rules, character)}


def _most(rules: Ruleset, character: Character, name: str) -> int:
    if name in rules.health.kinds:
        return rules.health.boxes(rules, character) + 1
    if name in rules.sheet.in_play:
        return rules.rows(TRAITS)[name].high
    return pools.ceiling(rules, character, name)


def _given(
    scene: Scene, character: Character, name: str, values: Values, *, is_written_back: bool
) -> int | None:
    rules = scene.rules
    key = next((key for key in (name + LEFT, name + SPENT, name) if values.get(key)), None)
    if key is None or (key == name and _is_rating(scene, character, name)):
        return None
    most = _most(rules, character, name)
    # Changes on both sides can take a figure past its limit, until the bot's answer is written.
    slack = most if is_written_back else 0
    figure = parse_number(values[key], key.replace("-", " ").capitalize(), -slack, most + slack)
    return _untouched(rules, character)[name] - figure if key == name + SPENT else figure


def _is_rating(scene: Scene, character: Character, name: str) -> bool:
    """Some rulesets take a number for a pool as its points left. Only trying one tells which."""
    if name in (*scene.rules.health.kinds, *scene.rules.sheet.in_play):
        return False
    is_rating = name in character.traits
    if not is_rating:
        with suppress(Refusal), scene.all_or_nothing():
            scene.update(character.id, link=None)
            editing.set_pairs(scene, character.id, [(name, "1")])
            is_rating = name in scene.character(character.id).traits
            raise OnlyTried
    return is_rating


def _move_points(scene: Scene, who: str, had: Figures, moves: Figures) -> None:
    rules = scene.rules
    for name in (name for name in moves if name not in rules.health.kinds):
        character, title = scene.character(who), rules.rows(TRAITS)[name].title
        left = max(0, min(had[name] + moves[name], _most(rules, character, name)))
        if left != figures_of(rules, character)[name]:
            put = sheet.set_trait if name in rules.sheet.in_play else pools.set_left
            put(scene, who, name, left)
        if moves[name]:
            scene.say(f"The game changes {character.name}'s {title} by {moves[name]:+}, to {left}.")


def _move_wounds(scene: Scene, who: str, moves: Figures) -> None:
    """Healing comes first, so that a wound which the game has worsened needs no second box."""
    kinds = [kind for kind in reversed(scene.rules.health.kinds) if moves.get(kind)]
    for kind in kinds:
        if moves[kind] < 0 and not scene.character(who).dead:
            health.heal(scene, who, kind, -moves[kind], " (by the game)")
    for kind in kinds:
        if moves[kind] > 0 and not scene.character(who).dead:
            health.harm(scene, who, kind, moves[kind], " (by the game)")
