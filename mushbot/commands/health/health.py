"""+health"""

from mushbot.commands.health.outlook import outlook_lines, prospect_line, track_lines
from mushbot.engine.events import Block, Page, Rows, Said
from mushbot.engine.names import find_nearby, find_sheet
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.rules.recovery import TREATMENT_BY
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import health, recovery, sheet
from mushbot.engine.state.people import Person
from mushbot.engine.text.parsing import parse_flag
from mushbot.engine.values import copy_with
from mushbot.engine.views.character import character_view
from mushbot.engine.views.viewer import actor_of

MOST_LISTED = 30
_MEDICINE = "medicine"

COMMANDS = Commands()


@COMMANDS.add(
    "+health [<name>]",
    "See what heals next, when, and what it needs. Staff can see anyone's.",
    "+health",
)
def show(scene: Scene, call: Call) -> None:
    character = scene.character(find_sheet(scene, call.text))
    track, seen = character_view(scene.rules, character, actor_of(scene)).whole()
    blocks: list[Block] = [track]
    if character.wounds and not character.dead:
        blocks += outlook_lines(scene, character)
    for named in seen.tracks:
        blocks += named, *track_lines(scene, character, named.id)
    scene.tell(Page(f"{character.name}'s health", tuple(blocks)))


@COMMANDS.add(
    "+health/treat [<name>]",
    "Record medical treatment: of your own wounds or, with Medicine, of someone's here.",
    aliases=("health/treatment",),
)
def treat(scene: Scene, call: Call) -> None:
    who = _patient(scene, call.text)
    _require_healer(scene, who)
    recovery.treat(scene, who)
    _report(scene, who, "has had treatment")


@COMMANDS.add(
    "+health/care [<name>][=on|off]",
    "Begin or end constant medical care, with the same rights. It includes treatment.",
)
def care(scene: Scene, call: Call) -> None:
    name, is_on = _read(call.text, "Care")
    who = _patient(scene, name)
    if is_on or who != scene.actor.id:
        _require_healer(scene, who)
    if is_on:
        recovery.treat(scene, who)
    record = scene.character(who).recovery
    if not is_on and record.carer != scene.actor.id:
        table.require(scene, Right.SHEET, who)  # ending another's care would harm the patient
    carer = (record.carer if record.in_care else scene.actor.id) if is_on else ""
    scene.update(who, recovery=copy_with(record, in_care=is_on, carer=carer))
    _report(scene, who, "has constant care while it is needed" if is_on else "is out of care")


@COMMANDS.add(
    "+health/rest [<name>][=on|off]",
    "Say whether you are resting. The wounded are, until they say not. Staff can say for anyone.",
    "+health/rest off",
)
def rest(scene: Scene, call: Call) -> None:
    name, is_on = _read(call.text, "Rest")
    who = find_sheet(scene, name)
    _require_wounds(scene, who)
    scene.update(who, recovery=copy_with(scene.character(who).recovery, resting=is_on))
    _report(scene, who, "is resting" if is_on else "is not resting")


@COMMANDS.add(
    "+health/list",
    "List who is out of action or getting worse, anywhere in the game.",
    "+health/list",
    right=Right.STAFF,
)
def list_worst(scene: Scene, call: Call) -> None:
    rows = []
    for character in scene.records.wounded_characters():
        rules, ahead = recovery.home_rules(scene, character), recovery.outlook(scene, character)
        status = rules.health.status(rules, character)
        worsening = [found for found in ahead if found.wait.worsens and not found.hold]
        if (status.out or worsening) and not (character.dead or character.npc):
            news = [prospect_line(scene, character, found).text for found in worsening or ahead[:1]]
            text = " ".join([f"{status.label}.", *news])
            rows.append((not status.out, character.name, text))
    shown = tuple((name, text) for _, name, text in sorted(rows)[:MOST_LISTED])
    blocks: list[Block] = [Rows(shown) if rows else Said("Nobody.")]
    if len(rows) > MOST_LISTED:
        blocks.append(Said(f"And {len(rows) - MOST_LISTED} more."))
    scene.tell(Page("Out of action or getting worse", tuple(blocks)))


def _read(text: str, what: str) -> tuple[str, bool]:
    """A name, on or off, both or neither."""
    name, equals, word = text.rpartition("=")
    if equals or word.lower() in ("on", "off"):
        return name, parse_flag(what, word)
    return word, True


def _patient(scene: Scene, name: str) -> str:
    """No refusal here depends on what the patient is, which a medic must not learn."""
    is_medic = name.strip() and not table.may(scene, Right.AFAR)
    who = find_nearby(scene, name).id if is_medic else find_sheet(scene, name)
    table.require(scene, Right.TREAT, who)
    _require_wounds(scene, who)
    if recovery.is_in_a_fight(scene, scene.character(who)):
        raise Refusal(f"{scene.name(who)} is in a fight. Try again once out of it.")
    if scene.character(who).clock.held_by and not table.may(scene, Right.STAFF):
        raise Refusal(f"{scene.name(who)} is in a paused story. Try again once it is resumed.")
    return who


def _require_wounds(scene: Scene, who: str) -> None:
    character = scene.character(who)
    if not scene.rules.recovery:
        raise Refusal(f"Nothing heals by the clock in {scene.book.name}. See +mushbot heal.")
    if character.npc:
        raise Refusal("The clock does nothing for an NPC. Use +heal.")
    if character.dead:
        raise Refusal(f"{character.name} is dead. Only staff can +heal the dead.")
    if not character.wounds:
        raise Refusal(f"{character.name} has no wounds. See +health.")


def _require_healer(scene: Scene, who: str) -> None:
    if table.may(scene, Right.OVERRIDE):
        return
    healer = scene.character(scene.actor.id)
    allowed = recovery.home_rules(scene, healer)[TREATMENT_BY]
    if allowed == "staff":
        raise Denied("Only staff record treatment here. Ask one of them.")
    if who == healer.id:
        if allowed != "patient":
            raise Refusal("You cannot treat yourself here. Ask staff or someone with Medicine.")
    elif not sheet.traits(scene.rules, healer).get(_MEDICINE):
        raise Refusal("Treating another takes a dot of Medicine. Ask a medic or staff.")
    elif health.is_out(scene.rules, healer) or recovery.is_in_a_fight(scene, healer):
        raise Refusal("You cannot treat another while down or in a fight. Try later.")
    elif who not in scene.present:
        raise Refusal(f"{scene.name(who)} is not in this room. Go to them first.")


def _report(scene: Scene, who: str, news: str) -> None:
    """What comes of it can tell what the patient is, so a medic hears only the news."""
    patient, actor = Person(who, scene.name(who)), scene.actor
    by = scene.by_actor(who)
    scene.for_the_log["patient"] = who  # even if nothing changed: a missing number would tell
    scene.say(f"{patient.name} {news}{by}.", to=(patient, actor) if by else (actor,))
    for line in outlook_lines(scene, scene.character(who)):
        scene.emit(line, (patient, actor) if by and table.may(scene, Right.AUDIT) else (patient,))
