"""From a hit to a wound: damage, soak and stun."""

from functools import lru_cache

from mushbot.engine.effects.query import Occasion, damage_type, may_soak, modifiers
from mushbot.engine.effects.sources import WOUNDED
from mushbot.engine.events import Tone
from mushbot.engine.rolls import Roll
from mushbot.engine.rules.harm import Harm, hazards
from mushbot.engine.rules.phrases import DAMAGE, SOAK
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, health, sheet, tracks
from mushbot.engine.state.character import Moment
from mushbot.engine.terms import Term, total
from mushbot.engine.values import Record, copy_with
from mushbot.rulesets.common.levels import set_apart
from mushbot.rulesets.common.tags import Tag
from mushbot.rulesets.revised import armor, creature, natures
from mushbot.rulesets.revised.action_modifiers import reflex, with_effects
from mushbot.rulesets.revised.combat import states
from mushbot.rulesets.revised.dice import STANDARD, Check, throw
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.outfit import ARMORED, BULLETS, SHIELD
from mushbot.rulesets.revised.rows import Weapon

MINIMUM_DAMAGE = OPTIONS.number(
    "minimum_damage", 0, (0, 10), "damage", "Levels that any hit does at least, before soak."
)
ONES_CANCEL_DAMAGE = OPTIONS.flag(
    "ones_cancel_damage", False, "damage", "1s cancel hits on damage rolls."
)
ONES_CANCEL_SOAK = OPTIONS.flag(
    "ones_cancel_soak", False, "damage", "1s cancel hits on soak rolls."
)
WOUNDS_AFFECT_DAMAGE = OPTIONS.flag(
    "wounds_affect_damage", True, "damage", "The wound penalty comes off damage based on Strength."
)
STUN_THRESHOLD = OPTIONS.choice(
    "stun_threshold",
    ("more-than", "at-least"),
    "conditions",
    "Damage stuns when it is more than Stamina, or at least Stamina.",
)
STUN_COUNTS = OPTIONS.choice(
    "stun_counts", ("round", "hit"), "conditions", "A stun counts a round's damage, or each hit's."
)


RAW_ARETE_DIFFICULTY = 8
_BY_THE_WAY = Occasion(DAMAGE, incidental=True)


class Blow(Record, kw_only=True):
    """Damage on its way to a victim. ``dice`` are rolled, unless it has fixed ``levels``."""

    attacker: str
    victim: str
    kind: str
    dice: tuple[Term, ...] = ()
    levels: int = 0
    occasion: Occasion = _BY_THE_WAY
    causes: tuple[str, ...] = ()
    """The hazards in it, such as silver or bullets. One that names a track sends it there."""
    is_special: bool = False
    """A bullet that is, by its make or by being in the head, is no mere bruise to the undead."""
    at_gnarl: bool = False
    through_wall: bool = False
    lethal_if_soak_botches: bool = False
    harm: Harm | None = None
    """What it stands for, if no attack deals it."""


class Dealt(Record):
    rolled: int = 0
    taken: int = 0


def strength_dice(scene: Scene, who: str, *bonuses: Term) -> tuple[Term, ...]:
    return *sheet.trait_terms(scene, who, "strength"), *bonuses


def weapon_blow(scene: Scene, wielder: str, weapon: Weapon, victim: str, extra: int = 0) -> Blow:
    """A hand weapon's own damage, outside any attack."""
    dice = strength_dice(scene, wielder, Term(weapon.damage, "weapon"), Term(extra, "extra"))
    return Blow(attacker=wielder, victim=victim, kind=weapon.kind, dice=dice, causes=weapon.hazards)


def deal(scene: Scene, blow: Blow) -> Dealt:
    name = scene.name(blow.victim)
    if scene.character(blow.victim).dead:
        return Dealt()
    kind = damage_type(scene.rules, scene.character(blow.attacker), blow.occasion, blow.kind)
    roll = _roll_damage(scene, blow, (kind, *blow.causes))
    rolled = blow.levels or (roll.successes if roll else 0)
    if not (blow.levels or blow.harm) and rolled < scene.rules[MINIMUM_DAMAGE]:
        rolled = scene.rules[MINIMUM_DAMAGE]
        scene.say(f"A hit does at least {rolled}.", Tone.WORKING)
    if not rolled:
        scene.say(f"{name} takes no damage.")
        return Dealt()
    if blow.harm and not blow.harm.is_soaked:
        _wound(scene, blow, kind, rolled)
        return Dealt(rolled, rolled)
    kind, soaked, is_halved = _soak(scene, blow, kind)
    is_real = not track_of(scene.rules, blow.causes)
    if is_real:
        armor.wear_down(scene, blow.victim, rolled, roll)
    taken = rolled - (soaked.successes if soaked else 0)
    is_cracked = blow.lethal_if_soak_botches and kind == "bashing" and _is_botch(soaked)
    if taken > 0 and is_halved and not is_cracked:
        scene.say(f"{taken} bashing is halved to {taken // 2}.", to=scene.owners(blow.victim))
        taken //= 2
    if taken <= 0:
        scene.say(f"{name} soaks it all.")
        return Dealt(rolled)
    _wound(scene, blow, "lethal" if is_cracked else kind, taken)
    # What follows from a wound, such as a cut tendon, needs a real one.
    return Dealt(rolled, taken * is_real)


@lru_cache(maxsize=256)
def track_of(rules: Ruleset, causes: tuple[str, ...]) -> str:
    """The named track that such damage lands on, if any."""
    known = hazards(rules)
    return next((known[one].track for one in causes if one in known and known[one].track), "")


