"""+combat: taking things back."""

from itertools import islice

from mushbot.commands.audit.explain import caveats, entry_number
from mushbot.commands.combat.turn_order import remind
from mushbot.commands.health.hurt_heal import parse_levels
from mushbot.commands.rules.rules import require_scene_changes
from mushbot.engine.combat import exchanges, undo
from mushbot.engine.events import Page, Rows, Said
from mushbot.engine.names import find_nearby
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import health, locks
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.records import LogEntry, Revision
from mushbot.engine.text.parsing import keyword

_LISTED = 12

COMMANDS = Commands()


@COMMANDS.add(
    "+combat/undo [<number>]",
    "Take back the fight's last change, but not its dice. Staff can name any entry.",
    "+combat/undo",
    aliases=("init/undo",),
    right=Right.STORYTELLER,
)
def take_back(scene: Scene, call: Call) -> None:
    past, revisions = _by_number(scene, call.text) if call.text else _latest(scene)
    fights = [(r.before, r.after) for r in revisions if isinstance(r.before, Encounter)]
    if any(
        isinstance(new, Encounter) and old.scene_settings != new.scene_settings
        for old, new in fights
    ):
        require_scene_changes(scene)
    undo.take_back(scene, past, revisions)
    text = f"{scene.actor.name} undoes #{past.number}, {_title(past)}."
    if past.room == scene.room:
        scene.say(text)
        if scene.encounter and scene.fight.fighters:
            remind(scene)
    else:
        scene.tell(text)
        scene.announce_elsewhere(past.room, text)


@COMMANDS.add(
    "+combat/log",
    "List the changes that /undo would take back, with their numbers.",
    "+combat/log",
    right=Right.STORYTELLER,
)
def log(scene: Scene, call: Call) -> None:
    found = (
        undo.standing_changes(scene)
        if scene.actor.staff
        else undo.fight_changes(scene, scene.fight)
    )
    latest = (past for past, _ in islice(found, _LISTED))
    rows = Rows(tuple((f"#{past.number}", _title(past) + caveats(past)) for past in latest))
    scene.tell(Page("Changes, newest first", (rows if rows.rows else Said("None."),)))


@COMMANDS.add(
    "+combat/override <name>=<levels><type>|none",
    "Say what the attack on someone does: the one that awaits them, or else their last wound.",
    "+combat/override Bob=none",
    right=Right.STORYTELLER,
)
def override(scene: Scene, call: Call) -> None:
    scene.require_combat()
    name, equals, typed = call.text.rpartition("=")
    if not equals:
        raise Refusal("Give a name and the damage. Try +combat/override Bob=1b, or =none")
    who = scene.fighter(find_nearby(scene, name).id).id
    locks.refuse_own_ruling(scene, who)
    levels, kind = (
        (0, "") if keyword(typed) in ("none", "miss", "0") else parse_levels(scene, typed)
    )
    if waiting := exchanges.awaiting(scene, who):
        exchanges.drop(scene, waiting[0])
    else:
        _unwound(scene, who)
    scene.say(f"{scene.actor.name} overrides the attack on {scene.name(who)}.")
    if levels:
        health.harm(scene, who, kind, levels)
    else:
        scene.emit(
            health.track(scene.rules, scene.character(who), f"{scene.name(who)} is unharmed")
        )


def _unwound(scene: Scene, who: str) -> None:
    """Back to before their last wound, less any condition that came with it."""
    now = scene.character(who)
    for _, revisions in undo.fight_changes(scene, scene.fight):
        for before, after in ((found.before, found.after) for found in revisions):
            if not (isinstance(before, Character) and isinstance(after, Character)):
                continue
            if after.id == who and (before.wounds, before.dead) != (after.wounds, after.dead):
                if now.wounds != after.wounds or health.marked(after) < health.marked(before):
                    raise Refusal(f"{now.name} has healed since. Use +hurt or +heal.")
                kept = [
                    c for c in now.conditions if c in before.conditions or c not in after.conditions
                ]
                scene.update(who, wounds=before.wounds, dead=before.dead, conditions=tuple(kept))
                return
    raise Refusal(f"{now.name} has taken no wound in this fight. Use +hurt.")


def _latest(scene: Scene) -> tuple[LogEntry, list[Revision]]:
    if scene.encounter:
        found = next(undo.fight_changes(scene, scene.fight), None)
    else:
        found = next(undo.standing_changes(scene), None)
        ended = [r.before for r in found[1] if isinstance(r.before, Encounter)] if found else []
        if not (scene.actor.staff or any(f.storyteller.id == scene.actor.id for f in ended)):
            raise Denied("There is no fight of yours here. Staff can undo other things.")
    if not found:
        raise Refusal("There is nothing here to undo.")
    return found


def _by_number(scene: Scene, text: str) -> tuple[LogEntry, list[Revision]]:
    if not scene.actor.staff:
        raise Denied("Only staff can undo by number. Type +combat/undo alone.")
    past = scene.records.entry(entry_number(text))
    if not past:
        raise Refusal("The log has no such entry. +combat/log lists this room's.")
    if revisions := undo.changes(scene, past):
        return past, revisions
    raise Refusal(f"#{past.number} changed nothing, and dice are never taken back.")


def _title(past: LogEntry) -> str:
    """Never what was typed after the command, which may be private."""
    is_unseen = all(said["to"] != "room" for said in past.details.get("messages", ()))
    if past.kind.startswith("roll") and is_unseen:
        return "a change to a sheet"
    if past.actor_id:
        return f"{past.actor_name}'s +{past.kind}"
    return f"a {past.kind.partition('/')[2]} by {past.actor_name}"
