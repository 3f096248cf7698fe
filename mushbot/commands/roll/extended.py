"""Extended rolls: successes add up from roll to roll, and a botch wipes them."""

from attrs import evolve, frozen

from mushbot.commands.roll import calls, efforts, open_rolls, teamwork
from mushbot.commands.roll.arguments import ParsedRoll, parse, player_of, split
from mushbot.commands.roll.efforts import Effort
from mushbot.commands.roll.rolling import as_part, perform
from mushbot.engine import sequels
from mushbot.engine.events import Page, Rows, Said, Tone
from mushbot.engine.names import find_all_nearby, nearby
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rights import news, table
from mushbot.engine.rolls import Roll
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.rules.holds import Text
from mushbot.engine.rules.ruleset import Switch
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import own_rules
from mushbot.engine.terms import Term, explain, total
from mushbot.engine.text.parsing import keyword, parse_number, split_at_last
from mushbot.engine.text.wording import counted, listed, quoted, spoken
from mushbot.engine.values import copy_with

MOST_AT_ONCE = 10
LARGEST_TARGET = 1000
LONGEST_NAME = 30
EXTENDED = "extended"

COMMANDS = Commands()

_SWITCHES = (
    Switch("target", "The successes needed.", takes_value=True),
    Switch("rolls", "Make up to that many rolls now, and no more.", takes_value=True),
)


@COMMANDS.add(
    "+roll/extended[/target=<n>][/rolls=<n>] [[<title>:] <pool> [vs <difficulty>][=<names>]]",
    "Add up successes: a roll each time that you type it, or with /rolls several at once. One "
    "with a title can be shared. Bare, it lists yours.",
    "+roll/extended/target=10 wits+3",
    "+roll/extended/rolls=3 wits+3",
    "+roll/extended/target=20 ritual: wits+3",
)
def extended(scene: Scene, call: Call) -> None:
    if not (call.text or call.switches):
        _list(scene)
        return
    typed = split(call)
    name, colon, pool = split_at_last(typed.pool, ":")
    if colon and not keyword(name):
        raise Refusal("Put a title before the colon. Try +roll/extended ritual: wits+3")
    is_opening = bool(name) and not pool
    parsed = parse(scene, evolve(typed, pool="1" if is_opening else pool), _SWITCHES)
    parsed = as_part(parsed, "An extended roll", part=EXTENDED)
    switches = dict(parsed.request.switches)
    target = _count(switches.pop("target", None), "/target=", LARGEST_TARGET)
    rolls = _count(switches.pop("rolls", None), "/rolls=", MOST_AT_ONCE)
    effort = Effort(
        who=parsed.roller.id,
        traits=tuple(sorted(parsed.request.traits)),
        ruleset=scene.book.name,
        audience=parsed.request.audience,
        target=target,
        note=efforts.new_note(scene),
    )
    is_kept = bool(name) or not rolls
    if is_kept:
        _require_lasting(
            scene, effort.who, "Wait for its end." if name else "Add /rolls=3 to roll now."
        )
        effort = _by_name(scene, effort, name) if name else _continued(scene, effort)
    if is_opening:
        efforts.save(scene, effort)
        how = f"To add to it: +roll/extended {effort.name}: <pool>"
        scene.say(f"{_title(effort)} has {effort.progress}. {how}", to=effort.audience)
        return
    request = copy_with(parsed.request, switches=switches, audience=effort.audience)
    before, effort, last = _roll(scene, evolve(parsed, request=request), effort, rolls or 1)
    goes_on = _settle(scene, parsed.roller.name, effort, last, is_kept=is_kept)
    step = _Step(before, effort if goes_on else None, is_kept)
    sequels.keep(scene, parsed.roller.id, EXTENDED, step)


@frozen
class _Step:
    """The total either side of someone's last roll. The field names are a stored format."""

    before: Effort
    saved: Effort | None
    is_kept: bool


def require_open(scene: Scene) -> None:
    step = sequels.kept(scene, scene.actor.id, EXTENDED, _Step)
    if not step or efforts.current(scene, step.before) != step.saved:
        raise Refusal("That total has changed since your roll, so the roll stands.")


def revise(scene: Scene, roll: Roll) -> None:
    if step := sequels.kept(scene, roll.roller, EXTENDED, _Step):
        effort = _with_roll_added(scene, step.before, roll, ())
        _settle(scene, roll.who, effort, roll, is_kept=step.is_kept)


