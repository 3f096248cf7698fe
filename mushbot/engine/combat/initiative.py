"""Who stands where in the turn order.

A fighter's place and their actions are separate, so no change of order skips anyone or lets
them act twice.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Unpack

from mushbot.engine.combat import cast, exchanges, rulings, zones
from mushbot.engine.effects import query
from mushbot.engine.effects.profile import profile
from mushbot.engine.events import Roster, Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import eligibility, table
from mushbot.engine.rolls import Die, Handful, Outcome, Roll
from mushbot.engine.rules.authority import Right
from mushbot.engine.rules.options import Options
from mushbot.engine.rules.phrases import INITIATIVE
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions, effects, own_rules, severity
from mushbot.engine.sheets.health import depths
from mushbot.engine.sheets.sheet import trait_terms
from mushbot.engine.state.changes import FighterChanges
from mushbot.engine.state.character import Character, Condition
from mushbot.engine.state.encounter import IN_THE_OPEN, Encounter, Fighter
from mushbot.engine.state.people import Person
from mushbot.engine.terms import Term, counting, explain, total
from mushbot.engine.values import copy_with

MAX_FIGHTERS = 250
_TYPED_RATING = "initiative-rating"
_MOST_NAMED = 20

OPTIONS = Options()
REROLL = OPTIONS.flag("reroll_initiative", False, "turns", "Initiative is rolled again each round.")
HOLD_TO_TOP = OPTIONS.flag(
    "hold_to_top", False, "turns", "+combat/delay top gives up a turn, to be first from then on."
)


def next_storyteller(scene: Scene) -> Person:
    """A story's fights are its storyteller's, whichever of its players begins them."""
    story, me = scene.story, scene.actor
    if not story or story.is_told_by(me.id) or not scene.is_in_story(me.id):
        return me
    return next((scene.present[p.id] for p in story.storytellers if p.id in scene.present), me)


def open_order(scene: Scene, ruleset: str, *, combat: bool, mock: bool = False) -> None:
    scene.encounter = Encounter(
        id=str(scene.records.next_number()),
        room=scene.room,
        ruleset=ruleset,
        storyteller=next_storyteller(scene),
        combat=combat,
        mock=mock,
        game_settings=scene.settings_for_new_fight if combat else (),
    )


def close(scene: Scene) -> None:
    effects.end_with_fight(scene)
    for fighter in scene.fight.fighters:
        _release(scene, fighter)
    for fighter in scene.fight.hidden:
        drop_hidden(scene, fighter)
    scene.encounter = None


def make_npc(scene: Scene, name: str) -> Person:
    """A blank sheet that lasts as long as its place in the order."""
    person = Person(f"npc:{scene.fight.id}:{scene.next_serial()}", name)
    scene.save(Character(id=person.id, family=scene.book.family, name=name, npc=True))
    return person


def enter(
    scene: Scene,
    people: Sequence[Person],
    modifiers: tuple[Term, ...] = (),
    *,
    score: int | None = None,
) -> None:
    """Add people to the order. Each rolls, unless given a score or coming back to their place."""
    _require_room(scene, len(people))
    characters = [scene.character(person.id) for person in people]
    for character in characters:
        if scene.fight.find_hidden(character.id):
            raise Refusal(f"{character.name} is hidden. First +combat/reveal them.")
        if character.dead and scene.fight.combat:
            raise Refusal(f"{character.name} is dead, and cannot fight. Staff can +heal the dead.")
        if character.before_mock or (scene.fight.mock and character.fights):
            raise Refusal(f"{character.name} must first +combat/leave the fight in another room.")
    for person in (one for one, sheet in zip(people, characters, strict=True) if not sheet.npc):
        eligibility.require_fighter(scene, person)
        rulings.require_consent(scene, person)
    if scene.fight.combat and not all(character.npc for character in characters):
        severity.remind_joiner(scene)
    for person, character in zip(people, characters, strict=True):
        kept = character if scene.fight.mock and not character.npc else None
        scene.save(copy_with(character, fights=(*character.fights, scene.room), before_mock=kept))
        fighter = _returning(scene, person) or _newcomer(scene, character, modifiers, score)
        willing = character.npc or scene.fight.combat or table.may(scene, Right.RETURN, person.id)
        fighter = copy_with(fighter, willing=willing, **own_rules.brought(scene, character))
        scene.update_fight(fighters=(*scene.fight.fighters, copy_with(fighter, shed=())))
        if fighter.shed:
            conditions.resume(scene, person.id, fighter.shed)
            for hook in scene.rules.hooks.returned:
                hook(scene, person.id)
    _sort(scene)


def enter_hidden(scene: Scene, npc: Person, **steering: Unpack[FighterChanges]) -> None:
    """Any tie is rolled off only when it is revealed."""
    scene.update(npc.id, fights=(scene.room,))
    fighter = copy_with(_newcomer(scene, scene.character(npc.id), (), None), **steering)
    scene.update_fight(hidden=(*scene.fight.hidden, fighter))


def drop_hidden(scene: Scene, fighter: Fighter) -> None:
    if fighter.cast:
        cast.keep(scene, fighter)
    scene.discard(fighter.id)
    scene.update_fight(hidden=tuple(one for one in scene.fight.hidden if one.id != fighter.id))


def _require_room(scene: Scene, newcomers: int) -> None:
    if len(scene.fight.fighters) + newcomers > MAX_FIGHTERS:
        raise Refusal(f"An order holds at most {MAX_FIGHTERS}. +init/remove makes room.")


def admit(scene: Scene, fighters: Sequence[Fighter]) -> None:
    """Add those who have their initiative already."""
    _require_room(scene, len(fighters))
    scene.update_fight(fighters=(*scene.fight.fighters, *fighters))
    _sort(scene)


def enter_rated(scene: Scene, npc: Person, rating: int, score: int | None = None) -> None:
    """Add an NPC whose initiative rating is typed, not worked out from a sheet."""
    scene.update(npc.id, traits={_TYPED_RATING: rating})
    enter(scene, [npc], score=score)


def leave(scene: Scene, who: str) -> None:
    exchanges.void_involving(scene, who)
    fighter = scene.fighter(who)
    conditions.end_from_source(scene, who)
    effects.leave_fight(scene, who)
    ended = _release(scene, fighter)
    # A hold and its like are broken on both sides, and a mock fight leaves nothing on the sheet.
    shed = () if scene.fight.mock else tuple(found for found in ended if not found.source)
    _take_out_of_order(scene, copy_with(fighter, shed=shed))


def strike_out(scene: Scene, who: str) -> None:
    """As ``leave``, for someone whose own sheet is already out of the fight."""
    exchanges.void_involving(scene, who)
    _take_out_of_order(scene, scene.fighter(who))
    conditions.end_from_source(scene, who)


def _take_out_of_order(scene: Scene, fighter: Fighter) -> None:
    fight, fighter = (
        scene.fight,
        copy_with(fighter, wounds_brought=scene.character(fighter.id).wounds),
    )
    scene.update_fight(
        fighters=tuple(other for other in fight.fighters if other.id != fighter.id),
        departed=fight.departed if fighter.npc else (*fight.departed, fighter),
    )


def place(scene: Scene, who: str, score: int) -> None:
    scene.update_fighter(who, initiative=score, roll_off=(), wave=0, after=None)
    _sort(scene)


def delay(scene: Scene, who: str, after: str) -> None:
    scene.update_fighter(who, after=after)
    _sort(scene)


def open_round(scene: Scene, *, was_delayed: bool) -> None:
    if scene.rules[REROLL]:
        reroll(scene)
        announce(scene)
    elif was_delayed:
        _sort(scene)


def announce(scene: Scene) -> None:
    fighters = scene.fight.fighters
    if len(fighters) <= _MOST_NAMED and (len(fighters) > 1 or any(f.npc for f in fighters)):
        places = tuple((one.id, f"{scene.name(one.id)} {one.initiative}") for one in fighters)
        scene.emit(Roster.of("Order", places))


def reroll(scene: Scene) -> None:
    rerolled = []
    for fighter in scene.fight.fighters:
        fresh = _newcomer(scene, scene.character(fighter.id), (), None)
        rerolled.append(
            copy_with(
                fighter, initiative=fresh.initiative, rating=fresh.rating, roll_off=(), wave=0
            )
        )
    scene.update_fight(fighters=tuple(rerolled))
    _sort(scene)


def throw(scene: Scene, who: str, modifiers: tuple[Term, ...] = ()) -> tuple[Roll, int]:
    """A character's initiative roll, not yet shown, and its score."""
    rules, character = scene.rules.initiative, scene.character(who)
    terms = trait_terms(scene, who, *rules.traits)
    if _TYPED_RATING in character.traits:
        terms = (Term(character.traits[_TYPED_RATING]),)
    occasion = query.Occasion(INITIATIVE, rules.traits)
    bonus = query.modifiers(scene.rules, character, occasion).as_bonus
    return rules.roll(scene, who, (*terms, *bonus, *modifiers))


