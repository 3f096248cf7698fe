"""+story: starting, joining, sharing and ending one."""

from mushbot.commands.combat import combat
from mushbot.commands.story.finding import announce, find, in_its_room, its_fight_is_on, visible
from mushbot.engine.events import Block, Page, Rows, Said, Tone
from mushbot.engine.names import find_nearby, people_called
from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import eligibility, table
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.rules.holds import Text
from mushbot.engine.scene import Scene
from mushbot.engine.state.people import each_once
from mushbot.engine.state.story import Member, Story
from mushbot.engine.stories import lifetime
from mushbot.engine.text.wording import listed, long_duration, quoted
from mushbot.engine.values import copy_with

LONGEST_TITLE = 40
MOST_MEMBERS, MOST_STORYTELLERS = 100, 4
_DAY_HOUR_MINUTE = (86400, 3600, 60)
MOST_TOLD = 10
"""The stories that one storyteller can have open."""

COMMANDS = Commands()


@COMMANDS.add("+story [<story>]", "See the story that you are in, or this room's.", "+story")
def show(scene: Scene, call: Call) -> None:
    own = [one for one in scene.stories if scene.actor.id in one.people]
    if call.text:
        scene.tell(_page(scene, find(scene, call.text)))
    elif scene.story or len(own) == 1:
        scene.tell(_page(scene, scene.story or own[0]))
    elif own:
        list_stories(scene, call)
    else:
        scene.tell("There is no story here. +story/start begins one.")


@COMMANDS.add("+story/list", "List the stories that you are in. Staff see them all.")
def list_stories(scene: Scene, call: Call) -> None:
    rows = tuple(
        (one.id, f"{one.title or 'Untitled'}, by {_tellers(scene, one)}. {_state(scene, one)}")
        for one in visible(scene)
    )
    scene.tell(Page("Stories", (Rows(rows) if rows else Said("None. +story/start begins one."),)))


@COMMANDS.add(
    "+story/start [<title>]",
    "Start a story in this room, as its storyteller. Players choose whether to join it.",
    "+story/start The Docks",
)
def start(scene: Scene, call: Call) -> None:
    me = scene.actor
    table.require(scene, Right.CONSENT, me.id)
    title = Text(LONGEST_TITLE).parse("A title", call.text) if call.text else ""
    eligibility.require_storyteller(scene, me)
    if sum(one.storytellers[0].id == me.id for one in scene.stories) >= MOST_TOLD:
        raise Refusal(f"You can have {MOST_TOLD} stories open. +story/stop one: see +story/list.")
    make_room(scene)
    story = Story(
        id=str(scene.records.next_number()), title=title, room=scene.room, storytellers=(me,)
    )
    scene.save_story(lifetime.with_fresh_time(scene, story))
    scene.say(f"{me.name} starts {story.name}.")
    scene.say(
        f"To take part: +story/join. {me.name} can then see your secret rolls and spends here, "
        "and rule on your character, until you +story/leave.",
        Tone.PROMPT,
    )


@COMMANDS.add(
    "+story/join",
    "Join this room's story. Its storyteller then sees your secret rolls and spends here, and can "
    "rule on your character.",
)
def join(scene: Scene, call: Call) -> None:
    me, story = scene.actor, scene.story
    table.require(scene, Right.CONSENT, me.id)
    if not story:
        raise Refusal("There is no story here. +story/start begins one.")
    if story.member(me.id):
        raise Refusal("You are already in this story. +story shows it.")
    if story.frozen:
        raise Refusal("This story is frozen. Join once it is resumed: see +story.")
    if len(story.members) >= MOST_MEMBERS:
        raise Refusal(f"A story holds {MOST_MEMBERS} players. Wait for one to leave.")
    played = tuple(dict.fromkeys((*story.played, me.id)))
    members = (*story.members, Member(id=me.id, name=me.name))
    scene.save_story(copy_with(story, members=members, played=played))
    scene.say(f"{me.name} joins {_tellers(scene, story)}'s story.")


@COMMANDS.add(
    "+story/leave [<story>]", "Leave a story and its fight, at any time and from any room."
)
def leave(scene: Scene, call: Call) -> None:
    me, story = scene.actor, in_its_room(scene, call.text)
    others = tuple(one for one in story.storytellers if one.id != me.id)
    if story.member(me.id):
        _release(scene, story, me.id)
        if story.room:
            scene.say(f"{me.name} leaves the story.")
        else:
            scene.say(f"{me.name} leaves {story.name}.", to=each_once((me, *story.storytellers)))
        if its_fight_is_on(scene, story) and scene.is_fighting(me.id):
            _leave_fight(scene)
    elif not story.is_told_by(me.id):
        raise Refusal("You are not in this story. +story/list shows yours.")
    elif not others:
        raise Refusal("You are its only storyteller. +story/share it first, or +story/stop.")
    else:
        if story.runs(scene.encounter) and scene.fight.storyteller.id == me.id:
            scene.update_fight(storyteller=others[0])
        scene.save_story(after := copy_with(story, storytellers=others))
        announce(scene, after, f"{me.name} leaves {story.name} to {_tellers(scene, after)}.")


