"""What a pack can do together."""

from attrs import evolve

from mushbot.engine.combat import exchanges, initiative, rounds
from mushbot.engine.events import Tone
from mushbot.engine.rules.ruleset import FINISHED
from mushbot.engine.sheets import conditions, pools, severity, sheet
from mushbot.engine.sheets.conditions import add_for_fight
from mushbot.engine.sheets.pools import points_in
from mushbot.engine.state.character import Moment
from mushbot.engine.terms import Term
from mushbot.engine.text.wording import counted, dice, listed
from mushbot.engine.values import copy_with
from mushbot.rulesets.common.tags import Tag, has_tag
from mushbot.rulesets.revised import creature
from mushbot.rulesets.revised.action_modifiers import reflex
from mushbot.rulesets.revised.combat import pack, states
from mushbot.rulesets.revised.combat.attack import EFFECTS, REQUIREMENTS, VARIANTS, Attack, Outcome
from mushbot.rulesets.revised.combat.damage import Blow, deal, strength_dice
from mushbot.rulesets.revised.combat.rolling import roll_action, traits_of
from mushbot.rulesets.revised.options import OPTIONS
from mushbot.rulesets.revised.rows import MOVES, Move

LIMBS = 4
THROW_DIFFICULTY = 3
BLINDSIDING_RAGE = 2

OPTIONS.flag(
    "advanced_tactics", False, "pack", "Forward pass, one by one and blindsiding can be used."
)
FUR_GNARL_COUNTS = OPTIONS.choice(
    "fur_gnarl_counts",
    ("damage", "attack"),
    "pack",
    "Every two successes of this roll strip a soak die.",
)
FUR_GNARL_SOLO = OPTIONS.flag("fur_gnarl_solo", True, "pack", "A fur gnarl needs no packmate.")
SAVAGE_OPENER = OPTIONS.choice(
    "savage_opener",
    ("either", "sweep"),
    "pack",
    "A savage opens with a sweep or a tackle, or a sweep.",
)
WISHBONE_SEVER = OPTIONS.number(
    "wishbone_sever_levels", 4, (1, 7), "pack", "Levels from one pull that break or sever a limb."
)


@VARIANTS.named("fur-gnarl")
def _fur_gnarl(attack: Attack, move: Move) -> Move:
    return evolve(move, pack=0) if attack.rules[FUR_GNARL_SOLO] else move


@EFFECTS.named("gnarl")
def _gnarl(attack: Attack) -> None:
    scene, tally, target = attack.scene, attack.tally, attack.target
    stripped = tally.get("rolled" if attack.rules[FUR_GNARL_COUNTS] == "damage" else "net", 0) // 2
    if stripped:
        lasting = None if tally.get("taken") else attack.until(Moment.FIGHT_END)
        if earlier := target.condition("gnarled"):
            lasting = lasting and earlier.expiry
        total = conditions.increase(scene, target.id, "gnarled", lasting, stripped)
        scene.say(f"{target.name} soaks with {dice(total)} fewer against attacks with =gnarl.")


@EFFECTS.named("harry")
def _harry(attack: Attack) -> Outcome:
    scene, prey, difficulty = attack.scene, attack.target, Term(attack.move.difficulty)
    lead = prey.amount("outpaced")
    chase = roll_action(attack, "chase", difficulty, Term(lead, "behind"), kind="attack").successes
    can_run = not (rounds.obstacle(scene, prey.id) or states.restraint(scene, prey.id))
    run = reflex(scene, prey.id, "run", traits_of(attack), difficulty).successes if can_run else 0
    conditions.remove(scene, prey.id, "outpaced")
    if chase > run:
        scene.say(f"{prey.name} is driven to the next packmate.")
        left = points_in(scene, prey.id, "willpower")
        if left and not has_tag(attack.rules, prey, Tag.INHUMAN):
            pools.set_left(scene, prey.id, "willpower", left - 1)
            scene.say(f"{prey.name} loses a Willpower.", to=scene.owners(prey.id))
    elif lead and can_run:
        scene.say(f"{prey.name} gets away.")
        initiative.leave(scene, prey.id)
    elif run > chase:
        add_for_fight(scene, prey.id, "outpaced", amount=run - chase)
        scene.say(f"{prey.name} pulls ahead: the next chase is at +{run - chase}, and the last.")
    else:
        scene.say("Neither gains ground.")
    return FINISHED


@VARIANTS.named("savage")
def _savage(attack: Attack, move: Move) -> Move:
    if attack.rules[SAVAGE_OPENER] == "sweep":
        return evolve(move, options=())
    if "tackle" not in attack.options:
        return move
    tackle = VARIANTS["tackle"](attack, attack.rules.rows(MOVES)["body-tackle"])
    kept = {name: getattr(move, name) for name in ("name", "pack", "lesson", "options")}
    return evolve(tackle, on_hit=(*tackle.on_hit, "dogpile"), **kept)


@EFFECTS.named("dogpile")
def _dogpile(attack: Attack) -> None:
    scene, target = attack.scene, attack.target
    if target.has("prone"):
        lasting, pile = attack.until(Moment.FIGHT_END), pack.allies(attack)
        for who in pile:
            conditions.add(scene, target.id, "prone", lasting, source=who, note="piled")
        scene.say(f"The pack of {len(pile)} keeps {target.name} down.")


@VARIANTS.named("wishbone")
def _wishbone(attack: Attack, move: Move) -> Move:
    return evolve(move, difficulty=move.difficulty - len(_grippers(attack)))


