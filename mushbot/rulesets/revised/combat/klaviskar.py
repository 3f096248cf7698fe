"""Who may duel with the klaive, and what a duelist's parry leads to."""

from mushbot.engine.combat import exchanges, initiative, rounds
from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, sheet
from mushbot.engine.sheets.conditions import add_for_fight
from mushbot.engine.state.character import Moment
from mushbot.engine.state.encounter import Action, Answer
from mushbot.rulesets.revised.combat.attack import Attack
from mushbot.rulesets.revised.combat.damage import deal, weapon_blow
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import Weapon

MELEE_WITH_SPECIALTY, MELEE_WITH_ABILITY = 4, 3
INITIATIVE_BONUS = 2
DUELING = ("melee", "klaviskar")

KLAVISKAR = OPTIONS.flag(
    "klaviskar", False, "close", "The twelve Klaviskar techniques can be used."
)


def untrained(scene: Scene, who: str, weapon: Weapon | None) -> str | None:
    values = sheet.traits(scene.rules, scene.character(who))
    has_ability = values["klaviskar"] and values["melee"] >= MELEE_WITH_ABILITY
    has_specialty = values["klaviskar-specialty"] and values["melee"] >= MELEE_WITH_SPECIALTY
    if not (has_ability or has_specialty):
        return "That needs Klaviskar and Melee 3, or Melee 4 and Klaviskar Specialty."
    blade = weapon.blade if weapon else ""
    if blade == "klaive" or (blade == "sword" and values["klaviskar"]):
        return None
    return "That needs a klaive, or a sword and a dot of Klaviskar."


def is_bound(scene: Scene, who: str) -> bool:
    """A bind takes the last of their actions. A storyteller's has no count, and takes all."""
    bind, fighter = scene.character(who).condition("bound"), scene.fighter(who)
    return bool(bind and (not bind.amount or fighter.actions <= bind.amount))


def can_riposte(attack: Attack, actions: int = 1) -> bool:
    """Whether the target is a duelist, with that many actions in hand."""
    fighter = attack.scene.fighter(attack.target.id)
    return _is_dueling(attack) and rounds.spare_actions(fighter) + fighter.extra >= actions


def after_parry(attack: Attack, margin: int, answer: Answer) -> None:
    scene, duelist, attacker = attack.scene, attack.target, attack.who
    weapon, cuts_back = attack.target_weapon, margin and "klaviskar" in answer.options
    if not weapon or not _is_dueling(attack):
        return
    open_up(attack, duelist.id, attacker, "parry")
    if cuts_back:
        scene.say(f"{duelist.name}'s parry cuts back.")
        deal(scene, weapon_blow(scene, duelist.id, weapon, attacker, margin))
    if can_riposte(attack) and "riposte" in answer.options:
        _riposte_at_once(attack)
    elif can_riposte(attack):
        scene.say(f"{duelist.name} can riposte: +combat/attack/riposte {attack.attacker.name}")
    elif cuts_back:
        conditions.add(scene, duelist.id, "quickened", attack.until(Moment.FIGHT_END))
        scene.say(f"{duelist.name} has +{INITIATIVE_BONUS} initiative next round.")


def apply_initiative_bonus(scene: Scene, who: str) -> None:
    """At each round's start: take back the last round's bonus, and give this one's."""
    character, score = scene.character(who), scene.fighter(who).initiative
    change = character.has("quickened", note="") - character.has("quickened", note="given")
    is_due = character.has("quickened", note="")
    conditions.remove(scene, who, "quickened")
    if is_due:
        add_for_fight(scene, who, "quickened", note="given")
    if change:
        initiative.place(scene, who, score + change * INITIATIVE_BONUS)


def open_up(attack: Attack, duelist: str, foe: str, by: str) -> None:
    lasting = attack.until(Moment.TURN_END, 1)
    conditions.add(attack.scene, duelist, "opening", lasting, source=foe, note=by)


def _is_dueling(attack: Attack) -> bool:
    is_untrained = untrained(attack.scene, attack.target.id, attack.target_weapon)
    return attack.rules[KLAVISKAR] and not is_untrained


def _riposte_at_once(attack: Attack) -> None:
    """Asked for with the parry, since a declared round does not stop for it afterwards."""
    scene, duelist = attack.scene, attack.target.id
    try:
        action = rounds.plan(
            scene, Action(actor=duelist, maneuver="riposte", targets=(attack.who,))
        )
    except Refusal as refusal:
        scene.say(f"No riposte. {refusal}", to=scene.owners(duelist))
        return
    rounds.pay_for_reaction(scene, duelist)
    exchanges.enqueue(scene, action, "attack")
