"""Pausing, disputing, resuming and moving a story or a fight."""

from mushbot.commands.combat.turn_order import remind
from mushbot.commands.story.finding import announce, find, in_its_room, its_fight_is_on
from mushbot.commands.story.story import make_room, refuse_if_disputed
from mushbot.engine.combat import disputes
from mushbot.engine.events import Tone
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rights import eligibility, news, table
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import Freeze
from mushbot.engine.state.people import Person, dbref_of
from mushbot.engine.state.story import Story
from mushbot.engine.stories import lifetime
from mushbot.engine.values import copy_with

COMMANDS = Commands()

_STILL = "No timer runs, and nobody in it heals or worsens"


@COMMANDS.add(
    "+story/pause [<story>]",
    "Stop your story and its fight for the night. No timer runs, and nobody heals or worsens.",
)
def pause_story(scene: Scene, call: Call) -> None:
    story = in_its_room(scene, call.text)
    table.require_over(scene, story, "+story/pause")
    refuse_if_disputed(scene, story)
    if story.pause:
        raise Refusal("That story is already paused. +story/resume goes on with it.")
    if its_fight_is_on(scene, story) and not scene.fight.pause:
        table.require(scene, Right.PACE, what="Pausing its fight")
        disputes.pause(scene)
        _tell_fighters(scene, f"{scene.actor.name} pauses your fight.", but=story)
    story = copy_with(story, pause=Freeze(by=scene.actor, since=scene.now))
    scene.save_story(lifetime.with_fresh_time(scene, story))
    announce(scene, story, f"{scene.actor.name} pauses {story.name}. {_STILL}.")
    scene.tell(f"To go on, in any room: +story/resume {story.id}")


@COMMANDS.add(
    "+story/resume [<story>]",
    "Go on with your story, in this room. It also ends a dispute of your own.",
)
def resume_story(scene: Scene, call: Call) -> None:
    story = find(scene, call.text)
    if story.dispute:
        _end_dispute(scene, in_its_room(scene, call.text), story.dispute)
        return
    table.require_over(scene, story, "+story/resume")
    if story.room == scene.room and not story.pause:
        raise Refusal("That story is not paused. +story shows it.")
    eligibility.require_storyteller(scene, scene.actor)
    story = copy_with(_brought_here(scene, story), pause=None)
    scene.save_story(lifetime.with_fresh_time(scene, story))
    announce(scene, story, f"{scene.actor.name} resumes {story.name}.")
    if its_fight_is_on(scene, story) and scene.fight.pause:
        _end_pause(scene, story)


@COMMANDS.add("+story/move [<story>]", "Bring your story to this room, between its fights.")
def move(scene: Scene, call: Call) -> None:
    story = find(scene, call.text)
    table.require_over(scene, story, "+story/move")
    refuse_if_disputed(scene, story)
    if story.room == scene.room:
        raise Refusal("That story is already here. Type this in the room that it moves to.")
    eligibility.require_storyteller(scene, scene.actor)
    scene.save_story(story := lifetime.with_fresh_time(scene, _brought_here(scene, story)))
    room = dbref_of(scene.room)
    announce(scene, story, f"{scene.actor.name} moves {story.name} to room {room}.")


@COMMANDS.add(
    "+story/dispute [<reason>]",
    "Object to a ruling: it freezes your story and its fight, and calls staff.",
    "+story/dispute I never fell",
)
def dispute_story(scene: Scene, call: Call) -> None:
    me, story, reason = scene.actor, in_its_room(scene, ""), disputes.reason_in(call.text)
    if not story.member(me.id):
        raise Refusal("Only a player who is in the story can dispute it. Page staff.")
    if story.dispute:
        raise Refusal(f"{story.dispute.by.name} has already frozen this story. Wait for staff.")
    if its_fight_is_on(scene, story) and not scene.fight.dispute:
        disputes.freeze(scene, reason)
    scene.save_story(copy_with(story, dispute=Freeze(by=me, reason=reason, since=scene.now)))
    text = f"{me.name} disputes {story.name}. It is frozen, and staff are called."
    announce(scene, story, text, Tone.BAD)
    scene.tell("You or staff can go on with it: +story/resume")
    disputes.call_staff(scene, story.name, reason)


