"""Undo puts back an entry's before images, if nothing has changed them since.

It is an entry itself, and the dice go on from where they were.
"""

from collections.abc import Callable, Iterator, Sequence

from mushbot.engine import page_links
from mushbot.engine.combat import initiative
from mushbot.engine.combat.exchanges import DEFENSE_TIMEOUT
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rights import news, proposals, table
from mushbot.engine.rules.authority import Right
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import locks
from mushbot.engine.state.character import Character, Link
from mushbot.engine.state.encounter import Encounter, Fighter, Question
from mushbot.engine.state.people import Person
from mushbot.engine.state.records import (
    REWRITTEN,
    UNDOER,
    UNDOES,
    Document,
    LogEntry,
    Notebook,
    Revision,
    undoer,
)
from mushbot.engine.state.story import Story
from mushbot.engine.values import copy_with

DEEPEST = 300
"""How many of a room's entries are searched."""
SLIP_SECONDS = 300
"""For how long a player can take back a +hurt of their own."""
HURT = "hurt"
"""In an entry's details: the id of whoever its +hurt named."""
FINAL = "final"
"""In an entry's details: staff settled a dispute or a death by it, so only staff can undo it."""
UNSEEN = "unseen"
"""In an entry's details: it concerned a hidden NPC, or a private declaration."""
_RECALL_SECONDS = 3600
_PUTTING_OUT = ("init/remove", "init/clear")


def standing_changes(
    scene: Scene, keep: Callable[[LogEntry], bool] = bool
) -> Iterator[tuple[LogEntry, list[Revision]]]:
    """The room's entries that changed something and have not been undone, newest first.

    An entry of a great fight is slow to read, so ``keep`` can pass over some unread.
    """
    undone = set()
    for past in scene.records.history(scene.room, DEEPEST):
        if past.number in undone:
            continue
        if UNDOES in past.details:
            undone.add(past.details[UNDOES])
        elif keep(past) and (revisions := changes(scene, past)):
            yield past, revisions


def fight_changes(
    scene: Scene, fight: Encounter, keep: Callable[[LogEntry], bool] = bool
) -> Iterator[tuple[LogEntry, list[Revision]]]:
    """Those that are the fight's own. What players write on their sheets is their affair.

    So is whatever they do while they are not in it.
    """
    fighters = {fighter.id for fighter in fight.fighters}

    def belongs(past: LogEntry, document: Document | None) -> bool:
        if isinstance(document, Character):
            return document.npc or (document.id in fighters and not past.kind.startswith("sheet"))
        return False

    for past, revisions in standing_changes(scene, keep):
        if past.fight != fight.id:
            return
        documents = [revision.after or revision.before for revision in revisions]
        is_of_fight = any(isinstance(document, Encounter) for document in documents)
        if is_of_fight or all(belongs(past, document) for document in documents):
            yield past, revisions
        for revision in revisions:
            if isinstance(revision.before, Encounter):
                fighters = {fighter.id for fighter in revision.before.fighters}


def own_slip(scene: Scene) -> tuple[LogEntry, list[Revision]] | None:
    """The actor's last change here, if it was a +hurt of their own a moment ago."""
    me = scene.actor.id
    for past, revisions in standing_changes(scene):
        if scene.now - past.at > SLIP_SECONDS:
            break
        if past.actor_id == me:
            return (past, revisions) if past.details.get(HURT) == me else None
    return None


def changes(scene: Scene, past: LogEntry) -> list[Revision]:
    revisions = scene.records.revisions_in(past.number)
    return [found for found in revisions if comparable(found.before) != comparable(found.after)]


