"""What ``+odds`` needs to know of the classic rules."""

from collections.abc import Hashable, Iterator, Sequence

from mushbot.engine.odds import distributions
from mushbot.engine.rights import table
from mushbot.engine.rolls import Outcome, Roll
from mushbot.engine.rules.authority import Right
from mushbot.engine.rules.odds import Fall, Falls, botch_among
from mushbot.engine.rules.ruleset import OddsRules, PoolOdds, Ruleset
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import Action, Exchange
from mushbot.engine.terms import total
from mushbot.engine.text.wording import spoken
from mushbot.engine.values import copy_with
from mushbot.rulesets.revised.combat import hits, multiple_actions
from mushbot.rulesets.revised.combat.attack import Attack
from mushbot.rulesets.revised.dice import (
    Check,
    automatic_successes,
    judge,
    ones_cost_hits,
    ones_ignored,
    rerolled_ones_cost_hits,
    tens_rule,
    with_threshold,
)

_SIDES = 10
_Tallies = Iterator[tuple[tuple[int, int], float]]


def _falls(scene: Scene, who: str, check: Check) -> Falls:
    rules, check = scene.rules, with_threshold(scene.rules, check)
    free = total(automatic_successes(check))
    is_plain = ones_cost_hits(rules, check) and not ones_ignored(rules, check)
    tallies = _tallies(rules, check, check.pool, 1) if is_plain else _by_their_ones(rules, check)
    return distributions.gathered(
        (Fall(*judge(rules, check, hits, ones, free)), chance) for (hits, ones), chance in tallies
    )


def _by_their_ones(rules: Ruleset, check: Check) -> _Tallies:
    """Where not every 1 cancels a hit, the 1s are counted first, and then the other dice."""
    for count, chance in distributions.summed(distributions.coin(1 / _SIDES), check.pool):
        first = max(0, count - ones_ignored(rules, check)) if check.ones_cancel else 0
        for (scored, later), part in _tallies(rules, check, check.pool - count, 2):
            yield (scored, first + later), chance * part


def _tallies(rules: Ruleset, check: Check, pool: int, lowest: int) -> _Tallies:
    """Hits and 1s. With any hit at all only their difference counts, so one pair stands for all.

    No die is first thrown below ``lowest``.
    """
    misses = check.target - lowest
    hitless = (misses / (_SIDES + 1 - lowest)) ** pool
    one = distributions.coin(1 / misses if check.ones_cancel and lowest == 1 else 0)
    without_hits = {-count: hitless * chance for count, chance in distributions.summed(one, pool)}
    yield from (((0, -net), chance) for net, chance in without_hits.items())
    for net, chance in distributions.summed(_die(rules, check, lowest), pool):
        scored = max(1, net)
        rest = chance - without_hits.get(net, 0)
        if rest > chance * 1e-12:  # else it is only rounding
            yield (scored, scored - net), rest


def _die(rules: Ruleset, check: Check, lowest: int) -> distributions.Spread:
    """Its hits less its 1s, with all its rerolls."""

    def die(ones_cancel: bool, after_ten: distributions.Spread, first: int) -> distributions.Spread:
        return distributions.one_die(
            (
                (face >= check.target) - (ones_cancel and face == 1),
                after_ten if face == _SIDES else distributions.NOTHING,
            )
            for face in range(first, _SIDES + 1)
        )

    tens = tens_rule(rules, check)
    more = ((1, 1.0),) if tens == "double" else distributions.NOTHING
    for _ in range(distributions.MOST_REROLLS if tens == "reroll" else 0):
        more = die(rerolled_ones_cost_hits(rules, check), more, 1)
    return die(check.ones_cancel, more, lowest)


def _outcome(exchange: Exchange, rolls: Sequence[Roll]) -> Outcome | None:
    """Someone who is already held is crushed or pulled apart with no roll to hit."""
    is_sure = exchange.step == "open" and any(roll.kind == "damage" for roll in rolls)
    return Outcome.SUCCESS if is_sure or exchange.step == "hit" else botch_among(rolls)


def _beyond(scene: Scene, action: Action) -> str:
    if multiple_actions.blows(action) > 1:
        return "several blows in one action"
    attack = Attack(scene, copy_with(action, maneuver=action.maneuver or "strike"))
    move, target = attack.move, attack.target
    is_lining_up = "line-up" in move.before and not target.has("placed", source=attack.who)
    # Who is in a pack is on their sheets.
    if not move.defenses or is_lining_up or (move.pack and not table.may(scene, Right.AUDIT)):
        return spoken(move.name)
    if target.has("distracted") and not table.may(scene, Right.AUDIT):
        return "a pack's opening"
    return ""


def _pool_key(scene: Scene, exchange: Exchange, check: Check) -> Hashable:
    """Once damage is rolled, the successes to hit matter only for the bullets still to land."""
    if exchange.step != "damage" or check.kind != "damage":
        return None
    landed = sum(roll.kind == "damage" for roll in scene.rolls)
    return hits.bullets(Attack(scene, exchange.action, exchange.tally)) - landed


ODDS = OddsRules(
    pool=PoolOdds(falls=_falls),
    typed_kinds=("roll", "rage"),
    outcome=_outcome,
    beyond=_beyond,
    pool_key=_pool_key,
    skills=("athletics", "brawl", "dodge", "melee"),
    overt=(
        *("changed", "committed", "distant", "distracted", "engaged", "gnarled", "gripped"),
        *("holding", "multiple", "opening", "overswung", "placed", "shielded", "used"),
    ),
)
