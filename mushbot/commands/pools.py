"""+spend and +gain"""

from mushbot.engine import pools
from mushbot.engine.command import Call, Commands
from mushbot.engine.scene import Scene

COMMANDS = Commands()


@COMMANDS.add(
    "+spend [<name>/]<pool>[=<points>]",
    "Spend from a pool: one point unless you say.",
    "+spend willpower",
)
def spend(scene: Scene, call: Call) -> None:
    who, pool, points = pools.read(scene, call.text)
    pools.spend(scene, who, pool, points)
    pools.report(scene, who, pool, f"spends {points}")


@COMMANDS.add(
    "+gain [<name>/]<pool>[=<points>]", "Refill a pool, up to its size.", "+gain willpower=2"
)
def gain(scene: Scene, call: Call) -> None:
    pools.refill(scene, *pools.read(scene, call.text))
