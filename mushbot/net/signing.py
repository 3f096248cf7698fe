"""Sign what passes between the bot and its relay, with a secret that neither ever sends.

A game shows each message on all of a character's connections, so a second login as the bot sees
the key and every frame. It cannot sign one. The relay's half is dialects/signing.mush.

    hello   is signed over its key, version and verbs
    frame   has ``signed|number|signature|`` before its tag
    call    has a number and a signature before its name and fields

Numbers only rise, so nothing can be replayed. Two frames serve the calls' numbers:

    calls|last          comes before a hello's answer: the highest number used so far
    missed|last|next    the relay ran no call between these two
"""

import hashlib
import hmac
import re
from collections import deque
from collections.abc import Sequence

from attrs import evolve

from mushbot.net.events import Done
from mushbot.net.frames import VERSION

CALL_FIELDS = 6
# The most that signing adds to a call.
STAMP_BYTES = 45
# As many batches as the outbox remembers.
_MOST_BATCHES = 1000

_STAMPED = re.compile(rf"{VERSION}\|signed\|([0-9]{{1,15}})\|([0-9a-f]{{20}})\|(.*)", re.DOTALL)
_NUMBERING = re.compile(r"(?:calls|missed)\|([0-9]{1,16})(?:\|([0-9]{1,15}))?")


class Seal:
    """One connection's signing. ``encoding`` is that in which the server holds text."""

    def __init__(self, key: str, secret: str = "", encoding: str = "utf-8") -> None:
        self.secret = secret
        self.is_proved = False
        """Whether the relay has signed a frame, and so takes only signed calls."""
        self._key, self._encoding = key, encoding
        self._last_frame = self._last_call = 0
        self._batches: deque[tuple[int, range]] = deque(maxlen=_MOST_BATCHES)
        self._batch_start = 0
        self._missed: list[range] = []

    def of_hello(self, verbs: Sequence[str]) -> str:
        return self._sign("hello", self._key, VERSION, "|".join(verbs)) if self.secret else ""

    def open_batch(self) -> None:
        """The numbers of a batch that was never closed, and so never sent, serve again."""
        self._last_call = self._batch_start

    def stamp(self, fields: Sequence[str], count: int = 1) -> str:
        """The next call's number and signature. Its name and fields are as the relay gets them.

        One that stands for ``count`` calls uses up as many numbers.
        """
        number = str(self._last_call + 1)
        self._last_call += count
        padding = [""] * (1 + CALL_FIELDS - len(fields))
        return f"{number},{self._sign('call', self._key, number, *fields, *padding)}"

    def close_batch(self, serial: int) -> None:
        """The calls stamped since the last batch make up this one."""
        self._batches.append((serial, range(self._batch_start + 1, self._last_call + 1)))
        self._batch_start = self._last_call

    def with_missed(self, done: Done) -> Done:
        numbers = range(0)
        while self._batches and self._batches[0][0] <= done.serial:
            _, numbers = self._batches.popleft()
        missed = [at for at, n in enumerate(numbers) if any(n in gap for gap in self._missed)]
        self._missed = [gap for gap in self._missed if gap.stop > numbers.stop]
        return evolve(done, missed=tuple(missed))

    def open(self, line: str) -> list[str] | None:
        """The lines for the frame reader, or None if this is no frame that the relay signed."""
        head, tail = f"{self._key}|", f"|{self._key}"
        is_frame = self.secret and line.startswith(head) and line.endswith(tail)
        stamped = _STAMPED.fullmatch(line[len(head) : -len(tail)]) if is_frame else None
        if not stamped or int(stamped[1]) <= self._last_frame:
            return None
        number, signature, body = stamped.groups()
        if not hmac.compare_digest(signature, self._sign("frame", self._key, number, body)):
            return None
        # After a gap, a frame that is cut short keeps the parts of two lines from being joined.
        gap = [head] if int(number) > self._last_frame + 1 else []
        self._last_frame, self.is_proved = int(number), True
        if numbering := _NUMBERING.fullmatch(body):
            self._note(*numbering.groups())
            return gap
        return [*gap, f"{head}{VERSION}|{body}{tail}"]

    def _note(self, last: str, following: str | None) -> None:
        if following:
            self._missed.append(range(int(last) + 1, int(following)))
        elif int(last) > self._batch_start:
            self._last_call, self._batch_start = max(self._last_call, int(last)), int(last)

    def _sign(self, *parts: str) -> str:
        """SHA-1 is the one hash that every server has. Half of it cannot be extended."""
        text = "\t".join((self.secret, *parts))
        return hashlib.sha1(text.encode(self._encoding, "replace")).hexdigest()[:20]


def checksum(name: str, value: str) -> str:
    """As the relay's FN.SUM gives it, for one of its attributes."""
    return hashlib.sha1(f"{name}={value}".encode()).hexdigest()[:8]
