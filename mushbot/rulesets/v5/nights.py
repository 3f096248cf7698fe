"""Between fights: waking, slaking Hunger, Stains and remorse."""

import re

from mushbot.engine.events import Tone
from mushbot.engine.names import find_sheet
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.rules.refills import DAILY_REGAIN, NIGHTLY_COSTS, day_length
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, health, pools, recovery, sheet
from mushbot.engine.terms import Term
from mushbot.engine.text.parsing import choose_word, parse_number
from mushbot.engine.text.wording import counted
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.memory import remember
from mushbot.rulesets.v5 import reroll, trackers
from mushbot.rulesets.v5.dice import Check, throw
from mushbot.rulesets.v5.hunger import STARVING, passes, set_hunger
from mushbot.rulesets.v5.sheet import is_vampire, potency, require_vampire

VESSELS = ("human", "animal", "bag", "kill")
_AMOUNT_AND_VESSEL = re.compile(r"([^a-z]*)(.*)", re.IGNORECASE | re.DOTALL)
_WOKE = "woke"

COMMANDS = Commands()


def _require_peace(scene: Scene, who: str) -> None:
    character = scene.character(who)
    if character.dead or character.at_deaths_door or recovery.is_in_a_fight(scene, character):
        raise Refusal("That is for between fights, and not for the dead. See +sheet.")