def _settle(scene: Scene, roller: str, effort: Effort, last: Roll, *, is_kept: bool) -> bool:
    """Whether it goes on."""
    goes_on = is_kept and not effort.is_done and bool(effort.name or not last.outcome.botched)
    if is_kept:
        (efforts.save if goes_on else efforts.drop)(scene, effort)
    _report(scene, roller, effort, last, goes_on=goes_on)
    return goes_on


@COMMANDS.add(
    "+roll/share <title>=<names>",
    "Let others add to an extended roll of yours, on any night. A botch of theirs wipes it too.",
    "+roll/share ritual=Bob",
)
def share(scene: Scene, call: Call) -> None:
    name, equals, names = call.text.partition("=")
    if not equals:
        raise Refusal("Give its title and names. Try +roll/share ritual=Bob")
    effort, people = _find(scene, name), find_all_nearby(scene, names)
    if not _is_theirs(scene, effort):
        raise Denied(f"Only {effort.sharers[0].name} can share that. Ask them.")
    for person in people:
        effort = efforts.shared(scene, effort, player_of(scene, person))
    efforts.save(scene, effort)
    text = f"{scene.actor.name} shares a roll with {listed((p.name for p in people), 'and')}"
    scene.say(f"{text}: +roll/extended {effort.name}: <pool>", Tone.PROMPT, effort.audience)


@COMMANDS.add(
    "+roll/cancel [<title>]",
    "Drop your untitled extended rolls, and any roll or help here that is yours or awaits you. "
    "With a title, drop or leave that extended roll.",
    "+roll/cancel",
)
def cancel(scene: Scene, call: Call) -> None:
    if call.text:
        _cancel_named(scene, _find(scene, call.text))
        return
    own = {one.id for one in nearby(scene) if player_of(scene, one).id == scene.actor.id}
    dropped = [one for one in open_rolls.waiting(scene) if own & {one.side.id, one.to.id}]
    was_called, under_way = calls.cancel(scene), efforts.unnamed(scene)
    for effort in under_way:
        efforts.drop(scene, effort)
    if under_way:
        scene.tell(f"Your extended {'rolls are' if under_way[1:] else 'roll is'} dropped.")
    elif not (dropped or was_called):
        if efforts.named(scene):
            raise Refusal("Give the title of the roll to drop. +roll/extended lists them.")
        raise Refusal("You have no roll in progress. +roll/log lists past ones.")
    open_rolls.drop(scene, dropped)
    for one in dropped:
        what = f"{one.by.name}'s {one.kind} to {one.to.name}"
        scene.say(f"{scene.actor.name} calls off {what}.", to=one.audience)


def _roll(
    scene: Scene, parsed: ParsedRoll, effort: Effort, most: int
) -> tuple[Effort, Effort, Roll]:
    """The total before and after the last roll. Help and spending count on the first only."""
    spending = {switch.name for switch in scene.rules.dice.switches if switch.spends}
    switches = {k: v for k, v in parsed.request.switches.items() if k not in spending}
    later = evolve(parsed, comment="", request=copy_with(parsed.request, switches=switches))
    parsed, added = teamwork.with_help(scene, parsed)
    roll = perform(scene, parsed)
    before, effort = effort, _with_roll_added(scene, effort, roll, added)
    for _ in range(most - 1):
        if roll.outcome.botched or effort.is_done:
            break
        try:
            with scene.all_or_nothing():
                roll = perform(scene, later)
        except Refusal as refusal:
            scene.tell(str(refusal))  # an earlier roll brought it about, and must stand
            break
        before, effort = effort, _with_roll_added(scene, effort, roll, ())
    return before, effort, roll


def _with_roll_added(scene: Scene, effort: Effort, roll: Roll, added: tuple[Term, ...]) -> Effort:
    terms = (Term(roll.successes * roll.outcome.won), *added)
    if added and not roll.outcome.botched:
        scene.say(f"With help: {explain(terms)} = {total(terms)}.", to=effort.audience)
    so_far = 0 if roll.outcome.botched else effort.total + total(terms)
    return evolve(effort, total=so_far, rolls=effort.rolls + 1)


def _require_lasting(scene: Scene, who: str, advice: str) -> None:
    if scene.character(who).before_mock:
        raise Refusal(f"That total would outlast the mock fight. {advice}")
    if own_rules.is_apart(scene, who):
        raise Refusal(f"That total would outlast this fight's rules. {advice}")


def _count(text: str | None, what: str, most: int) -> int | None:
    return None if text is None else parse_number(text, what, 1, most)


