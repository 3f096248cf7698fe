"""The roll to hit, and all that changes its dice and its difficulty."""

from collections.abc import Sequence
from functools import cached_property

from mushbot.engine.combat import typed_attacks
from mushbot.engine.effects.query import Occasion
from mushbot.engine.rules.phrases import ATTACK, MANEUVER
from mushbot.engine.rules.ruleset import StepResult
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, gear
from mushbot.engine.sheets.conditions import add_for_fight
from mushbot.engine.state.encounter import Choices, Exchange
from mushbot.engine.terms import Term, total
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.actions import ActionView
from mushbot.rulesets.v5 import assigned_pool
from mushbot.rulesets.v5.damage import Blow, occasion_of
from mushbot.rulesets.v5.dice import Check, Count
from mushbot.rulesets.v5.minor_actions import is_in_cover, leave_cover
from mushbot.rulesets.v5.modifiers import prepare
from mushbot.rulesets.v5.options import OPTIONS
from mushbot.rulesets.v5.rolling import act
from mushbot.rulesets.v5.rows import MOVES, WEAPONS, Move, Weapon

STEALTH_POOL = ("dexterity", "stealth")
_TYPED_FOR = {"concealment": "concealed", "cover": "in-cover"}

ATTACK_DIFFICULTY = OPTIONS.number(
    "attack_difficulty", 2, (1, 5), "attack", "The successes that an attack needs, with no vs."
)
PARTIAL_COVER = OPTIONS.choice(
    "partial_cover",
    ("difficulty", "die"),
    "ground",
    "Partial cover adds 1 to the difficulty, or takes a die from the attack.",
)
AMBUSH_SURPRISES = OPTIONS.flag(
    "ambush_surprises", True, "attack", "An ambush by someone not yet noticed cannot be answered."
)


class Attack(ActionView):
    """An action with its rows and people looked up."""

    @cached_property
    def move(self) -> Move:
        return self.scene.rules.rows(MOVES)[self.action.maneuver]

    @cached_property
    def weapon(self) -> Weapon | None:
        return self.scene.rules.rows(WEAPONS).get(self.action.weapon or "")

    @cached_property
    def is_shot(self) -> bool:
        return bool(self.weapon and self.weapon.maneuver == "shoot")

    @property
    def is_close(self) -> bool:
        return not self.is_shot and not self.move.social

    @property
    def blow(self) -> Blow:
        """As it would land with no margin."""
        action = self.action
        return Blow(
            attacker=action.actor,
            victim=action.target,
            move=self.move,
            weapon=self.weapon,
            extra=action.number("damage"),
            aggravated="aggravated" in action.options,
            typed=typed_attacks.damage(action),
            typed_kind=typed_attacks.kind(action),
        )

    @property
    def occasion(self) -> Occasion:
        """Words are no attack to an effect. Typed concealment or cover replaces the condition."""
        using = (self.move.name,)
        if self.move.social:
            return Occasion(MANEUVER, using)
        without = tuple(row for typed, row in _TYPED_FOR.items() if typed in self.action.options)
        supposed = ("against-concealment",) * self.action.number("concealment")
        if "cover" in self.action.options or (self.is_shot and is_in_cover(self.target)):
            supposed += (f"cover-{self.scene.rules[PARTIAL_COVER]}",)
        return copy_with(
            occasion_of(self.scene, self.blow),
            roll=ATTACK,
            using=using,
            target=self.target,
            target_without=without,
            supposed=supposed,
        )

    @property
    def surprises(self) -> bool:
        is_unseen = self.attacker.has("unseen") or not self.attacker.has("noticed")
        return self.move.surprise and is_unseen and self.scene.rules[AMBUSH_SURPRISES]


def fighting_check(
    scene: Scene,
    who: str,
    usual: Sequence[str],
    choices: Choices,
    *,
    kind: str,
    purpose: str,
    difficulty: Sequence[Term],
    occasion: Occasion,
    contested: bool = False,
) -> Check:
    """A roll of the usual traits, or of those that the storyteller picked. Changes nothing."""
    traits = assigned_pool.pool_for(scene, who, usual)
    terms = (*typed_attacks.pool(scene, who, choices, *traits), Term(choices.number("dice")))
    check = Check(
        kind=kind, purpose=purpose, dice=terms, difficulty=tuple(difficulty), contested=contested
    )
    return prepare(scene, who, check, traits, choices.options, occasion)


def fight_with(scene: Scene, who: str, check: Check) -> Count:
    assigned_pool.clear(scene, who)
    return act(scene, who, check)


def check_to_hit(attack: Attack) -> Check:
    scene, action, move = attack.scene, attack.action, attack.move
    raised = Term(0 if move.social else move.difficulty, f"to {move.name}")
    return fighting_check(
        scene,
        action.actor,
        STEALTH_POOL if "stealth" in action.options else move.pool,
        action,
        kind="attack",
        purpose=f"to {move.name if move.social else 'hit'}",
        difficulty=(Term(action.number("vs", scene.rules[ATTACK_DIFFICULTY])), raised),
        occasion=attack.occasion,
    )


def roll_to_hit(scene: Scene, exchange: Exchange) -> StepResult:
    attack = Attack(scene, exchange.action)
    attacker, target, move, weapon = attack.attacker, attack.target, attack.move, attack.weapon
    check, surprises = check_to_hit(attack), attack.surprises
    means = [] if weapon and weapon.maneuver == move.name else [move.name]
    if weapon:
        gear.hold(scene, attacker.id, weapon.name)
        means.append(gear.weapon_title(scene, attacker.id, weapon))
    means += [option for option in ("careful", "aggravated") if option in attack.action.options]
    purpose = "presses" if move.social else "attacks"
    scene.say(f"{attacker.name} {purpose} {target.name}: {', '.join(means)}.")
    _give_away(attack)
    count = fight_with(scene, attacker.id, check)
    needed, raised = check.needed or 0, total(check.difficulty[1:])
    return exchange.noting(
        **count.tally, difficulty=needed, raised=raised, surprises=int(surprises)
    )


def rolled(exchange: Exchange) -> Count:
    """The attacker's dice."""
    tally = exchange.tally
    return Count(
        successes=tally["successes"],
        critical=bool(tally["critical"]),
        messy=bool(tally["messy"]),
        bestial=bool(tally["bestial"]),
    )


def _give_away(attack: Attack) -> None:
    """An attack uses up aim and stealth, and closing in leaves cover."""
    scene, who = attack.scene, attack.action.actor
    conditions.remove(scene, who, "unseen")
    if not attack.move.social:
        conditions.remove(scene, who, "aiming")
    if attack.is_close:
        leave_cover(scene, who)
    for seen in (who, attack.action.target):
        add_for_fight(scene, seen, "noticed")
