"""+combat: taking things back."""

from itertools import islice

from mushbot.commands.audit.explain import caveats, entry_number
from mushbot.commands.combat.combat import invite
from mushbot.commands.combat.turn_order import remind
from mushbot.commands.health.hurt_heal import parse_levels
from mushbot.commands.rules.rules import require_scene_changes
from mushbot.engine.combat import exchanges, reopening, undo
from mushbot.engine.events import Page, Rows, Said
from mushbot.engine.names import find_fighter
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import health, locks
from mushbot.engine.state.changes import CharacterChanges
from mushbot.engine.state.character import Character
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.records import Document, LogEntry, Revision
from mushbot.engine.text.parsing import keyword

_LISTED = 12

COMMANDS = Commands()


@COMMANDS.add(
    "+combat/undo [<number>]",
    "Take back the fight's last change, but not its dice, or a +hurt that you have just given "
    "yourself. Staff can name any entry.",
    "+combat/undo",
    aliases=("init/undo",),
)
def take_back(scene: Scene, call: Call) -> None:
    if not call.text and (slip := _slip(scene)):
        undo.restore(scene, *slip)
        scene.earn()
        scene.say(f"{scene.actor.name} takes back their own +hurt, #{slip[0].number}.")
        scene.emit(health.track(scene.rules, scene.character(scene.actor.id), scene.actor.name))
        return
    table.require(scene, Right.FIGHT_RULES, what="+combat/undo")
    past, revisions = _by_number(scene, call.text) if call.text else _latest(scene)
    revisions = reopening.caught_up(scene, past, revisions)
    fights = [(r.before, r.after) for r in revisions if isinstance(r.before, Encounter)]
    if any(
        isinstance(new, Encounter) and old.scene_settings != new.scene_settings
        for old, new in fights
    ):
        require_scene_changes(scene)
    gone = undo.take_back(scene, past, revisions)
    text = f"{scene.actor.name} undoes #{past.number}, {_title(past)}."
    if past.room == scene.room:
        scene.say(text)
        invite(scene, gone)
        if scene.encounter and scene.fight.fighters:
            remind(scene)
    else:
        scene.tell(text)
        scene.announce_elsewhere(past.room, text)


@COMMANDS.add(
    "+combat/log",
    "List the changes that /undo would take back, with their numbers.",
    "+combat/log",
    slow=True,
    right=Right.NPCS,
)
def log(scene: Scene, call: Call) -> None:
    found = (
        undo.standing_changes(scene)
        if table.may(scene, Right.AUDIT)
        else undo.fight_changes(scene, scene.fight)
    )
    latest = (past for past, _ in islice(found, _LISTED))
    rows = Rows(tuple((f"#{past.number}", _title(past) + caveats(past)) for past in latest))
    scene.tell(Page("Changes, newest first", (rows if rows.rows else Said("None."),)))


@COMMANDS.add(
    "+combat/override <name>=<levels><type>|none",
    "Say what the attack on someone does: the one that awaits them, or else their last wound.",
    "+combat/override Bob=none",
    right=Right.RULING,
)
def override(scene: Scene, call: Call) -> None:
    scene.require_combat()
    name, equals, typed = call.text.rpartition("=")
    if not equals:
        raise Refusal("Give a name and the damage. Try +combat/override Bob=1b, or =none")
    who = find_fighter(scene, name)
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

    def wounds_or_moves_them(past: LogEntry) -> bool:
        return any(
            _harm_and_fights(found.before) != _harm_and_fights(found.after)
            for found in scene.records.revisions_in(past.number, now)
        )

    for _, revisions in undo.fight_changes(scene, scene.fight, wounds_or_moves_them):
        for before, after in ((found.before, found.after) for found in revisions):
            if not (isinstance(before, Character) and isinstance(after, Character)):
                continue
            if after.id == who and _harm(before) != _harm(after):
                if now.wounds != after.wounds or health.marked(after) < health.marked(before):
                    raise Refusal(f"{now.name} has healed since. Use +hurt or +heal.")
                kept = [
                    c for c in now.conditions if c in before.conditions or c not in after.conditions
                ]
                scene.update(who, **_harm(before))
                scene.update(who, conditions=tuple(kept))
                locks.refuse_healing_old_wounds(scene, now)
                return
    raise Refusal(f"{now.name} has taken no wound in this fight. Use +hurt.")


def _harm(character: Character) -> CharacterChanges:
    return CharacterChanges(
        wounds=character.wounds,
        tracks=character.tracks,
        dead=character.dead,
        at_deaths_door=character.at_deaths_door,
    )


def _slip(scene: Scene) -> tuple[LogEntry, list[Revision]] | None:
    """Whoever can undo more than that goes back in order, so a newer change comes first."""
    slip = undo.own_slip(scene) if table.may(scene, Right.CONSENT, scene.actor.id) else None
    if (
        slip
        and (scene.encounter or table.may(scene, Right.UNDO_ANY))
        and table.verdict(scene, Right.FIGHT_RULES)
    ):
        newest = next(undo.standing_changes(scene))[0]
        return slip if newest.number == slip[0].number else None
    return slip


def _harm_and_fights(sheet: Document | None) -> object:
    return isinstance(sheet, Character) and (_harm(sheet), sheet.fights)


def _latest(scene: Scene) -> tuple[LogEntry, list[Revision]]:
    if scene.encounter:
        found = next(undo.fight_changes(scene, scene.fight), None)
    else:
        found = next(undo.standing_changes(scene), None)
        ended = [r.before for r in found[1] if isinstance(r.before, Encounter)] if found else []
        if not (table.may(scene, Right.UNDO_ANY) or any(table.ran(scene, f) for f in ended)):
            raise Denied("There is no fight of yours here. Staff can undo other things.")
    if not found:
        raise Refusal("There is nothing here to undo.")
    return found


def _by_number(scene: Scene, text: str) -> tuple[LogEntry, list[Revision]]:
    if not table.may(scene, Right.UNDO_ANY):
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
    if undo.UNSEEN in past.details:
        return "a private change"
    if past.actor_id:
        return f"{past.actor_name}'s +{past.kind}"
    return f"a {past.kind.partition('/')[2]} by {past.actor_name}"
