"""+spend and +gain, and what is left."""

from mushbot.engine import pools
from mushbot.engine.command import Call, Commands
from mushbot.engine.lookup import keyword
from mushbot.engine.naming import own_or_granted
from mushbot.engine.scene import Scene
from mushbot.engine.tables import TRAITS

COMMANDS = Commands()


@COMMANDS.add(
    "+spend [<name>/]<pool>[=<points>] [# <reason>]",
    "Spend from a pool: one point unless you say.",
    "+spend willpower",
    "+spend willpower # to stay awake",
)
def spend(scene: Scene, call: Call) -> None:
    text, _, reason = call.text.partition("#")
    who, pool, points = pools.read(scene, text)
    pools.spend(scene, who, pool, points)
    pools.report(scene, who, pool, f"spends {points}", reason)


@COMMANDS.add(
    "+gain [<name>/]<pool>[=<points>|all] [# <reason>]",
    "Refill a pool, up to its size.",
    "+gain willpower=2",
    "+gain willpower=all",
)
def gain(scene: Scene, call: Call) -> None:
    text, _, reason = call.text.partition("#")
    head, _, typed = text.partition("=")
    if keyword(typed) == "all":
        text = f"{head}={pools.MOST_POINTS}"
    pools.refill(scene, *pools.read(scene, text), reason)


@COMMANDS.add(
    "+sheet/pools [<name>]",
    "See what is left in your pools. Staff can see anyone's.",
    "+sheet/pools",
)
def show(scene: Scene, call: Call) -> None:
    rules, character = scene.rules, scene.character(own_or_granted(scene, call.text))
    sizes = rules.sheet.pool_sizes(rules, character)
    items = [
        f"{rules.rows(TRAITS)[pool].title} {left} of {sizes[pool]}"
        for pool, left in pools.points_left(rules, character).items()
    ]
    scene.tell(f"{character.name}: {', '.join(items) or 'no pools'}.")
