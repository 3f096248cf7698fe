"""Output that waits for the game's quota, for the next login, or for word that it was shown."""

import logging
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterator
from itertools import count

from attrs import define, field

from mushbot.app.messages import Among, Message, Reply, Request, Voice
from mushbot.engine.state.people import Person
from mushbot.engine.values import copy_with
from mushbot.net.dialect import BundlingDialect, Dialect, RealmDialect, RelayDialect
from mushbot.net.game_code import notices_in
from mushbot.net.inbox import CLOCK
from mushbot.render.text import Span, uncoloured

log = logging.getLogger(__name__)

FULL_BYTES = 32_000
# More than the game takes in one command. Colour is a quarter of a roll's bytes.
BEHIND_BYTES = 8_000
MAX_UNCONFIRMED = 1000
MOST_TRIES = 6
# More than any server takes in one command.
_MOST_OFFERED_BYTES = 20_000

NOT_SHOWN_NOTICE = "The game would not show all of the dice bot's result #{}. Staff can look it up."


@define(eq=False)
class _Parcel:
    """All that one command says."""

    calls: list[str]
    room: str
    payer: str | None
    """None is the bot itself."""
    readers: set[str]
    """The rooms and people that may see it. It never overtakes a parcel that shares one."""
    held: int = 0
    """The number of the log entry whose output it is, if that is stored."""
    sent: int = 0
    settled: int = 0
    """How many of the calls. One that the game skipped is settled by being listed again."""
    skips: Counter[str] = field(factory=Counter)


@define
class Draft:
    """One reply as a whole command. The box knows nothing of it until it has been sent."""

    parcel: _Parcel
    command: str


