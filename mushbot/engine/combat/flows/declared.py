"""The lowest initiative declares first, and the highest acts first."""

from collections.abc import Collection

from mushbot.engine.combat import rounds
from mushbot.engine.combat.flows import early
from mushbot.engine.combat.flows.orders_first import OrdersFirst
from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import Action, Fighter, Intent
from mushbot.engine.values import copy_with


class _AlreadyDeclared(Refusal):
    """The rules let them make no such change."""


class Declared(OrdersFirst):
    def holdups(self, scene: Scene) -> list[str]:
        for fighter in reversed(scene.fight.fighters):
            if not fighter.declared and rounds.is_ready(scene, fighter):
                return [fighter.id]
        return []

    def prompt(self, scene: Scene, unseen: Collection[str] = ()) -> str:
        turn = scene.fight.turn
        if turn is None:
            return self._idle_prompt(scene)
        hint = rounds.special_hint(scene, turn)
        usual = " to declare: +combat/attack <name>, /guard or /pass."
        return f"{scene.name(turn)}'s turn{hint or usual}"

    def submit(self, scene: Scene, action: Action) -> None:
        fighter = scene.fighter(action.actor)
        try:
            super().submit(scene, action)
        except _AlreadyDeclared:
            if not fighter.extra:
                raise
            early.keep_action(scene, action, early.plan(scene, action))

    def _is_early(self, scene: Scene, fighter: Fighter) -> bool:
        is_to_come = not fighter.declared and fighter.actions + fighter.extra > 0
        is_anothers_turn = scene.fight.turn not in (None, fighter.id)
        return (is_to_come and is_anothers_turn) or super()._is_early(scene, fighter)

    def _declare_early(self, scene: Scene, who: str) -> bool:
        if not scene.fighter(who).early:
            return False
        scene.budget.charge_turn(scene.events)
        scene.update_fight(turn=who)
        try:
            with scene.all_or_nothing():
                self._state(scene, who, early.take_next(scene, who))
        except Refusal as refusal:
            scene.update_fighter(who, early=())
            text = f"What {scene.name(who)} declared early has lapsed. {refusal}"
            scene.say(text, to=(scene.player_of(who),))
            if scene.fight.unattended:
                self.skip(scene, who)
        return True

    def _state(self, scene: Scene, who: str, intent: Intent) -> None:
        if not (action := intent.action):
            super().stand_by(scene, who, guard=intent.guard, answer=intent.answer)
            return
        if action.spares_fallen and rounds.are_down(scene, action.targets):
            raise Refusal("Its target is down.")
        super().submit(scene, copy_with(action, cost=None, spares_fallen=False))
        if not scene.fight.exchanges:
            scene.withdraw_prompt()  # for a further action, which the round itself asks for

    def _admit(self, scene: Scene, who: str, action: Action | None) -> None:
        for hook in scene.rules.hooks.changing_orders if scene.fighter(who).declared else ():
            try:
                hook(scene, who, action)
            except Refusal as refusal:
                if action and action.cost:
                    raise _AlreadyDeclared(str(refusal)) from None
                raise

    def _begin_resolving(self, scene: Scene) -> None:
        scene.update_fight(resolving=True)
