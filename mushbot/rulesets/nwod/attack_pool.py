"""The dice of an attack: every term, for and against."""

from collections.abc import Mapping
from functools import cached_property

from attrs import frozen

from mushbot.engine.combat import typed_attacks
from mushbot.engine.effects.query import Modifiers, supposing
from mushbot.engine.rules.ruleset import ActionOption
from mushbot.engine.sheets import sheet
from mushbot.engine.terms import Term, total
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.common import levels
from mushbot.rulesets.common.storytelling import attacks, grapple, rows
from mushbot.rulesets.common.storytelling.attacks import BULLETS, CONCEALMENT
from mushbot.rulesets.common.storytelling.dice import Check
from mushbot.rulesets.common.tags import Tag, has_tag
from mushbot.rulesets.nwod import creature, defense, risk
from mushbot.rulesets.nwod.rows import ARMOR, Move, Weapon


@frozen
class Burst:
    dice: int
    rounds: int
    targets: int


RANGE_BANDS = (Term(0), Term(-2, "medium range"), Term(-4, "long range"))
SINGLE_SHOT = Burst(0, 1, 1)
BURSTS = {"burst": Burst(1, 3, 1), "medium-burst": Burst(2, 10, 3), "auto": Burst(3, 20, 20)}

_OWN_OPTIONS = (
    ActionOption("range", "Yards to the target: medium is -2 and long -4.", limits=(0, 9999)),
    ActionOption("from", "Your own cover: 0, -1, -2.", choices=tuple(CONCEALMENT)),
    ActionOption("burst", "Short burst: +1, 3 rounds, one target."),
    ActionOption("medium-burst", "+2, 10 rounds, up to three targets."),
    ActionOption("auto", "Long burst: +3, 20 rounds, any targets."),
    attacks.called_shots(__package__, "A called shot: -1, -2, -2, -3, -4, -4, -5."),
    ActionOption("off-hand", "With the wrong hand: -2."),
    ActionOption(
        "devour", "A bite to eat human or wolf flesh: 1 Essence for each damage.", secret=True
    ),
    ActionOption("wp", "Spend a Willpower for +3 dice; on a dodge, for +2 Defense.", once=True),
    *(ActionOption(name, text, once=True, secret=True) for name, text in risk.WAYS.items()),
)


@frozen(slots=False)
class Attack(attacks.PoolAttack[Move, Weapon]):
    OPTIONS = (*_OWN_OPTIONS, *(one for one in attacks.ATTACK_OPTIONS if one.name != "wp"))
    SIZE_SHORTENS_THROWS = True
    RIVALS = (*attacks.PoolAttack.RIVALS, BURSTS)

    @classmethod
    def takes(cls, move: rows.Move) -> set[str]:
        taken = super().takes(move) - (set() if move.ranged else {"from", *BURSTS})
        return taken if move.name == "bite" else taken - {"devour"}

    @cached_property
    def is_wrestling(self) -> bool:
        return self.target.id in grapple.partners(self.scene, self.action.actor)

    @property
    def is_natural(self) -> bool:
        return self.move.natural

    @property
    def skill(self) -> str:
        usual = self.move.skill if self.move.ranged else super().skill
        return "brawl" if self.is_wrestling else usual

    @cached_property
    def burst(self) -> Burst:
        return next((BURSTS[name] for name in self.action.options if name in BURSTS), SINGLE_SHOT)

    @property
    def rounds(self) -> int:
        return self.burst.rounds

    @cached_property
    def soak(self) -> Modifiers:
        """The target's. Its dice come off the attack, and its successes off the damage."""
        if not self.wounds:
            return Modifiers()
        return levels.soak_of(self.scene, self.target.id, self.blow.harm, self.blow.range)

    def only_bruises(self, harm: tuple[str, ...]) -> bool:
        armor = creature.armor(self.scene.rules, self.target)
        is_proof = has_tag(self.scene.rules, self.target, Tag.BULLETPROOF)
        return BULLETS in harm and (is_proof or bool(armor and armor.bulletproof))

    @property
    def needs(self) -> Mapping[str, tuple[object, str]]:
        shared = dict(super().needs)
        burst = shared.pop("burst")
        return {
            **dict.fromkeys(("range", "from"), (self.move.ranged, "a shot or a throw")),
            **shared,
            "devour": (self.move.name == "bite", "a bite"),
            **dict.fromkeys(risk.WAYS, (len(self.action.targets) == 1, "a single target")),
            **dict.fromkeys(BURSTS, burst),
        }

    def check(self) -> Check:
        options = self.action.options
        terms = [*_means(self), *_opposition(self), self.terms["cover"]]
        if self.move.ranged:
            terms += _marksmanship(self)
        is_prone = options.get("cover") == "prone"
        target = supposing(self.target, "prone") if is_prone else self.target
        check = self.pool_check(terms, target, ("prone",) if self.is_wrestling else ())
        return risk.with_benefit(self.scene, self.action.actor, check, options)


def _means(attack: Attack) -> list[Term]:
    weapon, shared, terms = attack.wielded, attack.terms, []
    if typed := typed_attacks.damage(attack.action):
        terms = [copy_with(typed, label="typed damage")]
    elif weapon:
        terms = [Term(weapon.dice, spoken(weapon.name)), shared["heavy"]]
    off_hand = Term(-2 * ("off-hand" in attack.action.options), "off hand")
    return [*terms, shared["all-out"], off_hand, shared["part"]]


def _opposition(attack: Attack) -> list[Term]:
    scene, target, weapon = attack.scene, attack.target, attack.wielded
    terms = []
    if attack.is_wrestling:
        terms.append(Term(-sheet.trait(scene, target.id, "strength"), "their Strength"))
    if attack.meets_defense:
        terms += defense.against(scene, target.id, attack.blow)
    pierces = weapon.pierces if weapon else 0
    armor = [
        copy_with(term, value=max(0, term.value - pierces)) if term.id == ARMOR.name else term
        for term in attack.soak.as_dice
    ]
    return [*terms, *levels.opposing(target.id, armor if total(armor) > 0 else ())]


def _marksmanship(attack: Attack) -> list[Term]:
    action = attack.action
    targets = len(action.targets)
    return [
        Term(attack.burst.dice, "burst"),
        Term(-targets if targets > 1 else 0, f"for {targets} targets"),
        RANGE_BANDS[attack.band],
        Term(1 - CONCEALMENT.get(action.options.get("from", ""), 1), "from cover"),
    ]
