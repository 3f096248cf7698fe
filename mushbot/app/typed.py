"""A command that a player typed: run it, set it aside, or refuse it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from attrs import evolve, frozen

from mushbot.app import faults, game_code, muting
from mushbot.app.adoption import adopt_waiting_sheets
from mushbot.app.faults import Faults
from mushbot.app.jobs import Job, Runner
from mushbot.app.messages import Aside, Foresee, Message, Reply, Request
from mushbot.commands import running
from mushbot.commands.catalog import parse
from mushbot.commands.parsing import parser
from mushbot.engine import preferences
from mushbot.engine.play_budget import TooSlowHere
from mushbot.engine.preferences import Reader
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.authority import Right
from mushbot.engine.scene import Scene
from mushbot.engine.views.unseen import without_names
from mushbot.render.output import refusal


@frozen
class TypedCommands:
    """With ``set_aside``, a slow command comes back undone, among the reply's asides."""

    _runner: Runner
    _faults: Faults
    _set_aside: bool
    _give_way: Callable[[], None]

    def run(self, request: Request, text: str, now: float, foresee: Foresee = None) -> Reply:
        """``text`` is the request's, or one command out of its pose."""
        try:
            text = parser.tidy(text)
            job = Job(
                room=request.room,
                now=now,
                decide=partial(self._decide, request, text),
                command=text,
                actor=request.sender,
                present=request.present,
                ask=request.ask,
                unheard=request.unheard,
                unseen=request.unseen,
                sight=request.sight,
            )
            return self._commit(job, foresee)
        except TooSlowHere:
            return Reply(asides=(Aside(request, partial(self._consult, request, job)),))
        except Denied as denied:
            reply = self.refuse(request, str(denied))
            # In a pose, what follows a command that was never read may be prose.
            kept = text if request.text.startswith("+") else text.split()[0]
            with self._faults.retrying_later(now):
                self._runner.record_denial(evolve(job, command=kept), reply)
            return reply
        except Refusal as refused:
            return self.refuse(request, str(refused))
        except self._faults.caught as fault:
            faults.log(f"{text!r} from {request.sender.id}", fault)
            self._faults.command_failed(request.room, now)
            return self.refuse(request, faults.apology(fault))

    def refuse(self, request: Request, text: str) -> Reply:
        reader = preferences.USUAL  # an apology has to go out even if the database is what failed
        with suppress(*self._faults.caught), self._runner.view(request.room, (), now=0) as scene:
            reader = preferences.load(scene, request.sender.id)
        return self._refusal(request, text, reader)

    def _commit(self, job: Job, foresee: Foresee) -> Reply:
        try:
            return self._runner.commit(job, foresee)
        except running.FightIsElsewhere as elsewhere:
            return self._runner.commit(evolve(job, room=elsewhere.room, present=(), from_afar=True))

    def _decide(self, request: Request, text: str, scene: Scene) -> str:
        if request.ask and scene.now > request.ask.expires:
            raise Refusal(game_code.TOO_LATE)
        command, call = parse(scene, text)
        if request.is_muted:
            muting.refuse_speech(command, call)
        scene.budget.allows_slow = bool(request.ask) or not self._set_aside  # to be logged
        running.charge_if_slow(scene, command)
        adopt_waiting_sheets(scene)
        try:
            running.run(scene, command, call, text)
        except Refusal as refused:
            if scene.unseen and not table.may(scene, Right.NPCS):
                refused.args = (without_names(scene, str(refused), text),)
            raise
        if not scene.present:
            what = "story" if command.verb == "story" else "fight"
            scene.tell(f"Your +{command.name} has reached your {what}, in another room.")
        return command.name

    def _consult(self, request: Request, job: Job) -> Reply:
        """On another thread, so it must not touch the dispatcher's own connection."""
        reader = preferences.USUAL

        def decide(scene: Scene) -> str:
            nonlocal reader
            scene.give_way = self._give_way
            reader = preferences.load(scene, job.actor.id)
            command, call = parse(scene, job.command)
            command.run(scene, call)
            return command.name

        try:
            return self._runner.consult(evolve(job, decide=decide))
        except Refusal as refused:
            return self._refusal(request, str(refused), reader)
        except Exception as fault:
            faults.log(f"{job.command!r} from {job.actor.id}", fault)
            return self._refusal(request, faults.APOLOGY, reader)

    def _refusal(self, request: Request, text: str, reader: Reader) -> Reply:
        text = self._runner.game.verbs.in_text(text)
        told = Message(request.room, (request.sender,), refusal(text, reader))
        return Reply(False, (told,), notices=game_code.refusal(request.ask, text))