def roll_one_die(
    scene: Scene, who: str, sides: int, terms: tuple[Term, ...], kind: str = "initiative"
) -> tuple[Roll, int]:
    """One die plus the terms, which is how most rulesets find a score."""
    with scene.dice_for(who, terms).throw(kind, sides) as draw:
        (face,) = draw(1)
    score = face + total(terms)
    roll = Roll(
        roller=who,
        who=scene.name(who),
        purpose="initiative",
        kind=kind,
        terms=(),
        pool=1,
        difficulty=None,
        handfuls=(Handful((Die(face),)),),
        successes=0,
        outcome=Outcome.SUCCESS,
        added=terms,
        size=" + ".join(filter(None, (explain(counting(terms)), f"d{sides}"))),
        result=str(score),
    )
    return roll, score


def _release(scene: Scene, fighter: Fighter) -> list[Condition]:
    """Returns the conditions that end."""
    # A stranger's turn order must not end anything for someone who never rolled into it.
    for hook in scene.rules.hooks.left_fight if fighter.willing else ():
        hook(scene, fighter.id)
    ended = conditions.end_with_fight(scene, fighter.id)
    rooms = scene.character(fighter.id).fights
    scene.update(fighter.id, fights=tuple(room for room in rooms if room != scene.room))
    if fighter.cast:
        cast.keep(scene, fighter)
    if fighter.npc:
        scene.discard(fighter.id)
    elif real := (played := scene.character(fighter.id)).before_mock:
        scene.save(copy_with(real, locked=played.locked, link=played.link, clock=played.clock))
    return ended


