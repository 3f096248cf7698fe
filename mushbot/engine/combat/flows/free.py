"""Everyone declares at once, actions stand from round to round, and a round is one block."""

from collections.abc import Collection

from mushbot.engine.combat import rounds, tactics
from mushbot.engine.combat.flows import early
from mushbot.engine.combat.flows.orders_first import OrdersFirst
from mushbot.engine.powers import using
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.options import Options
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import Action, Fighter, Stage
from mushbot.engine.text.wording import listed
from mushbot.engine.values import copy_with

_MOST_NAMED = 6

OPTIONS = Options()
WAITS = OPTIONS.flag(
    "wait_for_storyteller",
    False,
    "turns",
    "A free round is played only on +combat/round, unless its storyteller is fighting.",
)


class Free(OrdersFirst):
    def holdups(self, scene: Scene) -> list[str]:
        """A round waits for each player, if only to say that their action stands."""
        if scene.fight.resolving:
            return []
        players = (f for f in scene.fight.fighters if not (f.npc or f.idle or f.declared))
        return [fighter.id for fighter in players if rounds.is_ready(scene, fighter)]

    def prompt(self, scene: Scene, unseen: Collection[str] = ()) -> str:
        waiting = [who for who in self.holdups(scene) if who not in unseen]
        if not waiting and _is_held(scene) and any(f.declared for f in scene.fight.fighters):
            return f"All have declared. {scene.fight.storyteller.name}: +combat/round plays it."
        if not waiting:
            return self._idle_prompt(scene)
        names = [scene.name(who) for who in waiting[:_MOST_NAMED]]
        if len(waiting) > _MOST_NAMED:
            names.append(f"{len(waiting) - _MOST_NAMED} more")
        can_repeat = any(scene.fighter(who).routine for who in waiting)
        usual = f": +combat/attack <name>, /guard or {'/again' if can_repeat else '/pass'}."
        hint = rounds.special_hint(scene, waiting[0])
        return f"Waiting for {listed(names, 'and')}{hint or usual}"

    def submit(self, scene: Scene, action: Action) -> None:
        before = scene.fighter(action.actor).orders
        # Nobody should be killed by a blow that was meant for them on their feet.
        spares = not (rounds.are_down(scene, action.targets) or using.is_help(scene, action))
        super().submit(scene, copy_with(action, spares_fallen=spares))
        fighter = scene.find_fighter(action.actor)
        if fighter and fighter.orders != before:
            self._keep_as_routine(scene, fighter)

    def stand_by(self, scene: Scene, who: str, *, guard: bool, answer: str | None = None) -> None:
        super().stand_by(scene, who, guard=guard, answer=answer)
        self._keep_as_routine(scene, scene.fighter(who))

    def skip(self, scene: Scene, who: str) -> None:
        fighter = scene.fighter(who)
        own_choice = (tactics.OWN_CHOICE,) if fighter.npc and not fighter.idle else ()
        orders = fighter.orders or fighter.routine or own_choice
        if fighter.early:
            orders = tuple(filter(None, [early.take_next(scene, who).action]))
        scene.update_fighter(who, orders=orders)
        super().skip(scene, who)

    def _admit(self, scene: Scene, who: str, action: Action | None) -> None:
        """Anyone can declare, or think again, until the round is played."""

    def _waits_to_play(self, scene: Scene) -> bool:
        return _is_held(scene) or super()._waits_to_play(scene)

    def _is_news(self, scene: Scene, before: rounds.Position) -> bool:
        return scene.fight.round != before.round or (scene.fight.turn is None) != (not before.turn)

    def _begin_turns(self, scene: Scene, ahead: list[Fighter]) -> None:
        beginning = [one.id for one in ahead if one.routine]
        try:
            super()._begin_turns(scene, ahead)
        finally:  # the budget may run out when only some have begun
            for fighter in filter(None, map(scene.find_fighter, beginning)):
                if fighter.stage is not Stage.AHEAD and rounds.is_ready(scene, fighter):
                    self._drop_if_impossible(scene, fighter)
        if scene.fight.resolving:
            for who in self._undeclared(scene):
                self.skip(scene, who)

    def _begin_resolving(self, scene: Scene) -> None:
        scene.update_fight(resolving=True, unattended=True)

    def _carry_out(self, scene: Scene, fighter: Fighter) -> None:
        scene.in_round = True
        super()._carry_out(scene, fighter)

    def _keep_as_routine(self, scene: Scene, fighter: Fighter) -> None:
        once = {option.name for option in scene.rules.combat.options if option.once}
        routine = tuple(
            copy_with(order, options={k: v for k, v in order.options.items() if k not in once})
            for order in fighter.orders
            if order.is_maneuver  # a power is paid for each time, so it is typed each time
        )
        scene.update_fighter(fighter.id, routine=routine)

    def _drop_if_impossible(self, scene: Scene, fighter: Fighter) -> None:
        try:
            for target in fighter.routine[0].targets:
                rounds.require_present(scene, target)
            if rounds.are_down(scene, fighter.routine[0].targets):
                raise Refusal("A standing order never goes on against the fallen.")
            rounds.plan(scene, fighter.routine[0])
        except Refusal:
            scene.update_fighter(fighter.id, routine=())
            one, many = "{}'s action no longer stands.", "The actions of {} no longer stand."
            scene.say_of(scene.name(fighter.id), one, many)


def _is_held(scene: Scene) -> bool:
    """A storyteller who fights is waited for anyway."""
    fight = scene.fight
    return scene.rules[WAITS] and not (fight.is_duel or fight.find(fight.storyteller.id))
