"""An attack: one roll, from which the target's Defense has been taken."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic, Self, TypeVar, cast

from attrs import frozen

from mushbot.engine.combat import typed_attacks
from mushbot.engine.effects.query import Occasion, damage_type
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.phrases import ATTACK, CLOSE, DAMAGE, RANGED
from mushbot.engine.rules.ruleset import WITH_WEAPON, ActionOption
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, gear, pools, sheet
from mushbot.engine.state.character import Character, Moment
from mushbot.engine.state.encounter import Action
from mushbot.engine.terms import Term
from mushbot.engine.text.wording import listed, spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.storytelling import ammunition, creature, rows, states
from mushbot.rulesets.common.storytelling.dice import TARGET, USUAL_AGAIN, Check
from mushbot.rulesets.common.storytelling.modifiers import pay, prepare
from mushbot.rulesets.common.storytelling.spending import require_willpower
from mushbot.rulesets.common.tags import Tag, has_tag
from mushbot.rulesets.loading import read_table

CLOSE_YARDS = 2
CONCEALMENT = {"slight": 1, "wall": 2, "head": 3}
SILVER, BULLETS = "silver", "bullets"
BLOW, SHOT = "blow", "shot"
"""Every attack is one or the other, and armor may have a rating against each."""

M = TypeVar("M", bound=rows.Move)
W = TypeVar("W", bound=rows.Weapon)

ROLL_OPTIONS = (
    ActionOption("wp", "Spend a Willpower for +3 dice.", once=True),
    ActionOption("spec", "A specialty applies: +1."),
    ActionOption("dice", "More or fewer dice.", limits=(-100, 100), by_hand=True),
    ActionOption("again", "9-again or 8-again.", limits=(TARGET, USUAL_AGAIN), by_hand=True),
    ActionOption("rote", "Each failed die is rolled once more."),
)
ATTACK_OPTIONS = (
    ActionOption(
        "cover",
        "The target is hidden (-1, -2, -3), or prone (-2 at range, +2 close).",
        choices=(*CONCEALMENT, "prone"),
    ),
    ActionOption("head", "A called shot at the head: -3."),
    ActionOption("all-out", "+2 close up. You have no Defense until your next turn."),
    ActionOption("surprise", "The target does not see it coming, and has no Defense."),
    ActionOption("silver", "The weapon or its bullets are silver."),
    *typed_attacks.OPTIONS,
    *ROLL_OPTIONS,
)


def called_shots(package: str, help: str) -> ActionOption:
    parts = tuple(read_table(package, rows.PARTS.name))
    return ActionOption("called", help, choices=parts, table=rows.PARTS)


@frozen(slots=False)
class PoolAttack(Generic[M, W]):
    """An action against one of its targets. A subclass says where its edition differs."""

    OPTIONS: ClassVar[tuple[ActionOption, ...]] = ATTACK_OPTIONS
    SIZE_SHORTENS_THROWS: ClassVar[bool] = False
    RIVALS: ClassVar[tuple[Iterable[str], ...]] = (("head", "called"),)
    """Groups of options, of each of which only one can be typed."""

    scene: Scene
    action: Action
    target: Character

    @classmethod
    def of(cls, scene: Scene, action: Action) -> Self:
        return cls(scene, action, scene.character(action.target))

    @classmethod
    def takes(cls, move: rows.Move) -> set[str]:
        taken = {option.name for option in cls.OPTIONS}
        taken -= {"all-out"} if move.ranged else {"range", "burst"}
        is_armed = move.armed or move.name in ("strike", "all-out", "hurt")
        return taken | {WITH_WEAPON} if is_armed else taken - {"silver"}

    def check(self) -> Check:
        """Its roll, which ``pool_check`` makes of the edition's terms."""
        raise NotImplementedError

    def only_bruises(self, harm: tuple[str, ...]) -> bool:
        """Whether the target takes bashing in place of that usual type and its causes."""
        raise NotImplementedError

    @property
    def attacker(self) -> Character:
        return self.scene.character(self.action.actor)

    @cached_property
    def move(self) -> M:
        return cast(M, self.scene.rules.rows(rows.MOVES)[self.action.maneuver])

    @cached_property
    def wielded(self) -> W | None:
        return cast("W | None", self.scene.rules.rows(rows.WEAPONS).get(self.action.weapon or ""))

    @property
    def is_natural(self) -> bool:
        """It is made with teeth or claws, which are lethal."""
        return False

    @property
    def part(self) -> rows.Part | None:
        """What a called shot is aimed at."""
        name = self.action.options.get("called", "head" * ("head" in self.action.options))
        return self.scene.rules.rows(rows.PARTS).get(name)

    @cached_property
    def terms(self) -> Mapping[str, Term]:
        """Those that every edition counts, for each to put in its order."""
        options, weapon, part = self.action.options, self.wielded, self.part
        strength = sheet.trait(self.scene, self.action.actor, "strength")
        return {
            "heavy": Term(-bool(weapon and strength < weapon.strength), "too heavy"),
            "all-out": Term(2 * ("all-out" in options), "all-out"),
            "part": Term(-part.dice, f"for the {spoken(part.name)}") if part else Term(0),
            "cover": Term(-CONCEALMENT.get(options.get("cover", ""), 0), "for cover"),
        }

    @cached_property
    def is_shot(self) -> bool:
        return bool(self.wielded and self.wielded.ranges)

    @property
    def is_throw(self) -> bool:
        return self.move.ranged and not self.is_shot

    @cached_property
    def is_close(self) -> bool:
        return not self.move.ranged or self.action.number("range", CLOSE_YARDS + 1) <= CLOSE_YARDS

    @property
    def is_wrestling(self) -> bool:
        return self.move.in_grapple

    @property
    def wounds(self) -> bool:
        return self.move.sequence == "attack"

    @property
    def ranges(self) -> tuple[int, ...]:
        """Short, medium and long, or none for a blow."""
        if not self.move.ranged:
            return ()
        if self.wielded and self.is_shot:
            return self.wielded.ranges
        values = sheet.traits(self.scene.rules, self.attacker)
        size = self.wielded.strength if self.wielded and self.SIZE_SHORTENS_THROWS else 0
        short = max(1, values["strength"] + values["dexterity"] + values["athletics"] - size)
        return short, 2 * short, 4 * short

    @property
    def band(self) -> int:
        """0 at short range, 1 at medium and 2 at long."""
        return sum(self.action.number("range") > yards for yards in self.ranges[:-1])

    @property
    def rounds(self) -> int:
        return 3 if "burst" in self.action.options else 1

    @property
    def costs_willpower(self) -> bool:
        held = states.held_states(self.scene.rules, self.attacker)
        return any(state.pays_to_attack for state in held)

    @property
    def attribute(self) -> str:
        own = self.wielded.attribute if self.wielded and not self.is_throw else ""
        return own or self.move.attribute

    @property
    def skill(self) -> str:
        return (self.wielded.skill if self.wielded and not self.is_throw else "") or self.move.skill

    @property
    def meets_defense(self) -> bool:
        if self.is_wrestling or "surprise" in self.action.options:
            return False
        form = creature.form(self.scene.rules, self.target, rows.FORMS)
        is_avoidable = self.is_close or not self.is_shot or form.dodges_bullets
        return is_avoidable and states.has_defense(self.scene, self.target.id)

    @cached_property
    def blow(self) -> Occasion:
        """What its damage is to effects. Its harm begins with the type that the target takes."""
        rules, move, weapon = self.scene.rules, self.move, self.wielded
        using = [move.name, self.attribute, self.skill]
        if move.ranged:
            using.append("shoot" if self.is_shot else "throw")
        reach = CLOSE if self.is_close else RANGED
        occasion = Occasion(DAMAGE, tuple(using), self.action.weapon or "", range=reach)
        if not self.wounds:
            return occasion
        causes = [SHOT if self.is_shot else BLOW]
        if weapon and "silver" in self.action.options:
            causes.append(SILVER)
        if weapon and self.is_shot and not weapon.bow:
            causes.append(BULLETS)
        usual = weapon.kind if weapon else "lethal" if self.is_natural else "bashing"
        usual = typed_attacks.kind(self.action) or usual
        kind = damage_type(rules, self.attacker, copy_with(occasion, harm=(usual, *causes)), usual)
        if SILVER in causes and has_tag(rules, self.target, Tag.SILVER_BANE):
            kind = "aggravated"
        elif kind == usual and self.only_bruises((kind, *causes)):
            kind = "bashing"
        return copy_with(occasion, harm=(kind, *causes))

    def pool_check(
        self, terms: Iterable[Term], target: Character | None, without: tuple[str, ...] = ()
    ) -> Check:
        """The phrases on that target's attackers count, but for those of the rows ``without``."""
        occasion = copy_with(self.blow, roll=ATTACK, target=target, target_without=without)
        traits, again = (self.attribute, self.skill), self.wielded.again if self.wielded else 0
        return action_check(
            self.scene, self.action, traits, terms, occasion, kind="attack", again=again
        )

    @property
    def needs(self) -> Mapping[str, tuple[object, str]]:
        """By option: whether it can be typed here, and what it needs."""
        is_ranged, weapon = self.move.ranged, self.wielded
        return {
            "cover": (
                is_ranged or self.action.options.get("cover") == "prone",
                "a shot or a throw",
            ),
            "all-out": (not is_ranged, "a close attack"),
            "deals": (self.wounds, "an attack that wounds"),
            "silver": (weapon, "a weapon"),
            "burst": (weapon and weapon.autofire, "an automatic weapon"),
        }

    def require_options(self) -> None:
        """Refuse any that do not suit it."""
        options = self.action.options
        for option, (is_met, what) in self.needs.items():
            if option in options and not is_met:
                raise Refusal(f"The option {option} needs {what}. Leave it out.")
        for rivals in self.RIVALS:
            if len(typed := [name for name in rivals if name in options]) > 1:
                raise Refusal(f"The options {typed[0]} and {typed[1]} clash. Type one of them.")
        longest = max(self.ranges, default=CLOSE_YARDS)
        if self.action.number("range") > longest and (self.wielded or not self.move.ranged):
            means = spoken((self.wielded or self.move).name)
            raise Refusal(f"That {means} reaches {longest} yards. Get closer.")

    def require_means(self) -> None:
        """Refuse now what ``commit`` could not pay."""
        if self.wielded and self.is_shot:
            ammunition.require_rounds(self.scene, self.action.actor, self.wielded, self.rounds)
        if self.costs_willpower:
            if "wp" in self.action.options:
                raise Refusal("It takes your Willpower to attack at all. Leave out wp.")
            require_willpower(self.scene, self.action.actor)

    def commit(self) -> None:
        """Pay for it and announce it."""
        scene, options, who = self.scene, self.action.options, self.action.actor
        pay(scene, who, options)
        if self.costs_willpower:
            pools.spend(scene, who, "willpower")
            scene.say(f"{scene.name(who)} spends a Willpower to attack.")
        if self.wielded and self.is_shot:
            ammunition.fire(scene, who, self.wielded, self.rounds)
        means = spoken(self.move.name)
        if self.wielded:
            means = gear.weapon_title(scene, who, self.wielded)
            gear.hold(scene, who, None if self.is_throw else self.wielded.name)
        targets = listed(map(scene.name, self.action.targets), "and")
        means += ", by surprise" if "surprise" in options else ""
        scene.say(f"{scene.name(who)} attacks {targets}: {means}.")
        conditions.remove(scene, who, "aiming")
        if "all-out" in options:
            conditions.add(scene, who, "exposed", conditions.until(scene, Moment.TURN_START, 1))

    def maim(self, levels: int) -> None:
        """After a hit that did so much damage."""
        if (part := self.part) and part.gives:
            values = sheet.traits(self.scene.rules, self.scene.character(self.target.id))
            if levels >= max(1, values.get(part.needs, 0) + part.levels):
                states.give_tilt(self.scene, self.target.id, part.gives)


def action_check(
    scene: Scene,
    action: Action,
    traits: Sequence[str],
    terms: Iterable[Term],
    occasion: Occasion,
    *,
    kind: str,
    again: int = 0,
) -> Check:
    """A fighter's roll of traits and terms, with ``ROLL_OPTIONS``. ``again`` is a weapon's."""
    again = min(action.number("again", USUAL_AGAIN), again or USUAL_AGAIN)
    pool = typed_attacks.pool(scene, action.actor, action, *traits)
    check = Check(kind=kind, dice=(*pool, *terms, Term(action.number("dice"))), again=again)
    rolled = typed_attacks.rolled(action, *traits)
    return prepare(scene, action.actor, check, rolled, action.options, occasion)
