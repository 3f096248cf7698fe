"""+roll: against a difficulty, or against another character."""

from mushbot.engine import specialties, wording
from mushbot.engine.command import Call, Commands
from mushbot.engine.events import Rolled, Tone
from mushbot.engine.expression import parse_pool
from mushbot.engine.naming import find_nearby
from mushbot.engine.people import Person
from mushbot.engine.refusal import Refusal
from mushbot.engine.rolls import Roll, RollRequest
from mushbot.engine.ruleset import DiceRules, Switch
from mushbot.engine.scene import Scene
from mushbot.engine.tables import TRAITS
from mushbot.rulesets.memory import remember
from mushbot.rulesets.nocturne.dice import DIFFICULTIES, Check, botched, margin_successes, score
from mushbot.rulesets.nocturne.modifiers import hindrances
from mushbot.rulesets.nocturne.options import OPTIONS

DEFAULT_DIFFICULTY = OPTIONS.number(
    "default_difficulty", 10, DIFFICULTIES, "dice", "The difficulty of a +roll that names none."
)
KNOWLEDGE_PENALTY = OPTIONS.number(
    "knowledge_penalty", 5, (0, 20), "dice", "Added to a Knowledge's difficulty without /spec."
)

_RIVAL, _TOTAL = "versus-rival", "versus-total"

COMMANDS = Commands()


@COMMANDS.add(
    "+roll/versus <pool>=<name> [# <comment>]",
    "Start an opposed roll, which they answer with +roll/resist. They win a tie.",
    "+roll/versus wits+stealth=Bob",
    aliases=("roll/opposed",),
)
def challenge(scene: Scene, call: Call) -> None:
    check, name, comment = _read(scene, call.text)
    if not name:
        raise Refusal("Name your opponent. Try +roll/versus wits+stealth=Bob")
    rival = find_nearby(scene, name)
    if rival.id == scene.actor.id or scene.character(rival.id).npc:
        raise Refusal("Name another player. For a fixed number, type +roll <pool> vs 12")
    roll = check.opening(scene)
    scene.emit(Rolled(roll, comment))
    _forget(scene, check.who)
    if botched(roll):
        scene.say(f"{rival.name} wins without a roll.")
        return
    remember(scene, check.who, _RIVAL, rival.id)
    remember(scene, check.who, _TOTAL, str(score(roll)))
    scene.say(f"{rival.name}: +roll/resist <pool>", Tone.PROMPT)


@COMMANDS.add(
    "+roll/resist <pool>[=<name>] [# <comment>]",
    "Answer an opposed roll. Give the name if several await you.",
    "+roll/resist wits+perception",
)
def resist(scene: Scene, call: Call) -> None:
    check, name, comment = _read(scene, call.text)
    challenger = _challenger(scene, name)
    active = int(scene.character(challenger.id).memory[_TOTAL])
    roll = check.resisting(scene, active)
    scene.emit(Rolled(roll, comment))
    _forget(scene, challenger.id)
    if won := margin_successes(scene, active, score(roll)):
        scene.say(f"{challenger.name} wins by {active - score(roll)}: {wording.successes(won)}.")
    else:
        scene.say(f"{scene.actor.name} holds off {challenger.name}.")


def _read(scene: Scene, text: str) -> tuple[Check, str, str]:
    text, _, comment = text.partition("#")
    pool, _, name = text.partition("=")
    who = scene.actor.id
    terms, traits = parse_pool(scene, who, pool)
    check = Check(who, "roll", "rolls", (*terms, *hindrances(scene, who, traits)))
    return check, name.strip(), comment.strip()


def _challenger(scene: Scene, name: str) -> Person:
    people = [find_nearby(scene, name)] if name else scene.present.values()
    waiting = [p for p in people if scene.character(p.id).memory.get(_RIVAL) == scene.actor.id]
    if not waiting:
        raise Refusal("No such roll awaits you. +roll/versus <pool>=<name> starts one.")
    if len(waiting) > 1:
        raise Refusal(f"Several rolls await you. Say whose: +roll/resist <pool>={waiting[0].name}")
    return waiting[0]


def _forget(scene: Scene, who: str) -> None:
    for key in (_RIVAL, _TOTAL):
        remember(scene, who, key, "")


def _typed_roll(scene: Scene, who: str, request: RollRequest) -> Roll:
    rules, (low, high) = scene.rules, DIFFICULTIES
    difficulty = rules[DEFAULT_DIFFICULTY] if request.difficulty is None else request.difficulty
    if not low <= difficulty <= high:
        raise Refusal(f"Difficulty runs from {low} to {high}. Try vs 12.")
    is_knowledge = any(rules.rows(TRAITS)[name].group == "Knowledges" for name in request.traits)
    specialty = "spec" in request.switches
    if specialty and not is_knowledge:
        raise Refusal("/spec applies only to a Knowledge. Roll without it.")
    if specialty:
        specialties.require_one(scene, who, request.traits)
    penalty = rules[KNOWLEDGE_PENALTY] if is_knowledge and not specialty else 0
    verb = f"rolls, at +{penalty} difficulty with no specialty," if penalty else "rolls"
    check = Check(who, "roll", verb, (*request.terms, *hindrances(scene, who, request.traits)))
    return check.against(scene, difficulty + penalty, specialty=specialty)


DICE = DiceRules(
    switches=(Switch("spec", "A Knowledge specialty: no botch, and a 20 adds 5.", ("specialty",)),),
    roll=_typed_roll,
    help=(
        "One d20 plus the pool, which counts for 25 at most. Meeting the difficulty (10 unless "
        "you say) is a success, and every 3 above it is another. A natural 1 is a botch."
    ),
    example="dex+athletics",
)
