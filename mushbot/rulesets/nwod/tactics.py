"""What a fighter can do with a turn besides attack."""

from collections.abc import Callable

from attrs import evolve

from mushbot.engine import conditions, gear, sheet
from mushbot.engine.character import Moment
from mushbot.engine.encounter import Action, Exchange
from mushbot.engine.refusal import Refusal
from mushbot.engine.ruleset import FINISHED, Step, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.terms import Term
from mushbot.engine.wording import spoken
from mushbot.rulesets.nwod import defense, forms, holds
from mushbot.rulesets.nwod.actions import pay
from mushbot.rulesets.nwod.ammunition import rounds_left, set_rounds
from mushbot.rulesets.nwod.attack_plan import require_hands
from mushbot.rulesets.nwod.attack_pool import MOST_AIM, ROLL_OPTIONS, aim, roll_for
from mushbot.rulesets.nwod.dice import Check, throw
from mushbot.rulesets.nwod.rows import WEAPONS
from mushbot.rulesets.nwod.spending import require_point

_OPTIONS_TAKEN = {
    "escape": [option.name for option in ROLL_OPTIONS],
    "dodge": ["wp"],
    "shift": ["form", "wp"],
}
_WITH_A_WEAPON = ("aim", "reload", "wind")
_IN_A_GRAPPLE = ("escape", "release", "shift")


def plan_tactic(scene: Scene, action: Action) -> Action:
    name, who = action.maneuver, action.actor
    for option in action.options:
        if option not in _OPTIONS_TAKEN.get(name, ()):
            raise Refusal(f"+combat/{name} has no option {option}. Leave it out.")
    if action.weapon and name not in _WITH_A_WEAPON:
        raise Refusal(f"+combat/{name} takes no weapon. Leave it out.")
    if name not in _IN_A_GRAPPLE and holds.is_grappling(scene, who):
        raise Refusal(f"You cannot {name} in a grapple. Try +combat/escape or /release.")
    if "wp" in action.options:
        require_point(scene, who, "willpower")
    if name in ("reload", "wind"):
        return _plan_reload(scene, action)
    if name == "shift":
        if "form" not in action.options:
            raise Refusal("Name a form. Try +shift dalu")
        forms.require_change(scene, who, action.options["form"])
    if name == "aim":
        require_hands(scene, who)
    _require_a_point_to_it(scene, action)
    return action


def _require_a_point_to_it(scene: Scene, action: Action) -> None:
    character = scene.character(action.actor)
    is_held = character.has("grappled") or holds.holders(scene, action.actor)
    pointless = {
        "escape": (not is_held, "Nobody is holding you. To let go, type +combat/release"),
        "release": (not holds.victims(scene, action.actor), "You hold nobody. See +combat."),
        "retrieve": (not character.has("disarmed"), "You are not disarmed. See +combat."),
        "stand": (not character.has("prone"), "You are already on your feet."),
        "prone": (character.has("prone"), "You are already prone. +combat/stand gets up."),
        "run": (character.has("prone"), "You are prone. Type +combat/stand first."),
        "dodge": (not defense.has_defense(scene, action.actor), "You have no Defense to double."),
    }
    is_pointless, why = pointless.get(action.maneuver, (False, ""))
    if is_pointless:
        raise Refusal(why)


def _plan_reload(scene: Scene, action: Action) -> Action:
    require_hands(scene, action.actor)
    named = scene.rules.rows(WEAPONS).get(action.weapon or "")
    weapon = named or gear.held(scene, action.actor, WEAPONS)
    if not weapon or not weapon.clip:
        raise Refusal("Name a gun or a bow: +combat/reload with light pistol")
    if rounds_left(scene, action.actor, weapon) == weapon.clip:
        raise Refusal(f"Your {spoken(weapon.name)} is already full.")
    return evolve(action, maneuver="wind" if weapon.bow else "reload", weapon=weapon.name)


def _dodge(scene: Scene, action: Action) -> None:
    """On one's own turn it lasts until the next, so that the last to act gains from it too."""
    who = action.actor
    if scene.fight.turn == who:
        expiry = conditions.until(scene, Moment.TURN_START, 1)
    else:
        expiry = conditions.until(scene, Moment.ROUND_END)
    conditions.add(scene, who, "dodging", expiry)
    if "wp" in action.options:
        defense.resist_next_attack(scene, who)
    scene.say(f"{scene.name(who)} dodges: Defense is doubled.")


def _aim(scene: Scene, action: Action) -> None:
    who = action.actor
    bonus = min(MOST_AIM, aim(scene.character(who)) + 1)
    conditions.add(scene, who, "aiming", conditions.until(scene, Moment.FIGHT_END), amount=bonus)
    if action.weapon:
        gear.hold(scene, who, action.weapon)
    scene.say(f"{scene.name(who)} aims: +{bonus} on the next shot.")


def _escape_check(scene: Scene, action: Action) -> Check:
    grips = (
        sheet.trait(scene, holder, "strength") for holder in holds.holders(scene, action.actor)
    )
    terms = [Term(-max(grips, default=0), "their Strength")]
    check = roll_for(scene, action, ("strength", "brawl"), terms, kind="escape")
    return evolve(check, verb="rolls to escape:")


def _escape(scene: Scene, action: Action) -> None:
    who, check = action.actor, _escape_check(scene, action)
    pay(scene, who, action.options)
    if scene.show(throw(scene, who, check)).successes:
        scene.say(f"{scene.name(who)} breaks free.")
        holds.part(scene, who)


def _release(scene: Scene, action: Action) -> None:
    scene.say(f"{scene.name(action.actor)} lets go.")
    conditions.end_from_source(scene, action.actor)


def _reload(scene: Scene, action: Action) -> None:
    who, weapon = action.actor, scene.rules.rows(WEAPONS)[action.weapon or ""]
    gear.hold(scene, who, weapon.name)
    set_rounds(scene, who, weapon, weapon.clip)
    slow = ", which takes the next 2 turns too" if weapon.bow else ""
    scene.say(f"{scene.name(who)} reloads the {spoken(weapon.name)}{slow}.")


def _retrieve(scene: Scene, action: Action) -> None:
    conditions.remove(scene, action.actor, "disarmed")
    scene.say(f"{scene.name(action.actor)} is armed again.")


def _run(scene: Scene, action: Action) -> None:
    yards = 2 * sheet.trait(scene, action.actor, "speed")
    scene.say(f"{scene.name(action.actor)} runs up to {yards} yards.")


def _prone(scene: Scene, action: Action) -> None:
    conditions.add(scene, action.actor, "prone", conditions.until(scene, Moment.FIGHT_END))
    scene.say(f"{scene.name(action.actor)} drops prone.")


def _stand(scene: Scene, action: Action) -> None:
    conditions.remove(scene, action.actor, "prone")
    scene.say(f"{scene.name(action.actor)} stands up.")


def _shift(scene: Scene, action: Action) -> None:
    forms.shift_by_roll(scene, action.actor, action.options["form"], action.options)


def _step(do: Callable[[Scene, Action], None]) -> Step:
    def step(scene: Scene, exchange: Exchange) -> StepResult:
        if do is not _aim:
            conditions.remove(scene, exchange.action.actor, "aiming")
        do(scene, exchange.action)
        return FINISHED

    return step


STEPS = {
    "dodge": _step(_dodge),
    "aim": _step(_aim),
    "escape": _step(_escape),
    "release": _step(_release),
    "reload": _step(_reload),
    "retrieve": _step(_retrieve),
    "run": _step(_run),
    "prone": _step(_prone),
    "stand": _step(_stand),
    "shift": _step(_shift),
}