class Outbox:
    """Drops no result. It stays bounded because no command is run while it is full."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.relay = dialect if isinstance(dialect, RelayDialect) else None
        self.has_realms = self.is_signed = False
        self._parcels: deque[_Parcel] = deque()
        """Oldest first, from the first that has not all been shown."""
        self._waiting: list[_Parcel] = []
        self._backlogs: Counter[str | None] = Counter()
        self._unconfirmed: deque[tuple[int, list[_Parcel]]] = deque()
        self.serial = 0
        """Of the latest command."""
        self._turns = count(1)
        self._last_turns: dict[str | None, int] = {}
        self._notices: set[tuple[str, str]] = set()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    @property
    def is_full(self) -> bool:
        """One player's backlog holds up that player, and cannot fill the box."""
        return sum(min(size, BEHIND_BYTES) for size in self._backlogs.values()) >= FULL_BYTES

    @property
    def is_all_shown(self) -> bool:
        return not (self._waiting or self._unconfirmed)

    @property
    def payers(self) -> set[str | None]:
        """Those whose commands have output waiting."""
        return set(self._backlogs)

    def backlog(self, payer: str) -> int:
        return self._backlogs[payer]

    def add_all(self, reply: Reply, request: Request | None = None) -> int:
        """Returns its size. While the quota holds output back, it goes without colour."""
        return self._add(self._parcel_of(reply, request))

    def draft(self, reply: Reply, request: Request, last_word: list[str]) -> Draft | None:
        """The next command, if nothing waits and the reply fits in one. It changes nothing."""
        if self._waiting or not (parcel := self._parcel_of(reply, request)).calls:
            return None
        left = deque((*parcel.calls, *last_word))
        command = self.dialect.batch(left, self.serial + 1)
        return None if left else Draft(parcel, command)

    def add_sent(self, draft: Draft) -> int:
        """Returns its size."""
        size = self._add(draft.parcel)
        self._note_sent([(draft.parcel, call) for call in draft.parcel.calls])
        return size

    def add_call(self, call: str) -> None:
        """One that nobody sees, and that waits for nothing else."""
        self._add(_Parcel([call], "", None, set()))

    def notify(self, person: Person, room: str, text: str) -> None:
        """Add a private notice, unless this person has had it since the box was last empty."""
        if (person.id, text) not in self._notices:
            self._notices.add((person.id, text))
            calls = self.dialect.encode(Message(room, (person,), ((Span(text),),)))
            self._add(_Parcel(calls, room, person.id, {person.id}))

    def notify_last(self, person: Person, text: str) -> None:
        """Add a private notice that follows all that waits, in whichever room."""
        calls = self.dialect.encode(Message("", (person,), ((Span(text),),)))
        readers = {person.id}.union(*(parcel.readers for parcel in self._waiting))
        self._add(_Parcel(calls, "", person.id, readers))

    def take_command(self, last_word: Callable[[], list[str]] = list) -> str:
        """The calls of ``last_word`` go too, if nothing else is left and they fit."""
        offered = list(self._in_turn())
        left = deque(call for _, call in offered)
        if sum(len(call.encode()) for call in left) == self._backlogs.total():
            left.extend(last_word())
        before = len(left)
        is_behind = self._backlogs.total() > BEHIND_BYTES / 2
        if is_behind and self.is_signed and isinstance(self.dialect, BundlingDialect):
            command = self.dialect.bundled_batch(left, self.serial + 1)
        else:
            command = self.dialect.batch(left, self.serial + 1)
        self._note_sent(offered[: before - len(left)])
        return command

    def confirm(self, serial: int, missed: Collection[int] = ()) -> int:
        """Returns a log entry that is now known to have been shown, with all before it, or 0."""
        self.resend_through(serial - 1)
        if self._unconfirmed and self._unconfirmed[0][0] == serial:
            self._settle_oldest(missed)
        entry = 0
        while self._parcels and self._parcels[0].settled == len(self._parcels[0].calls):
            entry = max(entry, self._parcels.popleft().held)
        return entry

    def resend_through(self, serial: int) -> None:
        """The game has passed these commands by, so any that it has not confirmed go again."""
        while self._unconfirmed and self._unconfirmed[0][0] <= serial:
            self._settle_oldest(None)

    def rewind(self) -> None:
        """What the game never confirmed goes out again."""
        self._unconfirmed.clear()
        self._waiting, self._backlogs = [], Counter()
        for parcel in self._parcels:
            parcel.sent = parcel.settled
            self._queue(parcel)

    def _note_sent(self, taken: list[tuple[_Parcel, str]]) -> None:
        self.serial += 1
        for parcel, call in taken:
            parcel.sent += 1
            self._backlogs[parcel.payer] -= len(call.encode())
            self._last_turns[parcel.room] = self._last_turns[parcel.payer] = next(self._turns)
        self._backlogs = +self._backlogs
        self._waiting = [parcel for parcel in self._waiting if parcel.sent < len(parcel.calls)]
        self._unconfirmed.append((self.serial, [parcel for parcel, _ in taken]))
        if len(self._unconfirmed) > MAX_UNCONFIRMED:
            self._settle_oldest(None)
        if not self._waiting:
            self._notices.clear()
            self._last_turns.clear()

    def _parcel_of(self, reply: Reply, request: Request | None) -> _Parcel:
        is_behind = self._backlogs.total() > BEHIND_BYTES
        messages = map(_uncoloured, reply.messages) if is_behind else reply.messages
        calls = list(map(self.relay.write_standing, reply.standings)) if self.relay else []
        calls += [call for message in messages for call in self._encode(message, request)]
        calls += map(self.relay.tell_code, notices_in(reply)) if self.relay else []
        readers = {standing.who for standing in reply.standings}
        for message in reply.messages:
            readers |= {message.room, *(person.id for person in message.to or ())}
        if request:
            readers |= {person.id for person in (request.sender, *request.present)}
        room = reply.messages[0].room if reply.messages else ""
        payer = request.sender.id if request else CLOCK
        return _Parcel(calls, room, payer, readers, reply.held)

    def _encode(self, message: Message, request: Request | None) -> list[str]:
        if not (self.has_realms and isinstance(self.dialect, RealmDialect)):
            return self.dialect.encode(message)
        voice = message.voice or Voice(request.sender.id if request else "")
        for_others, for_parties = _parted(message, voice.parties)
        calls = self.dialect.encode_as(for_others, voice.speaker) if for_others.to != () else []
        return calls + (self.dialect.encode(for_parties) if for_parties.to else [])

    def _add(self, parcel: _Parcel) -> int:
        if parcel.calls:
            self._parcels.append(parcel)
        return self._queue(parcel)

    def _queue(self, parcel: _Parcel) -> int:
        size = sum(len(call.encode()) for call in parcel.calls[parcel.sent :])
        if size:
            self._waiting.append(parcel)
            self._backlogs[parcel.payer] += size
        return size

    def _in_turn(self) -> Iterator[tuple[_Parcel, str]]:
        """A call from each room, the one that has waited longest first, and round again."""
        left = {parcel: deque(parcel.calls[parcel.sent :]) for parcel in self._waiting}
        size = 0
        while left and size < _MOST_OFFERED_BYTES:
            free, taken = [], set[str]()
            for parcel in left:
                if taken.isdisjoint(parcel.readers):
                    free.append(parcel)
                taken |= parcel.readers
            for parcel in sorted(free, key=self._last_turn):
                yield parcel, (call := left[parcel].popleft())
                size += len(call)
                if not left[parcel]:
                    del left[parcel]

    def _last_turn(self, parcel: _Parcel) -> int:
        if parcel.payer is None:
            return 0
        return max(self._last_turns.get(key, 0) for key in (parcel.room, parcel.payer))

    def _settle_oldest(self, missed: Collection[int] | None) -> None:
        """``missed`` has the places of the calls that did not run. None is all of them."""
        _, parcels = self._unconfirmed.popleft()
        skipped = range(len(parcels)) if missed is None else missed
        for place, parcel in enumerate(parcels):
            call = parcel.calls[parcel.settled]
            parcel.settled += 1
            if place in skipped:
                # A server that drops a letter which it does not know spoils the signature.
                self._repeat(parcel, call if missed is None else _in_ascii(call))
        if skipped:
            log.warning("The game skipped some output, so it is sent again")
            self._waiting = [parcel for parcel in self._parcels if parcel.sent < len(parcel.calls)]

    def _repeat(self, parcel: _Parcel, call: str) -> None:
        parcel.skips[call] += 1
        if parcel.skips[call] < MOST_TRIES:
            parcel.calls.append(call)
            self._backlogs[parcel.payer] += len(call.encode())
        elif parcel.held:
            log.error("The game will not show entry %d. It is in the audit log", parcel.held)
            notice = Span(NOT_SHOWN_NOTICE.format(parcel.held))
            calls = self.dialect.encode(Message(parcel.room, None, ((notice,),)))
            self._add(_Parcel(calls, parcel.room, None, {parcel.room}))


def _parted(message: Message, parties: tuple[Person, ...]) -> tuple[Message, Message]:
    """What goes to a room, as one message for the rest of it and one for the parties there."""
    if message.to is None:
        left_out = {person.id for person in message.without}
        sure = tuple(person for person in parties if person.id not in left_out)
        rest = copy_with(message, without=(*sure, *message.without))
    else:
        ids = {person.id for person in parties if message.among is Among.ROOM}
        sure = tuple(person for person in message.to if person.id in ids)
        rest = copy_with(message, to=tuple(person for person in message.to if person.id not in ids))
    return rest, Message(message.room, sure, message.lines, among=Among.ROOM)


def _in_ascii(call: str) -> str:
    return call.encode("ascii", "replace").decode()


def _uncoloured(message: Message) -> Message:
    return copy_with(message, lines=tuple(map(uncoloured, message.lines)))
