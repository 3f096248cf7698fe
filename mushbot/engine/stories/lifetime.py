"""A story that nobody plays is set aside, and at last ends."""

from mushbot.engine.combat.idle_fights import IDLE_HOURS
from mushbot.engine.rights import news
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import KEPT_SECONDS
from mushbot.engine.state.story import Story
from mushbot.engine.text.times import HOUR
from mushbot.engine.values import copy_with


def of_entry(scene: Scene) -> Story | None:
    """The story that a command is part of. A bystander's roll in its room is part of none."""
    here, me = scene.story, scene.actor.id
    if scene.command.startswith("story") or not (me or here):
        touched = [r.after or r.before for r in scene.other_revisions.values()]
        if stories := [found for found in touched if isinstance(found, Story)]:
            return stories[-1]
    if not here:
        return None
    is_its_fight = here.runs(scene.encounter or scene.saved_encounter) and scene.fight_has_changed
    return here if is_its_fight or (me in here.people and not here.pause) else None


def touch(scene: Scene) -> None:
    """After a command that is logged. A mere roll rewrites the story only now and then."""
    story = scene.story
    if not story or story.frozen or scene.actor.id not in story.people:
        return
    renewed = with_fresh_time(scene, story)
    if abs((renewed.idle_at or 0) - (story.idle_at or 0)) >= HOUR / 6:
        scene.save_story(renewed)


def note_players(scene: Scene) -> None:
    """A storyteller who has fought in the story's room has played in it."""
    if story := scene.story:
        fighting = (one.id for one in story.storytellers if scene.is_fighting(one.id))
        if new := [who for who in fighting if who not in story.played]:
            scene.save_story(copy_with(story, played=(*story.played, *new)))


def with_fresh_time(scene: Scene, story: Story) -> Story:
    hours = scene.game_rules[IDLE_HOURS] if story.room and not story.pause else 0
    return copy_with(story, idle_at=scene.now + (hours * HOUR or KEPT_SECONDS))


def set_aside(scene: Scene, story: Story) -> None:
    """It has no room, so its storytellers have no say until they resume it."""
    scene.save_story(with_fresh_time(scene, copy_with(story, room="")))
    for person in story.storytellers:
        text = f"Your {story.name} is set aside. To go on with it: +story/resume {story.id}"
        news.tell(scene, person, text)


def expire(scene: Scene, story: Story) -> None:
    if story.room and not story.pause:
        set_aside(scene, story)
        return
    scene.end_story(story)
    for person in story.people.values():
        news.tell(scene, person, f"Nobody has resumed {story.name}, so it is over.")
