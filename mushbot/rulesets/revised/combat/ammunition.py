"""Rounds, rate of fire and reloading. Every weapon starts a fight loaded."""

from attrs import evolve

from mushbot.engine.sheets import conditions, gear, sheet
from mushbot.engine.sheets.conditions import add_for_fight
from mushbot.engine.state.character import Character, Moment
from mushbot.engine.terms import Term
from mushbot.engine.text.wording import counted, spoken
from mushbot.rulesets.revised.combat import multiple_actions
from mushbot.rulesets.revised.combat.attack import EFFECTS, REQUIREMENTS, VARIANTS, Attack, in_hand
from mushbot.rulesets.revised.combat.rolling import roll_action
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import Move, Weapon

BURST_ROUNDS = 3

FULL_AUTO_AMMO = OPTIONS.choice(
    "full_auto_ammo", ("all", "half"), "ranged", "Full auto needs half a clip, and uses this much."
)
RELOAD_COST = OPTIONS.choice(
    "reload_cost",
    ("dice", "action"),
    "ranged",
    "Changing a clip costs 2 dice that round, or an action and a dot of Firearms.",
)
BOWSTRING_SNAPS = OPTIONS.flag(
    "bow_botch_snaps_string", True, "ranged", "A botch with a bow snaps its string."
)


def refusal(attack: Attack) -> str | None:
    """Why this shot, and those to follow it in the same action, cannot be fired."""
    weapon, options, attacker = attack.weapon, attack.options, attack.attacker
    if len(attack.action.targets) > 1 and "auto" not in options:
        return "Only full auto can spray several targets. Add =auto."
    if not weapon or not attack.move.ranged:
        return None
    name, modes = spoken(weapon.name), options.keys() & {"burst", "auto"}
    if len(modes) > 1:
        return "Fire a burst or full auto. Type one of them."
    if modes and not weapon.automatic:
        return f"The {name} is not automatic. Leave out {modes.pop()}."
    if attacker.has("snapped", note=weapon.name):
        return "Its string has snapped. Take +combat/restring."
    shots = (
        1
        if "both" in options
        else multiple_actions.blows(attack.action) - attack.tally.get("blow", 0)
    )
    key = _which(attack, weapon)
    if weapon.rate and attacker.amount("shots", note=key) + shots > weapon.rate:
        return f"The {name} fires at most {counted(weapon.rate, 'shot')} a round."
    left = weapon.clip - attacker.amount("fired", note=key)
    needed = (_half(weapon) if "auto" in options else _rounds_used(attack, weapon, left)) * shots
    if weapon.clip and left < needed:
        state = f"holds {left} and that needs {needed}" if left else "is empty"
        return f"The {name} {state}. Take +combat/reload."
    return None


def fire(attack: Attack) -> None:
    weapon, scene = attack.weapon, attack.scene
    if not weapon or not weapon.clip or not attack.move.ranged:
        return
    key = _which(attack, weapon)
    used = _rounds_used(attack, weapon, weapon.clip - attack.attacker.amount("fired", note=key))
    conditions.increase(scene, attack.who, "shots", attack.until(Moment.ROUND_END), note=key)
    lasting = attack.until(Moment.FIGHT_END)
    gone = conditions.increase(scene, attack.who, "fired", lasting, used, note=key)
    if gone >= weapon.clip > 1:
        scene.say(f"That empties the {spoken(weapon.name)}.")


@VARIANTS.named("reload")
def _reload_cost(attack: Attack, move: Move) -> Move:
    weapon = _to_load(attack)
    if not weapon:
        return move
    return evolve(move, actions=0 if _is_quick(attack, weapon) else weapon.reload)


