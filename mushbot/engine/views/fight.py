"""The room's fight or turn order, as one viewer sees it."""

from collections.abc import Collection, Iterator

from attrs import frozen

from mushbot.engine.combat import exchanges, movement, rounds, zones
from mushbot.engine.combat.flows import early
from mushbot.engine.combat.flows.flow import flow
from mushbot.engine.combat.flows.waiting import waiting_for
from mushbot.engine.events import Said, Tone
from mushbot.engine.rights import proposals
from mushbot.engine.rules.authority import Right
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import company
from mushbot.engine.state.encounter import Action, Exchange, Fighter, Question
from mushbot.engine.text.wording import counted, duration, listed
from mushbot.engine.values import copy_with
from mushbot.engine.views.character import CharacterView, character_view
from mushbot.engine.views.unseen import named_in, spoken_of
from mushbot.engine.views.viewer import Viewer
from mushbot.engine.views.zone_map import ZoneMap, zone_map

_OUT_OF_SIGHT = Said("It is waiting for something that you cannot see.")


@frozen(kw_only=True)
class FighterView:
    character: CharacterView
    initiative: int
    place: str
    """Empty if the fight has no zones."""
    zone: str
    toward: str
    """The zone that they are on their way to, if any."""
    has_turn: bool
    is_awaited: bool
    notes: tuple[str, ...]
    """What they have declared or arranged, and whether they are away or unapproved."""


@frozen(kw_only=True)
class FightView:
    ruleset: str
    is_combat: bool
    is_mock: bool
    storyteller: str | None
    """A duel has none."""
    round: int
    fighters: tuple[FighterView, ...]
    zones: ZoneMap | None
    prompts: tuple[Said, ...]
    notices: tuple[Said, ...]
    """The zones in words, all else that there is to say, and then the prompts."""


def fight_view(scene: Scene, viewer: Viewer) -> FightView:
    fight, awaited = scene.fight, set(waited_for(scene))
    storyteller = scene.present.get(fight.storyteller.id, fight.storyteller)
    mapped = zone_map(scene)
    unseen = scene.unseen if scene.unseen and not viewer.may(Right.NPCS, "") else ()
    waits = tuple(prompts_for(scene, viewer.id, unseen) or (_OUT_OF_SIGHT,))
    keeper = "someone whom you cannot see" if storyteller.id in unseen else storyteller.name
    seen = (one for one in fight.fighters if one.id not in unseen)
    notices = _notices(scene, viewer, unseen)
    return FightView(
        ruleset=fight.ruleset,
        is_combat=fight.combat,
        is_mock=fight.mock,
        storyteller=None if fight.is_duel else keeper,
        round=fight.round,
        fighters=tuple(_fighter(scene, one, viewer, awaited, unseen) for one in seen),
        zones=mapped,
        prompts=waits,
        notices=(*(_in_words(mapped) if mapped else ()), *notices, *waits),
    )


def waited_for(scene: Scene) -> list[str]:
    """Those with an attack to answer or, if there are none, an action to give."""
    asked = [question.who for _, question in exchanges.open_questions(scene)]
    return list(dict.fromkeys(asked)) or flow(scene).holdups(scene)


def prompts_for(scene: Scene, reader: str, unseen: Collection[str]) -> list[Said]:
    """Those that name none of the ``unseen``, but for an attacker whom the reader has to answer."""
    if not unseen:
        return prompts(scene)
    awaited = waited_for(scene)
    if awaited and all(who in unseen for who in awaited):
        return []
    is_answering = bool(exchanges.awaiting(scene, reader)) and not scene.fight.frozen
    return [
        said
        for said in prompts(scene, unseen)
        if not spoken_of(scene, said, unseen) or (is_answering and reader in (said.about or ()))
    ]


def prompts(scene: Scene, unseen: Collection[str] = ()) -> list[Said]:
    """What the fight is waiting for."""
    fight = scene.fight
    if fight.dispute:
        text = f"Frozen: {fight.dispute.by.name} disputes it. They or staff: +combat/resume"
        return [Said(text, Tone.PROMPT, about=(fight.dispute.by.id,))]
    if fight.pause:
        text = f"Paused by {fight.pause.by.name}, until +combat/resume."
        return [Said(text, Tone.PROMPT, about=(fight.pause.by.id,))]
    if fight.challenge:
        challenger, other = fight.challenge
        text = f"{challenger.name} challenges {other.name}, who accepts with +combat/join."
        return [Said(text, about=(challenger.id, other.id))]
    if not fight.fighters:
        return [Said(f"Nobody is in it yet: {'+combat/join' if fight.combat else '+init/roll'}.")]
    if waits := [_unanswered(scene, one, one.question) for one in fight.exchanges if one.question]:
        return waits
    seen = (who for who in flow(scene).holdups(scene) if who not in unseen)
    return [waiting_for(scene, seen, flow(scene).prompt(scene, unseen))]