@COMMANDS.add(
    "+roll/wake",
    "Begin a night: regain Willpower, and make a Rouse check. A mortal heals instead.",
    aliases=("roll/awaken",),
)
def wake(scene: Scene, call: Call) -> None:
    """It leaves out what the clock does under ``daily_regain`` and ``nightly_costs``."""
    who, rules, me = scene.actor.id, scene.game_rules, (scene.actor,)
    _require_peace(scene, who)
    if scene.character(who).has("torpor"):
        raise Refusal("You are in torpor until that is lifted. Ask staff.")
    is_bound = scene.is_locked(who) and not table.may(scene, Right.OVERRIDE)
    night = str(int(scene.now // day_length(rules)))
    if is_bound and scene.character(who).memory.get(_WOKE) == night:
        raise Refusal("You have already woken today. Wait for the next night.")
    remember(scene, who, _WOKE, night)
    scene.tell("You wake.")
    if is_bound and not pools.takes_reasons(scene):
        scene.tell("Your sheet is locked, so it is staff who refill and heal it.")
    else:
        _rest(scene, who, regains=not rules[DAILY_REGAIN])
    if not is_vampire(scene, who) or rules[NIGHTLY_COSTS]:
        return
    hunger = sheet.trait(scene, who, "hunger") + (not passes(scene, who, me))
    set_hunger(scene, who, min(STARVING, hunger), me)
    if hunger > STARVING:
        conditions.add(scene, who, "torpor")
        scene.say("You are too hungry to rise, and sink into torpor.", Tone.BAD, me)


def _rest(scene: Scene, who: str, *, regains: bool) -> None:
    values = sheet.traits(scene.rules, scene.character(who))
    room = pools.room_below_rating(scene, who, "willpower") if regains else 0
    scene.earn()
    if points := min(room, max(values["resolve"], values["composure"])):
        pools.gain(scene, who, "willpower", points)
        pools.account_for(scene, who, "willpower", points, "waking")
        scene.tell(f"You regain {points}. {pools.in_words(scene, who, 'willpower')}")
    if not is_vampire(scene, who):
        is_ghoul = sheet.detail(scene.rules, scene.character(who), "template") == "ghoul"
        health.heal(scene, who, "superficial", values["stamina"] * (2 if is_ghoul else 1))


def slaking(scene: Scene, who: str) -> tuple[int, int]:
    """A hunt is for a human's blood, short of a kill."""
    row = potency(scene, who)
    return row.less, row.floor


@COMMANDS.add(
    "+gain/slake [<name>=][<Hunger>] [human|animal|bag|kill] [# <reason>]",
    "Slake Hunger outside a fight, as far as Blood Potency allows. Only a kill takes it to 0.",
    "+gain/slake 2 # a drink at the club",
)
def slake(scene: Scene, call: Call) -> None:
    name, _, text = call.text.rpartition("=")
    who = find_sheet(scene, name)
    typed, word = next(_AMOUNT_AND_VESSEL.finditer(text.strip())).groups()
    vessel = choose_word(word or "human", VESSELS, "vessel")
    usual = STARVING if vessel == "kill" else 1
    amount = parse_number(typed, "Hunger", 1, STARVING) if typed else usual
    require_vampire(scene, who, "slake")
    _require_peace(scene, who)
    if scene.is_locked(who) and not (
        table.may(scene, Right.OVERRIDE) or pools.takes_reasons(scene)
    ):
        raise Denied("Your sheet is locked, and staff slake Hunger here. Ask them.")
    row, hunger = potency(scene, who), sheet.trait(scene, who, "hunger")
    if vessel in ("animal", "bag"):
        worth = {"all": amount, "half": amount // 2, "none": 0}[row.animal]
    else:
        worth = amount - row.less
    floor = 0 if vessel == "kill" else row.floor
    if hunger <= floor:
        mend = " Only a kill does: +gain/slake kill" * bool(hunger)
        raise Refusal(f"That takes Hunger no lower than {floor}.{mend}")
    if worth <= 0:
        raise Refusal("At that Blood Potency, that slakes nothing. See +rules potency.")
    slaked, told = min(worth, hunger - floor), scene.player_and_actor(who)
    pools.account_for(scene, who, "hunger", -slaked, call.comment and f"{vessel}, {call.comment}")
    if worth < amount:
        scene.say(f"At that Blood Potency, it slakes only {worth}.", to=told)
    set_hunger(scene, who, hunger - slaked, told)


@COMMANDS.add(
    "+hurt/stain [<name>=][<Stains>]",
    "Take a Stain. One that finds no empty box of Humanity does aggravated damage to Willpower.",
    "+hurt/stain 2",
    aliases=("hurt/stains",),
)
def stain(scene: Scene, call: Call) -> None:
    name, _, typed = call.text.rpartition("=")
    who = find_sheet(scene, name, Right.MARK)
    count = parse_number(typed, "Stains", 1, trackers.HUMANITY_BOXES) if typed.strip() else 1
    excess = count - max(0, trackers.clear_humanity(scene, who))
    stains = min(trackers.HUMANITY_BOXES, scene.character(who).traits.get("stains", 0) + count)
    sheet.set_trait(scene, who, "stains", stains)
    scene.earn()  # a lock refuses any other change of a trait, even for the worse
    told = scene.owners(who, and_actor=True)
    scene.say(f"{scene.name(who)} takes {counted(count, 'Stain')}{scene.by_actor(who)}.", to=told)
    if excess > 0:
        scene.say("That is degeneration: impaired until +roll/remorse.", Tone.BAD, told)
        trackers.damage_willpower(scene, who, "aggravated", excess)


@COMMANDS.add(
    "+roll/remorse [<name>]",
    "Roll a die for each empty box of Humanity, to keep its last dot. Your Stains go either way.",
)
def remorse(scene: Scene, call: Call) -> None:
    who = find_sheet(scene, call.text)
    if not sheet.trait(scene, who, "stains"):
        raise Refusal(f"{scene.name(who)} has no Stains. +hurt/stain adds one.")
    dice = (Term(max(1, trackers.clear_humanity(scene, who)), "for empty boxes", secret=True),)
    check = Check(kind="remorse", purpose="for remorse", dice=dice)
    told = scene.player_and_actor(who)
    to = None if who in scene.present or scene.character(who).npc else told
    with scene.seen_only_by(to):
        roll = throw(scene, who, check).roll
    reroll.forget(scene, who)
    result = "remorse" if roll.outcome.won else "no remorse"
    scene.show(copy_with(roll, result=result), to, call.comment)
    sheet.set_trait(scene, who, "stains", 0)
    humanity = sheet.ratings(scene.rules, scene.character(who))["humanity"]
    if roll.outcome.won:
        scene.say(f"Humanity stays at {humanity}, and the Stains are gone.", to=told)
        return
    sheet.set_trait(scene, who, "humanity", left := max(0, humanity - 1))
    scene.say(f"Humanity falls to {left}, and the Stains are gone.", Tone.BAD, told)