def _continued(scene: Scene, fresh: Effort) -> Effort:
    """The latest like it, or else a new one beside the others. Left unsaid, its privacy holds."""
    under_way = efforts.unnamed(scene)
    for old in reversed(under_way):
        if (
            (old.who, old.traits, old.ruleset) == (fresh.who, fresh.traits, fresh.ruleset)
            and fresh.target in (None, old.target)
            and fresh.audience in (None, old.audience)
        ):
            return old
    if len(under_way) >= efforts.MOST_EACH:
        efforts.drop(scene, oldest := under_way.pop(0))
        scene.tell(f"Your oldest extended roll is dropped, at {oldest.progress}.")
    if under_way:
        others = counted(len(under_way), "other")
        scene.tell(f"This is a new extended roll. You keep {others}: +roll/extended lists all.")
    return fresh


def _by_name(scene: Scene, fresh: Effort, name: str) -> Effort:
    me, old = scene.actor, efforts.called(scene, name)
    if not old:
        efforts.require_room(scene)
        story = scene.story
        is_storys = story and me.id in story.people and not (story.frozen or fresh.audience)
        name = Text(LONGEST_NAME).parse("A title", name)
        return evolve(
            fresh, name=name, sharers=(me,), story=story.id if story and is_storys else ""
        )
    if old.ruleset != fresh.ruleset:
        raise Refusal(f"That roll is under {old.ruleset}. Go on with it outside this fight.")
    seers = {person.id for person in old.audience or ()}
    if any(person.id not in seers for person in fresh.audience or ()):
        raise Refusal("Who sees that roll was settled when it began. Leave out who sees it.")
    if fresh.target not in (None, old.target) and not _is_theirs(scene, old):
        raise Denied(f"Only {old.sharers[0].name} can change its target. Leave out /target.")
    return efforts.shared(scene, evolve(old, target=fresh.target or old.target), me)


def _find(scene: Scene, name: str) -> Effort:
    if found := efforts.called(scene, name.strip().removesuffix(":")):
        return found
    raise Refusal(f"You have no roll {quoted(name.strip())}. +roll/extended lists yours.")


def _is_theirs(scene: Scene, effort: Effort) -> bool:
    story = next((one for one in scene.stories if one.id == effort.story), None)
    is_keeper = table.may(scene, Right.SHEET, effort.sharers[0].id)
    return is_keeper or bool(story and table.may_run(scene, story))


def _cancel_named(scene: Scene, effort: Effort) -> None:
    if _is_theirs(scene, effort):
        efforts.drop(scene, effort)
        text = f"{scene.actor.name} drops {_title(effort)}, at {effort.progress}."
        scene.say(text, to=effort.audience)
        _tell_sharers(scene, effort, text)
    elif any(person.id == scene.actor.id for person in effort.sharers):
        efforts.unshare(scene, effort, scene.actor.id)
        scene.tell(f"You leave {_title(effort)} to the others.")
    else:
        raise Denied(f"Only {effort.sharers[0].name} can drop that. Ask them.")


def _report(scene: Scene, roller: str, effort: Effort, last: Roll, *, goes_on: bool) -> None:
    name, to = _title(effort) if effort.name else roller, effort.audience
    if last.outcome.botched:
        what = f"the total of {name}" if effort.name else f"{name}'s total"
        scene.say(f"That wipes {what}, on roll {effort.rolls}.", Tone.BAD, to)
        _tell_sharers(scene, effort, f"{roller}'s botch wipes {what}.")
        return
    text = f"{name} has {effort.progress}"
    if effort.is_done:
        scene.say(f"{text}: done.", Tone.GOOD, to)
        _tell_sharers(scene, effort, f"{text}: done.")
    else:
        scene.say(f"{text}: not enough." if effort.target and not goes_on else f"{text}.", to=to)
    if goes_on and effort.note == efforts.new_note(scene):
        if not effort.name:
            scene.tell("Type it again to go on, or +roll/cancel.")
        elif not effort.story:
            scene.tell(f"It is new. To let others add to it: +roll/share {effort.name}=<names>")


def _tell_sharers(scene: Scene, effort: Effort, text: str) -> None:
    for person in effort.sharers:
        if person.id != scene.actor.id:
            news.tell(scene, person, text)


def _title(effort: Effort) -> str:
    return f'{effort.sharers[0].name}\'s "{effort.name}"'


def _list(scene: Scene) -> None:
    rows = [
        (one.name, f"{one.progress} ({', '.join(person.name for person in one.sharers)})")
        for one in efforts.named(scene)
    ]
    rows += [
        ("-", f"{one.progress} ({' + '.join(map(spoken, one.traits)) or 'plain dice'})")
        for one in efforts.unnamed(scene)
    ]
    none = Said("None. Try +roll/extended/target=10 wits+3")
    scene.tell(Page("Your extended rolls", (Rows(tuple(rows)) if rows else none,)))
