"""Rouse checks, and the Hunger that they raise."""

from mushbot.engine.events import Audience
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.rules.ruleset import Ruleset, WakingCost
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import sheet
from mushbot.engine.state.character import Character
from mushbot.engine.terms import Term
from mushbot.engine.text.parsing import parse_number
from mushbot.engine.text.wording import quoted
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.tags import Tag, has_tag
from mushbot.rulesets.v5 import frenzy
from mushbot.rulesets.v5.dice import Check, throw
from mushbot.rulesets.v5.options import OPTIONS
from mushbot.rulesets.v5.sheet import potency, require_vampire

STARVING = 5
MOST_CHECKS = 5

STARVING_DIFFICULTY = OPTIONS.number(
    "starving_difficulty",
    4,
    frenzy.DIFFICULTIES,
    "blood",
    "The difficulty of the frenzy roll that a Rouse check at Hunger 5 brings on.",
)

COMMANDS = Commands()


@COMMANDS.add(
    "+roll/rouse[/private|/reroll] [<checks>]",
    "Make a Rouse check: a die under 6 raises your Hunger. Blood Potency allows /reroll.",
    "+roll/rouse",
)
def typed_rouse(scene: Scene, call: Call) -> None:
    who, twice = scene.actor.id, "reroll" in call.switches
    for switch in call.switches:
        if switch not in ("private", "secret", "reroll"):
            raise Refusal(f"+roll/rouse has no switch {quoted(switch)}. Leave it out.")
    checks = parse_number(call.text, "Checks", 1, MOST_CHECKS) if call.text else 1
    require_vampire(scene, who, "Rouse")
    if twice and not potency(scene, who).reroll:
        raise Refusal("Your Blood Potency gives no reroll. See +rules potency.")
    audience = (scene.actor,) if set(call.switches) - {"reroll"} else None
    rouse(scene, who, checks, audience, openly=True, twice=twice)


def rouse(
    scene: Scene,
    who: str,
    checks: int = 1,
    audience: Audience = None,
    *,
    openly: bool = False,
    twice: bool = False,
) -> None:
    """The audience sees any frenzy. It sees the dice only if they are rolled openly."""
    hunger, starved = sheet.trait(scene, who, "hunger"), False
    owners = (scene.player_of(who),) if audience else scene.owners(who)
    readers = audience if openly else owners
    for _ in range(checks):
        starved = starved or hunger == STARVING
        passed = passes(scene, who, readers) or (twice and passes(scene, who, readers, again=True))
        hunger = min(STARVING, hunger + (not passed))
    set_hunger(scene, who, hunger, owners)
    if starved:
        frenzy.resist(scene, who, "hunger", scene.rules[STARVING_DIFFICULTY], audience)


def passes(scene: Scene, who: str, readers: Audience, *, again: bool = False) -> bool:
    """Throw and show the die of one Rouse check."""
    with scene.seen_only_by(readers):
        roll = throw(scene, who, Check(kind="rouse", dice=(Term(1),))).roll
    verb = "rerolls it for Blood Potency" if again else "makes a Rouse check"
    result = "passed" if roll.outcome.won else "failed"
    scene.show(copy_with(roll, verb=verb, aside=roll.size, size="", result=result), readers)
    return roll.outcome.won


def _can_hunger(rules: Ruleset, character: Character) -> bool:
    """The clock never starves anyone, since their player may be away."""
    is_vampire = has_tag(rules, character, Tag.VAMPIRIC)
    return is_vampire and character.traits.get("hunger", 0) < STARVING - 1


WAKING = WakingCost(_can_hunger, lambda scene, who: rouse(scene, who, 1, (scene.player_of(who),)))


def set_hunger(scene: Scene, who: str, hunger: int, to: Audience) -> None:
    before = sheet.trait(scene, who, "hunger")
    # What an effect adds or takes must not be written onto the sheet.
    written = scene.character(who).traits.get("hunger", 0) + hunger - before
    sheet.set_trait(scene, who, "hunger", min(STARVING, max(0, written)))
    change = "stays at" if hunger == before else "rises to" if hunger > before else "falls to"
    scene.say(f"{scene.name(who)}'s Hunger {change} {hunger}.", to=to)
