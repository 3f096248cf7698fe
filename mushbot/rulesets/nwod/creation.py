"""Trades made at character creation."""

from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import pools, sheet
from mushbot.engine.sheets.sheet import find_trait
from mushbot.engine.text.parsing import parse_number
from mushbot.rulesets.nwod import creature
from mushbot.rulesets.nwod.options import OPTIONS

MERIT_DOTS_A_DOT = 3
EXPERIENCE_A_DOT = 5
LOWEST_WISDOM, MOST_TRADED = 5, 2
_TRADED = "wisdom-traded"

WISDOM_TRADE = OPTIONS.flag(
    "wisdom_trade", True, "mages", "A new mage may trade Wisdom for experience."
)

COMMANDS = Commands()


@COMMANDS.add(
    "+sheet/buy <trait>=<rating>",
    "Raise Primal Urge or Gnosis, for 3 Merit dots a dot.",
    "+sheet/buy primal-urge=2",
)
def buy(scene: Scene, call: Call) -> None:
    character = scene.character(scene.actor.id)
    word, equals, typed = call.text.partition("=")
    trait = find_trait(scene, word)
    if trait.name != creature.template(scene.rules, character).power:
        raise Refusal("That buys a werewolf's Primal Urge or a mage's Gnosis. See +sheet.")
    values = sheet.ratings(scene.rules, character)
    rating = parse_number(typed, trait.title, 1, trait.high) if equals else values[trait.name] + 1
    cost, left = (rating - values[trait.name]) * MERIT_DOTS_A_DOT, values["merit-dots"]
    if cost <= 0 or rating > trait.high:
        raise Refusal(f"Your {trait.title} is already {values[trait.name]}. See +sheet.")
    if cost > left:
        raise Refusal(f"{trait.title} {rating} costs {cost} Merit dots. You have {left}.")
    bought = {trait.name: rating, "merit-dots": left - cost}
    scene.update(character.id, traits={**character.traits, **bought})
    scene.tell(f"{trait.title} {rating}, for {cost} Merit dots. You have {left - cost} left.")


@COMMANDS.add(
    "+sheet/trade [<dots>]", "Trade a mage's Wisdom for 5 experience a dot, down to Wisdom 5."
)
def trade(scene: Scene, call: Call) -> None:
    character = scene.character(scene.actor.id)
    if not scene.rules[WISDOM_TRADE]:
        raise Refusal("This game does not allow it. See +rules wisdom_trade.")
    if creature.template(scene.rules, character).morality != "wisdom":
        raise Refusal("That is for mages. +sheet/set template=mage makes one.")
    dots = parse_number(call.text, "Dots", 1, 10) if call.text else 1
    values = sheet.ratings(scene.rules, character)
    wisdom, traded = values["wisdom"] - dots, int(character.memory.get(_TRADED, 0)) + dots
    if wisdom < LOWEST_WISDOM or traded > MOST_TRADED:
        raise Refusal("At most 2 dots can be traded, and Wisdom cannot go below 5.")
    gained = dots * EXPERIENCE_A_DOT
    scene.update(
        character.id,
        traits={**character.traits, "wisdom": wisdom, "experience": values["experience"] + gained},
        memory={**character.memory, _TRADED: str(traded)},
    )
    mana = min(wisdom, pools.points_left(scene.rules, character)["mana"])
    pools.set_left(scene, character.id, "mana", mana)
    scene.tell(f"Wisdom {wisdom}, for {gained} experience. You start with {mana} Mana.")