@REQUIREMENTS.named("limb-to-grab")
def _limb_to_grab(attack: Attack) -> str | None:
    if attack.who in _grippers(attack):
        return "You have a limb already. Try +combat/attack/wishbone-pull."
    if not attack.form.hands and not attack.target.has("prone"):
        return "On four legs, that needs a target who is prone."
    return None


@REQUIREMENTS.named("limbs-held")
def _limbs_held(attack: Attack) -> str | None:
    grippers = _grippers(attack)
    if attack.who in grippers and len(grippers) > 1:
        return None
    return "You and a packmate must each have a limb: +combat/attack/wishbone"


@EFFECTS.named("grab-limb")
def _grab_limb(attack: Attack) -> None:
    scene, target = attack.scene, attack.target
    lasting = attack.until(Moment.ROUND_END, 1)
    conditions.add(scene, target.id, "gripped", lasting, source=attack.who)
    held = len(_grippers(attack))
    scene.say(f"The pack has {counted(held, 'limb')}.")
    if held >= min(LIMBS, len(pack.allies(attack))):
        _pull_apart(attack)


@EFFECTS.named("pull-apart")
def _pull_apart(attack: Attack) -> Outcome:
    scene, victim, grippers = attack.scene, attack.target.id, _grippers(attack)
    kind = "bashing" if "slow" in attack.options else "lethal"
    conditions.remove(scene, victim, "gripped")
    scene.say(f"{listed(map(scene.name, grippers), 'and')} pull.")
    for who in grippers:
        blow = Blow(attacker=who, victim=victim, kind=kind, dice=strength_dice(scene, who))
        is_severing = deal(scene, blow).taken >= attack.rules[WISHBONE_SEVER]
        if is_severing and not severity.spares(scene, victim, "limb"):
            conditions.add(scene, victim, "maimed")
            scene.say(f"{scene.name(victim)} is maimed.", Tone.BAD)
    return FINISHED


@REQUIREMENTS.named("thrower-and-thrown")
def _thrower_and_thrown(attack: Attack) -> str | None:
    scene, targets = attack.scene, attack.action.targets
    if not (attack.form.huge and attack.form.hands):
        return "Only someone in Crinos can throw a packmate."
    if len(targets) < 2 or targets[1] not in pack.allies(attack):
        return "Name the target, then a packmate: +combat/attack/forward-pass Ann, Bob"
    if creature.form(attack.rules, scene.character(targets[1])).role not in ("homid", "lupus"):
        return "The one thrown must be in Homid or Lupus."
    if cause := states.restraint(scene, targets[1]):
        return f"{scene.name(targets[1])} is {cause}, and cannot be thrown."
    if not rounds.can_react(scene.fighter(targets[1])):
        return f"{scene.name(targets[1])} has no action left to be thrown with."
    return None


@EFFECTS.named("hurl")
def _hurl(attack: Attack) -> Outcome:
    """The thrower's roll. The one thrown then makes the attack."""
    if "thrown" in attack.tally:
        return None
    scene, (target, thrown) = attack.scene, attack.action.targets
    weight = Term(sheet.trait(scene, thrown, "stamina"), "weight")
    force = roll_action(attack, "throw", Term(THROW_DIFFICULTY), weight).successes
    if force:
        rounds.pay_for_reaction(scene, thrown)
        flight = copy_with(attack.action, actor=thrown, targets=(target,), options={})
        exchanges.enqueue(scene, flight, attack.move.sequence, thrown=force)
    return FINISHED


@EFFECTS.named("collide")
def _collide(attack: Attack) -> None:
    scene = attack.scene
    pool = (
        *sheet.trait_terms(scene, attack.who, "stamina"),
        Term(attack.tally.get("thrown", 0), "thrown"),
    )
    deal(scene, Blow(attacker=attack.who, victim=attack.target.id, kind="bashing", dice=pool))


@EFFECTS.named("sprawl")
def _sprawl(attack: Attack) -> None:
    if "dodged" not in attack.tally:
        states.knock_down(attack.scene, attack.who)


@REQUIREMENTS.named("rage-for-each")
def _rage_for_each(attack: Attack) -> str | None:
    return attack.lacks("rage", len(pack.allies(attack)))


@EFFECTS.named("draw-fire")
def _draw_fire(attack: Attack) -> None:
    scene, lasting = attack.scene, attack.until(Moment.TURN_START, 1)
    pools.spend(scene, attack.who, "rage", len(pack.allies(attack)))
    conditions.add(scene, attack.who, "committed", lasting, note="dodge block parry")
    _distract(attack, "one-by-one")


@REQUIREMENTS.named("packmate-sideways")
def _packmate_sideways(attack: Attack) -> str | None:
    waiting = (attack.scene.character(who).has("sideways") for who in pack.allies(attack))
    if attack.attacker.has("sideways") or not any(waiting):
        return "That needs you on this side, and a packmate waiting in the Umbra."
    return attack.lacks("rage", BLINDSIDING_RAGE)


@EFFECTS.named("blindside")
def _blindside(attack: Attack) -> None:
    pools.spend(attack.scene, attack.who, "rage", BLINDSIDING_RAGE)
    _distract(attack, "blindsiding")


def _distract(attack: Attack, tactic: str) -> None:
    scene, target = attack.scene, attack.target
    lasting = attack.until(Moment.ROUND_END, int(tactic == "blindsiding"))
    conditions.add(scene, target.id, "distracted", lasting, source=attack.who, note=tactic)
    scene.say(f"{attack.attacker.name}'s packmates can hit {target.name} at -2 difficulty.")


def _grippers(attack: Attack) -> list[str]:
    able = pack.allies(attack)
    return [c.source for c in attack.target.matching("gripped") if c.source and c.source in able]