@REQUIREMENTS.named("reloadable")
def _reloadable(attack: Attack) -> str | None:
    weapon = _to_load(attack)
    if not weapon or not weapon.clip:
        return "Name a gun or a bow: +combat/reload with light pistol"
    if not _is_drawn_on(attack.attacker, weapon):
        return f"The {spoken(weapon.name)} is already loaded."
    needs_training = weapon.maneuver == "shoot" and attack.rules[RELOAD_COST] == "action"
    if needs_training and not sheet.trait(attack.scene, attack.who, "firearms"):
        return "Reloading needs a dot of Firearms. Use another weapon."
    is_by_hand = weapon.maneuver == "shoot" and not needs_training and not _is_quick(attack, weapon)
    return multiple_actions.whole_turn(attack) if is_by_hand else None


@EFFECTS.named("reload")
def _reload(attack: Attack) -> None:
    scene, who, weapon = attack.scene, attack.who, _to_load(attack)
    if not weapon:
        return
    is_fumbling = weapon.loose and not sheet.trait(scene, who, "firearms")
    needs_roll = "loose" in attack.options or (is_fumbling and not _is_quick(attack, weapon))
    if needs_roll:
        traits = ("dexterity", "firearms")
        if not roll_action(attack, "load", traits=traits).successes:
            return
    for key in _keys(weapon):
        conditions.remove(scene, who, "fired", note=key)
    gear.hold(scene, who, weapon.name)
    cost = ""
    if _is_quick(attack, weapon):
        conditions.add(scene, who, "reloaded", attack.until(Moment.ROUND_END))
        cost = ": -2 dice on shots this round"
    scene.say(f"{attack.attacker.name} loads the {spoken(weapon.name)}{cost}.")


@VARIANTS.named("bow")
def _untrained_bow(attack: Attack, move: Move) -> Move:
    if sheet.trait(attack.scene, attack.who, "archery"):
        return move
    return evolve(move, abilities=("athletics",), difficulty=move.difficulty + 1)


@EFFECTS.named("snap-string")
def _snap_string(attack: Attack) -> None:
    if attack.weapon and attack.rules[BOWSTRING_SNAPS]:
        add_for_fight(attack.scene, attack.who, "snapped", note=attack.weapon.name)
        attack.scene.say("The string snaps: +combat/restring mends it.")


@REQUIREMENTS.named("snapped")
def _snapped(attack: Attack) -> str | None:
    return None if attack.attacker.has("snapped") else "You have no snapped string to mend."


@EFFECTS.named("restring")
def _restring(attack: Attack) -> None:
    is_archer = bool(sheet.trait(attack.scene, attack.who, "archery"))
    traits = ("wits", "archery" if is_archer else "crafts")
    difficulty = Term(attack.move.difficulty), Term(int(not is_archer), "without Archery")
    if roll_action(attack, "restring", *difficulty, traits=traits).successes:
        conditions.remove(attack.scene, attack.who, "snapped")
        attack.scene.say("The bow is strung again.")


@EFFECTS.named("let-fly")
def _let_fly(attack: Attack) -> None:
    gear.hold(attack.scene, attack.who, None)


def _to_load(attack: Attack) -> Weapon | None:
    return attack.weapon or in_hand(attack.scene, attack.who)


def _is_quick(attack: Attack, weapon: Weapon) -> bool:
    if weapon.maneuver != "shoot" or attack.rules[RELOAD_COST] != "dice":
        return False
    return "speedloader" in attack.options if weapon.loose else "loose" not in attack.options


def _is_drawn_on(character: Character, weapon: Weapon) -> bool:
    return any(character.amount("fired", note=key) for key in _keys(weapon))


def _keys(weapon: Weapon) -> tuple[str, str]:
    """The one in each hand has its own rounds and rate."""
    return weapon.name, f"{weapon.name} off hand"


def _which(attack: Attack, weapon: Weapon) -> str:
    options = attack.options
    return _keys(weapon)["offhand" in options or ("both" in options and "blow" in attack.tally)]


def _half(weapon: Weapon) -> int:
    """Of the clip, without the round in the chamber."""
    return weapon.clip // 2


def _rounds_used(attack: Attack, weapon: Weapon, left: int) -> int:
    if "auto" in attack.options:
        return left if attack.rules[FULL_AUTO_AMMO] == "all" else _half(weapon)
    return BURST_ROUNDS if "burst" in attack.options else 1
