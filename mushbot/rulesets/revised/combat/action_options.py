"""The words after the = of an action or an answer, and when each can be used."""

from mushbot.engine.combat import typed_attacks
from mushbot.engine.rules.ruleset import WITH_WEAPON, ActionOption, Ruleset
from mushbot.rulesets.revised.combat import damage, shooting
from mushbot.rulesets.revised.combat.attack import Attack
from mushbot.rulesets.revised.dice import EASIEST, HARDEST
from mushbot.rulesets.revised.rows import MOVES, Move

ROLL_OPTIONS = (
    ActionOption("wp", "Spend a Willpower for one success.", once=True),
    ActionOption("spec", "A specialty applies."),
    typed_attacks.DICE,
    typed_attacks.versus(EASIEST, HARDEST),
)
_BLOW_OPTIONS = (
    *typed_attacks.OPTIONS,
    ActionOption("flank", "From the side."),
    ActionOption("rear", "From behind."),
    ActionOption("head", "A called shot at the head.", needs="called_shots"),
    ActionOption("called", "A called shot anywhere else.", needs="called_shots"),
    ActionOption("heart", "Drive wood through the heart."),
    ActionOption("silver", "The weapon or its ammunition is silver."),
    ActionOption("gold", "The weapon or its ammunition is gold."),
    ActionOption("iron", "The weapon is cold iron."),
    ActionOption("chimerical", "It harms only a changeling's fae self.", secret=True),
    ActionOption("gnarl", "At the spot that a fur gnarl has stripped."),
    ActionOption("flurry", "That many blows in one action.", limits=(2, 10), needs="flurries"),
    ActionOption("both", "Once with such a weapon in each hand.", needs="two_weapons"),
    ActionOption("offhand", "With the weaker hand."),
)
_READIES_A_WEAPON = {"aim", "reload", "restring"}
_RIPOSTE = ActionOption(
    "riposte", "With a parry: strike straight back if it holds.", needs="klaviskar"
)
_OWN_OPTIONS = (
    ActionOption("dex", "Escape by Dexterity."),
    ActionOption("leap", "The successes that a leaping rake's jump needs.", limits=(1, 10)),
    ActionOption("tackle", "Open a savage with a body tackle."),
    ActionOption("slow", "Pull a wishbone slowly, for bashing damage."),
    ActionOption("speedloader", "Reload a revolver as if it had a clip."),
    ActionOption("loose", "Reload by filling the clip."),
    _RIPOSTE,
)
ACTION_OPTIONS = (*ROLL_OPTIONS, *_BLOW_OPTIONS, *shooting.SHOT_OPTIONS, *_OWN_OPTIONS)
ANSWER_OPTIONS = (
    *ROLL_OPTIONS,
    ActionOption("all", "One dodge, against so many attackers.", limits=(1, 10), needs="one_dodge"),
    ActionOption("klaviskar", "Make it a Klaviskar parry.", needs="klaviskar"),
    _RIPOSTE,
)


def allowed(move: Move) -> set[str]:
    names = {*(option.name for option in ROLL_OPTIONS), *move.options}
    if move.targets and move.defenses:
        names.update(option.name for option in _BLOW_OPTIONS)
    if move.ranged:
        names.update(option.name for option in shooting.SHOT_OPTIONS)
    return names


def takes(rules: Ruleset, name: str) -> set[str]:
    rolling = {option.name for option in ROLL_OPTIONS}
    if name == "parry":
        return {WITH_WEAPON, *(option.name for option in ANSWER_OPTIONS)}
    if name in rules.combat.answers:
        return set() if name == "take" else rolling
    move = rules.rows(MOVES)[name]
    is_armed = move.weapon or move.armed or _READIES_A_WEAPON.intersection(move.before)
    taken = allowed(move) - (set() if move.abilities else rolling)
    return taken | {WITH_WEAPON} if is_armed or name == "strike" else taken


def misplaced(attack: Attack) -> str | None:
    for name in attack.options:
        if name not in allowed(attack.move):
            is_for_shots = any(option.name == name for option in shooting.SHOT_OPTIONS)
            cause = "applies only to shots" if is_for_shots else f"is not for {attack.move.name}"
            return f"The option {name} {cause}. Leave it out."
    return None


def mistyped(attack: Attack) -> str | None:
    options = attack.options
    is_shared = options.keys() & {"flurry", "shots", "both"} or attack.attacker.has("multiple")
    if "pool" in options and is_shared:
        return "A typed pool is for one action. Take the penalty off it yourself."
    if "deals" in options and attack.move.base == "none":
        return f"A {attack.move.name} does no damage. Leave out deals."
    return None


def impossible(attack: Attack) -> str | None:
    move, options, weapon, attacker = attack.move, attack.options, attack.weapon, attack.attacker
    if not options:
        return None
    several = options.keys() & {"flurry", "shots", "both"}
    if len(several) > 1 or (several and attacker.has("multiple")):
        return "Take several actions in one way only. Leave out an option."
    is_involved = (
        move.actions > 1 or move.pack or move.reaction or (move.before and not move.ranged)
    )
    if several and is_involved:
        return f"That cannot be repeated in one action. Leave out {several.pop()}."
    if "both" in options and (not weapon or weapon.two_handed or attacker.has("maimed")):
        return "That needs two weapons, and a hand for each. Leave out both."
    if "wp" in options and attacker.has("willed"):
        return "A fighter can spend only one Willpower a round. Leave out wp."
    if "wp" in options and (reason := attack.lacks("willpower", 1)):
        return reason
    if reason := _wrong_stuff(attack):
        return reason
    if "heart" in options and not (weapon and weapon.wooden):
        return "Only wood is driven through a heart. Use a bow or a stake."
    if "gnarl" in options and not attack.target.has("gnarled"):
        return f"No fur gnarl has stripped {attack.target.name}. Leave out gnarl."
    return None


def _wrong_stuff(attack: Attack) -> str | None:
    for metal in ("silver", "gold", "iron"):
        if metal in attack.options and not attack.weapon:
            return f"Only a weapon can be {metal}. Add one: with knife"
    if "chimerical" in attack.options and not damage.track_of(attack.rules, ("chimerical",)):
        return "This game has no chimerical track. Leave out chimerical."
    return None
