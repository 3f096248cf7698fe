"""+roll"""

import re

from attrs import frozen

from mushbot.engine.command import Call, Commands
from mushbot.engine.events import Audience
from mushbot.engine.expression import names_specialty, parse_pool
from mushbot.engine.lookup import is_number, number
from mushbot.engine.naming import find_anyone, names_in
from mushbot.engine.refusal import Refusal, fitting
from mushbot.engine.rolls import RollRequest
from mushbot.engine.ruleset import Ruleset, Switch
from mushbot.engine.scene import Scene
from mushbot.engine.wording import listed, quoted

COMMANDS = Commands()

_PRIVATE = Switch("private", "Only you see it, and anyone that you name.", ("secret",))
_VERSUS = re.compile(r"(?:^|(?<=[\s0-9]))vs\.?(?![^\s0-9])", re.IGNORECASE)


@frozen
class _Typed:
    pool: str
    difficulty: str | None
    names: str | None
    comment: str


def switches_of(rules: Ruleset) -> tuple[Switch, ...]:
    return (*rules.dice.switches, _PRIVATE)


@COMMANDS.add(
    "+roll[/<switches>] <pool> [vs <difficulty>][=<names>] [# <comment>]",
    "Roll traits and numbers. With names, only you and they see it.",
    "+roll dex+athletics",
    "+roll 5 # climbing the wall",
    "+roll/private wits+2",
    "+roll 4=Bob",
)
def roll(scene: Scene, call: Call) -> None:
    switches = _read_switches(scene.rules, call.switches)
    typed = _split(call.text)
    audience = _audience(scene, typed.names, private=switches.pop("private", None) is not None)
    terms, traits = parse_pool(scene, scene.actor.id, typed.pool)
    if names_specialty(typed.pool):
        switches["spec"] = ""
    if typed.difficulty is not None and not is_number(typed.difficulty):
        raise Refusal(f"The difficulty is a number, not {quoted(typed.difficulty)}. Try vs 6.")
    difficulty = (
        None if typed.difficulty is None else number(typed.difficulty, "vs", -(10**9), 10**9)
    )
    request = RollRequest(
        terms=terms, traits=traits, difficulty=difficulty, switches=switches, audience=audience
    )
    dice, who = scene.rules.dice, scene.actor.id
    result = scene.show(dice.roll(scene, who, request), audience, typed.comment)
    if dice.after:
        dice.after(scene, who, request, result)


def _split(text: str) -> _Typed:
    text, _, comment = text.partition("#")
    text, *after_equals = text.split("=")
    pool, *difficulties = _VERSUS.split(text)
    difficulties += [part for part in after_equals if is_number(part)]
    names = [part for part in after_equals if not is_number(part)]
    if len(difficulties) > 1 or len(names) > 1:
        raise Refusal("Give one difficulty and one list of names: +roll 5 vs 7=Ann, Bob")
    return _Typed(pool, next(iter(difficulties), None), next(iter(names), None), comment.strip())


def _read_switches(rules: Ruleset, typed: tuple[str, ...]) -> dict[str, str]:
    """No short forms: games disagree on what /w and /r stand for."""
    switches = switches_of(rules)
    known = {name: switch for switch in switches for name in (switch.name, *switch.aliases)}
    chosen = {}
    for word, _, value in (text.partition("=") for text in typed):
        if word not in known:
            choices = listed(f"/{switch.name}" for switch in switches)
            cause = f"{rules.name} has no {quoted('/' + word)}."
            raise Refusal(fitting(f"{cause} Try {choices}.", f"{cause} See +mushbot roll."))
        if value and not known[word].takes_value:
            raise Refusal(f"/{word} takes no number. Type it alone.")
        chosen[known[word].name] = value
    return chosen


def _audience(scene: Scene, names: str | None, *, private: bool) -> Audience:
    if names is None:
        return (scene.actor,) if private else None
    named = [find_anyone(scene, name) for name in names_in(scene, names)]
    people = [scene.fight.storyteller if _is_npc(scene, one.id) else one for one in named]
    return tuple({person.id: person for person in (scene.actor, *people)}.values())


def _is_npc(scene: Scene, who: str) -> bool:
    return who not in scene.present and scene.character(who).npc