def _unanswered(scene: Scene, exchange: Exchange, question: Question) -> Said:
    who, attacker = question.who, exchange.action.actor
    task = "decide" if who == attacker else f"answer {scene.name(attacker)}"
    text = (
        f"{scene.name(who)} has {duration(question.deadline - scene.now)} to {task}: "
        f"{exchanges.answers_to(scene, exchange)}."
    )
    return copy_with(exchanges.reminder(scene, exchange, text), about=(who, attacker))


def _fighter(
    scene: Scene, fighter: Fighter, viewer: Viewer, awaited: set[str], unseen: Collection[str]
) -> FighterView:
    character = character_view(scene.rules, scene.character(fighter.id), viewer)
    plans: tuple[str, ...] = ()
    if not character.is_out:
        plans = (*_intent(scene, fighter, unseen), *_arrangements(scene, fighter, unseen))
    if fighter.early and viewer.id == scene.player_of(fighter.id).id:
        plans += (f"in private: {early.describe(scene, fighter)}",)
    return FighterView(
        character=character,
        initiative=fighter.initiative,
        place=zones.described(scene, fighter.place) if scene.fight.zones else "",
        zone=fighter.place.zone,
        toward=fighter.place.toward,
        has_turn=fighter.id == scene.fight.turn,
        is_awaited=fighter.id in awaited,
        notes=(*plans, *_standing(scene, fighter), *_ties(scene, fighter, viewer)),
    )


def _notices(scene: Scene, viewer: Viewer, unseen: Collection[str]) -> Iterator[Said]:
    fight = scene.fight
    if fight.hidden and viewer.may(Right.NPCS, ""):
        lurking = (f"{one.name} {zones.described(scene, one.place)}" for one in fight.hidden)
        yield Said(f"Hidden until +combat/reveal: {', '.join(lurking)}.")
    if fight.combat and (gone := [one.name for one in fight.departed if one.id not in unseen]):
        yield Said(f"Not in it now: {listed(gone, 'and')}.")
    for asked in proposals.standing(scene):
        if viewer.id in (asked.by.id, *asked.awaited):
            yield Said(proposals.prompt(scene, asked), Tone.PROMPT)


def _in_words(found: ZoneMap) -> Iterator[Said]:
    if ways := [f"{way.one} to {way.other} {way.length}" for way in found.ways]:
        yield Said(f"In {found.unit}s: {', '.join(ways)}.")
    if covers := [f"{zone} ({cover})" for zone, cover in found.covers.items() if cover]:
        yield Said(f"Cover: {', '.join(covers)}.")


def _standing(scene: Scene, fighter: Fighter) -> Iterator[str]:
    if fighter.npc:
        return
    if not rounds.is_present(scene, fighter.id):
        yield "away"
    if scene.fight.combat and not scene.is_locked(fighter.id):
        yield "unapproved"


def _ties(scene: Scene, fighter: Fighter, viewer: Viewer) -> Iterator[str]:
    if viewer.id != fighter.id and scene.find_fighter(viewer.id):
        for detail in scene.rules.sheet.details:
            if detail.shared and company.knows(scene, viewer.id, fighter.id, detail.name):
                yield f"your {detail.name}"


def _aims_at(action: Action, people: Collection[str]) -> bool:
    return any(who in action.targets or action.to.endswith(who) for who in people)


def _intent(scene: Scene, fighter: Fighter, unseen: Collection[str]) -> Iterator[str]:
    if fighter.stride and not _aims_at(fighter.stride, unseen):
        yield f"will {movement.describe(scene, fighter.stride)}"
    if fighter.after:
        yield "delayed"
    if fighter.quarry and fighter.quarry not in unseen and scene.find_fighter(fighter.quarry):
        yield f"will chase {scene.name(fighter.quarry)}"
    if plans := fighter.orders or (() if fighter.declared else fighter.routine):
        seen = (order for order in plans if not _aims_at(order, unseen))
        if doing := "; ".join(rounds.describe(scene, order) for order in seen):
            yield f"{'declared' if fighter.orders else 'standing'} {doing}"
    elif fighter.guarding and fighter.actions:
        is_stated = fighter.braced or fighter.declared
        yield f"declared {fighter.braced or 'pass'}" if is_stated else "guarding"
    elif not fighter.actions:
        yield "has acted"
    if fighter.extra:
        yield counted(fighter.extra, "extra action")
    if fighter.owed:
        yield "next action spent"


def _arrangements(scene: Scene, fighter: Fighter, unseen: Collection[str]) -> Iterator[str]:
    if fighter.standing:
        yield f"will {fighter.standing}"
    if fighter.modifier:
        yield f"{fighter.modifier:+} on rolls"
    if fighter.idle:
        yield "idle"
    is_usual = fighter.team == ("npcs" if fighter.npc else "players")
    if not (is_usual or named_in(scene, fighter.team, unseen)):
        yield f"with {fighter.team}"