def _wound(scene: Scene, blow: Blow, kind: str, levels: int) -> None:
    """A blow that fells does not also stun, even if Rage brings its victim straight back."""
    if track := track_of(scene.rules, blow.causes):
        tracks.take(scene, blow.victim, track, kind, levels)
        return
    before = health.marked(scene.character(blow.victim))
    stamina = sheet.trait(scene, blow.victim, "stamina")
    health.harm(scene, blow.victim, kind, levels)
    if not scene.is_fighting(blow.victim):
        return
    victim = scene.character(blow.victim)
    boxes = scene.rules.health.boxes(scene.rules, victim)
    if before + levels < boxes:
        _stun_if_hard_enough(scene, victim.id, levels, stamina)
    elif blow.harm and blow.attacker == blow.victim:
        return  # nobody dealt it, so nobody gloats
    elif victim.dead or (before < boxes and health.is_out(scene.rules, victim)):
        for hook in natures.FELLED:
            hook(scene, blow.attacker)


def _is_botch(roll: Roll | None) -> bool:
    dice = [die for handful in roll.handfuls for die in handful.dice] if roll else []
    return any(die.face == 1 for die in dice) and not any(die.hit for die in dice)


def _roll_damage(scene: Scene, blow: Blow, harm: tuple[str, ...]) -> Roll | None:
    ones = scene.rules[ONES_CANCEL_DAMAGE]
    check = Check(kind="damage", purpose="damage", dice=blow.dice, action=False, ones_cancel=ones)
    without = () if scene.rules[WOUNDS_AFFECT_DAMAGE] else (WOUNDED,)
    occasion = copy_with(blow.occasion, harm=harm, without=without)
    return _roll(scene, blow.attacker, with_effects(scene, blow.attacker, check, occasion))


def _soak(scene: Scene, blow: Blow, kind: str) -> tuple[str, Roll | None, bool]:
    """What the victim's nature makes of its type, their roll, and whether the rest is halved."""
    rules, victim = scene.rules, scene.character(blow.victim)
    template, values = creature.template(rules, victim), sheet.traits(rules, victim)
    is_in_breed_form = template.has(Tag.SHIFTS) and creature.is_natural(rules, victim)
    banes = () if is_in_breed_form else tuple(c for c in blow.causes if c in template.harmed_by)
    is_spirit = template.crossing == "spirit" and victim.has("sideways") and values["arete"]
    by_arete, is_special = is_spirit and not banes, blow.is_special or kind != blow.kind
    if banes:
        kind = "aggravated"
    elif BULLETS in blow.causes and template.has(Tag.BULLETPROOF) and not (is_special or by_arete):
        kind = "bashing"
    without = ("gnarled",) * (not blow.at_gnarl) + ("fortitude",) * bool(banes or by_arete)
    harm, wall = (kind, *blow.causes), ("through-wall",) * blow.through_wall
    occasion = Occasion(
        SOAK, ("stamina",), harm=harm, range=blow.occasion.range, without=without, supposed=wall
    )
    traits: tuple[str, ...] = ()
    if by_arete:
        traits = ("arete",)
    elif kind == "bashing" or any(may_soak(rules, victim, occasion, one) for one in banes or harm):
        traits = ("stamina",)
    found = modifiers(rules, victim, copy_with(occasion, using=traits))
    usual = RAW_ARETE_DIFFICULTY if by_arete and not values["spirit"] else STANDARD
    check = Check(
        kind="soak",
        purpose="to soak",
        dice=(
            *sheet.trait_terms(scene, victim.id, *traits),
            *found.dice,
            *_armor(scene, blow, harm),
        ),
        difficulty=(Term((blow.harm and blow.harm.difficulty) or usual), *found.difficulty),
        automatic=found.successes,
        action=False,
        ones_cancel=rules[ONES_CANCEL_SOAK],
    )
    is_halved = template.has(Tag.HALVES_BASHING) and kind == "bashing" and not by_arete
    return kind, _roll(scene, victim.id, check), is_halved


def _roll(scene: Scene, who: str, check: Check) -> Roll | None:
    can_succeed = check.pool or total(check.automatic) > 0
    return scene.show(throw(scene, who, check)) if can_succeed else None


def _armor(scene: Scene, blow: Blow, harm: tuple[str, ...]) -> list[Term]:
    """Its pieces make one term, since a hazard halves their sum."""
    pieces = set_apart(scene, blow.victim, ARMORED, harm)
    rating = total(one for one in pieces if one.id != SHIELD or _is_shielded(scene, blow))
    rating = blow.harm.of_armor(rating) if blow.harm else rating
    return [Term(rating, "Armor", rating=True)] if rating else []


def _is_shielded(scene: Scene, blow: Blow) -> bool:
    who = blow.victim
    if (blow.harm and blow.harm.hazard) or conditions.obstacle(scene.rules, scene.character(who)):
        return False
    return reflex(scene, who, "shield", ("dexterity", "melee")).successes > 0


def _stun_if_hard_enough(scene: Scene, who: str, taken: int, stamina: int) -> None:
    rules = scene.rules
    this_round = conditions.until(scene, Moment.ROUND_END)
    so_far = conditions.increase(scene, who, "battered", this_round, taken)
    if rules[STUN_COUNTS] == "hit":
        so_far = taken
    needed = max(1, stamina + (rules[STUN_THRESHOLD] == "more-than"))
    if so_far - taken < needed <= so_far:
        states.stun(scene, who)
