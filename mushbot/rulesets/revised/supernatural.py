"""When the rules of shifters and vampires come into play."""

from mushbot.engine.character import Condition
from mushbot.engine.ruleset import Hooks
from mushbot.engine.scene import Scene
from mushbot.rulesets.revised import frenzy, spans
from mushbot.rulesets.revised.shifters import (
    incapacitation,
    rage,
    regeneration,
    sideways,
)
from mushbot.rulesets.revised.vampires import beast, blood, healing


def _see_out_fight(scene: Scene, who: str, lapsed: Condition) -> None:
    spans.see_out_fight(scene, who, lapsed)


HOOKS = Hooks(
    turn_start=(
        regeneration.regenerate,
        incapacitation.try_to_wake,
        sideways.go_on_crossing,
        beast.roll_when_due,
        healing.break_rest,
    ),
    left_fight=(
        incapacitation.wake_in_peace,
        sideways.hand_to_the_clock,
        beast.settle,
        regeneration.begin_rest,
    ),
    spending=(rage.keep_apart, blood.limit_per_turn, healing.sink_if_drained),
    harmed=(frenzy.end_when_out, incapacitation.fall, healing.fall),
    healed=(incapacitation.rally, healing.stir),
    lapsed={
        **dict.fromkeys(("boosted", "straining", "clawed", "looking-alive"), blood.fade),
        **dict.fromkeys(("rage-healed", "following"), _see_out_fight),
        "frenzied": frenzy.lapse,
        "overtaxed": regeneration.end_rest,
        "crossing": sideways.arrive,
        "holding-out": beast.roll_when_due,
        "knitting": healing.go_on_knitting,
        "mending": healing.finish_rest,
    },
)
