"""Being stunned, down, held or helpless: what it does, and how it comes about."""

from mushbot.engine import conditions, gear, health
from mushbot.engine.character import Character, Moment
from mushbot.engine.encounter import Stage
from mushbot.engine.events import Tone
from mushbot.engine.ruleset import Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.wording import counted, spoken
from mushbot.rulesets.revised.combat.attack import in_hand
from mushbot.rulesets.revised.options import OPTIONS

STUN_DURATION = OPTIONS.choice(
    "stun_duration",
    ("next-turn", "until-turn"),
    "conditions",
    "A stun always costs a turn, or lasts only until the victim's turn next round.",
)
KNOCKDOWN_IMMOBILIZES = OPTIONS.choice(
    "knockdown_immobilizes",
    ("when-caught", "always"),
    "conditions",
    "The prone count as pinned once they have no action to stand with, or from the start.",
)


def is_helpless(rules: Ruleset, character: Character) -> bool:
    return health.is_out(rules, character) or any(map(character.has, ("immobilized", "staked")))


def restraint(scene: Scene, who: str) -> str | None:
    """What partly immobilizes someone, if anything does."""
    character = scene.character(who)
    if cause := next(filter(character.has, ("held", "pinned")), None):
        return cause
    fall = character.condition("prone")
    if not fall:
        return None
    # A fall's amount is its round.
    is_caught = fall.amount < scene.fight.round or not scene.fighter(who).actions
    is_always = scene.rules[KNOCKDOWN_IMMOBILIZES] == "always" or character.has("savaged")
    return "prone" if is_caught or is_always else None


def exposure(scene: Scene, who: str) -> str | None:
    """What makes someone easier to hit. Several causes are no worse than one."""
    return "stunned" if scene.character(who).has("stunned") else restraint(scene, who)


def knock_down(scene: Scene, who: str) -> None:
    if not scene.character(who).has("prone"):
        lasting = conditions.until(scene, Moment.FIGHT_END)
        conditions.add(scene, who, "prone", lasting, amount=scene.fight.round)
        scene.say(f"{scene.name(who)} is prone.", Tone.BAD)


def stun(scene: Scene, who: str, turns: int = 1) -> None:
    """The first turn lost is this round's, if that is still to come."""
    character, fighter = scene.character(who), scene.fighter(who)
    if health.is_out(scene.rules, character):
        return
    is_to_come = fighter.actions > 0 and fighter.stage is not Stage.OVER
    is_brief = is_to_come or scene.rules[STUN_DURATION] == "until-turn"
    ends = conditions.until(scene, Moment.TURN_START if is_brief else Moment.ROUND_END, turns)
    # A note for each length, so that a short stun never cuts a longer one short.
    conditions.add(scene, who, "stunned", ends, note=f"{ends.round} {ends.moment}")
    length = f" for {counted(turns, 'turn')}" if turns > 1 else ""
    scene.say(f"{character.name} is stunned{length}.", Tone.BAD)
    let_go(scene, who)


def blind(scene: Scene, who: str, turns: int | None, cause: str) -> None:
    """With no number of turns, it is for good."""
    fighter = scene.fighter(who)
    is_to_come = fighter.actions > 0 and fighter.stage is not Stage.OVER
    moment = Moment.TURN_START if is_to_come else Moment.TURN_END
    ends = conditions.until(scene, moment, turns) if turns else None
    conditions.add(scene, who, "blinded", ends, note=cause if turns else "")
    length = f"for {counted(turns, 'turn')}" if turns else "for good"
    scene.say(f"{scene.name(who)} is blinded {length}.", Tone.BAD)


def disarm(scene: Scene, who: str, where: str = "") -> None:
    if weapon := in_hand(scene, who):
        lasting = conditions.until(scene, Moment.FIGHT_END)
        conditions.add(scene, who, "disarmed", lasting, note=weapon.name)
        gear.hold(scene, who, None)
        scene.say(f"{scene.name(who)} loses the {spoken(weapon.name)}{where}.", Tone.BAD)


def let_go(scene: Scene, who: str) -> None:
    for grip in scene.character(who).matching("holding"):
        conditions.remove(scene, who, "holding", source=grip.source)
        if grip.source and scene.character(grip.source).has("held", source=who):
            conditions.remove(scene, grip.source, "held", source=who)
            scene.say(f"{scene.name(who)} lets go of {scene.name(grip.source)}.")


def holds(scene: Scene, who: str, victim: str) -> bool:
    return scene.character(victim).has("held", source=who)


def drop_grip_when_out(scene: Scene, who: str, kind: str, levels: int) -> None:
    if scene.is_fighting(who) and health.is_out(scene.rules, scene.character(who)):
        let_go(scene, who)


def mend_with_wounds(scene: Scene, who: str) -> None:
    """Torn tendons and stripped hide last as long as the wounds that came with them."""
    wounds = scene.character(who).wounds
    if not wounds.get("lethal") and not wounds.get("aggravated"):
        conditions.remove(scene, who, "crippled", "gnarled")
