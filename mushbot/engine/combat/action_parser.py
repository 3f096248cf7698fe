"""Reading what follows an action or an answer: ``Bob with heavy pistol=range 30, +2``."""

import re
from collections.abc import Sequence

from mushbot.engine.combat import typed_attacks
from mushbot.engine.names import is_nearby, nearby, people_called
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.ruleset import ActionOption
from mushbot.engine.rules.tables import WEAPONS, own_words, with_aliases
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import own_gear
from mushbot.engine.state.encounter import Choices
from mushbot.engine.text.parsing import choose, choose_word, is_number, keyword, parse_number
from mushbot.engine.text.wording import listed

_WITH = re.compile(r"(.*)(?:^|\s)with(?:\s+(?:(?:an?|the|my)\s+)?|$)(.*)", re.IGNORECASE)
_LONGEST_WEAPON = 4
_WORD_AND_VALUE = re.compile(r"([^\s0-9+]*)\s*(.*)")


def parse_choices(scene: Scene, text: str, known: Sequence[ActionOption]) -> tuple[str, Choices]:
    """Gives whatever came first, such as the target, and the weapon and options."""
    lead, _, options = text.partition("=")
    weapon = None
    if not is_nearby(scene, lead) and (armed := _armed(scene, lead.strip())):
        lead, weapon = armed[0], find_weapon(scene, armed[1])
    return lead.strip(), Choices(weapon=weapon, options=parse_options(scene, options, known))


def find_weapon(scene: Scene, word: str) -> str:
    """The name of its row. What the actor calls their own comes first."""
    return _own(scene, word) or scene.rules.find(WEAPONS, word, "+mushbot weapons lists them.").name


def parse_untargeted(scene: Scene, text: str, known: Sequence[ActionOption]) -> Choices:
    """The ``=`` may be left out. A fighter's name, typed from habit, is passed over."""
    lead, choices = parse_choices(scene, text, known)
    if is_nearby(scene, lead):
        return choices
    options = ",".join((lead, text.partition("=")[2]))
    return Choices(weapon=choices.weapon, options=parse_options(scene, options, known))


def parse_options(scene: Scene, text: str, known: Sequence[ActionOption]) -> dict[str, str]:
    by_name = {option.name: option for option in known} if text else {}
    chosen: dict[str, str] = {}
    for typed in filter(None, map(str.strip, text.split(","))):
        if typed[0] in "+-" and is_number(typed):
            typed = f"dice {typed}"
        parts = _WORD_AND_VALUE.fullmatch(typed)
        word, value = parts.groups() if parts and parts[1] else (typed, "")
        is_damage = keyword(word) in ("damage", "dmg") and typed_attacks.DAMAGE.fullmatch(value)
        if is_damage and typed_attacks.DEALS.name in by_name:
            word = typed_attacks.DEALS.name
        what = f"{scene.rules.name} option"
        option = choose(word, by_name, what, "+mushbot options lists them.")
        scene.rules.require_offered(option)
        if option.name in chosen:
            raise Refusal(f"The option {option.name} is there twice. Give it once.")
        chosen[option.name] = _value(scene, option, value.strip())
    return chosen


def usage(option: ActionOption) -> str:
    if option.name == "dice":
        return "+<n>, -<n>"
    if option is typed_attacks.DEALS:
        return f"{option.name} <n><type>"
    if option.choices:
        return f"{option.name} {'|'.join(option.choices)}"
    return f"{option.name} <n>" if option.limits else option.name


def _own(scene: Scene, word: str) -> str | None:
    return own_gear.row_called(scene.rules, scene.character(scene.actor.id), WEAPONS.name, word)


def _armed(scene: Scene, text: str) -> tuple[str, str] | None:
    """What comes first, and the weapon. Straight after a name, ``with`` may be left out."""
    if armed := _WITH.fullmatch(text):
        return armed[1], armed[2]
    names, comma, last = text.rpartition(",")
    words, people = last.split(), nearby(scene)
    if len(words) < 2 or people_called(last, people):
        return None
    weapons = [keyword(name) for name in with_aliases(scene.rules.rows(WEAPONS).values())]
    for size in range(1, min(len(words), _LONGEST_WEAPON + 1)):
        name, weapon = " ".join(words[:-size]), " ".join(words[-size:])
        is_weapon = _own(scene, weapon) or any(
            known.startswith(keyword(weapon)) for known in weapons
        )
        if is_weapon and people_called(name.strip('"'), people) and not is_nearby(scene, weapon):
            return f"{names}{comma}{name}", weapon
    return None


def _value(scene: Scene, option: ActionOption, text: str) -> str:
    if option is typed_attacks.DEALS:
        return typed_attacks.read_damage(scene.rules, text)
    if option.limits:
        return str(parse_number(text, option.name, *option.limits))
    if option.table:
        rows = scene.rules.rows(option.table)
        named, hint = with_aliases(rows.values()), f"Try {listed(rows)}."
        return choose(text, named, option.name, hint, own_words(rows)).name
    if option.choices:
        return choose_word(text, option.choices, option.name, f"Try {listed(option.choices)}.")
    if text:
        raise Refusal(f"The option {option.name} stands alone. Put commas between options.")
    return ""
