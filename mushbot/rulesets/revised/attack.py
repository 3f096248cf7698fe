"""Checking a classic attack and rolling to hit."""

from attrs import evolve, frozen

from mushbot.engine import gear, health, sheet
from mushbot.engine.character import Character
from mushbot.engine.encounter import Action, Exchange
from mushbot.engine.refusal import Refusal
from mushbot.engine.ruleset import FINISHED, ActionOption, StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.terms import Term
from mushbot.engine.wording import spoken
from mushbot.rulesets.revised.actions import act, best_of, prepare, require_dice
from mushbot.rulesets.revised.dice import EASIEST, HARDEST, Check
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import MOVES, WEAPONS, Move, Weapon

POINT_BLANK_YARDS = 2
POINT_BLANK, LONG_RANGE = Term(4, "point-blank"), Term(8, "long range")
COVER = {"prone": 1, "wall": 2, "head": 3}
CALLED_SHOT = 2
EXPOSED = -2

FLANK = OPTIONS.number(
    "flank_modifier", -1, (-5, 0), "attack", "Added to the difficulty of an attack on the flank."
)
REAR = OPTIONS.number(
    "rear_modifier", -2, (-5, 0), "attack", "Added to the difficulty of an attack from behind."
)

ROLL_OPTIONS = (
    ActionOption("wp", "Spend a Willpower for one success.", once=True),
    ActionOption("spec", "A specialty applies."),
    ActionOption("dice", "More or fewer dice.", limits=(-100, 100)),
    ActionOption("vs", "A base difficulty in place of the usual one.", limits=(EASIEST, HARDEST)),
)
ATTACK_OPTIONS = (
    ActionOption("range", "Yards to the target.", limits=(0, 9999)),
    ActionOption("cover", "The target's cover from a shot.", choices=tuple(COVER)),
    ActionOption("flank", "From the side."),
    ActionOption("rear", "From behind."),
    ActionOption("head", "A called shot at the head."),
    *ROLL_OPTIONS,
)


@frozen
class Attack:
    """An action with its rows and people looked up."""

    scene: Scene
    action: Action

    @property
    def move(self) -> Move:
        return self.scene.rules.rows(MOVES)[self.action.maneuver]

    @property
    def weapon(self) -> Weapon | None:
        return self.scene.rules.rows(WEAPONS).get(self.action.weapon or "")

    @property
    def attacker(self) -> Character:
        return self.scene.character(self.action.actor)

    @property
    def target(self) -> Character:
        return self.scene.character(self.action.target)

    @property
    def target_is_helpless(self) -> bool:
        return health.is_out(self.scene.rules, self.target)


def plan(scene: Scene, action: Action) -> Action:
    action = _with_maneuver_and_weapon(scene, action)
    attack = Attack(scene, action)
    weapon, options = attack.weapon, action.options
    if weapon and sheet.trait(scene, action.actor, "strength") < weapon.strength:
        raise Refusal(f"A {spoken(weapon.name)} needs Strength {weapon.strength}. Pick another.")
    for option in ("range", "cover"):
        if option in options and not attack.move.ranged:
            raise Refusal(f"{option.title()} applies only to shots. Leave it out, or name a gun.")
    if "flank" in options and "rear" in options:
        raise Refusal("An attack is from the flank or the rear. Type one of them.")
    require_dice(_check(attack))
    return action


def roll_to_hit(scene: Scene, exchange: Exchange) -> StepResult:
    attack = Attack(scene, exchange.action)
    attacker, weapon = attack.attacker, attack.weapon
    if weapon:
        gear.hold(scene, attacker.id, weapon.name)
    means = spoken(weapon.name if weapon else attack.move.name)
    scene.say(f"{attacker.name} attacks {attack.target.name}: {means}.")
    successes = scene.show(act(scene, attacker.id, _check(attack))).successes
    if not successes and attack.target_is_helpless:
        scene.say(f"{attack.target.name} cannot move, so it hits all the same.")
        successes = 1
    if not successes:
        scene.say(f"{attacker.name} misses.")
        return FINISHED
    return exchange.noting(net=successes)


def _with_maneuver_and_weapon(scene: Scene, action: Action) -> Action:
    weapon = scene.rules.rows(WEAPONS).get(action.weapon or "")
    if action.maneuver in ("", "strike"):
        return evolve(action, maneuver=weapon.maneuver if weapon else "strike")
    move = scene.rules.rows(MOVES)[action.maneuver]
    if not move.armed:
        if weapon:
            raise Refusal(f"A {spoken(move.name)} takes no weapon. Leave one of them out.")
        return action
    weapon = weapon or gear.held(scene, action.actor, WEAPONS)
    if not weapon or weapon.maneuver != move.name:
        example = next(w for w in scene.rules.rows(WEAPONS).values() if w.maneuver == move.name)
        raise Refusal(f"/{move.name} needs its kind of weapon. Add: with {spoken(example.name)}")
    return evolve(action, weapon=weapon.name)


def _check(attack: Attack) -> Check:
    scene, action, move = attack.scene, attack.action, attack.move
    traits = (move.attribute, best_of(scene, action.actor, move.abilities))
    check = Check(
        kind="attack",
        verb="rolls to hit:",
        dice=(*sheet.trait_terms(scene, action.actor, *traits), Term(action.number("dice"))),
        difficulty=(_base_difficulty(attack), *_circumstances(attack)),
    )
    return prepare(scene, action.actor, check, traits, action.options)


def _base_difficulty(attack: Attack) -> Term:
    action, weapon = attack.action, attack.weapon
    base = Term(weapon.difficulty if weapon else attack.move.difficulty)
    if weapon and "range" in action.options:
        yards = action.number("range")
        if yards > 2 * weapon.range:
            raise Refusal(f"A {spoken(weapon.name)} reaches {2 * weapon.range} yards. Get closer.")
        if yards <= POINT_BLANK_YARDS:
            base = POINT_BLANK
        elif yards > weapon.range:
            base = LONG_RANGE
    return Term(action.number("vs")) if "vs" in action.options else base


def _circumstances(attack: Attack) -> list[Term]:
    rules, options = attack.scene.rules, attack.action.options
    terms = [Term(COVER.get(options.get("cover", ""), 0), "for cover")]
    if "flank" in options:
        terms.append(Term(rules[FLANK], "flank"))
    if "rear" in options:
        terms.append(Term(rules[REAR], "rear"))
    if "head" in options:
        terms.append(Term(CALLED_SHOT, "called shot"))
    if attack.target.has("stunned"):
        terms.append(Term(EXPOSED, "target stunned"))
    return terms