@COMMANDS.add(
    "+combat/pause",
    "Stop the fight for the night. No timer runs, and nobody in it heals or worsens.",
    right=Right.PACE,
)
def pause_fight(scene: Scene, call: Call) -> None:
    scene.require_combat()
    if scene.fight.pause:
        raise Refusal("The fight is already paused. +combat/resume goes on with it.")
    if scene.fight.challenge:
        raise Refusal("That duel has not been accepted. +combat/stop drops it.")
    disputes.pause(scene)
    scene.say(f"{scene.actor.name} pauses the fight. {_STILL}, until +combat/resume.")
    _tell_fighters(scene, f"{scene.actor.name} pauses your fight.")


@COMMANDS.add(
    "+combat/resume",
    "Go on with a fight that you have paused or disputed. Staff can resume any.",
    from_afar=True,
)
def resume_fight(scene: Scene, call: Call) -> None:
    story, fight = scene.story, scene.encounter
    is_storys = story and (not fight or story.runs(fight))
    if story and is_storys and (story.dispute or (story.pause and not (fight and fight.dispute))):
        resume_story(scene, Call((), story.id))
        return
    if found := scene.fight.dispute:
        _require_disputer(scene, found)
        disputes.lift(scene, dispute=None)
        _go_on(scene)
    elif scene.fight.pause:
        _end_pause(scene, None)
    else:
        raise Refusal("This fight is not frozen. +combat shows who it is waiting for.")


def _end_dispute(scene: Scene, story: Story, found: Freeze) -> None:
    """A pause that it found goes on."""
    _require_disputer(scene, found)
    scene.save_story(lifetime.with_fresh_time(scene, copy_with(story, dispute=None)))
    still = " It is still paused." if story.pause else ""
    announce(scene, story, f"{scene.actor.name} ends the dispute over {story.name}.{still}")
    if its_fight_is_on(scene, story) and (own := scene.fight.dispute) and own.by == found.by:
        disputes.lift(scene, dispute=None)
        _go_on(scene)


def _require_disputer(scene: Scene, found: Freeze) -> None:
    if not (table.may(scene, Right.STAFF) or table.may(scene, Right.CONSENT, found.by.id)):
        raise Denied(f"Only staff or {found.by.name} can end that dispute. Ask them.")


def _end_pause(scene: Scene, story: Story | None) -> None:
    """Among equals it takes them all, or one could play on while the rest are asleep."""
    table.require(scene, Right.FIGHT_RULES, what="Resuming the fight")
    disputes.lift(scene, pause=None)
    if story and scene.fight.fighters:  # the room has just heard that the story goes on
        remind(scene)
    else:
        _go_on(scene)
    _tell_fighters(scene, f"{scene.actor.name} resumes your fight.", but=story)


def _go_on(scene: Scene) -> None:
    if not scene.fight.frozen:
        scene.say(f"{scene.actor.name} resumes the fight.")
    elif scene.fight.pause:
        scene.say(f"{scene.actor.name} ends the dispute over the fight.")
    if scene.fight.fighters:
        remind(scene)


def _tell_fighters(scene: Scene, text: str, but: Story | None = None) -> None:
    for who in table.players(scene):
        if who != scene.actor.id and not (but and who in but.people):
            news.tell(scene, Person(who, scene.name(who)), text)


def _brought_here(scene: Scene, story: Story) -> Story:
    if story.room == scene.room:
        return story
    if its_fight_is_on(scene, story):
        room = dbref_of(story.room)
        raise Refusal(f"Its fight is in room {room}. Go there, or +combat/stop it first.")
    make_room(scene)
    if story.room:
        scene.announce_elsewhere(story.room, f"{scene.actor.name} takes {story.name} elsewhere.")
    return copy_with(story, room=scene.room)
