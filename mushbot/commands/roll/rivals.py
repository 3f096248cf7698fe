"""Another character's trait as a difficulty, as in ``+roll 4 vs Bob's willpower``.

The rating is theirs to know, so they see the dice and the roller gets only the result.
"""

import re

from attrs import evolve, frozen

from mushbot.commands.roll.arguments import RollText, parse
from mushbot.commands.roll.rolling import announce_proxy
from mushbot.engine import sequels
from mushbot.engine.events import Audience
from mushbot.engine.names import find_nearby, is_nearby
from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import table
from mushbot.engine.rolls import Roll
from mushbot.engine.rules.authority import Right
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet
from mushbot.engine.text.wording import successes
from mushbot.engine.values import copy_with

RATING = "rating"
_RATING = re.compile(r"(.{1,60}?)['\u2019]s\s+([^,+]{1,40}?)\s*(?:([+-])\s*([0-9]{1,2}))?")


def split(scene: Scene, typed: RollText) -> tuple[RollText, re.Match[str]] | None:
    """The roll without such a difficulty, and that difficulty. None if it has no such thing."""
    if typed.difficulty is not None:
        found = _RATING.fullmatch(typed.difficulty.strip())
        return (evolve(typed, difficulty=None), found) if found else None
    found = _RATING.fullmatch((typed.names or "").strip())
    if found and not is_nearby(scene, found[0]):
        return evolve(typed, names=None), found
    return None


def perform_against(scene: Scene, typed: RollText, rating: re.Match[str]) -> None:
    name, word, sign, change = rating.groups("")
    rival, trait = find_nearby(scene, name), sheet.find_trait(scene, word)
    if trait.secret and not table.may(scene, Right.SECRETS, rival.id):
        raise Refusal(f"{trait.title} is a secret trait. Ask for the number, or use +roll/versus.")
    value = sheet.trait(scene, rival.id, trait.name) + int(sign + change or 0)
    low, high = scene.rules.powers.difficulties  # a refusal for its size would tell the rating
    parsed = parse(scene, evolve(typed, difficulty=str(min(high, max(low, value)))))
    request, who = copy_with(parsed.request, final=True, part=RATING), parsed.roller.id
    if parsed.blind or parsed.sheetless:
        raise Refusal("A roll against someone's trait cannot be /blind or /npc. Give a number.")
    # Each side's numbers are its own, so a roll that holds a secret of both is shown to neither.
    readers = scene.owners(rival.id)
    announce_proxy(scene, parsed)
    with scene.seen_only_by(readers):
        roll = scene.rules.dice.roll(scene, who, request)
    if roll.secrets or roll.unseen or scene.character(who).npc:
        with scene.muted():
            scene.show(roll, readers)
    else:
        scene.show(roll, readers, parsed.comment)
    against = f"{rival.name}'s {trait.title}{sign}{change}"
    comment = f" # {parsed.comment}" if parsed.comment else ""
    to = request.audience or ((scene.actor,) if roll.unseen or trait.secret else None)
    pool = "" if roll.secrets else f" {typed.pool}"
    scene.say(f"{roll.subject} rolls{pool} against {against}: {_result(roll)}.{comment}", to=to)
    sequels.keep(scene, who, RATING, _Told(against, to))
    if scene.rules.dice.after:
        scene.rules.dice.after(scene, who, request, roll)


@frozen
class _Told:
    """The field names are a stored format."""

    against: str
    to: Audience


def revise(scene: Scene, roll: Roll) -> None:
    if told := sequels.kept(scene, roll.roller, RATING, _Told):
        scene.say(f"{roll.who} rerolls against {told.against}: now {_result(roll)}.", to=told.to)


def _result(roll: Roll) -> str:
    return f"{successes(roll.successes)}, {roll.outcome.replace('_', ' ')}"
