"""What a hamstring does."""

from mushbot.engine.events import Tone
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.sheets import conditions
from mushbot.engine.state.character import Character, Moment
from mushbot.engine.terms import Term
from mushbot.rulesets.revised import creature
from mushbot.rulesets.revised.action_modifiers import reflex
from mushbot.rulesets.revised.combat import states
from mushbot.rulesets.revised.combat.attack import EFFECTS, Attack
from mushbot.rulesets.revised.options import OPTIONS

BALANCE_DIFFICULTY = 7

HAMSTRING_EFFECT = OPTIONS.choice(
    "hamstring_effect",
    ("cripple", "topple"),
    "close",
    "A hamstrung biped cannot move, or falls and has quarter speed. Four legs have half.",
)


def speed(rules: Ruleset, character: Character, usual: int) -> int:
    if not character.has("crippled"):
        return usual
    if creature.form(rules, character).legs == 4:
        return usual // 2
    return usual // 4 if rules[HAMSTRING_EFFECT] == "topple" else 0


@EFFECTS.named("cripple")
def _cripple(attack: Attack) -> None:
    """With no wound to heal, it ends with the fight."""
    scene, target = attack.scene, attack.target
    lasting = None if attack.tally.get("taken") else attack.until(Moment.FIGHT_END)
    if not lasting or not target.has("crippled"):
        conditions.add(scene, target.id, "crippled", lasting)
    scene.say(f"{target.name} is crippled.", Tone.BAD)
    if attack.rules[HAMSTRING_EFFECT] != "topple" or not states.is_upright(attack.rules, target):
        return
    is_biped, difficulty = creature.form(attack.rules, target).legs == 2, Term(BALANCE_DIFFICULTY)
    if is_biped or not reflex(scene, target.id, "stay up", states.BALANCE, difficulty).successes:
        states.knock_down(scene, target.id)
