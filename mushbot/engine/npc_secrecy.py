"""The room sees what an NPC's dice came to and how hurt it looks, never its numbers."""

from collections.abc import Iterator

from attrs import evolve

from mushbot.engine.events import Event, Rolled, Said, Tone, Track
from mushbot.engine.rolls import INITIATIVE_KINDS
from mushbot.engine.scene import Scene


def hide_npc_numbers(scene: Scene) -> Iterator[Event]:
    npcs = scene.npc_names
    for event in scene.events:
        content = event.content
        if event.to is not None:
            yield event
        elif isinstance(content, Rolled) and content.roll.who in npcs:
            if content.roll.kind not in INITIATIVE_KINDS:  # the order shows how they came out
                yield evolve(event, content=evolve(content, roll=content.roll.bare()))
        elif isinstance(content, Track) and content.name in npcs:
            yield evolve(event, content=Said(f"{content.lead}: {content.looks}.", Tone.BAD))
        else:
            yield event
