"""What the bot does about a player's line, or about the time."""

import threading
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import reduce
from operator import add

from attrs import evolve

from mushbot.app import config_log
from mushbot.app.faults import Faults
from mushbot.app.jobs import Runner
from mushbot.app.linking import Links
from mushbot.app.messages import Foresee, Reply, Request
from mushbot.app.saved import SavedState
from mushbot.app.seeds import SeedKeeper
from mushbot.app.timers import Timers
from mushbot.app.trial_roll import trial_roll
from mushbot.app.typed import TypedCommands
from mushbot.app.unsent import Unsent
from mushbot.commands.catalog import verbs
from mushbot.commands.parsing import poses
from mushbot.engine.houserules.resolver import resolve
from mushbot.engine.page_links import PublicSite
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.authority import IN_POSES
from mushbot.engine.scene import Scene
from mushbot.engine.state.people import Person
from mushbot.engine.values import copy_with
from mushbot.engine.verb_names import NOTEBOOK, VerbNames
from mushbot.rulesets.catalog import make_game
from mushbot.store.database import Database


class Dispatcher:
    """For one thread at a time. With ``apologise`` off, a fault is raised to the caller.

    With ``set_aside``, a slow command comes back undone, among the reply's asides.
    With ``one_by_one``, so does the rest of a pose after its first command.
    With ``unsent``, results are stored until the game has shown them.
    With ``unverified``, nobody is staff and every entry is marked.
    """

    def __init__(
        self,
        database: Database,
        *,
        ruleset: str,
        house_rules: Mapping[str, object],
        dice: SeedKeeper,
        apologise: bool = True,
        set_aside: bool = False,
        one_by_one: bool = False,
        renamed_verbs: Mapping[str, str] | None = None,
        unsent: Unsent | None = None,
        unverified: bool = False,
        connected: Collection[str] = (),
        public_site: PublicSite | None = None,
    ) -> None:
        self._database = database
        self._busy = threading.Lock()
        self._most_at_once = 1 if one_by_one else poses.MOST_COMMANDS
        game = evolve(make_game(ruleset, house_rules), verbs=VerbNames(renamed_verbs or {}))
        game = evolve(game, public_site=public_site)
        self._runner = Runner(database, game, dice, unsent, unverified, connected=connected)
        self._faults = Faults(apologise=apologise)
        self._typed = TypedCommands(self._runner, self._faults, set_aside, self._give_way)
        self._timers = Timers(self._runner, self._faults)
        self.links = Links(self._runner)
        self.links.roster.recall(self._runner)
        self._read_verbs()
        with database.transaction(writes=False) as transaction:
            self._left_over = unsent.recover(transaction) if unsent else Reply()

    def handle(self, request: Request, now: float, foresee: Foresee = None) -> Reply:
        """Run each command in a player's line, in a transaction of its own."""
        with self._busy:
            return self._handle(request, now, foresee)

    def _handle(self, request: Request, now: float, foresee: Foresee) -> Reply:
        if request.is_trial:
            return trial_roll(self._runner, request, now)
        if self._runner.is_unverified:
            request = _without_staff(request)
        try:
            is_question = request.ask and request.ask.token  # one command, and so one answer
            whole = (request.text,) if is_question else request.commands
            found = whole or self._commands_in(request.text)
        except Refusal as refused:
            return self._typed.refuse(request, str(refused))
        first, rest = found[: self._most_at_once], found[self._most_at_once :]
        replies = [self._typed.run(request, text, now, foresee) for text in first]
        replies += [Reply(rest=evolve(request, commands=rest))] if rest else []
        reply = reduce(add, replies) if replies else Reply()
        with self._faults.retrying_later(now):
            self._runner.seeds.renew_if_due(self._database, now)
            if request.sender.staff:
                self.links.roster.recall(self._runner)
            if request.sender.staff and self._read_verbs():
                reply += Reply(verbs=self._verbs)
        return reply

    def next_deadline(self) -> float | None:
        with self._busy:
            return self._timers.next_deadline()

    def expire(self, now: float, by: float | None = None) -> Reply:
        """Do what has fallen due, or only what had by an earlier time."""
        return self._timers.expire(now, now if by is None else min(by, now))

    def resume(self, now: float, *, took_time: bool = True) -> Reply:
        """After an outage: say what was never shown, and catch up with the clock."""
        reply, self._left_over = self._left_over, Reply()
        return reply + Reply(verbs=self._verbs) + self._timers.resume(now, took_time=took_time)

    def note_uptime(self, now: float) -> Reply:
        """Players can reach the bot. The next outage is counted from the last such time."""
        self._timers.note_uptime(now)
        return Reply()

    def mark_shown(self, entry: int) -> None:
        """The game has shown this entry and all before it. For any thread."""
        if self._runner.unsent:
            self._runner.unsent.shown = entry

    def drop_shown(self, now: float) -> Reply:
        """Each command does this too, so it is needed only once the game falls quiet."""
        if unsent := self._runner.unsent:
            with self._faults.retrying_later(now), self._database.transaction() as transaction:
                unsent.drop_shown(transaction)
                transaction.extend_sieve()
        return Reply()

    def log_config(self, now: float) -> None:
        """Log how the config's house rules differ from the last start's. Nobody is told."""
        evolve(self._runner, unsent=None, is_unverified=False).commit(config_log.comparison(now))

    def view(
        self, room: str, present: Sequence[Person], now: float
    ) -> AbstractContextManager[Scene]:
        """A scene to read from. Nothing is saved."""
        return self._runner.view(room, present, now)

    @property
    def _verbs(self) -> tuple[str, ...]:
        return self._runner.game.verbs.typed(verbs())

    def _give_way(self) -> None:
        """For a slow question's thread. Sharing the interpreter slows each query of a roll."""
        with self._busy:
            pass

    def _commands_in(self, line: str) -> tuple[str, ...]:
        if line.startswith("+"):
            return (line,)
        anywhere = self._runner.game.verbs.typed(poses.MID_SENTENCE) if self._is_strict else None
        return tuple(poses.commands_in(line, self._verbs, anywhere))

    def _read_verbs(self) -> bool:
        """They and in_poses are kept in memory, for every pose. True if the verbs have changed."""
        game = self._runner.game
        with self._database.transaction(writes=False) as transaction:
            saved = SavedState(transaction)
            notebook, staff = saved.notebook(NOTEBOOK), saved.staff_settings()
        layers = game.configured + (staff.settings if staff else ())
        self._is_strict = resolve(game.books[game.ruleset], layers).rules[IN_POSES] == "sentence"
        names = evolve(game.verbs, by_staff=notebook.notes if notebook else {})
        self._runner.game = evolve(game, verbs=names)
        return names != game.verbs


def _without_staff(request: Request) -> Request:
    present = tuple(copy_with(person, staff=False) for person in request.present)
    return evolve(request, sender=copy_with(request.sender, staff=False), present=present)