def _returning(scene: Scene, person: Person) -> Fighter | None:
    departed = scene.fight.departed
    fighter = next((gone for gone in departed if gone.id == person.id), None)
    if fighter is None:
        return None
    scene.update_fight(departed=tuple(gone for gone in departed if gone is not fighter))
    scene.say(f"{person.name} returns at initiative {fighter.initiative}.")
    # Outside a fight nothing limits healing to so much a turn, so the others are told.
    left_with, now = fighter.wounds_brought, scene.character(person.id).wounds
    # Summed depths stay the same when a shorter track turns light wounds into fewer, worse ones.
    if scene.fight.combat and sum(depths(scene.rules, now)) < sum(depths(scene.rules, left_with)):
        scene.say(f"{person.name} has healed while out of the fight.", Tone.BAD)
    return copy_with(fighter, name=person.name, severity=0, proposing=0)


def _newcomer(
    scene: Scene, character: Character, modifiers: tuple[Term, ...], score: int | None
) -> Fighter:
    rules, fight = scene.rules.initiative, scene.fight
    if _TYPED_RATING in character.traits:
        rating = character.traits[_TYPED_RATING]
    else:
        rating = rules.rating(scene.rules, character)
    if score is None:
        roll, score = throw(scene, character.id, modifiers)
        scene.show(roll)
    under_way = fight.round > 1 or any(other.actions < 1 for other in fight.fighters)
    team = "npcs" if character.npc else "players"
    return Fighter(
        id=character.id,
        name=character.name,
        npc=character.npc,
        team=team,
        place=zones.with_side(scene, team) if fight.zones else IN_THE_OPEN,
        initiative=score,
        rating=rating,
        extra=profile(scene.rules, character).extra_actions if fight.combat else 0,
        wave=fight.round if rules.late_joiners_last and under_way else 0,
    )


def _rank(fighter: Fighter) -> tuple[int, int, int]:
    return -fighter.wave, fighter.initiative, fighter.rating


def _sort(scene: Scene) -> None:
    ranked = sorted(scene.fight.fighters, key=_rank, reverse=True)
    order = [f for _, tied in groupby(ranked, _rank) for f in _roll_off(scene, list(tied))]
    for waiting in [one for one in order if one.after]:
        ids = [one.id for one in order]
        if waiting.after in ids[ids.index(waiting.id) :]:
            order.insert(ids.index(waiting.after), order.pop(ids.index(waiting.id)))
    scene.update_fight(fighters=tuple(order))


def _roll_off(scene: Scene, tied: list[Fighter]) -> list[Fighter]:
    """Add dice only where two lists of faces do not yet differ, so a settled tie stays settled."""
    while True:
        tied.sort(key=lambda fighter: fighter.roll_off, reverse=True)
        unsettled = set()
        for higher, lower in pairwise(tied):
            if higher.roll_off[: len(lower.roll_off)] == lower.roll_off:
                unsettled.add(lower.id)
                if higher.roll_off == lower.roll_off:
                    unsettled.add(higher.id)
        if not unsettled:
            return tied
        tied = [_roll_again(scene, f) if f.id in unsettled else f for f in tied]


def _roll_again(scene: Scene, fighter: Fighter) -> Fighter:
    sides = scene.rules.initiative.roll_off_sides
    roll, face = roll_one_die(scene, fighter.id, sides, (), kind="tiebreak")
    scene.show(copy_with(roll, purpose="off a tie", result=""))
    return copy_with(fighter, roll_off=(*fighter.roll_off, face))
