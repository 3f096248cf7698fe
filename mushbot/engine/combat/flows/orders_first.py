"""What the declared and the free flow share: actions are stated first, and carried out later."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import suppress
from operator import attrgetter

from mushbot.engine.combat import exchanges, movement, rounds, tactics
from mushbot.engine.combat.flows import early
from mushbot.engine.combat.flows.waiting import waiting_for
from mushbot.engine.events import Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.tables import MANEUVERS
from mushbot.engine.scene import Scene
from mushbot.engine.state.encounter import ANY_DEFENSE, Action, Fighter, Intent, Stage
from mushbot.engine.values import copy_with

_MOST_CHOICES = 6


def take_back(scene: Scene, who: str) -> None:
    scene.update_fighter(who, orders=(), declared=False, guarding=False, braced=None, early=())


def _planned_closing_in(scene: Scene, order: Action) -> Action:
    """While neither has moved, an attacker steps up to their target if that takes no action."""
    try:
        return rounds.plan(scene, order)
    except movement.OutOfReach:
        if any(scene.fighter(who).moved for who in (order.actor, *order.targets)):
            raise
        step = Action(actor=order.actor, maneuver="", to=movement.toward(order.target))
        with suppress(Refusal), scene.all_or_nothing():
            if not (planned := movement.plan(scene, step)).cost:
                movement.perform(scene, planned)
                return rounds.plan(scene, order)
        raise


class OrdersFirst(ABC):
    """Everyone's turn begins with the round, and ends when their orders have been carried out."""

    @abstractmethod
    def holdups(self, scene: Scene) -> list[str]:
        """Who has yet to declare, the one whose turn it is first."""

    @abstractmethod
    def prompt(self, scene: Scene, unseen: Collection[str] = ()) -> str: ...

    @abstractmethod
    def _admit(self, scene: Scene, who: str, action: Action | None) -> None:
        """Refuse a declaration that is out of place, or make way for one that replaces another."""

    @abstractmethod
    def _begin_resolving(self, scene: Scene) -> None: ...

    def submit(self, scene: Scene, action: Action) -> None:
        who = scene.fighter(action.actor).id
        if rounds.is_reaction(scene, action) and scene.fight.resolving:
            rounds.react(scene, action)
            return
        rounds.require_able(scene, who)
        rounds.require_no_question(scene)
        planned = early.plan(scene, action)
        if (planned.cost or planned.to) and self._is_early(scene, scene.fighter(who)):
            early.keep_action(scene, action, planned)
            return
        if planned.to and not planned.cost:
            self._admit(scene, who, planned)
            scene.update_fighter(who, stride=planned)
            scene.say(f"{scene.name(who)} will first {rounds.describe(scene, planned)}.")
            return
        if not planned.cost:
            rounds.perform(scene, rounds.plan(scene, action) if scene.fight.zones else planned)
            return
        self._open_declaration(scene, who, planned)
        # It is kept as typed, since it is planned afresh when its time comes.
        orders = (*scene.fighter(who).orders, copy_with(action, cost=planned.cost))
        stride = None if action.to else scene.fighter(who).stride
        scene.update_fighter(who, orders=orders, stride=stride)
        scene.update_fighter(who, declared=rounds.spare_actions(scene.fighter(who)) <= 0)
        scene.say(f"{scene.name(who)} declares: {rounds.describe(scene, planned)}.")
        if not scene.fighter(who).declared:
            scene.say("Declare the next action, or +combat/guard.", Tone.PROMPT)

    def stand_by(self, scene: Scene, who: str, *, guard: bool, answer: str | None = None) -> None:
        scene.fighter(who)
        rounds.require_able(scene, who)
        rounds.require_no_question(scene)
        if self._is_early(scene, scene.fighter(who)):
            early.keep(scene, who, Intent(guard=guard, answer=answer))
            return
        self._open_declaration(scene, who, None)
        # Either way the action is unspent when the blows fall, so it can pay for a defence.
        scene.update_fighter(
            who, declared=True, guarding=True, braced=answer or (ANY_DEFENSE if guard else None)
        )
        scene.say(f"{scene.name(who)} declares: {answer or ('guard' if guard else 'pass')}.")

    def skip(self, scene: Scene, who: str) -> None:
        scene.update_fighter(who, declared=True, guarding=True)

    def force(self, scene: Scene) -> None:
        for who in self._undeclared(scene):
            if not (scene.fighter(who).npc or scene.fighter(who).early):
                self.skip(scene, who)
        if not scene.fight.resolving:
            self._begin_resolving(scene)
        if not rounds.can_go_on(scene):
            rounds.next_round(scene)

    def advance(self, scene: Scene) -> None:
        before = rounds.position(scene)
        while not scene.fight.exchanges:
            self._begin_turns(scene, _at_stage(scene, Stage.AHEAD))
            waiting = self.holdups(scene)
            if waiting and self._declare_early(scene, waiting[0]):
                continue
            if waiting or not self._step(scene):
                scene.update_fight(turn=next(iter(waiting), None))
                break
            exchanges.review(scene)
        if scene.fight.fighters and not scene.fight.exchanges and self._is_news(scene, before):
            scene.emit(waiting_for(scene, self.holdups(scene), self.prompt(scene)))

    def _is_early(self, scene: Scene, fighter: Fighter) -> bool:
        """Whether what they declare now is kept for later, as for an extra action."""
        return scene.is_one_declaration and fighter.declared

    def _declare_early(self, scene: Scene, who: str) -> bool:
        """Make the next declaration that they have typed ahead. False if there is none."""
        return False

    def _waits_to_play(self, scene: Scene) -> bool:
        """Whether a round that everyone has declared for still takes +combat/round."""
        return not (rounds.has_players(scene) or any(f.declared for f in scene.fight.fighters))

    def _is_news(self, scene: Scene, before: rounds.Position) -> bool:
        return rounds.position(scene) != before

    def _idle_prompt(self, scene: Scene) -> str:
        if rounds.can_go_on(scene):
            return "No player can act. +combat/round plays a round; +combat/stop ends it."
        return "Nobody can act. +combat/stop ends it."

    def _undeclared(self, scene: Scene) -> list[str]:
        fighters = scene.fight.fighters
        return [one.id for one in fighters if not one.declared and rounds.is_ready(scene, one)]

    def _open_declaration(self, scene: Scene, who: str, action: Action | None) -> None:
        fighter = scene.fighter(who)
        if not fighter.actions:
            raise Refusal("You have no action left this round. +combat shows who has.")
        self._admit(scene, who, action)
        if fighter.declared:
            take_back(scene, who)

    def _begin_turns(self, scene: Scene, ahead: list[Fighter]) -> None:
        for listed in ahead:
            if scene.find_fighter(listed.id):
                scene.budget.charge_turn(scene.events)
                rounds.begin_turn(scene, listed.id)
                fighter = scene.find_fighter(listed.id)
                if fighter and not rounds.is_ready(scene, fighter):
                    rounds.explain_lost_turn(scene, fighter.id)

    def _step(self, scene: Scene) -> bool:
        """Carry out one order or close the round. False if that is for the storyteller to start."""
        if not scene.fight.resolving:
            if self._waits_to_play(scene):
                return False
            self._begin_resolving(scene)
        elif fighter := self._next_to_act(scene):
            scene.budget.charge_action(scene.events)
            self._carry_out(scene, fighter)
        elif not rounds.next_pass(scene):
            if not rounds.can_go_on(scene):
                return False
            rounds.next_round(scene)
        return True

    def _next_to_act(self, scene: Scene) -> Fighter | None:
        rows = scene.rules.rows(MANEUVERS)
        for fighter in filter(attrgetter("orders"), scene.fight.fighters):
            if (first := rows.get(fighter.orders[0].maneuver)) and first.early:
                return fighter
        begun = Stage.BEGUN  # a great round looks at each fighter for each action
        for fighter in scene.fight.fighters:
            if fighter.stride and scene.find_fighter(fighter.id):
                movement.take_stride(scene, fighter.id)
            if (fighter.orders or fighter.stage is begun) and scene.find_fighter(fighter.id):
                if scene.fighter(fighter.id).orders:
                    return scene.fighter(fighter.id)
                rounds.end_turn(scene, fighter.id)
        return None

    def _carry_out(self, scene: Scene, fighter: Fighter) -> None:
        order, name = fighter.orders[0], scene.name(fighter.id)
        scene.update_fighter(fighter.id, orders=fighter.orders[1:])
        scene.update_fight(turn=fighter.id)
        if rounds.obstacle(scene, fighter.id) or not fighter.actions:
            scene.update_fighter(fighter.id, orders=())
            rounds.explain_lost_turn(scene, fighter.id)
            return
        if order.spares_fallen and rounds.are_down(scene, order.targets):
            is_paid_for = fighter.extra or scene.fight.extra_pass
            if not (is_paid_for and (enemy := tactics.choose_target(scene, fighter.id))):
                scene.update_fighter(fighter.id, routine=())
                scene.say(f"{name}'s target is already down.")
                return
            order = copy_with(order, targets=(enemy,))
        if order == tactics.OWN_CHOICE:
            self._let_npc_choose(scene, fighter.id)
            return
        try:
            with scene.all_or_nothing():
                rounds.perform(scene, _planned_closing_in(scene, order))
        except Refusal as refusal:
            scene.update_fighter(fighter.id, routine=())
            if isinstance(refusal, movement.OutOfReach):
                scene.say(f"{name}'s target is out of reach.")
                return
            scene.say(f"{name}'s action can no longer be taken.")
            scene.say(str(refusal), to=(scene.player_of(fighter.id),))

    def _let_npc_choose(self, scene: Scene, who: str) -> None:
        """Again while its choice takes no action, as a short move or a quick reload does not."""

        def take(action: Action) -> None:
            rounds.perform(scene, rounds.plan(scene, action))

        actions = scene.fighter(who).actions
        for _ in range(_MOST_CHOICES):
            fighter = scene.find_fighter(who)
            if not (fighter and fighter.actions == actions and tactics.act(scene, who, take)):
                return


def _at_stage(scene: Scene, stage: Stage) -> list[Fighter]:
    return [fighter for fighter in scene.fight.fighters if fighter.stage is stage]