def take_back(scene: Scene, past: LogEntry, revisions: Sequence[Revision]) -> list[Person]:
    """Returns those who were in a fight that it brings back, and can only be invited."""
    if FINAL in past.details and not table.may(scene, Right.STAFF):
        raise Denied(f"#{past.number} is a ruling by staff. Ask them to undo it.")
    rules, own_sheet = scene.rules, scene.character(scene.actor.id)
    fight, is_bound = scene.encounter, locks.binds_in_fight(scene)
    gone = restore(scene, past, revisions)
    if past.actor_id and not past.kind.startswith(("combat", "init")):
        # It was done by hand, even if the turn moved on because of it.
        locks.refuse_gains(scene, rules, own_sheet)
        _refuse_refund(scene, past, revisions)
    if is_bound and (
        locks.has_gained(rules, own_sheet, scene.character(own_sheet.id, own_sheet.family))
        or _favours_actor(scene, past, fight)
    ):
        locks.refuse_own_ruling(scene, own_sheet.id)
    return gone


def restore(scene: Scene, past: LogEntry, revisions: Sequence[Revision]) -> list[Person]:
    """As ``take_back``, without regard to locks."""
    if REWRITTEN in past.details:
        raise Refusal(f"#{past.number} cannot be undone, since part of it was erased or archived.")
    gone = [fighter for revision in revisions for fighter in _not_recalled(scene, past, revision)]
    for revision in revisions:
        document = revision.after or revision.before
        if document is None or (isinstance(document, Character) and _is_among(document.id, gone)):
            continue
        current = scene.records.current(document)
        if comparable(current) != comparable(revision.after):
            raise _overtaken(scene, past, document)
        scene.replace(current, _restored(scene, revision, current))
    for fighter in gone:
        initiative.strike_out(scene, fighter.id)
    if scene.encounter:
        scene.granted.update(table.players(scene))
    scene.for_the_log[UNDOES] = past.number
    if scene.agreed:
        scene.for_the_log[UNDOER] = scene.actor.name
    return [Person(fighter.id, fighter.name) for fighter in gone]


def _overtaken(scene: Scene, past: LogEntry, document: Document) -> Refusal:
    """It names the latest entry that stands in the way."""
    changed = f"{_title(document)} has changed since #{past.number}"
    if undoing := scene.records.undoing_of(past.number):
        name = undoer(undoing.actor_name, undoing.details)
        return Refusal(f"#{past.number} was already undone by {name} in #{undoing.number}.")
    for number in scene.records.changers_of(document, past.number)[:DEEPEST]:
        later = scene.records.entry(number)
        if not later or scene.records.undoing_of(number):
            continue
        if later.details.get(UNDOES, 0) > past.number:
            continue  # it only cancels another of these
        if any(_is_same(document, one.after or one.before) for one in changes(scene, later)):
            return Refusal(f"{changed}. Undo #{number} first.")
    return Refusal(f"{changed}, so it cannot be undone.")


def _is_same(document: Document, other: Document | None) -> bool:
    marks = ("id", "family", "key")
    return type(other) is type(document) and all(
        getattr(other, mark, None) == getattr(document, mark, None) for mark in marks
    )


def _is_among(who: str, fighters: Sequence[Fighter]) -> bool:
    return any(fighter.id == who for fighter in fighters)


def _refuse_refund(scene: Scene, past: LogEntry, revisions: Sequence[Revision]) -> None:
    """What a player spent outside the fight's own moves bought something that undo cannot reach."""
    if table.may(scene, Right.STAFF):
        return
    for after in (found.after for found in revisions if isinstance(found.after, Character)):
        is_own = after.id == past.actor_id and past.details.get(HURT) != after.id
        is_bound = is_own and not after.before_mock and scene.is_locked(after.id)
        if is_bound and locks.has_gained(scene.rules, after, scene.character(after.id)):
            raise Denied(f"That would give back to {after.name}'s locked sheet. Ask staff.")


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