@COMMANDS.add(
    "+story/share <name>",
    "Make someone here a storyteller of your story too. To hand it over, then +story/leave.",
    "+story/share Bob",
)
def share(scene: Scene, call: Call) -> None:
    story, person = find(scene, ""), find_nearby(scene, call.text)
    table.require_over(scene, story, "+story/share")
    refuse_if_disputed(scene, story)
    if person.id not in scene.present:
        raise Refusal(f"{person.name} is not a player who is here. Name one who is.")
    if story.is_told_by(person.id):
        raise Refusal(f"{person.name} is already a storyteller of it.")
    if len(story.storytellers) >= MOST_STORYTELLERS:
        raise Refusal(f"A story has at most {MOST_STORYTELLERS} storytellers.")
    if story.room != scene.room:
        raise Refusal("Your story is not in this room. +story/move brings it.")
    eligibility.require_storyteller(scene, person)
    if its_fight_is_on(scene, story):
        table.require(scene, Right.STORYTELLER, what="Sharing its fight")
    scene.save_story(story := copy_with(story, storytellers=(*story.storytellers, person)))
    announce(scene, story, f"{scene.actor.name} makes {person.name} a storyteller of {story.name}.")


@COMMANDS.add(
    "+story/remove <name>",
    "Take a player out of your story, but not out of its fight.",
    "+story/remove Bob",
)
def remove(scene: Scene, call: Call) -> None:
    story = find(scene, "")
    table.require_over(scene, story, "+story/remove")
    refuse_if_disputed(scene, story)
    found = people_called(call.text, (member.person for member in story.members))
    if len(found) != 1:
        raise Refusal(f"{quoted(call.text)} is not one of its players. +story lists them.")
    _release(scene, story, found[0].id)
    text = f"{scene.actor.name} takes {found[0].name} out of {story.name}."
    announce(scene, copy_with(story, members=(Member(id=found[0].id, name=found[0].name),)), text)


@COMMANDS.add("+story/stop [<story>]", "End your story, and its fight. Wounds stay.")
def stop(scene: Scene, call: Call) -> None:
    story = in_its_room(scene, call.text)
    table.require_over(scene, story, "+story/stop")
    refuse_if_disputed(scene, story)
    if its_fight_is_on(scene, story):
        table.require(scene, Right.PACE, what="Ending its fight")
        combat.stop(scene, call)
    scene.end_story(story)
    announce(scene, story, f"{scene.actor.name} ends {story.name}.")


def make_room(scene: Scene) -> None:
    """A story gives way if it is paused or empty, unless another's storyteller is here for it."""
    if not (old := scene.story):
        return
    here = set(old.people) & set(scene.present) - {scene.actor.id}
    is_tended = any(map(old.is_told_by, here)) and not old.is_told_by(scene.actor.id)
    is_live = not old.pause and (here or old.is_told_by(scene.actor.id))
    if is_tended or is_live or old.dispute or its_fight_is_on(scene, old):
        raise Refusal("There is already a story here. +story shows it.")
    lifetime.set_aside(scene, old)


def refuse_if_disputed(scene: Scene, story: Story) -> None:
    if story.dispute and not table.may(scene, Right.STAFF):
        raise Refusal(f"The story is frozen until staff or {story.dispute.by.name} resume it.")


def _release(scene: Scene, story: Story, who: str) -> None:
    scene.save_story(copy_with(story, members=tuple(one for one in story.members if one.id != who)))


def _leave_fight(scene: Scene) -> None:
    """An attack that awaits its answer keeps them in the fight, but never in the story."""
    try:
        with scene.all_or_nothing():
            combat.withdraw(scene)
    except Refusal as refusal:
        scene.tell(f"You are still in its fight, until you +combat/leave. {refusal}")


def _page(scene: Scene, story: Story) -> Page:
    def name(member: Member) -> str:
        here = scene.present.get(member.id)
        return here.name if here else member.name + " (away)" * (story.room == scene.room)

    players = ", ".join(map(name, story.members)) or "nobody yet: +story/join"
    blocks: list[Block] = [Rows((("Told by", _tellers(scene, story)), ("Players", players)))]
    blocks.append(Said(_state(scene, story)))
    if story.dispute:
        blocks.append(Said(f"{story.dispute.by.name} or staff: +story/resume", Tone.PROMPT))
    elif story.pause or not story.room:
        blocks.append(Said(f"Its storyteller goes on with +story/resume {story.id}", Tone.PROMPT))
    return Page(f"Story {story.id}{story.title and ': '}{story.title}", tuple(blocks))


def _tellers(scene: Scene, story: Story) -> str:
    return listed((scene.present.get(one.id, one).name for one in story.storytellers), "and")


def _state(scene: Scene, story: Story) -> str:
    where = "here" if story.room == scene.room else f"in room {story.room.split(':')[0]}"
    if story.frozen:
        how = "Disputed" if story.dispute else "Paused"
        since = scene.now - story.frozen.since
        unit = next((size for size in _DAY_HOUR_MINUTE if since >= size), 1)
        ago = long_duration(since - since % unit)
        return f"{how} {ago} ago{f', {where}' if story.room else ''}."
    return f"Going on {where}." if story.room else "Set aside."
