"""One at a time: the turn is the highest fighter's who can act and has not yet acted."""

from mushbot.engine import health, rounds
from mushbot.engine.encounter import Action, Stage
from mushbot.engine.events import Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.scene import Scene


class Turns:
    def submit(self, scene: Scene, action: Action) -> None:
        self._require_turn(scene, action.actor)
        rounds.perform(scene, rounds.plan(scene, action))

    def stand_by(self, scene: Scene, who: str, *, guard: bool) -> None:
        self._require_turn(scene, who)
        if guard:
            scene.update_fighter(who, guarding=True)
            scene.say(f"{scene.name(who)} keeps the action for a defence.")
        else:
            scene.update_fighter(who, actions=0)
            scene.say(f"{scene.name(who)} passes.")

    def skip(self, scene: Scene) -> None:
        turn = scene.fight.turn
        if turn is None:
            rounds.next_round(scene)
            return
        scene.update_fighter(turn, actions=0)
        if turn != scene.actor.id:
            scene.say(f"{scene.actor.name} ends {scene.name(turn)}'s turn.")

    def advance(self, scene: Scene) -> None:
        before = scene.fight.round, scene.fight.turn
        while not scene.fight.exchanges and not self._give_turn(scene):
            if not rounds.can_go_on(scene):
                scene.update_fight(turn=None)
                break
            rounds.next_round(scene)
        if (scene.fight.round, scene.fight.turn) != before and scene.fight.fighters:
            scene.say(self.prompt(scene), Tone.PROMPT)

    def prompt(self, scene: Scene) -> str:
        fight = scene.fight
        if fight.turn is None:
            return f"Nobody can act. {'+combat/stop' if fight.combat else '+init/clear'} ends it."
        name = scene.name(fight.turn)
        if not fight.combat:
            return f"{name}'s turn. +init/next ends it."
        if len(fight.fighters) == 1:
            return f"{name}'s turn, once someone else types +combat/join."
        if rounds.stands_alone(scene, fight.turn):
            return f"{name}'s turn, and nobody else is standing. +combat/stop ends it."
        return f"{name}'s turn: +combat/attack <name> or +combat/pass."

    def _give_turn(self, scene: Scene) -> bool:
        """Walk down the order to the first who is ready, passing the others' turns."""
        for listed in scene.fight.fighters:
            if listed.stage is Stage.OVER and not listed.actions:
                continue
            who, was_ahead = listed.id, listed.stage is Stage.AHEAD
            if scene.fight.find(who):
                rounds.begin_turn(scene, who)
            fighter = scene.fight.find(who)
            if fighter is None:
                continue
            if scene.fight.exchanges or rounds.is_ready(scene, fighter):
                scene.update_fight(turn=who)
                return True
            if was_ahead:
                self._explain_lost_turn(scene, who)
            rounds.end_turn(scene, who)
        return False

    def _explain_lost_turn(self, scene: Scene, who: str) -> None:
        character = scene.character(who)
        if health.is_out(scene.rules, character):
            return
        cause = rounds.obstacle(scene, who)
        scene.say(
            f"{character.name} is {cause} and loses the turn."
            if cause
            else f"{character.name} has no action left this round."
        )

    def _require_turn(self, scene: Scene, who: str) -> None:
        scene.fighter(who)
        rounds.require_able(scene, who)
        fight = scene.fight
        for exchange in fight.exchanges:
            if exchange.question:
                name = scene.name(exchange.question.who)
                raise Refusal(f"{name} has an attack to answer first. +combat shows it.")
        if fight.turn != who:
            whose = f"{scene.name(fight.turn)}'s" if fight.turn else "nobody's"
            raise Refusal(f"It is {whose} turn. +combat shows the order.")