def _not_recalled(scene: Scene, past: LogEntry, revision: Revision) -> list[Fighter]:
    """Whoever is put back in a fight is under its storyteller again, so it takes their consent.

    A fight that is over has nowhere to keep the question. It comes back without them.
    """
    before, after = revision.before, revision.after
    if not isinstance(before, Encounter):
        return []
    now = after if isinstance(after, Encounter) else None
    is_fresh = not past.actor_id or scene.now - past.at <= _RECALL_SECONDS
    were_put_out = is_fresh and (now is None or past.kind in _PUTTING_OUT)
    gone = []
    for fighter in (one for one in before.fighters if not one.npc):
        if now and (still := now.find(fighter.id)):
            if fighter.severity != still.severity:
                table.require(scene, Right.RETURN, fighter.id)
        elif were_put_out and fighter.id in scene.present and fighter.id != past.actor_id:
            continue
        elif now:
            table.require(scene, Right.RETURN, fighter.id)
        elif not table.may(scene, Right.RETURN, fighter.id):
            gone.append(fighter)
    return gone


_BLANK = Character(id="", family="", name="")


def comparable(document: Document | None) -> Document | None:
    """Without what moves on by itself, and what only its own players can take back.

    That is names, clocks, counters, readings, a last roll, news, proposals, links to pages,
    freezes and stories.
    """
    if isinstance(document, Story):
        return None
    if isinstance(document, Character):
        bare = copy_with(
            document,
            name="",
            memory={},
            recovery=_BLANK.recovery,
            clock=_BLANK.clock,
            day_ends=None,
        )
        bare = copy_with(bare, link=Link(by=bare.link.by)) if bare.link else bare
        return None if bare == copy_with(_BLANK, id=bare.id, family=bare.family) else bare
    if isinstance(document, Encounter):
        timeless = _with_deadlines(_with_proposals_of(None, document), 0)
        timeless = copy_with(timeless, closes_at=None, remind_at=None, reminded=())
        return copy_with(timeless, serial=0, dispute=None, pause=None)
    if isinstance(document, Notebook):
        passing = (proposals.NOTEBOOKS, page_links.NOTEBOOKS)
        is_passing = document.key == news.NOTEBOOK or document.key.startswith(passing)
        return None if is_passing else document
    return document


def _restored(scene: Scene, revision: Revision, current: Document | None) -> Document | None:
    before, after = revision.before, revision.after
    if isinstance(before, Character) and isinstance(current, Character):
        is_untouched = isinstance(after, Character) and after.memory == current.memory
        memory = (before if is_untouched else current).memory
        # The last reading stands, or the game's changes since would be counted again.
        link = (current.link or before.link) if before.link else None
        return copy_with(before, name=current.name, memory=memory, clock=current.clock, link=link)
    if isinstance(before, Encounter):
        now = current if isinstance(current, Encounter) else None
        fresh = _with_deadlines(before, scene.now + scene.rules[DEFENSE_TIMEOUT])
        return copy_with(
            _with_proposals_of(now, fresh),
            serial=max(now.serial if now else 0, before.serial),
            closes_at=None,
            dispute=now.dispute if now else None,
            pause=now.pause if now else None,
        )
    return before


def _with_proposals_of(now: Encounter | None, fight: Encounter) -> Encounter:
    """Only a player asks for a severity, so no undo brings back a request or withdraws one."""
    asked = {one.id: one.proposing for one in now.fighters} if now else {}
    fighters = tuple(
        one if one.proposing == (level := asked.get(one.id, 0)) else copy_with(one, proposing=level)
        for one in fight.fighters
    )
    return copy_with(fight, fighters=fighters)


def _with_deadlines(fight: Encounter, deadline: float) -> Encounter:
    exchanges = tuple(
        copy_with(found, question=Question(who=found.question.who, deadline=deadline))
        if found.question
        else found
        for found in fight.exchanges
    )
    return copy_with(fight, exchanges=exchanges)


def _title(document: Document) -> str:
    if isinstance(document, Character):
        return f"{document.name}'s sheet"
    return "The fight" if isinstance(document, Encounter) else "That"
