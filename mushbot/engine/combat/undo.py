"""Undo puts back an entry's before images, if nothing has changed them since.

It is an entry itself, and the dice go on from where they were.
"""

from collections.abc import Iterator, Sequence

from attrs import evolve

from mushbot.engine.combat.exchanges import DEFENSE_TIMEOUT
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import locks
from mushbot.engine.state.character import Character, Recovery
from mushbot.engine.state.encounter import Encounter, Question
from mushbot.engine.state.records import UNDOES, Document, LogEntry, Revision

DEEPEST = 300
"""How many of a room's entries are searched."""
_RECALL_SECONDS = 3600


def standing_changes(scene: Scene) -> Iterator[tuple[LogEntry, list[Revision]]]:
    """The room's entries that changed something and have not been undone, newest first."""
    undone = set()
    for past in scene.records.history(scene.room, DEEPEST):
        if past.number in undone:
            continue
        if UNDOES in past.details:
            undone.add(past.details[UNDOES])
        elif revisions := changes(scene, past):
            yield past, revisions


def fight_changes(scene: Scene, fight: Encounter) -> Iterator[tuple[LogEntry, list[Revision]]]:
    """Those that are the fight's own. What players write on their sheets is their affair.

    So is whatever they do while they are not in it.
    """
    fighters = {fighter.id for fighter in fight.fighters}

    def belongs(past: LogEntry, document: Document | None) -> bool:
        if isinstance(document, Character):
            return document.npc or (document.id in fighters and not past.kind.startswith("sheet"))
        return False

    for past, revisions in standing_changes(scene):
        if past.fight != fight.id:
            return
        documents = [revision.after or revision.before for revision in revisions]
        is_of_fight = any(isinstance(document, Encounter) for document in documents)
        if is_of_fight or all(belongs(past, document) for document in documents):
            yield past, revisions
        for revision in revisions:
            if isinstance(revision.before, Encounter):
                fighters = {fighter.id for fighter in revision.before.fighters}


def changes(scene: Scene, past: LogEntry) -> list[Revision]:
    revisions = scene.records.revisions_in(past.number)
    return [found for found in revisions if _comparable(found.before) != _comparable(found.after)]


def take_back(scene: Scene, past: LogEntry, revisions: Sequence[Revision]) -> None:
    rules, own_sheet = scene.rules, scene.character(scene.actor.id)
    fight, is_bound = scene.encounter, locks.binds_in_fight(scene)
    for revision in revisions:
        _check_recall(scene, past, revision)
        if document := revision.after or revision.before:
            current = scene.records.current(document)
            if _comparable(current) != _comparable(revision.after):
                raise Refusal(
                    f"{_title(document)} has changed since #{past.number}. Undo that first."
                )
            scene.replace(current, _restored(scene, revision, current))
    if past.actor_id and not past.kind.startswith(("combat", "init")):
        # It was done by hand, even if the turn moved on because of it.
        locks.refuse_gains(scene, rules, own_sheet)
    if is_bound and (
        locks.has_gained(rules, own_sheet, scene.character(own_sheet.id, own_sheet.family))
        or _favours_actor(scene, past, fight)
    ):
        locks.refuse_own_ruling(scene, own_sheet.id)
    scene.for_the_log[UNDOES] = past.number


def _favours_actor(scene: Scene, past: LogEntry, fight: Encounter | None) -> bool:
    """Whether undoing spares them a roll, an attack or a penalty. ``fight`` is as it stood."""
    me, restored = scene.actor.id, scene.encounter
    was = fight.find(me) if fight else None
    names = {scene.actor.name, was and was.name}
    if any(roll["who"] in names for roll in past.details.get("rolls", ())):
        return True
    if not fight or not was:
        return False
    still_open = {exchange.id for exchange in restored.exchanges} if restored else set()
    if any(me in found.action.targets and found.id not in still_open for found in fight.exchanges):
        return True
    return scene.modifier(me).value > was.modifier


def _check_recall(scene: Scene, past: LogEntry, revision: Revision) -> None:
    """Whoever is put back in a fight is under its storyteller again, without having joined."""
    before, after = revision.before, revision.after
    if scene.actor.staff or not isinstance(before, Encounter):
        return
    if scene.now - past.at <= _RECALL_SECONDS:
        return
    for fighter in before.fighters:
        is_still_in = isinstance(after, Encounter) and after.find(fighter.id)
        if fighter.npc or fighter.id == scene.actor.id or is_still_in:
            continue
        if past.actor_id:
            raise Denied(f"{fighter.name} has been out of the fight for over an hour. Ask staff.")
        if fighter.id not in scene.present:
            raise Denied(f"{fighter.name} was in that fight, and is not here. Wait, or ask staff.")


def _comparable(document: Document | None) -> Document | None:
    """Without what moves on by itself: names, clocks, counters and a ruleset's last roll."""
    if isinstance(document, Character):
        bare = evolve(document, name="", memory={}, recovery=Recovery())
        return None if bare == Character(id=bare.id, family=bare.family, name="") else bare
    if isinstance(document, Encounter):
        return evolve(_with_deadlines(document, 0), closes_at=None, serial=0)
    return document


def _restored(scene: Scene, revision: Revision, current: Document | None) -> Document | None:
    before, after = revision.before, revision.after
    if isinstance(before, Character) and isinstance(current, Character):
        is_untouched = isinstance(after, Character) and after.memory == current.memory
        return evolve(
            before, name=current.name, memory=(before if is_untouched else current).memory
        )
    if isinstance(before, Encounter):
        serial = current.serial if isinstance(current, Encounter) else before.serial
        fresh = _with_deadlines(before, scene.now + scene.rules[DEFENSE_TIMEOUT])
        return evolve(fresh, serial=max(serial, before.serial), closes_at=None)
    return before


def _with_deadlines(fight: Encounter, deadline: float) -> Encounter:
    exchanges = tuple(
        evolve(found, question=Question(who=found.question.who, deadline=deadline))
        if found.question
        else found
        for found in fight.exchanges
    )
    return evolve(fight, exchanges=exchanges)


def _title(document: Document) -> str:
    if isinstance(document, Character):
        return f"{document.name}'s sheet"
    return "The fight" if isinstance(document, Encounter) else "That"
